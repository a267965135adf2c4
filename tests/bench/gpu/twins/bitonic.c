#include "gpu/twin.h"

enum { TILE = 512 }; /* as in bitonic.cl */

static cl_kernel far, near;
static cl_mem unsorted, keys;

static void setup(size_t side)
{
    far = device_kernel("exchange_far");
    near = device_kernel("exchange_near");
    unsorted = device_buffer(side * side * sizeof(int));
    keys = device_buffer(side * side * sizeof(int));
    device_launch(device_kernel("setup"), (Extent){side * side, 1}, (Extent){256, 1},
                  ARGUMENTS(BUFFER(unsorted)));
}

static void run(size_t side, Extent group)
{
    Extent pairs = {side * side / 2, 1}, tile = {TILE / 2, 1};
    device_launch(near, pairs, tile, ARGUMENTS(BUFFER(keys), BUFFER(unsorted), INT(2), INT(TILE)));
    for (int length = 2 * TILE; length <= (int)(side * side); length *= 2) {
        for (int gap = length / 2; gap >= TILE; gap /= 2)
            device_launch(far, pairs, group, ARGUMENTS(BUFFER(keys), INT(length), INT(gap)));
        device_launch(near, pairs, tile,
                      ARGUMENTS(BUFFER(keys), BUFFER(keys), INT(length), INT(length)));
    }
}

static double value(size_t side, size_t pe)
{
    (void)side;
    int key = 0;
    device_read(keys, pe, &key, sizeof key);
    return key;
}

const Twin twin = {setup, run, value, .traffic = 0};
