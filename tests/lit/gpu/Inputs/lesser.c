/* Preloaded, this makes the OpenCL device lack what LACKS names. */
#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_BUFFER = 0x1010, FLOATS = 0x101B, DOUBLES = 0x1032, SUBNORMALS = 1, DIVISION = 128 };

static int lacks(const char *what)
{
    const char *lack = getenv("LACKS");
    return lack && strcmp(lack, what) == 0;
}

#define REAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))

int clGetDeviceInfo(void *device, unsigned property, size_t size, void *value, size_t *used)
{
    int status = REAL(clGetDeviceInfo)(device, property, size, value, used);
    uint64_t *number = value;

    if (property == DOUBLES && lacks("doubles"))
        *number = 0;
    if (property == FLOATS)
        *number &= ~(uint64_t)(lacks("division") * DIVISION | lacks("subnormals") * SUBNORMALS);
    if (property == LARGEST_BUFFER && lacks("memory"))
        *number = 1 << 20;
    return status;
}

void *clCreateBuffer(void *context, uint64_t flags, size_t size, void *host, int *status)
{
    *status = -4;
    return lacks("free memory") ? NULL : REAL(clCreateBuffer)(context, flags, size, host, status);
}

void *clCreateProgramWithSource(void *context, unsigned count, const char **texts,
                                const size_t *lengths, int *status)
{
    const char *broken[] = {"#error the compiler is out of order\n"};
    return lacks("compiler")
               ? REAL(clCreateProgramWithSource)(context, 1, broken, NULL, status)
               : REAL(clCreateProgramWithSource)(context, count, texts, lengths, status);
}
