#include "device.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MAX_PLATFORMS = 16, MAX_DEVICES = 64 };

/* The text of the program's .cl file. */
extern const char device_source[];

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_program program;

static void check(cl_int status, const char *action)
{
    if (status == CL_SUCCESS)
        return;
    fprintf(stderr, "cannot %s: OpenCL error %d\n", action, status);
    exit(EXIT_FAILURE);
}

void device_property(cl_device_info name, void *value, size_t size)
{
    check(clGetDeviceInfo(device, name, size, value, NULL), "describe the device");
}

static cl_uint list_devices(cl_device_id devices[MAX_DEVICES])
{
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint platform_count = 0, count = 0;
    check(clGetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count), "find an OpenCL driver");
    for (cl_uint i = 0; i < platform_count && i < MAX_PLATFORMS && count < MAX_DEVICES; i++) {
        cl_uint more = 0;
        if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, MAX_DEVICES - count, devices + count,
                           &more) == CL_SUCCESS)
            count += more;
    }
    return count < MAX_DEVICES ? count : MAX_DEVICES;
}

static bool is_wanted(const char *wish, long number)
{
    char name[256], *end = NULL;
    cl_device_type type = 0;
    device_property(CL_DEVICE_NAME, name, sizeof name);
    device_property(CL_DEVICE_TYPE, &type, sizeof type);
    if (!wish || !*wish)
        return type & CL_DEVICE_TYPE_GPU;
    long wanted = strtol(wish, &end, 10);
    return *end ? strcasestr(name, wish) != NULL : wanted == number;
}

static int choose_device(void)
{
    const char *wish = getenv("MPL_DEVICE");
    cl_device_id devices[MAX_DEVICES];
    cl_uint count = list_devices(devices);
    for (cl_uint i = 0; i < count; i++) {
        device = devices[i];
        if (is_wanted(wish, i))
            return (int)i;
    }
    if (!count || (wish && *wish))
        check(CL_DEVICE_NOT_FOUND,
              count ? "find the device that MPL_DEVICE names" : "find a device");
    device = devices[0];
    return 0;
}

static void build_program(int side)
{
    static char log[1 << 16];
    const char *texts[] = {"#pragma OPENCL FP_CONTRACT OFF\n"
                           "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n",
                           device_source};
    char options[128];
    snprintf(options, sizeof options, "-w -cl-fp32-correctly-rounded-divide-sqrt -DSIDE=%d", side);
    cl_int status = CL_SUCCESS;
    program = clCreateProgramWithSource(context, 2, texts, NULL, &status);
    check(status, "load the kernels");
    status = clBuildProgram(program, 1, &device, options, NULL, NULL);
    if (status != CL_SUCCESS) {
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log - 1, log, NULL);
        fputs(log, stderr);
    }
    check(status, "build the kernels");
}

int device_open(int side)
{
    cl_int status = CL_SUCCESS;
    int number = choose_device();
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    check(status, "open the device");
    queue = clCreateCommandQueue(context, device, 0, &status);
    check(status, "make a queue");
    build_program(side);
    return number;
}

cl_kernel device_kernel(const char *name)
{
    cl_int status = CL_SUCCESS;
    cl_kernel kernel = clCreateKernel(program, name, &status);
    check(status, "find a kernel");
    return kernel;
}

cl_mem device_buffer(size_t size)
{
    cl_int status = CL_SUCCESS;
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, size, NULL, &status);
    check(status, "allocate a buffer");
    return buffer;
}

void device_launch(cl_kernel kernel, Extent range, Extent group, const Argument *arguments)
{
    for (cl_uint i = 0; arguments[i].size; i++)
        check(clSetKernelArg(kernel, i, arguments[i].size, arguments[i].value), "pass an argument");
    size_t global[] = {range.x, range.y};
    size_t local[] = {group.x < range.x ? group.x : range.x, group.y < range.y ? group.y : range.y};
    check(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, global, local, 0, NULL, NULL), "launch");
}

void device_copy(cl_mem to, cl_mem from, size_t size)
{
    check(clEnqueueCopyBuffer(queue, from, to, 0, 0, size, 0, NULL, NULL), "copy");
}

void device_read(cl_mem buffer, size_t index, void *element, size_t size)
{
    check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, index * size, size, element, 0, NULL, NULL),
          "read a result");
}

void device_wait(void)
{
    check(clFinish(queue), "finish");
}

double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}
