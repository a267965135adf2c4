/* The xnetc store: each active PE's value flows downstream until it meets the next active PE. */
#include "array/active.h"
#include "backends/threads/operations.h"
#include "host/fault.h"
#include "host/vector.h"

#include <stdlib.h>

MPL_PROVIDES(xnet_copy);

typedef struct Copy {
    int64_t nproc, nxproc, nyproc;
    const uint64_t *active;
    char *to;
    const char *from;
    int64_t size, east, south;
    int64_t distance; /* not negative */
} Copy;

/* Gives a value to `count` PEs of a row from column x eastward, round the edge. */
MPL_INLINE void fill_ring(const Copy *copy, int64_t row, int64_t x, int64_t count, int64_t sender)
{
    int64_t size = copy->size, before_edge = mpl_min(count, copy->nxproc - x);

    mpl_fill(copy->to + (row + x) * size, copy->from + sender * size, size, before_edge);
    if (before_edge < count)
        mpl_fill(copy->to + row * size, copy->from + sender * size, size, count - before_edge);
}

/* Between two neighbouring senders of a row, the one upstream covers what it can reach. */
MPL_INLINE void copy_row(const Copy *copy, int64_t row)
{
    int64_t width = copy->nxproc, end = row + width,
            first = mpl_next_member(copy->active, row, end);

    if (first == end || copy->distance < width)
        memset(copy->to + row * copy->size, 0, width * copy->size);
    for (int64_t west = first, next; west < end; west = next) {
        next = mpl_next_member(copy->active, west + 1, end);
        int64_t east = next < end ? next : first;
        int64_t gap = next < end ? next - west : first + width - west;
        int64_t count = mpl_min(gap, copy->distance);
        int64_t x = copy->east > 0 ? west - row + 1 : west - row + gap - count;
        if (count == width)
            x = 0;
        fill_ring(copy, row, x < width ? x : x - width, count, copy->east > 0 ? west : east);
    }
}

/* With many senders, one sweep without branches is faster. It starts at the last sender in the
   direction of the flow, a turn early. */
#define SWEEP_ROW(Word) \
    { \
        Word value, fresh; \
        memcpy(&value, from + last * sizeof value, sizeof value); \
        for (int64_t i = 0, x = step > 0 ? 0 : width - 1; i < width; i++, x += step) { \
            Word arrives = i - sent <= distance ? value : 0; \
            int64_t sends = -(int64_t)mpl_set_has(active, row + x); \
            memcpy(&fresh, from + x * sizeof fresh, sizeof fresh); \
            memcpy(to + x * sizeof arrives, &arrives, sizeof arrives); \
            value ^= (value ^ fresh) & sends; \
            sent ^= (sent ^ i) & sends; \
        } \
    }

static void sweep_row(const Copy *copy, int64_t row)
{
    const uint64_t *active = copy->active;
    int64_t width = copy->nxproc, step = copy->east, distance = copy->distance;
    const char *from = copy->from + row * copy->size;
    char *to = copy->to + row * copy->size;
    int64_t last = step > 0 ? width - 1 : 0, sent = -1;

    for (; !mpl_set_has(active, row + last); last -= step)
        sent--;
    switch (copy->size) {
    case 1: SWEEP_ROW(uint8_t) break;
    case 2: SWEEP_ROW(uint16_t) break;
    case 4: SWEEP_ROW(uint32_t) break;
    case 8: SWEEP_ROW(uint64_t) break;
    default: SWEEP_ROW(unsigned __int128) break;
    }
}

MPL_INLINE bool has_many_senders(const Copy *copy, int64_t row)
{
    enum { MOST_PES_A_SENDER = 12 };
    int64_t end = row + copy->nxproc, count = 0;

    for (int64_t pe = row, stop; pe < end; pe = stop) {
        stop = mpl_min((pe | 63) + 1, end);
        count += __builtin_popcountll(copy->active[pe >> 6] >> (pe & 63) << (64 - (stop - pe)));
    }
    return count * MOST_PES_A_SENDER > copy->nxproc;
}

/* A range of PEs answers for the rows that start in it. */
MPL_VECTORIZED static void copy_some_rows(const Copy *copy, int64_t begin, int64_t end)
{
    int64_t width = copy->nxproc;

    end = mpl_min(end, copy->nproc);
    for (int64_t row = mpl_pieces(begin, width) * width; row < end; row += width) {
        if (has_many_senders(copy, row))
            sweep_row(copy, row);
        else
            copy_row(copy, row);
    }
}

MPL_KERNEL(copy_rows, Copy, copy_some_rows, 0)

/* What is on its way down each column, and the step at which it was sent. */
typedef struct Flow {
    char *values;
    int32_t *sent;
} Flow;

/* The first PE of the row that a sweep passes at a step, from -2 * nyproc to nyproc - 1. */
static int64_t row_at(const Copy *copy, int64_t step)
{
    int64_t height = copy->nyproc;

    while (step < 0)
        step += height;
    return (copy->south > 0 ? step : height - 1 - step) * copy->nxproc;
}

/* Takes the values of the senders among `count` PEs, which `bits` names, without a branch. */
#define TAKE_SENDERS(Word) \
    for (uint32_t i = 0; i < count; i++) { \
        Word old, fresh, takes = (Word)0 - (bits >> i & 1); \
        memcpy(&old, values + i * sizeof old, sizeof old); \
        memcpy(&fresh, from + i * sizeof fresh, sizeof fresh); \
        old ^= (old ^ fresh) & takes; \
        memcpy(values + i * sizeof old, &old, sizeof old); \
    }

MPL_INLINE void take_senders(char *restrict values, const char *restrict from, int64_t size,
                             uint32_t bits, uint32_t count)
{
    switch (size) {
    case 1: TAKE_SENDERS(uint8_t) break;
    case 2: TAKE_SENDERS(uint16_t) break;
    case 4: TAKE_SENDERS(uint32_t) break;
    case 8: TAKE_SENDERS(uint64_t) break;
    default: TAKE_SENDERS(unsigned __int128) break;
    }
}

MPL_VECTORIZED static void flow_send(Flow *flow, const Copy *copy, int64_t step)
{
    int64_t row = row_at(copy, step), end = row + copy->nxproc, size = copy->size;

    for (int64_t pe = row, stop; pe < end; pe = stop) {
        stop = mpl_min((pe | 31) + 1, end);
        uint32_t bits = copy->active[pe >> 6] >> (pe & 63), count = stop - pe;
        if (!bits)
            continue;
        int32_t *restrict sent = flow->sent + (pe - row);
        take_senders(flow->values + (pe - row) * size, copy->from + pe * size, size, bits, count);
        for (uint32_t i = 0; i < count; i++)
            sent[i] = bits >> i & 1 ? (int32_t)step : sent[i];
    }
}

static void flow_expire(Flow *flow, const Copy *copy, int64_t step)
{
    int64_t row = row_at(copy, step), end = row + copy->nxproc;

    MPL_EACH_MEMBER (pe, copy->active, row, end)
        if (flow->sent[pe - row] == step)
            memset(flow->values + (pe - row) * copy->size, 0, copy->size);
}

/* Sweeps the rows in the direction of the flow, starting far enough upstream to fill it. */
static void copy_columns(const Copy *copy)
{
    int64_t width = copy->nxproc, height = copy->nyproc, bytes = width * copy->size;
    int64_t reach = mpl_min(copy->distance, height);
    Flow flow = {.sent = mpl_resize(NULL, width * sizeof *flow.sent + bytes)};
    memset(flow.sent, 0, width * sizeof *flow.sent + bytes);
    flow.values = (char *)(flow.sent + width);

    for (int64_t step = -reach; step < height; step++) {
        if (step >= 0)
            memcpy(copy->to + row_at(copy, step) * copy->size, flow.values, bytes);
        flow_send(&flow, copy, step);
        if (step >= 0 && reach < height)
            flow_expire(&flow, copy, step - reach);
    }
    free(flow.sent);
}

static int64_t step_round(int64_t position, int64_t step, int64_t size)
{
    position += step;
    return position < 0 ? size - 1 : position == size ? 0 : position;
}

/* Each walk ends at the next sender at the latest, so together they visit a PE at most once. */
static void copy_diagonals(const Copy *copy)
{
    int64_t width = copy->nxproc, size = copy->size;

    memset(copy->to, 0, copy->nproc * size);
    MPL_EACH_MEMBER (sender, copy->active, 0, copy->nproc) {
        int64_t x = sender % width, y = sender / width;
        for (int64_t left = copy->distance; left > 0; left--) {
            x = step_round(x, copy->east, width);
            y = step_round(y, copy->south, copy->nyproc);
            mpl_fill(copy->to + (y * width + x) * size, copy->from + sender * size, size, 1);
            if (mpl_set_has(copy->active, y * width + x))
                break;
        }
    }
}

static void copy_own(const Copy *copy)
{
    memset(copy->to, 0, copy->nproc * copy->size);
    MPL_EACH_MEMBER (pe, copy->active, 0, copy->nproc)
        mpl_fill(copy->to + pe * copy->size, copy->from + pe * copy->size, copy->size, 1);
}

void mpl_threads_xnet_copy(MplArray *array, MplXnetCopy request)
{
    Copy copy = {
        .nproc = array->machine.nproc,
        .nxproc = array->machine.nxproc,
        .nyproc = array->machine.nyproc,
        .active = mpl_active_bits(array),
        .to = mpl_plane(array, request.to),
        .from = mpl_plane(array, request.from),
        .size = request.size,
        .east = request.east,
        .south = request.south,
        .distance = request.distance,
    };

    if (copy.distance == 0)
        copy_own(&copy);
    else if (copy.south == 0)
        copy_rows(array, &copy);
    else if (copy.east == 0)
        copy_columns(&copy);
    else
        copy_diagonals(&copy);
}
