/* Prints the device's kind, its MiB of memory, its copy bandwidth in GB/s, its number and its name.
   The bandwidth counts reads and writes, and is the best of a kernel's and the driver's. */
#include "device.h"

#include <stdio.h>

enum { TURNS = 10, COPIES = 4 };

static double copy_bandwidth(size_t size)
{
    cl_mem from = device_buffer(size), to = device_buffer(size);
    cl_kernel copy = device_kernel("copy");
    Extent range = {size / 16, 1}, group = {256, 1};
    device_launch(device_kernel("clear"), range, group, ARGUMENTS(BUFFER(from)));

    double best = 0;
    for (int turn = 0; turn < TURNS; turn++) {
        double start = now();
        for (int i = 0; i < COPIES; i++)
            if (turn % 2)
                device_copy(to, from, size);
            else
                device_launch(copy, range, group, ARGUMENTS(BUFFER(to), BUFFER(from)));
        device_wait();
        double bandwidth = 2.0 * COPIES * (double)size / (now() - start);
        best = bandwidth > best ? bandwidth : best;
    }
    return best;
}

int main(void)
{
    char name[256], driver[256];
    cl_device_type type = 0;
    cl_ulong memory = 0;
    int number = device_open(0);
    device_property(CL_DEVICE_NAME, name, sizeof name);
    device_property(CL_DRIVER_VERSION, driver, sizeof driver);
    device_property(CL_DEVICE_TYPE, &type, sizeof type);
    device_property(CL_DEVICE_GLOBAL_MEM_SIZE, &memory, sizeof memory);

    size_t size = (size_t)1 << (type & CL_DEVICE_TYPE_CPU ? 28 : 30);
    while (size > memory / 8)
        size /= 2;
    printf("%s %lu %.1f %d %s, driver %s\n", type & CL_DEVICE_TYPE_CPU ? "cpu" : "gpu",
           (unsigned long)(memory >> 20), copy_bandwidth(size) / 1e9, number, name, driver);
    return 0;
}
