/* The queue of kernels that compiled code has put off. */
#ifndef MPL_SCHEDULE_QUEUE_H
#define MPL_SCHEDULE_QUEUE_H

#include "schedule/batch.h"

enum { MPL_QUEUE_STEPS = 64, MPL_QUEUE_BYTES = 16 << 10, MPL_CAPTURE_ALIGN = 16 };

typedef struct MplQueue {
    int64_t count, bytes_used;
    MplStep *steps; /* both NULL until a kernel waits, as none does on a small array */
    char *captures;
} MplQueue;

/* These are mpl_launch, mpl_defer, mpl_flush and mpl_discard. */
void mpl_queue_end(MplArray *array, const MplKernel *kernel, const void *captures,
                   uint64_t *results);
void mpl_queue_add(MplArray *array, const MplKernel *kernel, const void *captures);
void mpl_queue_flush(MplArray *array);
void mpl_queue_discard(MplArray *array);

#endif
