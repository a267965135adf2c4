/* ss_xfetch and its kin: bytes move between each active PE and a partner that the xnet or the
   router names. Neighbouring PEs that do alike are moved together, a plane at a time. */
#include "check/networks.h"
#include "library/call.h"

#include <string.h>

enum { SHORT_RUN = 16, QUEUE_LENGTH = 512 };

/* Each PE's pointer, if they are plural. */
typedef struct Pointers {
    const uint64_t *each;
    uint64_t common;
} Pointers;

typedef struct Move {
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
    int32_t width = mpl_machine.nxproc, x = pe % width;
    int32_t partner_x = x + move->east, partner_y = pe / width + move->south;
    partner_x -= partner_x < width ? 0 : width;
    partner_y -= partner_y < mpl_machine.nyproc ? 0 : mpl_machine.nyproc;
    *end = mpl_min(*end, pe + width - mpl_max(x, partner_x));
    return partner_y * width + partner_x;
}

/* Lone PEs' copies wait here to be made together too. Each address is that of a whole word. */
typedef struct Queue {
    int count;
    char *to[QUEUE_LENGTH];
    const char *from[QUEUE_LENGTH];
} Queue;

static void queue_flush(Queue *queue, int64_t bytes)
{
    int count = queue->count;

    for (int64_t done = 0; count && done < bytes; done += 4) {
        int64_t plane = done * mpl_machine.stride;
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
    MplPatch to = {move->to_partner ? partner : pe, count, pointer_on(move->to, pe), move->bytes};
    int64_t from_pe = move->from_partner ? partner : pe;
    uint64_t from = pointer_on(move->from, pe);

    /* Going plane by plane keeps the order of colliding sends only if they have one offset. */
    bool can_wait = count < SHORT_RUN && (to.offset | from) % 4 == 0 && !mpl_is_acu(from) &&
                    !(may_collide(move) && move->to.each);
    if (can_wait ? queue->count + count > QUEUE_LENGTH : may_collide(move))
        queue_flush(queue, move->bytes);
    if (!can_wait) {
        mpl_copy_from(to, from_pe, from);
        return;
    }
    char *target = mpl_byte(to.pe, to.offset), *source = mpl_byte(from_pe, from);
    for (int64_t i = 0; i < count; i++, queue->count++) {
        queue->to[queue->count] = target + 4 * i;
        queue->from[queue->count] = source + 4 * i;
    }
}

static void move_range(const Move *move, int64_t begin, int64_t end)
{
    /* With plural pointers, looking far ahead is wasted each time another test cuts a run short. */
    int64_t longest = move->from.each || move->to.each ? MPL_GRAIN : MPL_MAX_PES;
    Queue queue;

    queue.count = 0;
    for (int64_t pe = mpl_next_active(begin, end); pe < end; pe = mpl_next_active(pe, end)) {
        for (int64_t active_end = mpl_next_inactive(pe, end), stop; pe < active_end; pe = stop) {
            stop = same_pointer_until(move->from, pe, mpl_min(active_end, pe + longest));
            stop = same_pointer_until(move->to, pe, stop);
            int64_t partner = find_partner(move, pe, &stop);
            move_run(move, &queue, pe, partner, stop - pe);
        }
    }
    queue_flush(&queue, move->bytes);
}

MPL_KERNEL(move_together, Move, move_range, MPL_KERNEL_UNEVEN)

/* Router sends may collide, and then the highest sender must come last. */
static void move_all(const Move *move)
{
    if (may_collide(move))
        move_range(move, 0, mpl_machine.nproc);
    else
        move_together(move);
}

typedef struct Span {
    uint64_t low, high;
} Span;

/* Checks the active PEs' pointers, and returns the least and the greatest. */
static Span check_pointers(const char *name, Pointers pointers, uint64_t bytes,
                           void (*check)(const char *, int64_t, uint64_t, uint64_t))
{
    Span span = {UINT64_MAX, 0};

    MPL_EACH_ACTIVE (pe, 0, mpl_machine.nproc) {
        uint64_t pointer = pointer_on(pointers, pe);
        if (pointer != span.low)
            check(name, pe, pointer, bytes);
        span.low = pointer < span.low ? pointer : span.low;
        span.high = pointer > span.high ? pointer : span.high;
        if (!pointers.each)
            break;
    }
    return span;
}

static void run_move(MplCall *call, Move move)
{
    if (move.partners)
        mpl_check_routes(move.partners);
    if (!move.bytes)
        return;
    Span from = check_pointers(call->name, move.from, move.bytes, mpl_check_source);
    Span to = check_pointers(call->name, move.to, move.bytes, mpl_check_target);
    if (mpl_checker.shadow && may_collide(&move) && to.low == to.high)
        mpl_checker_collisions(move.partners);

    /* All PEs read before any writes. Where that could show, the bytes rest on the active PE. */
    if (from.low < to.high + move.bytes && to.low < from.high + move.bytes) {
        Move first = move;
        first.to = move.from = (Pointers){.common = mpl_call_scratch(call, move.bytes)};
        first.to_partner = move.from_partner = false;
        move_all(&first);
    }
    move_all(&move);
}

static void by_xnet(MplCall call, int north, int east, uint64_t from, uint64_t to, uint64_t bytes,
                    bool is_send)
{
    run_move(&call, (Move){
                        .from = {call.argument[2], from},
                        .to = {call.argument[3], to},
                        .bytes = bytes,
                        .from_partner = !is_send,
                        .to_partner = is_send,
                        .east = mpl_wrap(east, mpl_machine.nxproc),
                        .south = mpl_wrap(-(int64_t)north, mpl_machine.nyproc),
                    });
}

static void by_router(MplCall call, uint64_t from, uint64_t to, uint64_t bytes, bool is_send)
{
    run_move(&call, (Move){
                        .from = {call.argument[1], from},
                        .to = {call.argument[2], to},
                        .bytes = bytes,
                        .from_partner = !is_send,
                        .to_partner = is_send,
                        .partners = call.argument[0],
                    });
}

/* A singular pointer is a C parameter; a plural one has a slot. */
#define PARAMETER_s(name) uint64_t name,
#define PARAMETER_p(name)
#define VALUE_s(name) name
#define VALUE_p(name) 0
#define SLOT_s MPL_SINGULAR
#define SLOT_p MPL_POINTER

#define DEFINE_MOVES(X, Y, verb, is_send) \
    MPL_ROUTINE void X##Y##_x##verb(int north, int east, \
                                    PARAMETER_##X(from) PARAMETER_##Y(to) uint64_t bytes) \
    { \
        by_xnet(MPL_CALL(MPL_SINGULAR, MPL_SINGULAR, MPL_SINGULAR, SLOT_##X, SLOT_##Y), north, \
                east, VALUE_##X(from), VALUE_##Y(to), bytes, is_send); \
    } \
\
    MPL_ROUTINE void X##Y##_r##verb(PARAMETER_##X(from) PARAMETER_##Y(to) uint64_t bytes) \
    { \
        by_router(MPL_CALL(MPL_SINGULAR, sizeof(int), SLOT_##X, SLOT_##Y), VALUE_##X(from), \
                  VALUE_##Y(to), bytes, is_send); \
    }

#define DEFINE_BOTH_WAYS(X, Y) DEFINE_MOVES(X, Y, fetch, false) DEFINE_MOVES(X, Y, send, true)

DEFINE_BOTH_WAYS(s, s)
DEFINE_BOTH_WAYS(s, p)
DEFINE_BOTH_WAYS(p, s)
DEFINE_BOTH_WAYS(p, p)
