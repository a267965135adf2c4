/* Scans, and other questions that each rank answers for its share and then puts to the rest. */
#include "array/active.h"
#include "backends/mpi/kernels/halos.h"
#include "backends/mpi/operations.h"
#include "host/zeroed.h"

/* ---- Scans ---- */

typedef struct Flow {
    uint64_t carry; /* a T */
    bool is_cut;    /* a segment has ended */
} Flow;

typedef struct Scan {
    MplCombination combination;
    MplOperands operands;
} Scan;

typedef struct ScanType {
    Flow (*start)(void);
    Flow (*join)(Flow earlier, Flow later);
    Flow (*scan)(const MplShare *share, MplOperands operands, Flow inflow);
    bool is_floating;
} ScanType;

#define DEFINE_SCAN(name, T, OPERATOR, identity) \
    static Flow start##name(void) \
    { \
        Flow flow = {0}; \
        *(T *)&flow.carry = identity; \
        return flow; \
    } \
\
    static Flow join##name(Flow earlier, Flow later) \
    { \
        if (!later.is_cut) \
            *(T *)&later.carry = OPERATOR(*(T *)&earlier.carry, *(T *)&later.carry); \
        return later; \
    } \
\
    static Flow scan##name(const MplShare *share, MplOperands operands, Flow flow) \
    { \
        const T *values = mpl_share_plane(share, operands.values, sizeof(T)); \
        const int32_t *ends = mpl_share_plane(share, operands.control, sizeof *ends); \
        const uint64_t *active = mpl_share_active(share); \
        T *results = mpl_share_plane(share, operands.results, sizeof(T)); \
        T total = *(T *)&flow.carry; \
        for (int64_t grain = share->pes.begin; grain < share->pes.end; grain += MPL_GRAIN) \
            for (uint64_t left = active[grain / MPL_GRAIN]; left; left &= left - 1) { \
                int64_t pe = grain + __builtin_ctzll(left); \
                results[pe] = total = OPERATOR(total, values[pe]); \
                total = ends[pe] ? identity : total; \
                flow.is_cut |= ends[pe] != 0; \
            } \
        *(T *)&flow.carry = total; \
        return flow; \
    }

MPL_COMBINATIONS(DEFINE_SCAN)

/* Regrouping would change the rounding, so each rank waits for the one before. */
static void scan_in_turn(const MplShare *share, const ScanType *type, MplOperands operands)
{
    Flow flow = type->start();

    if (mpl_world.rank >= share->ranks)
        return;
    if (mpl_world.rank)
        mpl_link_receive(mpl_world.rank - 1, &flow, sizeof flow);
    mpl_link_wait();
    flow = type->scan(share, operands, flow);
    if (mpl_world.rank + 1 < share->ranks)
        mpl_link_send(mpl_world.rank + 1, MPL_TRAFFIC_RESULTS, &flow, sizeof flow);
    mpl_link_wait();
}

static void scan_twice(const MplShare *share, const ScanType *type, MplOperands operands)
{
    Flow inflow = type->start(), own = type->scan(share, operands, inflow);
    Flow *flows = MPL_ZEROED(Flow, mpl_world.size);

    mpl_link_gather_all(&own, sizeof own, flows);
    for (int rank = 0; rank < mpl_world.rank; rank++)
        inflow = type->join(inflow, flows[rank]);
    if (inflow.carry != type->start().carry)
        type->scan(share, operands, inflow);
    free(flows);
}

static void run_scan(MplShare *share, const void *arguments)
{
#define TYPE(name, T, ...) {start##name, join##name, scan##name, MPL_IS_FLOATING(T)},
    static const ScanType types[] = {MPL_COMBINATIONS(TYPE)};
    const Scan *scan = arguments;
    const ScanType *type = &types[scan->combination];

    mpl_halos_forget(share);
    (type->is_floating ? scan_in_turn : scan_twice)(share, type, scan->operands);
}

void mpl_mpi_scan(MplArray *array, MplCombination combination, MplOperands operands)
{
    mpl_mpi_order(array, run_scan, &(Scan){combination, operands}, sizeof(Scan));
}

/* ---- The active set ---- */

void mpl_share_enumerate(const MplShare *share, int32_t *numbers)
{
    const uint64_t *active = mpl_share_active(share);
    int32_t count = 0, next, total;

    for (int64_t grain = share->pes.begin; grain < share->pes.end; grain += MPL_GRAIN)
        count += __builtin_popcountll(active[grain / MPL_GRAIN]);
    mpl_link_sum(&count, 1, &next, &total);
    MPL_EACH_MEMBER (pe, active, share->pes.begin, share->pes.end)
        numbers[pe] = next++;
}

static void run_enumerate(MplShare *share, const void *results)
{
    mpl_halos_forget(share);
    mpl_share_enumerate(share, mpl_share_plane(share, *(const int64_t *)results, sizeof(int32_t)));
}

void mpl_mpi_enumerate(MplArray *array, MplOperands operands)
{
    mpl_mpi_order(array, run_enumerate, &operands.results, sizeof operands.results);
}

static void find_first(MplShare *share, const void *arguments)
{
    int64_t pe = mpl_next_member(mpl_share_active(share), share->pes.begin, share->pes.end);

    pe = mpl_link_least(pe < share->pes.end ? pe : share->array.machine.nproc);
    if (mpl_world.rank == 0)
        **(int64_t *const *)arguments = pe;
}

int64_t mpl_mpi_first_active(MplArray *array)
{
    int64_t pe = 0, *answer = &pe;

    if (array->machine.active != MPL_EVERYONE)
        mpl_mpi_order(array, find_first, (const void *)&answer, sizeof answer);
    return pe;
}

typedef struct Survey {
    int64_t plane, size;
    MplBounds *answer;
} Survey;

static void include(MplBounds *bounds, MplBounds more)
{
    bounds->low = more.low < bounds->low ? more.low : bounds->low;
    bounds->high = more.high > bounds->high ? more.high : bounds->high;
}

static void find_bounds(MplShare *share, const void *arguments)
{
    const Survey *survey = arguments;
    const void *values = mpl_share_plane(share, survey->plane, survey->size);
    MplBounds bounds = {UINT64_MAX, 0}, *all = MPL_ZEROED(MplBounds, mpl_world.size);

    MPL_EACH_MEMBER (pe, mpl_share_active(share), share->pes.begin, share->pes.end) {
        uint64_t value = survey->size == sizeof(uint32_t) ? ((const uint32_t *)values)[pe]
                                                          : ((const uint64_t *)values)[pe];
        include(&bounds, (MplBounds){value, value});
    }
    mpl_link_gather_all(&bounds, sizeof bounds, all);
    for (int rank = 0; rank < mpl_world.size; rank++)
        include(&bounds, all[rank]);
    if (mpl_world.rank == 0)
        *survey->answer = bounds;
    free(all);
}

MplBounds mpl_mpi_bounds(MplArray *array, int64_t plane, int64_t size)
{
    MplBounds bounds;

    mpl_mpi_order(array, find_bounds, &(Survey){plane, size, &bounds}, sizeof(Survey));
    return bounds;
}
