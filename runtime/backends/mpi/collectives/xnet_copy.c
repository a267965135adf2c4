/* The xnetc store: each PE gets the value of the nearest active one upstream.

   One sweep of the share finds that PE, or else the head of the PE's line: where it comes in from
   another rank, or round an edge. Each head then asks upstream, and takes over the search of the
   PE that it asks, so the lengths that they have covered double from round to round. */
#include "array/active.h"
#include "backends/mpi/collectives/post.h"
#include "backends/mpi/kernels/halos.h"
#include "backends/mpi/operations.h"
#include "host/vector.h"

/* Going `steps` upstream leads to `pe`, with no active PE between. */
typedef struct Link {
    int32_t pe, steps;
} Link;

typedef struct Answer {
    Link link;
    int32_t is_found;
} Answer;

typedef struct Search {
    const MplShare *share;
    MplXnetCopy copy;
    const uint64_t *active;
    int64_t limit; /* no sender is further away */
    Link *links;   /* to a sender here, or a head; and a head's to a PE anywhere */
    uint64_t *heads, *asking, *found;
    int32_t *asked;
} Search;

static int64_t step_back(int64_t position, int64_t step, int64_t size)
{
    position -= step;
    return position < 0 ? size - 1 : position == size ? 0 : position;
}

static void link_pe(const Search *search, int64_t pe, int64_t upstream, bool is_swept)
{
    const MplStretch pes = search->share->pes;
    bool is_here = upstream >= pes.begin && upstream < pes.end;
    Link *link = &search->links[pe];

    *link = (Link){(int32_t)upstream, 1};
    if (is_here && mpl_set_has(search->active, upstream))
        return;
    if (!is_here || !is_swept) {
        mpl_set_add(search->heads, pe);
        mpl_set_add(search->asking, pe);
    } else if (!mpl_set_has(search->heads, upstream)) {
        *link = (Link){search->links[upstream].pe, search->links[upstream].steps + 1};
    }
}

/* In the direction of the flow. */
static void sweep(const Search *search)
{
    const MplMachine *machine = &search->share->array.machine;
    int64_t begin = search->share->pes.begin, width = machine->nxproc;
    int64_t count = mpl_min(search->share->pes.end, machine->nproc) - begin;
    int64_t way = search->copy.south ? search->copy.south : search->copy.east;
    int64_t pe = way > 0 ? begin : begin + count - 1, x = pe % width, y = pe / width;

    for (; count > 0; count--, pe += way) {
        int64_t upstream = step_back(y, search->copy.south, machine->nyproc) * width +
                           step_back(x, search->copy.east, width);
        link_pe(search, pe, upstream, (pe - upstream) * way > 0);
        y += x == (way > 0 ? width - 1 : 0) ? way : 0;
        x = step_back(x, -way, width);
    }
}

/* How far the search from a PE of this share has come. */
static Answer progress_of(const Search *search, int64_t pe)
{
    Link link = search->links[pe];
    bool is_head = mpl_set_has(search->heads, pe);
    int64_t head = is_head ? pe : link.pe;

    if (!is_head && mpl_set_has(search->active, head))
        return (Answer){link, true};
    int64_t steps = (int64_t)search->links[head].steps + (is_head ? 0 : link.steps);
    return (Answer){{search->links[head].pe, (int32_t)mpl_min(steps, search->limit + 1)},
                    mpl_set_has(search->found, head)};
}

static void answer_heads(void *context, const MplParcel *parcel)
{
    const Search *search = context;

    for (int64_t i = 0; i < parcel->count; i++) {
        int32_t pe = parcel->targets[i];
        ((Answer *)parcel->answers)[i] =
            mpl_set_has(search->active, pe) ? (Answer){{pe, 0}, true} : progress_of(search, pe);
    }
}

static void take_over(void *context, int64_t head, const char *letter)
{
    const Search *search = context;
    const Answer *answer = (const Answer *)letter;
    int64_t steps = (int64_t)search->links[head].steps + answer->link.steps;

    search->links[head] = (Link){answer->link.pe, (int32_t)mpl_min(steps, search->limit + 1)};
    if (answer->is_found)
        mpl_set_add(search->found, head);
}

/* Returns whether any head of any rank has further to look. */
static bool choose_askers(const Search *search)
{
    bool is_done = true;

    MPL_EACH_MEMBER (head, search->asking, search->share->pes.begin, search->share->pes.end) {
        search->asked[head] = search->links[head].pe;
        if (mpl_set_has(search->found, head) || search->links[head].steps > search->limit)
            search->asking[head / MPL_GRAIN] &= ~(UINT64_C(1) << head % MPL_GRAIN);
        else
            is_done = false;
    }
    return !mpl_link_least(is_done);
}

/* The heads have their senders' values. One that is out of reach is so for all behind it too. */
static void spread_values(const Search *search, char *to, const char *from)
{
    static const long double zero;
    const MplShare *share = search->share;
    int64_t size = search->copy.size, end = mpl_min(share->pes.end, share->array.machine.nproc);

    for (int64_t pe = share->pes.begin; pe < end; pe++) {
        Answer answer = progress_of(search, pe);
        int64_t source = search->links[pe].pe;
        if (!answer.is_found || answer.link.steps > search->limit)
            mpl_fill(to + pe * size, &zero, size, 1);
        else if (!mpl_set_has(search->heads, pe))
            mpl_fill(to + pe * size,
                     (mpl_set_has(search->active, source) ? from : to) + source * size, size, 1);
    }
}

static void copy_downstream(const MplShare *share, MplXnetCopy copy, char *to, const char *from)
{
    const MplMachine *machine = &share->array.machine;
    int64_t period = !copy.south ? machine->nxproc : !copy.east ? machine->nyproc : machine->nproc;
    Search search = {share,
                     copy,
                     mpl_share_active(share),
                     mpl_min(copy.distance, period),
                     mpl_share_scratch(share, sizeof(Link)),
                     mpl_share_scratch(share, MPL_BITS),
                     mpl_share_scratch(share, MPL_BITS),
                     mpl_share_scratch(share, MPL_BITS),
                     mpl_share_scratch(share, sizeof(int32_t))};

    sweep(&search);
    while (choose_askers(&search))
        mpl_post(share, &(MplPost){search.asking, search.asked, .answer_size = sizeof(Answer),
                                   .serve = answer_heads, .read = take_over, .context = &search});
    mpl_post_fetch(share, search.found, search.asked, from, copy.size, to);
    spread_values(&search, to, from);
    mpl_share_free_scratch(share, search.links, sizeof(Link));
    mpl_share_free_scratch(share, search.heads, MPL_BITS);
    mpl_share_free_scratch(share, search.asking, MPL_BITS);
    mpl_share_free_scratch(share, search.found, MPL_BITS);
    mpl_share_free_scratch(share, search.asked, sizeof(int32_t));
}

static void run_copy(MplShare *share, const void *arguments)
{
    MplXnetCopy copy = *(const MplXnetCopy *)arguments;
    char *to = mpl_share_plane(share, copy.to, copy.size);
    const char *from = mpl_share_plane(share, copy.from, copy.size);

    mpl_halos_forget(share);
    if (copy.distance) {
        copy_downstream(share, copy, to, from);
        return;
    }
    memset(to + share->pes.begin * copy.size, 0, (share->pes.end - share->pes.begin) * copy.size);
    MPL_EACH_MEMBER (pe, mpl_share_active(share), share->pes.begin, share->pes.end)
        mpl_fill(to + pe * copy.size, from + pe * copy.size, copy.size, 1);
}

void mpl_mpi_xnet_copy(MplArray *array, MplXnetCopy copy)
{
    mpl_mpi_order(array, run_copy, &copy, sizeof copy);
}
