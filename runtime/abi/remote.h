/* What the contract of abi/abi.h adds for back ends whose PE memory lies beyond the ACU's reach.
   The compiler includes this file too.

   Kernels for such a back end are closed. They store only to their own PEs, and read ACU memory
   only in tables. ACU code never uses MplMachine.memory. */
#ifndef MPL_ABI_REMOTE_H
#define MPL_ABI_REMOTE_H

#include "runtime/abi/abi.h"

/* X(constant, the flag that chooses it, its runtime library) */
#define MPL_BACKENDS(X) \
    X(THREADS, "", "libmpl") X(OPENCL, "--gpu", "libmpl-gpu") X(MPI, "--mpi", "libmpl-mpi")

typedef enum MplBackendKind {
#define X(constant, flag, library) MPL_ON_##constant,
    MPL_BACKENDS(X)
#undef X
} MplBackendKind;

/* The number in MPL_ABI_SECTION is MPL_ABI_VERSION plus the back end times this. */
enum { MPL_ABI_BACKEND_UNIT = 1 << 16 };

/* That of the runtime library. */
extern const MplBackendKind mpl_linked_kind;

/* How code for a back end is compiled, to follow "compiled" in a message. */
static inline const char *mpl_backend_phrase(int32_t kind)
{
    return kind == MPL_ON_OPENCL ? "with --gpu"
           : kind == MPL_ON_MPI  ? "with --mpi"
                                 : "without --gpu or --mpi";
}

/* An object in ACU memory that a kernel reads. Its address is captured at that byte. */
typedef struct MplTable {
    int32_t capture, is_constant;
    int64_t bytes;
} MplTable;

/* A copy of one PE's scalar in a typed plane, until the next call of the runtime. If `writes`, the
   caller stores all of it, and that reaches the PE before anything else looks. */
void *mpl_reach(MplArray *array, int64_t plane, int64_t size, int64_t pe, int32_t writes);
int32_t mpl_is_member(MplArray *array, int64_t set, int64_t pe);

/* Whole planes, of any layout. */
void mpl_copy_planes(MplArray *array, int64_t to, int64_t from, int64_t bytes);
void mpl_zero_planes(MplArray *array, int64_t offset, int64_t bytes);

/* For a load that the source might not have made: the address if it can be read, or else that of
   zeros. `bytes` is at most 16. */
const void *mpl_readable(const void *address, int64_t bytes);

/* The rest act on the active PEs, and name typed planes. Values have `size` bytes. */

/* Each sends its value to the PE in `destinations`, of int32_t. Every PE gets a byte in `flags`,
   which says whether anything came, and if so the highest sender's value in `inbox`. */
void mpl_deliver(int64_t inbox, int64_t flags, int64_t values, int64_t destinations, int64_t size);

/* Each loads from its address in ACU memory, or stores there in the order of iproc. */
void mpl_gather_acu(int64_t values, int64_t addresses, int64_t size);
void mpl_scatter_acu(int64_t values, int64_t addresses, int64_t size);

/* Waits for the PEs, as the program is about to read a clock. */
void mpl_finish(void);

#endif
