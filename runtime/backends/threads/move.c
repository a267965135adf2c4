/* Bytes move between each active PE and a partner that the xnet or the
   router names. Neighbouring PEs that do alike are moved together, a plane at a time. */
#include "array/active.h"
#include "backends/threads/operations.h"

#include <string.h>

MPL_PROVIDES(move);

enum { SHORT_RUN = 16, QUEUE_LENGTH = 512 };

/* Each PE's pointer, if they are plural. */
typedef struct Pointers {
    const uint64_t *each;
    uint64_t common;
} Pointers;

/* An MplMove, with addresses for its planes. */
typedef struct Move {
    MplArray *array;
    Pointers from, to;
    uint64_t bytes;
    bool from_partner, to_partner;
    const int32_t *partners; /* or NULL for the xnet, with these steps, both within the array: */
    int32_t east, south;
} Move;

static uint64_t pointer_on(Pointers pointers, int64_t pe)
{
    return pointers.each ? pointers.each[pe] : pointers.common;
}

static int64_t same_pointer_until(Pointers pointers, int64_t pe, int64_t end)
{
    if (!pointers.each)
        return end;
    int64_t next = pe + 1;
    while (next < end && pointers.each[next] == pointers.each[pe])
        next++;
    return next;
}

/* Returns a PE's partner, and lowers `end` to where the partners stop being consecutive. */
static int64_t find_partner(const Move *move, int32_t pe, int64_t *end)
{
    if (move->partners) {
        int64_t next = pe + 1;
        while (next < *end && move->partners[next] == move->partners[next - 1] + 1)
            next++;
        *end = next;
        return move->partners[pe];
    }
    int32_t width = move->array->machine.nxproc, x = pe % width;
    int32_t partner_x = x + move->east, partner_y = pe / width + move->south;
    partner_x -= partner_x < width ? 0 : width;
    partner_y -= partner_y < move->array->machine.nyproc ? 0 : move->array->machine.nyproc;
    *end = mpl_min(*end, pe + width - mpl_max(x, partner_x));
    return partner_y * width + partner_x;
}

/* Lone PEs' copies wait here to be made together too. Each address is that of a whole word. */
typedef struct Queue {
    int count;
    char *to[QUEUE_LENGTH];
    const char *from[QUEUE_LENGTH];
} Queue;

static void queue_flush(Queue *queue, const Move *move)
{
    int64_t bytes = move->bytes, stride = move->array->machine.stride;
    int count = queue->count;

    for (int64_t done = 0; count && done < bytes; done += 4) {
        int64_t plane = done * stride;
        if (bytes - done >= 4)
            for (int i = 0; i < count; i++)
                memcpy(queue->to[i] + plane, queue->from[i] + plane, 4);
        else
            for (int64_t byte = plane; byte < plane + bytes - done; byte++)
                for (int i = 0; i < count; i++)
                    queue->to[i][byte] = queue->from[i][byte];
    }
    queue->count = 0;
}

static bool may_collide(const Move *move)
{
    return move->partners && move->to_partner;
}

static void move_run(const Move *move, Queue *queue, int64_t pe, int64_t partner, int64_t count)
{
    MplStrip to = {move->to_partner ? partner : pe, count, pointer_on(move->to, pe), move->bytes};
    int64_t from_pe = move->from_partner ? partner : pe;
    uint64_t from = pointer_on(move->from, pe);

    /* Going plane by plane keeps the order of colliding sends only if they have one offset. */
    bool can_wait = count < SHORT_RUN && (to.offset | from) % 4 == 0 && !mpl_is_acu(from) &&
                    !(may_collide(move) && move->to.each);
    if (can_wait ? queue->count + count > QUEUE_LENGTH : may_collide(move))
        queue_flush(queue, move);
    if (!can_wait) {
        if (mpl_is_acu(from))
            mpl_words_put(move->array, to, mpl_acu(from), 0);
        else
            mpl_words_copy(move->array, to, from_pe, from);
        return;
    }
    char *target = mpl_byte(move->array, to.pe, to.offset),
         *source = mpl_byte(move->array, from_pe, from);
    for (int64_t i = 0; i < count; i++, queue->count++) {
        queue->to[queue->count] = target + 4 * i;
        queue->from[queue->count] = source + 4 * i;
    }
}

static void move_range(const Move *move, int64_t begin, int64_t end)
{
    /* With plural pointers, looking far ahead is wasted each time another test cuts a run short. */
    int64_t longest = move->from.each || move->to.each ? MPL_GRAIN : MPL_MAX_PES;
    const uint64_t *active = mpl_active_bits(move->array);
    Queue queue;

    queue.count = 0;
    for (int64_t pe = mpl_next_member(active, begin, end); pe < end;
         pe = mpl_next_member(active, pe, end)) {
        for (int64_t active_end = mpl_next_absent(active, pe, end), stop; pe < active_end;
             pe = stop) {
            stop = same_pointer_until(move->from, pe, mpl_min(active_end, pe + longest));
            stop = same_pointer_until(move->to, pe, stop);
            int64_t partner = find_partner(move, pe, &stop);
            move_run(move, &queue, pe, partner, stop - pe);
        }
    }
    queue_flush(&queue, move);
}

MPL_KERNEL(move_together, Move, move_range, MPL_KERNEL_UNEVEN)

static Pointers pointers_of(const MplArray *array, MplPointers pointers)
{
    return (Pointers){pointers.each ? mpl_plane(array, pointers.each) : NULL, pointers.common};
}

void mpl_threads_move(MplArray *array, const MplMove *request)
{
    Move move = {
        .array = array,
        .from = pointers_of(array, request->from),
        .to = pointers_of(array, request->to),
        .bytes = request->bytes,
        .from_partner = request->from_partner,
        .to_partner = request->to_partner,
        .partners = request->partners ? mpl_plane(array, request->partners) : NULL,
        .east = request->east,
        .south = request->south,
    };

    /* Router sends may collide, and then the highest sender must come last. */
    if (may_collide(&move))
        move_range(&move, 0, array->machine.nproc);
    else
        move_together(array, &move);
}
