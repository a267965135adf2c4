#include "backends/mpi/kernels/halos.h"

#include "host/numbers.h"
#include "host/zeroed.h"

typedef struct Halo {
    int64_t size, offset;
    MplMargins fresh, needed;
    bool has_been_written;
} Halo;

typedef struct Halos {
    Halo *each; /* by size, and then by offset */
    int64_t count, capacity;
    bool has_needs, has_fresh;
    MplPieces pieces;
} Halos;

static void release(void *holding)
{
    Halos *halos = holding;

    free(halos->each);
    free(halos->pieces.starts);
    free(halos->pieces.lengths);
}

static Halos *halos_of(MplShare *share)
{
    return mpl_holding(&share->array, MPL_HOLDING_HALOS, sizeof(Halos), release);
}

/* The first that is not before this plane. */
static Halo *search(const Halos *halos, int64_t size, int64_t offset)
{
    int64_t low = 0, high = halos->count;

    while (low < high) {
        const Halo *middle = &halos->each[(low + high) / 2];
        if (middle->size < size || (middle->size == size && middle->offset < offset))
            low = middle - halos->each + 1;
        else
            high = middle - halos->each;
    }
    return halos->each + low;
}

static Halo *find(Halos *halos, int64_t size, int64_t offset)
{
    if (halos->count == halos->capacity) {
        halos->capacity = 2 * halos->capacity + 64;
        halos->each = mpl_resize(halos->each, halos->capacity * sizeof(Halo));
    }
    Halo *halo = search(halos, size, offset), *end = halos->each + halos->count;
    if (halo == end || halo->size != size || halo->offset != offset) {
        memmove(halo + 1, halo, (end - halo) * sizeof *halo);
        *halo = (Halo){.size = size, .offset = offset};
        halos->count++;
    }
    return halo;
}

/* Those that share bytes with it: the slots of long doubles may lie half a plane apart. */
#define EACH_HALO(halo, halos, touch) \
    for (Halo *halo = search(halos, (touch).size, (touch).offset - mpl_max((touch).size - 1, 0)); \
         halo < (halos)->each + (halos)->count && halo->size == (touch).size && \
         halo->offset < (touch).end; \
         halo++)

static void widen(MplMargins *margins, MplMargins other)
{
    margins->before = mpl_max(margins->before, other.before);
    margins->after = mpl_max(margins->after, other.after);
}

static void need(Halos *halos, const MplTouch *touch, MplMargins margins)
{
    if (!margins.before && !margins.after)
        return;
    halos->has_needs = true;
    MPL_EACH_PLANE (plane, *touch)
        widen(&find(halos, touch->size, plane)->needed, margins);
}

static MplMargins extent_of(MplShare *share, const MplKernel *kernel, const void *captures)
{
    const Halos *halos = halos_of(share);
    MplMargins extent = {0};

    for (int i = 0; halos->has_needs && i < kernel->access_count; i++) {
        if (!(kernel->accesses[i].flags & MPL_ACCESS_WRITES))
            continue;
        MplTouch touch = mpl_touch_of(share, &kernel->accesses[i], captures);
        EACH_HALO (halo, halos, touch) {
            widen(&extent, halo->needed);
            if (touch.flags & MPL_ACCESS_COVERS)
                halo->needed = (MplMargins){0};
        }
    }
    return extent;
}

MplMargins mpl_halos_plan(MplShare *share, const MplKernel *kernel, const void *captures)
{
    Halos *halos = halos_of(share);
    MplMargins extent = extent_of(share, kernel, captures);
    int64_t active = share->array.machine.active;

    if (active != MPL_EVERYONE)
        need(halos, &(MplTouch){.offset = active, .end = active + 1, .size = MPL_BITS}, extent);
    for (int i = 0; share->ranks > 1 && i < kernel->access_count; i++) {
        MplTouch touch = mpl_touch_of(share, &kernel->accesses[i], captures);
        if (!(touch.flags & MPL_ACCESS_WRITES) && !mpl_touch_is_far(share, &touch))
            need(halos, &touch, mpl_touch_margins(share, &touch, extent));
    }
    return extent;
}

/* Lists what is missing of the margins on one side of the PE `edge`. */
static MplPieces *list_missing(MplShare *share, int64_t edge, bool is_before)
{
    Halos *halos = halos_of(share);

    edge = edge == (is_before ? 0 : share->ring) ? share->ring - edge : edge;
    for (const Halo *halo = halos->each; halo < halos->each + halos->count; halo++) {
        int64_t fresh = is_before ? halo->fresh.before : halo->fresh.after;
        int64_t needed = is_before ? halo->needed.before : halo->needed.after;
        if (needed > fresh)
            mpl_pieces_add(&halos->pieces,
                           mpl_share_at(share, halo->offset, halo->size,
                                        is_before ? edge - needed : edge + fresh),
                           mpl_bytes_for(needed - fresh, halo->size));
    }
    return &halos->pieces;
}

void mpl_halos_exchange(MplShare *share)
{
    Halos *halos = halos_of(share);
    int previous = (mpl_world.rank + share->ranks - 1) % share->ranks;
    int next = (mpl_world.rank + 1) % share->ranks;

    if (!halos->has_needs)
        return;
    mpl_link_receive_pieces(previous, list_missing(share, share->pes.begin, true));
    mpl_link_receive_pieces(next, list_missing(share, share->pes.end, false));
    mpl_link_send_pieces(next, MPL_TRAFFIC_HALOS, list_missing(share, share->pes.end, true));
    mpl_link_send_pieces(previous, MPL_TRAFFIC_HALOS, list_missing(share, share->pes.begin, false));
    mpl_link_wait();
    for (Halo *halo = halos->each; halo < halos->each + halos->count; halo++) {
        widen(&halo->fresh, halo->needed);
        halo->needed = (MplMargins){0};
    }
    halos->has_needs = false;
    halos->has_fresh = true;
}

/* A plane that a kernel is sure to write is worth huge pages. */
static void prepare_pages(MplShare *share, const MplTouch *touch)
{
    MPL_EACH_PLANE (plane, *touch) {
        Halo *halo = find(halos_of(share), touch->size, plane);
        if (!halo->has_been_written)
            mpl_share_advise(share, plane, touch->size);
        halo->has_been_written = true;
    }
}

void mpl_halos_note_writes(MplShare *share, const MplKernel *kernel, const void *captures)
{
    enum { LARGE_SHARE = 1 << 14, MOST_PREPARED = 4096 };
    const Halos *halos = halos_of(share);

    for (int i = 0; i < kernel->access_count; i++) {
        if (!(kernel->accesses[i].flags & MPL_ACCESS_WRITES))
            continue;
        MplTouch touch = mpl_touch_of(share, &kernel->accesses[i], captures);
        if (touch.flags & MPL_ACCESS_UNPLACED)
            mpl_halos_forget(share);
        if (share->pes.end - share->pes.begin >= LARGE_SHARE &&
            touch.end - touch.offset <= MOST_PREPARED)
            prepare_pages(share, &touch);
        EACH_HALO (halo, halos, touch)
            halo->fresh = (MplMargins){0};
    }
}

void mpl_halos_forget(MplShare *share)
{
    Halos *halos = halos_of(share);

    for (int64_t i = 0; halos->has_fresh && i < halos->count; i++)
        halos->each[i].fresh = (MplMargins){0};
    halos->has_fresh = false;
}
