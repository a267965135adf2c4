/* What a job's twin in OpenCL provides. Its array is square, with a power of two for a side. */
#ifndef BENCH_GPU_TWIN_H
#define BENCH_GPU_TWIN_H

#include "gpu/device.h"
#include "job.h"

/* Queues one run. Kernels that leave the choice open use `group`, and the fastest one counts. */
typedef void TwinRun(size_t side, Extent group);

typedef struct {
    void (*setup)(size_t side);
    TwinRun *run;
    double (*value)(size_t side, size_t pe);
    int traffic;       /* the bytes that a run must move for each PE, if it is bound by memory */
    double tolerance;  /* for results that depend on the order of a sum */
    TwinRun *run_wide; /* another way, if there is one, with a vector for each work-item */
} Twin;

extern const Twin twin;

#endif
