/* What an array has on the device, and this back end's operations by the file that has them. */
#ifndef MPL_BACKENDS_OPENCL_STATE_H
#define MPL_BACKENDS_OPENCL_STATE_H

#include "abi/device.h"
#include "backends/opencl/queue.h"
#include "backends/remote/remote.h"

/* The prelude's MplMachine. */
typedef struct MplDeviceMachine {
    int32_t nproc, nxproc, nyproc, lnproc, lxproc, lyproc;
    uint32_t reciprocal, shift;
    uint32_t active, stack_end, heap_start, heap_end;
    uint32_t launch, captures;
    uint64_t stride;
    const MplDeviceKernel *self;
} MplDeviceMachine;

typedef struct MplTableCopy MplTableCopy;

/* The holding MPL_HOLDING_BACKEND. */
typedef struct MplOnDevice {
    MplDeviceMachine machine;
    MplBuffer memory, tables, mail, scratch;
    bool may_have_failed; /* a kernel with checks has yet to be waited for */
    MplTableCopy *copies;
    int64_t tables_used;
    uint64_t *posts; /* room to read the mail into */
    int64_t posts_bytes;
} MplOnDevice;

static inline MplOnDevice *mpl_on_device(const MplArray *array)
{
    return array->holdings[MPL_HOLDING_BACKEND].data;
}

/* memory.c */

/* Settles the ACU's copies, and makes the buffer cover the arena. */
MplOnDevice *mpl_device_prepare(MplArray *array);
void mpl_device_read(MplArray *array, int64_t plane, int64_t size, MplStretch pes, void *buffer);
void mpl_device_write(MplArray *array, int64_t plane, int64_t size, MplStretch pes,
                      const void *buffer);
void mpl_device_zero(MplArray *array, int64_t offset, int64_t bytes);
void mpl_device_fill(MplArray *array, int64_t plane, const void *value, int64_t size);
void mpl_device_copy_planes(MplArray *array, int64_t to, int64_t from, int64_t bytes);

/* tables.c. `words` has the captures, and gets the places of the tables after them. */
void mpl_tables_send(MplOnDevice *state, const MplDeviceKernel *kernel, uint64_t *words);
void mpl_tables_forget(MplOnDevice *state);

/* launch.c */
void mpl_device_launch(MplArray *array, const MplKernel *common, const void *captures,
                       uint64_t *results);
void mpl_device_defer(MplArray *array, const MplKernel *common, const void *captures);

/* Runs a kernel of the runtime's own, whose `tables` are the scratch buffer. */
enum { MPL_OWN_WORDS = 12 };
void mpl_device_call(MplArray *array, const MplDeviceKernel *kernel, int64_t items,
                     const uint64_t words[MPL_OWN_WORDS]);

/* Defines `static MplProgram program` from a file in device/. */
#define MPL_OWN_PROGRAM(file) \
    MPL_EMBED(mpl_text_##file, MPL_FILE("backends/opencl/device/common") \
                                   MPL_FILE("backends/opencl/device/" #file)); \
    static MplProgram program = {.text = mpl_text_##file, .source = "the MPL library"}

/* Runs its kernel mpl_NAME on at least so many work-items. The rest are the captures. */
#define MPL_ON_DEVICE(array, name_, items, ...) \
    do { \
        static void *built[MPL_VARIANTS]; \
        static const MplDeviceKernel own = { \
            .program = &program, .built = built, .name = "mpl_" #name_}; \
        mpl_device_call(array, &own, items, (const uint64_t[MPL_OWN_WORDS]){__VA_ARGS__}); \
    } while (0)

/* mail.c */
void mpl_mail_reserve(MplArray *array, int64_t posts);

/* Waits, and reports any fault. Returns the posts, and in `*tests` the mail's tests. */
const uint64_t *mpl_mail_read(MplArray *array, int64_t posts, const uint32_t **tests);
void mpl_mail_check(MplArray *array); /* if a kernel may have failed */

#endif
