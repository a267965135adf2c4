/* Bytes move between each active PE and a partner, through pointers. A letter starts with the
   pointer that its receiver is to use. */
#include "array/active.h"
#include "backends/mpi/collectives/post.h"
#include "backends/mpi/kernels/halos.h"
#include "backends/mpi/operations.h"
#include "host/fault.h"

#include <stdlib.h>
#include <string.h>

enum { WORD = 4, POINTER = sizeof(uint64_t) };

typedef struct Mover {
    const MplShare *share;
    MplMove move;
    int32_t *leaders;
} Mover;

static uint64_t pointer_on(const MplShare *share, MplPointers pointers, int64_t pe)
{
    return pointers.each ? ((const uint64_t *)mpl_share_plane(share, pointers.each, POINTER))[pe]
                         : pointers.common;
}

static void exchange(const MplShare *share, MplStrip strip, char *buffer, bool is_store)
{
    for (int64_t done = 0, size; done < strip.bytes; done += size) {
        int64_t at = strip.offset + done;
        char *inside = mpl_share_at(share, at & -WORD, WORD, strip.pe) + at % WORD;
        char *to = is_store ? inside : buffer + done, *from = is_store ? buffer + done : inside;
        size = at % WORD == 0 && strip.bytes - done >= WORD ? WORD : 1;
        if (size == WORD)
            memcpy(to, from, WORD);
        else
            *to = *from;
    }
}

static void load(const Mover *mover, int64_t pe, uint64_t pointer, char *buffer)
{
    exchange(mover->share, (MplStrip){pe, 1, pointer, mover->move.bytes}, buffer, false);
}

static void store(const Mover *mover, int64_t pe, uint64_t pointer, const char *buffer)
{
    exchange(mover->share, (MplStrip){pe, 1, pointer, mover->move.bytes}, (char *)buffer, true);
}

static uint64_t pointer_in(const char *letter)
{
    uint64_t pointer;
    memcpy(&pointer, letter, POINTER);
    return pointer;
}

/* ---- Fetches ---- */

static void write_request(void *context, int64_t pe, char *letter)
{
    const Mover *mover = context;
    memcpy(letter, &(uint64_t){pointer_on(mover->share, mover->move.from, pe)}, POINTER);
}

static void answer_requests(void *context, const MplParcel *parcel)
{
    const Mover *mover = context;

    for (int64_t i = 0; i < parcel->count; i++)
        load(mover, parcel->targets[i], pointer_in(parcel->letters + i * POINTER),
             parcel->answers + i * mover->move.bytes);
}

static void read_answer(void *context, int64_t pe, const char *answer)
{
    const Mover *mover = context;
    store(mover, pe, pointer_on(mover->share, mover->move.to, pe), answer);
}

/* ---- Sends ---- */

static void write_gift(void *context, int64_t pe, char *letter)
{
    const Mover *mover = context;

    memcpy(letter, &(uint64_t){pointer_on(mover->share, mover->move.to, pe)}, POINTER);
    load(mover, pe, pointer_on(mover->share, mover->move.from, pe), letter + POINTER);
}

static void take_gifts(void *context, const MplParcel *parcel)
{
    const Mover *mover = context;

    for (int64_t i = 0; i < parcel->count; i++) {
        const char *letter = parcel->letters + i * (POINTER + mover->move.bytes);
        if (!mover->leaders || mpl_parcel_leads(parcel, i, mover->leaders))
            store(mover, parcel->targets[i], pointer_in(letter), letter + POINTER);
    }
}

/* Sends that collide at different pointers may overlap in part, and only their order settles it. */
static void send_gifts(Mover *mover, const int32_t *partners)
{
    const MplMove *move = &mover->move;

    if (move->partners && !move->to.each)
        mover->leaders = mpl_share_scratch(mover->share, sizeof *mover->leaders);
    mpl_post(mover->share, &(MplPost){mpl_share_active(mover->share), partners,
                                      .letter_size = POINTER + move->bytes, .write = write_gift,
                                      .serve = take_gifts, .context = mover,
                                      .is_in_order = move->partners && move->to.each});
    if (mover->leaders)
        mpl_share_free_scratch(mover->share, mover->leaders, sizeof *mover->leaders);
}

/* ---- On all ranks ---- */

static int32_t neighbour_of(const MplMachine *machine, const MplMove *move, int32_t pe)
{
    int32_t width = machine->nxproc;
    return (pe / width + move->south) % machine->nyproc * width + (pe % width + move->east) % width;
}

static int32_t *find_neighbours(const MplShare *share, const MplMove *move)
{
    int32_t *partners = mpl_share_scratch(share, sizeof *partners);

    for (int32_t pe = (int32_t)share->pes.begin; pe < share->pes.end; pe++)
        partners[pe] = neighbour_of(&share->array.machine, move, pe);
    return partners;
}

static void move_within(const Mover *mover)
{
    const MplShare *share = mover->share;
    char *buffer = mpl_resize(NULL, mover->move.bytes);

    MPL_EACH_MEMBER (pe, mpl_share_active(share), share->pes.begin, share->pes.end) {
        load(mover, pe, pointer_on(share, mover->move.from, pe), buffer);
        store(mover, pe, pointer_on(share, mover->move.to, pe), buffer);
    }
    free(buffer);
}

static void run_move(MplShare *share, const void *arguments)
{
    Mover mover = {.share = share, .move = *(const MplMove *)arguments};
    const MplMove *move = &mover.move;

    mpl_halos_forget(share);
    if (!move->from_partner && !move->to_partner) {
        move_within(&mover);
        return;
    }
    int32_t *partners = move->partners ? mpl_share_plane(share, move->partners, sizeof *partners)
                                       : find_neighbours(share, move);
    if (move->to_partner)
        send_gifts(&mover, partners);
    else
        mpl_post(share, &(MplPost){mpl_share_active(share), partners, POINTER, move->bytes,
                                   .write = write_request, .serve = answer_requests,
                                   .read = read_answer, .context = &mover});
    if (!move->partners)
        mpl_share_free_scratch(share, partners, sizeof *partners);
}

/* ---- A kernel's fetch through a plural pointer ---- */

typedef struct Fetch {
    int64_t inbox, pointers, sources, size;
    bool is_typed;
    const MplShare *share;
} Fetch;

static void answer_fetches(void *context, const MplParcel *parcel)
{
    const Fetch *fetch = context;

    for (int64_t i = 0; i < parcel->count; i++) {
        MplStrip from = {parcel->targets[i], 1, pointer_in(parcel->letters + i * POINTER),
                         fetch->size};
        char *answer = parcel->answers + i * from.bytes;
        if (!mpl_share_has_plane(fetch->share, from.offset, from.bytes))
            memset(answer, 0, from.bytes);
        else if (fetch->is_typed)
            memcpy(answer, mpl_share_at(fetch->share, from.offset, from.bytes, from.pe),
                   from.bytes);
        else
            exchange(fetch->share, from, answer, false);
    }
}

static void run_fetch(MplShare *share, const void *arguments)
{
    Fetch fetch = *(const Fetch *)arguments;

    fetch.share = share;
    mpl_halos_forget(share);
    mpl_post(share, &(MplPost){mpl_share_active(share),
                               mpl_share_plane(share, fetch.sources, sizeof(int32_t)), POINTER,
                               fetch.size, mpl_share_plane(share, fetch.pointers, POINTER),
                               mpl_share_plane(share, fetch.inbox, fetch.size),
                               .serve = answer_fetches, .context = &fetch});
}

void mpl_fetch_through(int64_t inbox, int64_t pointers, int64_t sources, int64_t size,
                       int32_t is_typed)
{
    mpl_mpi_order(mpl_current, run_fetch, &(Fetch){inbox, pointers, sources, size, is_typed, NULL},
                  sizeof(Fetch));
}

/* ---- On the ACU ---- */

static int64_t source_of(MplArray *array, const MplMove *move, int32_t pe)
{
    if (!move->from_partner)
        return pe;
    return move->partners ? *(int32_t *)mpl_reach(array, move->partners, sizeof(int32_t), pe, false)
                          : neighbour_of(&array->machine, move, pe);
}

/* Some of the pointers lead to ACU memory, so the ACU goes from PE to PE itself. */
static void move_from_acu(MplArray *array, const MplMove *move)
{
    char *buffer = mpl_resize(NULL, move->bytes);

    for (int32_t pe = 0; pe < array->machine.nproc; pe++) {
        if (!mpl_is_member(array, array->machine.active, pe))
            continue;
        uint64_t from = move->from.each
                            ? *(uint64_t *)mpl_reach(array, move->from.each, POINTER, pe, false)
                            : move->from.common;
        if (!mpl_is_acu(from))
            array->backend->get(array, (MplStrip){source_of(array, move, pe), 1, from, move->bytes},
                                buffer, 0);
        array->backend->put(array, (MplStrip){pe, 1, move->to.common, move->bytes},
                            mpl_is_acu(from) ? mpl_acu(from) : buffer, 0);
    }
    free(buffer);
}

void mpl_mpi_move(MplArray *array, const MplMove *move)
{
    if (mpl_is_acu(move->from.each ? mpl_mpi_bounds(array, move->from.each, POINTER).high
                                   : move->from.common))
        move_from_acu(array, move);
    else
        mpl_mpi_order(array, run_move, move, sizeof *move);
}
