/* Copies straight from the PEs of one array to those of another. */
#include "backends/threads/operations.h"
#include "host/numbers.h"
#include "host/vector.h"

typedef struct Transfer {
    MplArray *target, *source;
    MplLattice to, from;
} Transfer;

/* The steps between the levels of a pyramid get loops of their own, which vectorise. */
MPL_VECTORIZED static void copy_words(uint32_t *restrict to, int64_t to_step,
                                      const uint32_t *restrict from, int64_t from_step,
                                      int64_t count)
{
#define COPY(to_step, from_step) \
    for (int64_t i = 0; i < count; i++) \
    to[i * (to_step)] = from[i * (from_step)]

    if (to_step == 1 && from_step == 1)
        COPY(1, 1);
    else if (to_step == 1 && from_step == 2)
        COPY(1, 2);
    else if (to_step == 2 && from_step == 1)
        COPY(2, 1);
    else
        COPY(to_step, from_step);
#undef COPY
}

static char *row_start(const MplArray *array, MplLattice pes, int64_t row, int64_t at)
{
    return mpl_byte(array, (pes.y + row * pes.step) * array->machine.nxproc + pes.x,
                    pes.offset + at);
}

static void copy_row(const Transfer *transfer, int64_t row)
{
    MplLattice to = transfer->to, from = transfer->from;

    for (int64_t at = 0, size; at < to.bytes; at += size) {
        char *target = row_start(transfer->target, to, row, at);
        const char *source = row_start(transfer->source, from, row, at);
        size = ((to.offset + at) | (from.offset + at)) % 4 == 0 && to.bytes - at >= 4 ? 4 : 1;
        if (size == 4)
            copy_words((uint32_t *)target, to.step, (const uint32_t *)source, from.step, to.width);
        else
            for (int64_t i = 0; i < to.width; i++)
                target[4 * i * to.step] = source[4 * i * from.step];
    }
}

/* A range of the target's PEs answers for the rows that start in it. */
static void copy_rows(const Transfer *transfer, int64_t begin, int64_t end)
{
    MplLattice to = transfer->to;
    int64_t width = transfer->target->machine.nxproc;

    for (int64_t row = mpl_pieces(mpl_max(mpl_pieces(begin, width) - to.y, 0), to.step);
         row < to.height && (to.y + row * to.step) * width < end; row++)
        copy_row(transfer, row);
}

MPL_KERNEL(copy_all, Transfer, copy_rows, MPL_KERNEL_UNEVEN)

void mpl_lattice_copy(MplArray *array, MplLattice to, MplArray *source, MplLattice from)
{
    copy_all(array, &(Transfer){array, source, to, from});
}
