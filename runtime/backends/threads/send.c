/* Combining sends. Each destination takes its senders in `iproc` order, which fixes the rounding,
   so threads divide the destinations. But where integers go to only a few, they divide the senders
   into sections, each with partial results of its own. */
#include "array/arena.h"
#include "backends/threads/operations.h"
#include "host/numbers.h"
#include "host/vector.h"
#include "schedule/schedule.h"

MPL_PROVIDES(send);

enum { SECTIONS_A_THREAD = 2, SENDERS_A_PARTIAL = 8 };

typedef struct Send Send;

typedef struct SendType {
    void (*clear)(void *results, int64_t begin, int64_t end);
    /* Takes the members of a set among the PEs of one grain. */
    void (*take)(const Send *, void *results, int64_t grain, uint64_t senders);
    void (*merge)(void *results, const void *partial, int64_t count);
    int64_t size;
    bool is_floating;
} SendType;

struct Send {
    const SendType *type;
    void *results;
    const void *values;
    const int32_t *targets;
    const uint64_t *active;
    int64_t end, target_end; /* of all PEs, and of those that are sent to: whole grains */
    char *partials;
    int64_t section_size;
};

static void take_senders(const Send *send, void *results, int64_t begin, int64_t end)
{
    for (int64_t grain = begin; grain < end; grain += MPL_GRAIN)
        if (send->active[grain / MPL_GRAIN])
            send->type->take(send, results, grain, send->active[grain / MPL_GRAIN]);
}

static void send_all(MplArray *array __attribute__((unused)), const void *context, int64_t begin,
                     int64_t end, uint64_t *results __attribute__((unused)))
{
    const Send *send = context;
    send->type->clear(send->results, begin, end);
    take_senders(send, send->results, begin, end);
}

MPL_VECTORIZED static uint64_t find_senders(const int32_t *targets, uint32_t first, uint32_t count)
{
    uint32_t low = 0, high = 0;
    for (uint32_t i = 0; i < 32; i++) {
        low |= (uint32_t)(targets[i] - first < count) << i;
        high |= (uint32_t)(targets[32 + i] - first < count) << i;
    }
    return (uint64_t)high << 32 | low;
}

/* A range of PEs answers for the same part of the destinations in use. */
/* NOLINTBEGIN(readability-non-const-parameter): a kernel has this type */
static void send_to_range(MplArray *array __attribute__((unused)), const void *context,
                          int64_t begin, int64_t end, uint64_t *range)
{
    const Send *send = context;
    int64_t low = range[0], high = range[1];
    int64_t first = mpl_round_up(low * send->target_end / send->end, MPL_GRAIN),
            stop = mpl_round_up(high * send->target_end / send->end, MPL_GRAIN);

    send->type->clear(send->results, mpl_max(low, send->target_end), high);
    send->type->clear(send->results, first, stop);
    for (int64_t grain = begin; first < stop && grain < end; grain += MPL_GRAIN) {
        uint64_t active = send->active[grain / MPL_GRAIN];
        if (active)
            send->type->take(send, send->results, grain,
                             active & find_senders(send->targets + grain, first, stop - first));
    }
}

/* NOLINTEND(readability-non-const-parameter) */

static void *partial_of(const Send *send, int64_t section)
{
    return send->partials + section * send->target_end * send->type->size;
}

/* A range of PEs answers for the sections that start in it. */
static void take_some_sections(const Send *send, int64_t begin, int64_t end)
{
    int64_t size = send->section_size;

    send->type->clear(send->results, begin, end);
    for (int64_t i = mpl_pieces(begin, size); i * size < end; i++) {
        send->type->clear(partial_of(send, i), 0, send->target_end);
        take_senders(send, partial_of(send, i), i * size, mpl_min((i + 1) * size, send->end));
    }
}

MPL_KERNEL(take_sections, Send, take_some_sections, 0)

static void run_send(MplArray *array, const SendType *type, MplOperands operands, int64_t limit)
{
    static const MplKernel to_range = {.run = send_to_range};
    static const MplPhased by_ranges = {
        {.run = send_all, .cost = 16, .flags = MPL_KERNEL_SERIAL | MPL_KERNEL_PHASED},
        .sends = &to_range};
    Send send = {.type = type,
                 .results = mpl_plane(array, operands.results),
                 .values = mpl_plane(array, operands.values),
                 .targets = mpl_plane(array, operands.control),
                 .active = mpl_active_bits(array),
                 .end = mpl_round_up(array->machine.nproc, MPL_GRAIN),
                 .target_end = mpl_round_up(limit, MPL_GRAIN)};
    int64_t threads = mpl_schedule(array)->threads, sections = SECTIONS_A_THREAD * threads;

    if (type->is_floating || threads == 1 ||
        sections * send.target_end * SENDERS_A_PARTIAL > send.end) {
        array->backend->share(array, &by_ranges.kernel, &send, NULL);
        return;
    }
    send.section_size = mpl_round_up(mpl_pieces(send.end, sections), MPL_GRAIN);
    send.partials = mpl_plane(
        array, mpl_arena_scratch(array, &operands.free, mpl_pieces(type->size, SENDERS_A_PARTIAL)));
    take_sections(array, &send);
    for (int64_t i = 0; i * send.section_size < send.end; i++)
        type->merge(send.results, partial_of(&send, i), send.target_end);
}

/* Adding 0 to the identity makes the sum of nothing 0.0 and not -0.0. */
#define DEFINE_SEND(name, T, OPERATOR, identity) \
    static void clear##name(void *results, int64_t begin, int64_t end) \
    { \
        mpl_fill((T *)results + begin, &(T){identity + 0}, sizeof(T), end - begin); \
    } \
\
    static void take##name(const Send *send, void *plane, int64_t grain, uint64_t senders) \
    { \
        const T *values = (const T *)send->values + grain; \
        const int32_t *targets = send->targets + grain; \
        T *results = plane; \
        if (senders == UINT64_MAX) { \
            _Pragma("GCC unroll 8") for (int i = 0; i < MPL_GRAIN; i++) results[targets[i]] = \
                OPERATOR(results[targets[i]], values[i]); \
            return; \
        } \
        for (; senders; senders &= senders - 1) { \
            int i = __builtin_ctzll(senders); \
            results[targets[i]] = OPERATOR(results[targets[i]], values[i]); \
        } \
    } \
\
    static void merge##name(void *results, const void *partial, int64_t count) \
    { \
        for (int64_t i = 0; i < count; i++) \
            ((T *)results)[i] = OPERATOR(((T *)results)[i], ((const T *)partial)[i]); \
    }

MPL_COMBINATIONS(DEFINE_SEND)

void mpl_threads_send(MplArray *array, MplCombination combination, MplOperands operands,
                      int64_t limit)
{
#define TYPE(name, T, ...) {clear##name, take##name, merge##name, sizeof(T), MPL_IS_FLOATING(T)},
    static const SendType types[] = {MPL_COMBINATIONS(TYPE)};
    run_send(array, &types[combination], operands, limit);
}
