/* mpl_array_copy, by way of the two arrays' scratch buffers. */
#include "backends/opencl/collectives.h"
#include "host/numbers.h"

MPL_OWN_PROGRAM(lattice);

enum { SLICE = sizeof(uint64_t) };

static void exchange(MplArray *array, MplLattice pes, int64_t skipped, bool is_store)
{
    MPL_ON_DEVICE(array, exchange_lattice, pes.width * pes.height, pes.x, pes.y, pes.width,
                  pes.height, pes.step, pes.offset + skipped, mpl_min(pes.bytes - skipped, SLICE),
                  is_store);
}

void mpl_device_copy_lattice(MplArray *array, MplLattice to, MplArray *source, MplLattice from)
{
    MplBuffer *inbox = &mpl_on_device(array)->scratch, *outbox = &mpl_on_device(source)->scratch;
    int64_t bytes = to.width * to.height * SLICE;

    mpl_buffer_reserve(inbox, bytes);
    mpl_buffer_reserve(outbox, bytes);
    for (int64_t done = 0; done < to.bytes; done += SLICE) {
        exchange(source, from, done, false);
        if (source != array)
            mpl_buffer_copy(*inbox, 0, *outbox, 0, bytes);
        exchange(array, to, done, true);
    }
}
