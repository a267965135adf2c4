/* The OpenCL device that --gpu would choose, for the hand-written twins. A failure is fatal. */
#ifndef BENCH_GPU_DEVICE_H
#define BENCH_GPU_DEVICE_H

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

/* A work-group, or a range of work-items. */
typedef struct {
    size_t x, y;
} Extent;

typedef struct {
    size_t size;
    const void *value;
} Argument;

#define BUFFER(buffer) {sizeof(cl_mem), &(buffer)}
#define INT(number) \
    { \
        sizeof(cl_int), &(cl_int) \
        { \
            number \
        } \
    }
#define ARGUMENTS(...) ((Argument[]){__VA_ARGS__, {0, NULL}})

/* Builds the kernels that were linked in, with SIDE defined, and with the CPU's arithmetic.
   Returns the device's number, as MPL_DEVICE counts. */
int device_open(int side);

void device_property(cl_device_info name, void *value, size_t size);
cl_kernel device_kernel(const char *name);
cl_mem device_buffer(size_t size);
void device_launch(cl_kernel kernel, Extent range, Extent group, const Argument *arguments);
void device_copy(cl_mem to, cl_mem from, size_t size);
void device_read(cl_mem buffer, size_t index, void *element, size_t size);
void device_wait(void);

/* The wall clock, in seconds. */
double now(void);

#endif
