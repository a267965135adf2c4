/* The host's pages under an arena. */
#include "backends/threads/operations.h"
#include "host/host.h"
#include "host/numbers.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    HUGE_PAGE = 2 << 20,
    /* A smaller array seldom fills a huge page, and clearing one would slow its start. */
    HUGE_PAGE_PES = 4096,
    /* A program may have many other arrays, and each would leave some huge pages part empty. */
    HUGE_PAGE_PES_BESIDE = 1 << 19,
    /* Old programs read out of bounds, so this much more is mapped at either end. */
    SLACK = 2 * HUGE_PAGE,
    /* From here on, giving pages back is cheaper than clearing them. */
    RETURN_BYTES = 4 * HUGE_PAGE,
    /* Large enough that Linux is seldom told what to dump. */
    DUMP_STEP = 8 * HUGE_PAGE,
    /* Up to here, a new shape clears the pages of the last one rather than take fresh ones. */
    KEPT_BYTES = 64 << 20,
    USED_SPANS = 3,
    LARGEST_SHARE = INT32_MAX - 4095,
};

/* Host addresses. */
typedef struct Span {
    int64_t begin, end;
} Span;

typedef struct Mapping {
    char *start;
    size_t bytes;
    bool is_huge;
    int64_t gap_begin, gap_end; /* the host addresses that core files leave out, once known */
    Span used[USED_SPANS];      /* the set of all PEs, the stack and the heap */
} Mapping;

/* The nth mapping of those that exist takes at most this over n, so that there is room for more. */
static const int64_t ADDRESS_BUDGET = INT64_C(1) << 42;
static _Atomic int64_t mapping_count;

static bool wants_huge_pages(const MplArray *array)
{
    return array->machine.nproc >=
           (array == &mpl_program_array ? HUGE_PAGE_PES : HUGE_PAGE_PES_BESIDE);
}

static void unmap(void *holding)
{
    const Mapping *mapping = holding;
    if (mapping->start) {
        munmap(mapping->start, mapping->bytes);
        mapping_count--;
    }
}

static Mapping *mapping_of(MplArray *array)
{
    return mpl_holding(array, MPL_HOLDING_BACKEND, sizeof(Mapping), unmap);
}

static int64_t bytes_to_map(int64_t share, int64_t stride)
{
    return (share + MPL_MARGIN) * stride + 3 * SLACK;
}

static void advise(int64_t begin, int64_t end, int advice)
{
    if (begin < end)
        madvise((void *)begin, end - begin, advice);
}

static char *base_of(const Mapping *mapping)
{
    return (char *)mpl_round_up((intptr_t)mapping->start + SLACK, HUGE_PAGE);
}

/* Clears the mapping, but keeps the pages that were in use. A new arena starts and ends about where
   the last one did, so it will want the same ones. */
static void recycle(Mapping *mapping)
{
    int64_t page = mapping->is_huge ? HUGE_PAGE : sysconf(_SC_PAGESIZE);
    int64_t done = (intptr_t)mapping->start;

    for (const Span *span = mapping->used; span < mapping->used + USED_SPANS; span++) {
        advise(done, span->begin & -page, MADV_DONTNEED);
        memset((char *)span->begin, 0, span->end - span->begin);
        done = mpl_round_up(span->end, page);
    }
    advise(done, (intptr_t)(mapping->start + mapping->bytes), MADV_DONTNEED);
    advise(mapping->gap_begin, mapping->gap_end, MADV_DODUMP);
    mapping->gap_begin = mapping->gap_end = 0;
}

/* The share that the last shape's mapping has room for, or 0 if it is not worth keeping. */
static int64_t share_in(const Mapping *mapping, const MplArray *array)
{
    int64_t used = 0;
    for (const Span *span = mapping->used; span < mapping->used + USED_SPANS; span++)
        used += span->end - span->begin;
    if (!mapping->start || mapping->is_huge != wants_huge_pages(array) || used > KEPT_BYTES)
        return 0;
    int64_t share = ((int64_t)mapping->bytes - 3 * SLACK) / array->machine.stride - MPL_MARGIN;
    return share <= MPL_FIRST_OBJECT ? 0 : mpl_min(share, LARGEST_SHARE) & -MPL_FRAME_ALIGN;
}

/* Not below the first object, where only the set of all PEs is ever written; nor, if a plane fills
   a huge page, for the one in which the heap's top lies. */
static void ask_for_huge_pages(const MplArray *array, int64_t share)
{
    int64_t end = (intptr_t)mpl_plane(array, share);

    advise((intptr_t)mpl_plane(array, MPL_FIRST_OBJECT) & -(int64_t)HUGE_PAGE,
           4 * array->machine.stride >= HUGE_PAGE ? end & -(int64_t)HUGE_PAGE
                                                  : mpl_round_up(end, HUGE_PAGE),
           MADV_HUGEPAGE);
}

/* Maps as large a share as the host allows. The program's singular data needs room too, so some is
   left over of what each limit allows beyond an empty arena. */
int64_t mpl_mapping_open(MplArray *array)
{
    Mapping *mapping = mapping_of(array);
    int64_t stride = array->machine.stride, kept = share_in(mapping, array);
    int64_t touchable = mpl_host_memory() / 8 * 7 / stride;

    /* The memory that is free changes a little all the time. */
    if (kept && kept >= mpl_min(touchable, LARGEST_SHARE) / 16 * 15 &&
        kept <= touchable / 16 * 17) {
        recycle(mapping);
        array->machine.memory = base_of(mapping);
        return kept;
    }
    unmap(mapping);
    *mapping = (Mapping){0};

    int64_t mappable =
        (mpl_host_address_space() - bytes_to_map(MPL_FIRST_OBJECT, stride)) / 4 * 3 / stride;
    mappable = mpl_min(mappable, ADDRESS_BUDGET / (mapping_count + 1) / stride);
    int64_t room = mpl_min(touchable, LARGEST_SHARE - MPL_FIRST_OBJECT);

    array->arena.is_short_of_addresses = mappable < room;
    for (room = mpl_min(room, mappable); (room &= -MPL_FRAME_ALIGN) > 0; room /= 2) {
        size_t bytes = bytes_to_map(MPL_FIRST_OBJECT + room, stride);
        char *start = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (start != MAP_FAILED) {
            *mapping =
                (Mapping){.start = start, .bytes = bytes, .is_huge = wants_huge_pages(array)};
            mapping_count++;
            array->machine.memory = base_of(mapping);
            if (mapping->is_huge)
                ask_for_huge_pages(array, MPL_FIRST_OBJECT + room);
            return MPL_FIRST_OBJECT + room;
        }
        array->arena.is_short_of_addresses = true;
    }
    return 0;
}

void mpl_mapping_zero(MplArray *array, int64_t offset, int64_t bytes)
{
    char *begin = mpl_plane(array, offset), *end = mpl_plane(array, offset + bytes);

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

static Span span_of(const MplArray *array, int64_t begin, int64_t end)
{
    return (Span){(intptr_t)mpl_plane(array, begin), (intptr_t)mpl_plane(array, end)};
}

/* Keeps the unused middle of the arena out of core files, which would otherwise be as large as the
   host's memory. */
void mpl_mapping_note_growth(MplArray *array)
{
    Mapping *mapping = mapping_of(array);
    int64_t begin = mpl_round_up((intptr_t)mpl_plane(array, array->machine.stack_limit), DUMP_STEP);
    int64_t end = (intptr_t)mpl_plane(array, array->arena.heap_floor) & -(int64_t)DUMP_STEP;

    mapping->used[0] = span_of(array, MPL_EVERYONE, MPL_EVERYONE + 1);
    mapping->used[1] = span_of(array, MPL_FIRST_OBJECT, array->machine.stack_limit);
    mapping->used[2] = span_of(array, array->arena.heap_floor, array->arena.heap_top);
    if (mapping->gap_begin) {
        begin = mpl_max(begin, mapping->gap_begin);
        end = mpl_min(end, mapping->gap_end);
        advise(mapping->gap_begin, mpl_min(begin, mapping->gap_end), MADV_DODUMP);
        advise(mpl_max(end, mapping->gap_begin), mapping->gap_end, MADV_DODUMP);
    } else {
        advise(begin, end, MADV_DONTDUMP);
    }
    mapping->gap_begin = begin;
    mapping->gap_end = end;
}
