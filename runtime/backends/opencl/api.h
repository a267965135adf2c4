/* The part of OpenCL 1.2 that the runtime uses. It is loaded as the program starts, so building
   needs neither its headers nor its library. */
#ifndef MPL_BACKENDS_OPENCL_API_H
#define MPL_BACKENDS_OPENCL_API_H

#include <stddef.h>
#include <stdint.h>

typedef struct MplClObject *MplClHandle; /* a platform, device, context, queue, buffer and so on */

enum {
    CL_MEM_OBJECT_ALLOCATION_FAILURE = -4,
    CL_OUT_OF_RESOURCES = -5,
    CL_OUT_OF_HOST_MEMORY = -6,
    CL_INVALID_BUFFER_SIZE = -61,

    CL_DEVICE_TYPE = 0x1000,
    CL_DEVICE_MAX_WORK_GROUP_SIZE = 0x1004,
    CL_DEVICE_MAX_MEM_ALLOC_SIZE = 0x1010,
    CL_DEVICE_SINGLE_FP_CONFIG = 0x101B,
    CL_DEVICE_GLOBAL_MEM_SIZE = 0x101F,
    CL_DEVICE_NAME = 0x102B,
    CL_DRIVER_VERSION = 0x102D,
    CL_DEVICE_VERSION = 0x102F,
    CL_DEVICE_DOUBLE_FP_CONFIG = 0x1032,
    CL_PROGRAM_BINARY_SIZES = 0x1165,
    CL_PROGRAM_BINARIES = 0x1166,
    CL_PROGRAM_BUILD_LOG = 0x1183,

    CL_DEVICE_TYPE_CPU = 2,
    CL_DEVICE_TYPE_GPU = 4,
    CL_FP_DENORM = 1,
    CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT = 128,
    CL_MEM_READ_WRITE = 1,
};

#define CL_DEVICE_TYPE_ALL UINT64_C(0xFFFFFFFF)

#define MPL_CL_EVENTS uint32_t, const void *, void *

/* X(result, name, parameters) */
#define MPL_CL_FUNCTIONS(X) \
    X(int32_t, GetPlatformIDs, (uint32_t, MplClHandle *, uint32_t *)) \
    X(int32_t, GetDeviceIDs, (MplClHandle, uint64_t, uint32_t, MplClHandle *, uint32_t *)) \
    X(int32_t, GetDeviceInfo, (MplClHandle, uint32_t, size_t, void *, size_t *)) \
    X(MplClHandle, CreateContext, \
      (const void *, uint32_t, const MplClHandle *, void *, void *, int32_t *)) \
    X(MplClHandle, CreateCommandQueue, (MplClHandle, MplClHandle, uint64_t, int32_t *)) \
    X(MplClHandle, CreateBuffer, (MplClHandle, uint64_t, size_t, void *, int32_t *)) \
    X(int32_t, ReleaseMemObject, (MplClHandle)) \
    X(MplClHandle, CreateProgramWithSource, \
      (MplClHandle, uint32_t, const char **, const size_t *, int32_t *)) \
    X(MplClHandle, CreateProgramWithBinary, \
      (MplClHandle, uint32_t, const MplClHandle *, const size_t *, const char **, int32_t *, \
       int32_t *)) \
    X(int32_t, BuildProgram, \
      (MplClHandle, uint32_t, const MplClHandle *, const char *, void *, void *)) \
    X(int32_t, ReleaseProgram, (MplClHandle)) \
    X(int32_t, GetProgramInfo, (MplClHandle, uint32_t, size_t, void *, size_t *)) \
    X(int32_t, GetProgramBuildInfo, \
      (MplClHandle, MplClHandle, uint32_t, size_t, void *, size_t *)) \
    X(MplClHandle, CreateKernel, (MplClHandle, const char *, int32_t *)) \
    X(int32_t, SetKernelArg, (MplClHandle, uint32_t, size_t, const void *)) \
    X(int32_t, EnqueueNDRangeKernel, \
      (MplClHandle, MplClHandle, uint32_t, const size_t *, const size_t *, const size_t *, \
       MPL_CL_EVENTS)) \
    X(int32_t, EnqueueReadBuffer, \
      (MplClHandle, MplClHandle, uint32_t, size_t, size_t, void *, MPL_CL_EVENTS)) \
    X(int32_t, EnqueueWriteBuffer, \
      (MplClHandle, MplClHandle, uint32_t, size_t, size_t, const void *, MPL_CL_EVENTS)) \
    X(int32_t, EnqueueCopyBuffer, \
      (MplClHandle, MplClHandle, MplClHandle, size_t, size_t, size_t, MPL_CL_EVENTS)) \
    X(int32_t, EnqueueFillBuffer, \
      (MplClHandle, MplClHandle, const void *, size_t, size_t, size_t, MPL_CL_EVENTS)) \
    X(int32_t, Flush, (MplClHandle)) \
    X(int32_t, Finish, (MplClHandle))

typedef struct MplClApi {
#define X(Result, name, parameters) Result(*name) parameters;
    MPL_CL_FUNCTIONS(X)
#undef X
} MplClApi;

#endif
