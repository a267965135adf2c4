#include "backends/mpi/kernels/outcome.h"

#include "host/fault.h"
#include "host/numbers.h"

#include <stdlib.h>

/* So many ranks' sections are on their way to rank 0 at once, within so many bytes. */
enum { WINDOW = 64, WINDOW_BYTES = 4 << 20 };

void mpl_fault_keep_lower(MplKernelFault *kept, MplKernelFault other)
{
    if (other.is_set && (!kept->is_set || other.pe < kept->pe))
        *kept = other;
}

/* The results of the shares from one rank up to another. */
static int64_t words_of(const MplShare *share, const MplKernel *kernel, int first, int end)
{
    return mpl_pieces(share->starts[end] - share->starts[first], MPL_REDUCE_SECTION) *
           kernel->result_count;
}

static void combine_all(const MplKernel *kernel, MplTotals *totals, const uint64_t *sections,
                        int64_t words)
{
    if (words)
        mpl_combine_all(kernel, totals, sections, words / kernel->result_count);
}

/* Floating results are rounded as they are combined, so one rank must take all in their order. */
static void combine_in_order(const MplShare *share, const MplKernel *kernel, MplTotals *totals)
{
    for (int first = 1, end; first < share->ranks; first = end) {
        for (end = first + 1; end < mpl_min(share->ranks, first + WINDOW); end++)
            if (words_of(share, kernel, first, end + 1) * (int64_t)sizeof(uint64_t) > WINDOW_BYTES)
                break;
        int64_t words = words_of(share, kernel, first, end);
        uint64_t *sections = mpl_resize(NULL, words * sizeof *sections);
        for (int rank = first; rank < end; rank++)
            mpl_link_receive(rank, sections + words_of(share, kernel, first, rank),
                             words_of(share, kernel, rank, rank + 1) * (int64_t)sizeof *sections);
        mpl_link_wait();
        combine_all(kernel, totals, sections, words);
        free(sections);
    }
}

static void climb_tree(const MplShare *share, const MplKernel *kernel, MplOutcome *outcome)
{
    int64_t end = mpl_min(mpl_link_descendants_end(), share->ranks);

    for (int step = 1; mpl_world.rank + step < end; step *= 2) {
        MplOutcome later;
        mpl_link_receive(mpl_world.rank + step, &later, sizeof later);
        mpl_link_wait();
        if (later.totals.is_set)
            mpl_combine(kernel, &outcome->totals, later.totals.values);
        mpl_fault_keep_lower(&outcome->fault, later.fault);
    }
    if (mpl_world.rank)
        mpl_link_send(mpl_link_parent(), MPL_TRAFFIC_RESULTS, outcome, sizeof *outcome);
    mpl_link_wait();
}

MplOutcome mpl_outcome_gather(const MplShare *share, const MplKernel *kernel,
                              const uint64_t *sections, const MplKernelFault *fault)
{
    int64_t words = words_of(share, kernel, mpl_world.rank, mpl_world.rank + 1);
    bool is_ordered = kernel->flags & MPL_KERNEL_ORDERED;
    MplOutcome outcome = {.fault = fault ? *fault : (MplKernelFault){0}};

    if (is_ordered && mpl_world.rank) {
        mpl_link_send(0, MPL_TRAFFIC_RESULTS, sections, words * (int64_t)sizeof *sections);
        mpl_link_wait();
    } else {
        combine_all(kernel, &outcome.totals, sections, words);
    }
    if (is_ordered && mpl_world.rank == 0)
        combine_in_order(share, kernel, &outcome.totals);
    if (fault || (words && !is_ordered))
        climb_tree(share, kernel, &outcome);
    return outcome;
}
