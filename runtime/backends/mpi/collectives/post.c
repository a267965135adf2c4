#include "backends/mpi/collectives/post.h"

#include "array/active.h"
#include "host/vector.h"
#include "host/zeroed.h"

enum { ROUND = 1 << 18 /* PEs of each share */, PARCEL_BYTES = 1 << 20, ALIGN = 16 };

typedef struct Office {
    const MplShare *share;
    const MplPost *post;
    int32_t *sorted;              /* the round's senders, by their targets' ranks */
    int32_t *ends;                /* of each rank's among those */
    int32_t *to_each, *from_each; /* how many */
    int64_t most;                 /* letters in a parcel */
    char *out, *in;               /* a parcel's targets, and then its letters */
    char *answers_out, *answers_in;
} Office;

static void sort_senders(const Office *office, MplStretch pes)
{
    const MplPost *post = office->post;

    memset(office->to_each, 0, mpl_world.size * sizeof *office->to_each);
    MPL_EACH_MEMBER (pe, post->senders, pes.begin, pes.end)
        office->to_each[mpl_share_owner(office->share, post->targets[pe])]++;
    for (int rank = 0, count = 0; rank < mpl_world.size; count += office->to_each[rank++])
        office->ends[rank] = count;
    MPL_EACH_MEMBER (pe, post->senders, pes.begin, pes.end)
        office->sorted[office->ends[mpl_share_owner(office->share, post->targets[pe])]++] =
            (int32_t)pe;
}

static int64_t letters_start(int64_t count)
{
    return mpl_round_up(count * (int64_t)sizeof(int32_t), ALIGN);
}

static int64_t parcel_bytes(const Office *office, int64_t count)
{
    return letters_start(count) + count * office->post->letter_size;
}

static void pack(const Office *office, const int32_t *senders, int64_t count)
{
    const MplPost *post = office->post;
    int64_t size = post->letter_size;
    char *letters = office->out + letters_start(count);

    for (int64_t i = 0; i < count; i++)
        ((int32_t *)office->out)[i] = post->targets[senders[i]];
    for (int64_t i = 0; size && i < count; i++) {
        if (post->letters)
            mpl_fill(letters + i * size, (const char *)post->letters + senders[i] * size, size, 1);
        else
            post->write(post->context, senders[i], letters + i * size);
    }
}

static void serve(const Office *office, int source, const char *parcel, int64_t count)
{
    office->post->serve(office->post->context,
                        &(MplParcel){source, count, (const int32_t *)parcel,
                                     parcel + letters_start(count), office->answers_out});
}

static void unpack(const Office *office, const int32_t *senders, int64_t count, const char *answers)
{
    const MplPost *post = office->post;
    int64_t size = post->answer_size;

    for (int64_t i = 0; size && i < count; i++) {
        if (post->answers)
            mpl_fill((char *)post->answers + senders[i] * size, answers + i * size, size, 1);
        else
            post->read(post->context, senders[i], answers + i * size);
    }
}

/* One parcel goes to `to` as one comes from `from`, and their answers go the other way. */
static void trade(const Office *office, int to, int64_t going, int from, int64_t coming)
{
    int64_t answer_size = office->post->answer_size;

    if (coming)
        mpl_link_receive(from, office->in, parcel_bytes(office, coming));
    if (going)
        mpl_link_send(to, MPL_TRAFFIC_ROUTER, office->out, parcel_bytes(office, going));
    mpl_link_wait();
    if (coming)
        serve(office, from, office->in, coming);
    if (going && answer_size)
        mpl_link_receive(to, office->answers_in, going * answer_size);
    if (coming && answer_size)
        mpl_link_send(from, MPL_TRAFFIC_ROUTER, office->answers_out, coming * answer_size);
    mpl_link_wait();
}

/* Every rank sends to the one that is so far ahead, so none has two to hear at once. */
static void run_shift(const Office *office, int shift)
{
    int to = (mpl_world.rank + shift) % mpl_world.size;
    int from = (mpl_world.rank + mpl_world.size - shift) % mpl_world.size;
    int64_t unsent = office->to_each[to], unheard = office->from_each[from];

    while (unsent || unheard) {
        const int32_t *senders = office->sorted + office->ends[to] - unsent;
        int64_t going = mpl_min(unsent, office->most), coming = mpl_min(unheard, office->most);
        pack(office, senders, going);
        if (shift)
            trade(office, to, going, from, coming);
        else
            serve(office, from, office->out, going);
        unpack(office, senders, going, shift ? office->answers_in : office->answers_out);
        unsent -= going;
        unheard -= coming;
    }
}

static void run_round(const Office *office, MplStretch pes)
{
    sort_senders(office, pes);
    mpl_link_transpose(office->to_each, office->from_each);
    for (int shift = 0; shift < mpl_world.size; shift++)
        run_shift(office, shift);
}

/* The ranks from `first` up to `end` send, and all listen. */
static void run_rounds(const Office *office, int first, int end)
{
    const MplShare *share = office->share;
    bool sends = mpl_world.rank >= first && mpl_world.rank < end;
    int64_t longest = 0;

    for (int rank = first; rank < end; rank++)
        longest = mpl_max(longest, share->starts[rank + 1] - share->starts[rank]);
    for (int64_t pe = share->pes.begin; pe < share->pes.begin + longest; pe += ROUND)
        run_round(office, (MplStretch){pe, sends ? mpl_min(pe + ROUND, share->pes.end) : pe});
}

void mpl_post(const MplShare *share, const MplPost *post)
{
    int64_t largest = mpl_max(post->letter_size + (int64_t)sizeof(int32_t), post->answer_size);
    Office office = {.share = share,
                     .post = post,
                     .most =
                         mpl_clamp(PARCEL_BYTES / (largest + 1), 1, mpl_min(share->ring, ROUND))};
    int64_t room = mpl_round_up(office.most * largest + ALIGN, ALIGN);

    office.ends =
        mpl_resize(NULL, (3 * mpl_world.size + mpl_min(share->ring, ROUND)) * sizeof(int32_t));
    office.to_each = office.ends + mpl_world.size;
    office.from_each = office.to_each + mpl_world.size;
    office.sorted = office.from_each + mpl_world.size;
    office.out = mpl_resize(NULL, 4 * room);
    office.in = office.out + room;
    office.answers_out = office.in + room;
    office.answers_in = office.answers_out + room;
    for (int step = post->is_in_order ? 1 : share->ranks, rank = 0; rank < share->ranks;
         rank += step)
        run_rounds(&office, rank, rank + step);
    free(office.ends);
    free(office.out);
}

typedef struct Scalars {
    char *plane;
    int64_t size;
} Scalars;

static void look_up(void *context, const MplParcel *parcel)
{
    Scalars from = *(const Scalars *)context;

    for (int64_t i = 0; i < parcel->count; i++)
        mpl_fill(parcel->answers + i * from.size, from.plane + parcel->targets[i] * from.size,
                 from.size, 1);
}

void mpl_post_fetch(const MplShare *share, const uint64_t *askers, const int32_t *sources,
                    const void *values, int64_t size, void *results)
{
    mpl_post(share, &(MplPost){askers, sources, .answer_size = size, .answers = results,
                               .serve = look_up, .context = &(Scalars){(char *)values, size}});
}

static void put_down(void *context, const MplParcel *parcel)
{
    Scalars to = *(const Scalars *)context;

    for (int64_t i = 0; i < parcel->count; i++)
        mpl_fill(to.plane + parcel->targets[i] * to.size, parcel->letters + i * to.size, to.size,
                 1);
}

void mpl_post_store(const MplShare *share, const uint64_t *senders, const int32_t *targets,
                    const void *values, int64_t size, void *results)
{
    mpl_post(share, &(MplPost){senders, targets, .letter_size = size, .letters = values,
                               .serve = put_down, .context = &(Scalars){results, size}});
}
