/* The xnetc store. */
#include "backends/opencl/collectives.h"
#include "host/numbers.h"

MPL_OWN_PROGRAM(xnet_copy);

static int64_t common_divisor(int64_t a, int64_t b)
{
    return b ? common_divisor(b, a % b) : a;
}

void mpl_device_xnet_copy(MplArray *array, MplXnetCopy copy)
{
    const MplMachine *machine = &array->machine;
    int64_t rings = !copy.south  ? machine->nyproc
                    : !copy.east ? machine->nxproc
                                 : common_divisor(machine->nxproc, machine->nyproc);
    int64_t length = machine->nproc / rings, chunk = 1;

    /* The search upstream is about as long as the walk. */
    while (chunk * chunk < length)
        chunk *= 2;
    int64_t items = rings * mpl_pieces(length, chunk);
    mpl_buffer_reserve(&mpl_on_device(array)->scratch, items * (int64_t)sizeof(int32_t));
    MPL_ON_DEVICE(array, find_senders, items, copy.east, copy.south, rings, length, chunk);
    MPL_ON_DEVICE(array, flow, items, copy.east, copy.south, rings, length, chunk, copy.to,
                  copy.from, copy.size, copy.distance);
}
