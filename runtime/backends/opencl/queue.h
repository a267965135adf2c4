/* Commands for the device. Only reading and waiting hold up the ACU. */
#ifndef MPL_BACKENDS_OPENCL_QUEUE_H
#define MPL_BACKENDS_OPENCL_QUEUE_H

#include "backends/opencl/device.h"

typedef struct MplBuffer {
    MplClHandle handle; /* NULL if it has no bytes yet */
    int64_t bytes;
} MplBuffer;

/* Its contents are unspecified. */
MplBuffer mpl_buffer_new(int64_t bytes);
void mpl_buffer_free(MplBuffer *buffer);

/* Replaces it if it is smaller, and then returns true. */
bool mpl_buffer_reserve(MplBuffer *buffer, int64_t bytes);

void mpl_buffer_read(MplBuffer buffer, int64_t at, int64_t bytes, void *to);
void mpl_buffer_write(MplBuffer buffer, int64_t at, int64_t bytes, const void *from);
void mpl_buffer_copy(MplBuffer to, int64_t to_at, MplBuffer from, int64_t from_at, int64_t bytes);

/* `size` is a power of two, and divides `at` and `bytes`. */
void mpl_buffer_fill(MplBuffer buffer, int64_t at, int64_t bytes, const void *value, int64_t size);
void mpl_buffer_clear(MplBuffer buffer, int64_t at, int64_t bytes);

typedef struct MplClArgument {
    size_t size;
    const void *value;
} MplClArgument;

typedef struct MplRange {
    size_t groups, items; /* the latter in each group */
} MplRange;

void mpl_device_run(MplClHandle kernel, const MplClArgument *arguments, int count, MplRange range);
void mpl_device_wait(void);

#endif
