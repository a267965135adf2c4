/* The one OpenCL device of the process, and its one queue, which runs commands in order. */
#ifndef MPL_BACKENDS_OPENCL_DEVICE_H
#define MPL_BACKENDS_OPENCL_DEVICE_H

#include "backends/opencl/api.h"

#include <stdbool.h>

enum { MPL_DEVICE_TEXT = 256 };

typedef struct MplDevice {
    MplClApi cl;
    MplClHandle id, context, queue;
    char name[MPL_DEVICE_TEXT], driver[2 * MPL_DEVICE_TEXT];
    int64_t memory; /* the most that one buffer may take */
    int group;      /* MPL_GROUP and MPL_ON_CPU, for the prelude */
    bool is_processor;
    bool is_oclgrind; /* which cannot run all that its optimiser makes, nor be called at exit */
    bool has_doubles, has_subnormals, divides_exactly;
    bool has_new_kernel; /* that has yet to be launched */
    bool is_inherited;   /* across a fork, which no driver survives */
} MplDevice;

extern MplDevice mpl_device;

/* Chooses and opens it, unless that has been done. */
void mpl_device_open(void);

/* Covers what the driver does not let threads share, and the building of programs. */
void mpl_device_lock(void);
void mpl_device_unlock(void);

/* Faults unless the status is that of success. `what` follows "could not". */
void mpl_device_check(int32_t status, const char *what);

#endif
