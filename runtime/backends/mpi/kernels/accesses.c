#include "backends/mpi/kernels/accesses.h"

#include "host/numbers.h"
#include "schedule/footprint.h"

MplTouch mpl_touch_of(const MplShare *share, const MplAccess *access, const void *captures)
{
    const MplMachine *machine = &share->array.machine;
    int64_t base = mpl_operand_value(&access->base, captures);
    MplTouch touch = {.size = access->size, .flags = access->flags, .map = access->map};

    if (access->flags & (MPL_ACCESS_ON_ACU | MPL_ACCESS_UNPLACED) || base < 0 ||
        base > machine->memory_end - access->bytes)
        return (MplTouch){.flags = access->flags};
    touch.offset = touch.size == 4 ? base & -4 : base;
    touch.end = base + access->bytes;
    if (touch.map == MPL_MAP_OWN)
        return touch;
    touch.by = mpl_operand_value(&access->by, captures);
    if (touch.map == MPL_MAP_XNET) {
        touch.by = mpl_wrap(touch.by, machine->nxproc);
        touch.south = mpl_wrap(mpl_operand_value(&access->south, captures), machine->nyproc);
        touch.south -= 2 * touch.south > machine->nyproc ? machine->nyproc : 0;
    } else {
        touch.by = (int32_t)touch.by;
    }
    return touch;
}

/* Without whole rows, a step along one may lead anywhere in it, and the ring may be too long. */
MplMargins mpl_touch_margins(const MplShare *share, const MplTouch *touch, MplMargins readers)
{
    int64_t width = share->array.machine.nxproc, distance = touch->south * width;

    if (touch->map == MPL_MAP_OWN)
        return readers;
    int64_t slack = share->has_whole_rows ? 0 : (touch->by ? width : 0) + MPL_GRAIN;
    return (MplMargins){mpl_round_up(mpl_max(readers.before - distance + slack, 0), MPL_GRAIN),
                        mpl_round_up(mpl_max(readers.after + distance + slack, 0), MPL_GRAIN)};
}

bool mpl_touch_is_far(const MplShare *share, const MplTouch *touch)
{
    if (touch->map != MPL_MAP_XNET)
        return touch->map != MPL_MAP_OWN;
    MplMargins margins = mpl_touch_margins(share, touch, (MplMargins){0});
    return mpl_max(margins.before, margins.after) > share->widest_margin;
}

static void add_span(const MplShare *share, MplSpans *spans, int64_t begin, int64_t end)
{
    begin = mpl_max(begin, 0);
    end = mpl_min(end, share->array.machine.nproc);
    if (begin < end)
        spans->each[spans->count++] =
            (MplStretch){begin & -MPL_GRAIN, mpl_round_up(end, MPL_GRAIN)};
}

/* `count` PEs from `start` on, in the ring of `size` that begins at the PE `base`. */
static void add_arc(const MplShare *share, MplSpans *spans, int64_t base, int64_t size,
                    int64_t start, int64_t count)
{
    start = mpl_wrap(start, size);
    add_span(share, spans, base + start, base + mpl_min(start + count, size));
    add_span(share, spans, base, base + start + count - size);
}

/* Part of a row, then whole rows, and then part of another. */
static void add_shifted(const MplShare *share, MplSpans *spans, MplStretch pes, int64_t east,
                        int64_t south)
{
    const MplMachine *machine = &share->array.machine;
    int64_t width = machine->nxproc;

    for (int64_t pe = pes.begin, count; pe < pes.end; pe += count) {
        int64_t x = pe % width, row = mpl_wrap(pe / width + south, machine->nyproc) * width;
        if (x == 0 && pes.end - pe >= width) {
            count = (pes.end - pe) / width * width;
            add_arc(share, spans, 0, machine->nproc, row, count);
        } else {
            count = mpl_min(width - x, pes.end - pe);
            add_arc(share, spans, row, width, x + east, count);
        }
    }
}

/* An aligned block whose size is a power of two goes to another. */
static void add_flipped(const MplShare *share, MplSpans *spans, MplStretch pes, uint32_t bits)
{
    for (int64_t pe = pes.begin, size; pe < pes.end; pe += size) {
        size = pe ? pe & -pe : MPL_MAX_PES;
        while (pe + size > pes.end)
            size /= 2;
        add_span(share, spans, (pe ^ bits) & -size, ((pe ^ bits) & -size) + size);
    }
}

void mpl_touch_image(const MplShare *share, const MplTouch *touch, int sign, MplStretch pes,
                     MplSpans *image)
{
    image->count = 0;
    if (touch->map == MPL_MAP_XOR) {
        add_flipped(share, image, pes, (uint32_t)touch->by);
        return;
    }
    pes.end = mpl_min(pes.end, share->array.machine.nproc);
    if (touch->map == MPL_MAP_XNET)
        add_shifted(share, image, pes, sign * touch->by, sign * touch->south);
    else
        add_span(share, image, pes.begin + sign * touch->by, pes.end + sign * touch->by);
}
