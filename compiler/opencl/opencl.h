/* Prints closed kernels as OpenCL C, in which a plural value is one PE's scalar. */
#ifndef MPLC_OPENCL_OPENCL_H
#define MPLC_OPENCL_OPENCL_H

#include "ir/kernel.h"
#include "runtime/abi/device.h"

typedef struct OpenclKernel {
    const char *name, *text; /* in the module's arena */
    uint8_t flags, parts;    /* these are as in MplDeviceKernel */
    uint16_t tests;
} OpenclKernel;

/* The function is numbered. */
OpenclKernel opencl_kernel(IrModule *module, IrFunction *function, IrInst *kernel);

/* The prelude and all the kernels. */
const char *opencl_module(IrModule *module);

/* An operation that no device has, or NULL. */
const IrInst *opencl_find_long_double(IrModule *module);

#endif
