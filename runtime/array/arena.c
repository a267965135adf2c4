#include "array/arena.h"

#include "backends/threads/dump.h"
#include "host/fault.h"
#include "host/host.h"
#include "host/numbers.h"

#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    HUGE_PAGE = 2 << 20,
    /* A smaller array seldom fills a huge page, and clearing one would slow its start. */
    HUGE_PAGE_PES = 4096,
    /* Old programs read out of bounds, so this much more is mapped at either end. */
    SLACK = 2 * HUGE_PAGE,
    /* From here on, giving pages back is cheaper than clearing them. */
    RETURN_BYTES = 4 * HUGE_PAGE,
    LARGEST_SHARE = INT32_MAX - 4095,
};

MplMachine mpl_machine;
MplArena mpl_arena;

static char *mapping;
static size_t mapping_bytes;
static bool is_short_of_addresses;

static int32_t log2_ceiling(int64_t n)
{
    return n > 1 ? 64 - __builtin_clzll(n - 1) : 0;
}

static int64_t bytes_to_map(int64_t share, int64_t stride)
{
    return (share + MPL_ARENA_MARGIN) * stride + 3 * SLACK;
}

/* Maps as large a share as the host allows, and returns its size. The program's singular data needs
   room too, so some is left over of what each limit allows beyond an empty arena. */
static int64_t map_share(int64_t stride)
{
    int64_t touchable = mpl_host_memory() / 8 * 7 / stride;
    int64_t mappable =
        (mpl_host_address_space() - bytes_to_map(MPL_STACK_BASE, stride)) / 4 * 3 / stride;
    int64_t room = mpl_min(touchable, LARGEST_SHARE - MPL_STACK_BASE);

    is_short_of_addresses = mappable < room;
    for (room = mpl_min(room, mappable); (room &= -MPL_FRAME_ALIGN) > 0; room /= 2) {
        mapping_bytes = bytes_to_map(MPL_STACK_BASE + room, stride);
        mapping = mmap(NULL, mapping_bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (mapping != MAP_FAILED)
            return MPL_STACK_BASE + room;
        is_short_of_addresses = true;
    }
    return 0;
}

const char *mpl_arena_limit_note(void)
{
    return is_short_of_addresses ? "; the limit is address space (see ulimit -v and -d)" : "";
}

static const uint64_t *make_everyone(int64_t nproc)
{
    uint64_t *bits = mpl_plane(MPL_ARENA_MARGIN);

    memset(bits, 0xff, nproc / 64 * sizeof *bits);
    if (nproc % 64)
        bits[nproc / 64] = (UINT64_C(1) << nproc % 64) - 1;
    return bits;
}

static void measure_edges(int width)
{
    for (size_t i = 0; i < sizeof mpl_machine.room_east; i++) {
        int64_t column = mpl_wrap((int64_t)i - MPL_EDGE, width);
        mpl_machine.room_east[i] = (int8_t)mpl_min(width - 1 - column, INT8_MAX);
        mpl_machine.room_west[i] = (int8_t)mpl_min(column, INT8_MAX);
    }
}

void mpl_arena_create(int width, int height)
{
    int32_t nproc = width * height;
    int64_t stride = mpl_stride(nproc);

    if (mapping)
        munmap(mapping, mapping_bytes);
    int64_t share = map_share(stride);
    if (!share)
        mpl_fail(NULL, "out of memory: no room for an array of %dx%d PEs%s", width, height,
                 mpl_arena_limit_note());
    if (nproc >= HUGE_PAGE_PES)
        madvise(mapping, mapping_bytes, MADV_HUGEPAGE);

    mpl_machine = (MplMachine){
        .nproc = nproc,
        .nxproc = width,
        .nyproc = height,
        .lnproc = log2_ceiling(nproc),
        .lxproc = log2_ceiling(width),
        .lyproc = log2_ceiling(height),
        .stride = stride,
        .memory = (char *)mpl_round_up((intptr_t)mapping + SLACK, HUGE_PAGE),
        .stack_top = MPL_STACK_BASE,
        .stack_limit = MPL_STACK_BASE,
    };
    measure_edges(width);
    mpl_machine.active = mpl_machine.everyone = make_everyone(nproc);
    mpl_arena = (MplArena){.heap_floor = share, .heap_top = share, .epoch = mpl_arena.epoch + 1};
    mpl_dump_update();
}

void mpl_arena_zero(int64_t offset, int64_t bytes)
{
    char *begin = mpl_plane(offset), *end = mpl_plane(offset + bytes);

    if (end - begin >= RETURN_BYTES) {
        int64_t page = sysconf(_SC_PAGESIZE);
        char *first = (char *)mpl_round_up((intptr_t)begin, page);
        char *last = (char *)((intptr_t)end & -page);
        if (madvise(first, last - first, MADV_DONTNEED) == 0) {
            memset(last, 0, end - last);
            end = first;
        }
    }
    memset(begin, 0, end - begin);
}

/* A function reserves the slots for its calls once, at entry, and they lie above its frame. */
void mpl_arena_trim_stack(void)
{
    int64_t needed = mpl_round_up(mpl_machine.stack_top + mpl_arena.slot_bytes, MPL_FRAME_ALIGN);

    if (needed < mpl_machine.stack_limit) {
        mpl_arena_zero(needed, mpl_machine.stack_limit - needed);
        mpl_machine.stack_limit = needed;
    }
}

void mpl_arena_exhausted(const MplSite *site, const char *what, int64_t bytes)
{
    mpl_fail(site,
             "out of PE memory: %s needs %" PRId64 " more bytes on each of %dx%d PEs, and %" PRId64
             " of %" PRId64 " are free%s",
             what, bytes, mpl_machine.nxproc, mpl_machine.nyproc,
             mpl_arena.heap_floor - mpl_machine.stack_limit, mpl_arena.heap_top - MPL_STACK_BASE,
             mpl_arena_limit_note());
}

void mpl_stack_grow(const MplSite *site, int64_t top)
{
    if (top > mpl_arena.heap_floor && mpl_arena.release_held)
        mpl_arena.release_held();
    if (top > mpl_arena.heap_floor || top < 0)
        mpl_arena_exhausted(site, "the PE stack", top - mpl_machine.stack_limit);
    mpl_machine.stack_limit = mpl_max(mpl_machine.stack_limit, top);
    mpl_dump_update();
}
