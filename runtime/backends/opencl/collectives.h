/* The collectives on the device, by the file that has them. Each has its kernels in device/, which
   take any type and operator, so that one build serves a program. */
#ifndef MPL_BACKENDS_OPENCL_COLLECTIVES_H
#define MPL_BACKENDS_OPENCL_COLLECTIVES_H

#include "backends/opencl/state.h"

/* numbers.c: the Number of device/common.cl, as two captures. */
typedef struct MplDeviceNumber {
    uint64_t kind, identity;
} MplDeviceNumber;

MplDeviceNumber mpl_number_of(MplCombination combination);
uint64_t mpl_kind_of(MplScalar type);

static inline int64_t mpl_kind_size(uint64_t kind)
{
    return (int64_t)(kind & 0xff);
}

static inline MplNumber mpl_kind_number(uint64_t kind)
{
    return (MplNumber)(kind >> 8 & 0xff);
}

static inline MplCombine mpl_kind_combine(uint64_t kind)
{
    return (MplCombine)(kind >> 16);
}

/* survey.c */
MplBounds mpl_device_bounds(MplArray *array, int64_t plane, int64_t size);
int64_t mpl_device_first_active(MplArray *array);
MplBounds mpl_device_find_ends(MplArray *array, int64_t plane); /* of the active PEs not 0 there */
bool mpl_device_gather(MplArray *array, int64_t values, int64_t addresses, int64_t size);

/* scan.c */
void mpl_device_scan(MplArray *array, MplCombination combination, MplOperands operands);
void mpl_device_enumerate(MplArray *array, MplOperands operands);

/* These work on uint32_t at a place in the scratch buffer, and use that from `free` on too. The
   first numbers the active PEs, and the second turns counts into the sums of those before. */
void mpl_scratch_enumerate(MplArray *array, int64_t place, int64_t free);
void mpl_scratch_add_up(MplArray *array, int64_t place, int64_t count, int64_t free);
int64_t mpl_scan_room(int64_t count);

/* sort.c */
void mpl_device_rank(MplArray *array, MplScalar type, MplOperands operands);
void mpl_device_sort(MplArray *array, MplScalar type, MplOperands operands);

/* Returns the place in the scratch buffer of a record for each PE. The active ones come first, by
   their destinations and then by iproc. */
int64_t mpl_sort_senders(MplArray *array, int64_t destinations, int64_t limit);

/* routes.c */
void mpl_device_deliver(MplArray *array, MplDelivery delivery);
void mpl_device_send(MplArray *array, MplCombination combination, MplOperands operands,
                     int64_t limit);
void mpl_device_move(MplArray *array, const MplMove *move);
void mpl_device_copy(MplArray *array, MplStrip to, int64_t from_pe, int64_t from_offset);

/* lattice.c */
void mpl_device_copy_lattice(MplArray *array, MplLattice to, MplArray *source, MplLattice from);

/* xnet_copy.c */
void mpl_device_xnet_copy(MplArray *array, MplXnetCopy copy);

#endif
