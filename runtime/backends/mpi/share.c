#include "backends/mpi/share.h"

#include "host/host.h"
#include "host/numbers.h"
#include "host/zeroed.h"
#include "schedule/schedule.h"

#include <sys/mman.h>
#include <unistd.h>

enum {
    HUGE_PAGE = 2 << 20,
    SLACK = 2 * HUGE_PAGE, /* for old programs that read out of bounds */
    LARGEST_ARENA = INT32_MAX - 4095,
    LEAST_UNITS = 16,     /* in a share, or it is not worth rounding to whole rows */
    MOST_ADVICES = 16384, /* each cuts the mapping, and Linux limits the pieces */
};

/* A batch's margins are at most this part of a share, or else so many PEs, if their work is less
   than that of a message. That is in the units of a kernel's cost. */
enum { SHARES_A_MARGIN = 16, FREE_MARGIN = 4096, MESSAGE_COST = 16384 };

/* The huge pages of small planes hold other ranks' PEs too. In sixteenths of a page, this is how
   much of those the process may still take on. */
static int spare_sixteenths = 16 * MPL_MOST_MIXED_PAGES / 2;

static const int64_t ADDRESS_SPACE = INT64_C(1) << 46;

/* The least common multiple of a row and a section, unless that divides the array unevenly. */
static int64_t unit_for(const MplMachine *machine)
{
    int64_t width = machine->nxproc;
    int64_t rows = width * (MPL_REDUCE_SECTION / mpl_min(width & -width, MPL_REDUCE_SECTION));
    int64_t each = rows * mpl_world.size;

    return machine->nproc % each == 0 || machine->nproc >= LEAST_UNITS * each ? rows
                                                                              : MPL_REDUCE_SECTION;
}

static void divide(MplShare *share)
{
    const MplMachine *machine = &share->array.machine;
    int64_t unit = unit_for(machine), units = mpl_pieces(machine->nproc, unit);

    share->ring = mpl_round_up(machine->nproc, MPL_GRAIN);
    share->ranks = (int)mpl_min(units, mpl_world.size);
    share->ranks_a_pe = ((uint64_t)share->ranks << 32) / share->ring;
    share->starts = MPL_ZEROED(int64_t, mpl_world.size + 1);
    int64_t smallest = share->ring;
    for (int rank = 1; rank <= mpl_world.size; rank++) {
        share->starts[rank] = mpl_min(units * rank / share->ranks * unit, share->ring);
        if (rank <= share->ranks)
            smallest = mpl_min(smallest, share->starts[rank] - share->starts[rank - 1]);
    }
    share->pes = mpl_share_of(share, mpl_world.rank);
    share->widest_margin = smallest / 2 & -MPL_GRAIN;
    share->deepest_batch = mpl_min(mpl_max(smallest / SHARES_A_MARGIN & -MPL_GRAIN, FREE_MARGIN),
                                   share->widest_margin);
    share->has_whole_rows = unit % machine->nxproc == 0 && share->ring == machine->nproc &&
                            (machine->nxproc % MPL_GRAIN == 0 || MPL_GRAIN % machine->nxproc == 0);
}

int64_t mpl_share_margin_worth(const MplShare *share, uint32_t cost)
{
    int64_t part = 2 * share->widest_margin / SHARES_A_MARGIN;

    return mpl_min(mpl_max(part, MESSAGE_COST / mpl_max(cost, 1) * MPL_GRAIN),
                   share->deepest_batch);
}

static int64_t bytes_to_map(const MplShare *share, int64_t room)
{
    return MPL_REGIONS * (MPL_FIRST_OBJECT + room + MPL_MARGIN) * share->array.machine.stride +
           3 * SLACK;
}

/* Maps as much as this rank can afford, and returns the bytes that it has room for on each PE. */
static int64_t map_arena(MplShare *share)
{
    const MplMachine *machine = &share->array.machine;
    int64_t own = share->pes.end - share->pes.begin + machine->stride - share->ring;
    int64_t touchable = mpl_host_memory() / mpl_world.on_host / 8 * 7 / mpl_max(own, 1);
    int64_t addresses = mpl_min(mpl_host_address_space() / 4 * 3, ADDRESS_SPACE);
    int64_t mappable = (addresses - bytes_to_map(share, 0)) / MPL_REGIONS / machine->stride;
    int64_t room = mpl_min(touchable, LARGEST_ARENA - MPL_FIRST_OBJECT);

    share->array.arena.is_short_of_addresses = mappable < room;
    for (room = mpl_min(room, mappable); (room &= -MPL_FRAME_ALIGN) > 0; room /= 2) {
        char *start = mmap(NULL, bytes_to_map(share, room), PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (start != MAP_FAILED) {
            share->mapping = start;
            share->mapped_bytes = bytes_to_map(share, room);
            madvise(start, share->mapped_bytes, MADV_NOHUGEPAGE);
            madvise(start, share->mapped_bytes, MADV_DONTDUMP);
            return room;
        }
        share->array.arena.is_short_of_addresses = true;
    }
    return 0;
}

/* The margins get it too, so it never travels. */
static void make_everyone(const MplShare *share)
{
    uint64_t *bits = mpl_share_plane(share, MPL_EVERYONE, MPL_BITS);
    int64_t margin = share->ranks > 1 ? share->deepest_batch : 0;

    for (int64_t at = share->pes.begin - margin; at < share->pes.end + margin; at += MPL_GRAIN) {
        int64_t pe = mpl_wrap(at, share->ring), left = share->array.machine.nproc - pe;
        bits[pe / MPL_GRAIN] = left < MPL_GRAIN ? (UINT64_C(1) << left) - 1 : UINT64_MAX;
    }
}

static void start_threads(MplShare *share)
{
    const char *wanted = getenv("MPL_THREADS");

    mpl_schedule_create(&share->array);
    MplSchedule *schedule = mpl_schedule(&share->array);
    if (!wanted || !*wanted)
        schedule->threads = mpl_clamp(mpl_world.processors, 1, schedule->threads);
    schedule->threads =
        mpl_clamp((share->pes.end - share->pes.begin) / MPL_GRAIN, 1, schedule->threads);
}

MplShare *mpl_share_create(const MplMachine *shape)
{
    MplShare *share = aligned_alloc(_Alignof(MplShare), sizeof *share);
    if (!share)
        mpl_fail(NULL, "out of memory");
    *share = (MplShare){.array.machine = *shape};
    divide(share);

    /* The rank with the least room also says why it has no more, in the lowest bit. */
    MplArray *array = &share->array;
    int64_t room = map_arena(share);
    room = mpl_link_least(room + array->arena.is_short_of_addresses);
    array->arena.is_short_of_addresses = room & 1;
    array->arena.heap_top = MPL_FIRST_OBJECT + (room & -2);
    if (room < 2) {
        mpl_share_destroy(share);
        return NULL;
    }
    array->machine.memory_end = array->arena.heap_top + MPL_MARGIN;
    array->machine.memory = (char *)mpl_round_up((intptr_t)share->mapping + SLACK, HUGE_PAGE);
    if (mpl_world.rank < share->ranks)
        make_everyone(share);
    start_threads(share);
    return share;
}

static int foreign_sixteenths(const MplShare *share)
{
    return 16 - (int)(16 * (share->pes.end - share->pes.begin) / share->ring);
}

void mpl_share_destroy(MplShare *share)
{
    spare_sixteenths += share->mixed_count * foreign_sixteenths(share);
    mpl_array_drop_holdings(&share->array);
    if (share->mapping)
        munmap(share->mapping, share->mapped_bytes);
    free(share->starts);
    free(share);
}

void *mpl_share_scratch(const MplShare *share, int64_t size)
{
    int64_t bytes = mpl_bytes_for(share->pes.end - share->pes.begin, size);
    char *scratch = calloc(bytes + 1, 1);

    if (!scratch)
        mpl_fail(NULL, "out of memory on rank %d: cannot allocate %ld bytes", mpl_world.rank,
                 bytes);
    return (void *)((intptr_t)scratch - mpl_bytes_for(share->pes.begin, size));
}

void mpl_share_free_scratch(const MplShare *share, void *scratch, int64_t size)
{
    free((void *)((intptr_t)scratch + mpl_bytes_for(share->pes.begin, size)));
}

static bool advise_within(const char *begin, const char *end, int64_t page, int advice)
{
    int64_t first = mpl_round_up((intptr_t)begin, page), last = (intptr_t)end & -page;
    return first < last && madvise((void *)first, last - first, advice) == 0;
}

void mpl_share_release(char *begin, char *end)
{
    advise_within(begin, end, sysconf(_SC_PAGESIZE), MADV_DONTNEED);
}

static void advise_mixed(MplShare *share, const char *place)
{
    char *page = (char *)((intptr_t)place & -HUGE_PAGE);

    for (int i = 0; i < share->mixed_count; i++)
        if (share->mixed_pages[i] == page)
            return;
    if (share->mixed_count == MPL_MOST_MIXED_PAGES || spare_sixteenths < foreign_sixteenths(share))
        return;
    spare_sixteenths -= foreign_sixteenths(share);
    share->mixed_pages[share->mixed_count++] = page;
    madvise(page, HUGE_PAGE, MADV_HUGEPAGE);
}

void mpl_share_advise(MplShare *share, int64_t offset, int64_t size)
{
    static int given;
    const char *begin = mpl_share_at(share, offset, size, share->pes.begin);
    const char *end = mpl_share_at(share, offset, size, share->pes.end);

    if (size >= 4 && mpl_bytes_for(share->ring, size) <= HUGE_PAGE)
        advise_mixed(share, begin);
    else if (given < MOST_ADVICES)
        given += advise_within(begin, end, HUGE_PAGE, MADV_HUGEPAGE);
}
