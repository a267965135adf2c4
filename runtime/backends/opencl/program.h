/* Builds OpenCL C for the device, as each program is first needed. */
#ifndef MPL_BACKENDS_OPENCL_PROGRAM_H
#define MPL_BACKENDS_OPENCL_PROGRAM_H

#include "abi/device.h"
#include "backends/opencl/device.h"

/* Faults if the device cannot give the host's results for it. */
MplClHandle mpl_program_kernel(const MplDeviceKernel *kernel, int variant);

#endif
