#include "array/heap.h"

#include "array/arena.h"
#include "array/claims.h"
#include "host/fault.h"
#include "host/numbers.h"

#include <search.h>
#include <stdlib.h>
#include <sys/queue.h>

enum { ALIGN = 16 };

/* An allocation, or a hole. */
typedef struct Extent {
    int64_t offset, size;
    bool is_free;
    TAILQ_ENTRY(Extent) in_order;
} Extent;

typedef struct Heap {
    void *by_offset;                          /* a tsearch tree of all extents */
    TAILQ_HEAD(ExtentQueue, Extent) in_order; /* by rising offset */
    void *holes;                              /* a tsearch tree of the free extents, by size */
} Heap;

static int compare_offsets(const void *a, const void *b)
{
    int64_t left = ((const Extent *)a)->offset, right = ((const Extent *)b)->offset;
    return (left > right) - (left < right);
}

static int compare_sizes(const void *a, const void *b)
{
    int64_t left = ((const Extent *)a)->size, right = ((const Extent *)b)->size;
    return left == right ? compare_offsets(a, b) : (left > right) - (left < right);
}

static void spare(void *extent)
{
    (void)extent;
}

static void release(void *holding)
{
    Heap *heap = holding;

    tdestroy(heap->holes, spare);
    tdestroy(heap->by_offset, free);
}

static Heap *heap_of(MplArray *array)
{
    return mpl_holding(array, MPL_HOLDING_HEAP, sizeof(Heap), release);
}

static Extent *extent_create(Heap *heap, int64_t offset, int64_t size)
{
    Extent *extent = mpl_resize(NULL, sizeof *extent);
    *extent = (Extent){.offset = offset, .size = size};
    if (!tsearch(extent, &heap->by_offset, compare_offsets))
        mpl_fail(NULL, "out of memory");
    return extent;
}

static void extent_destroy(Heap *heap, Extent *extent)
{
    TAILQ_REMOVE(&heap->in_order, extent, in_order);
    tdelete(extent, &heap->by_offset, compare_offsets);
    free(extent);
}

static void hole_add(Heap *heap, Extent *extent)
{
    extent->is_free = true;
    if (!tsearch(extent, &heap->holes, compare_sizes))
        mpl_fail(NULL, "out of memory");
}

static void hole_remove(Heap *heap, Extent *extent)
{
    extent->is_free = false;
    tdelete(extent, &heap->holes, compare_sizes);
}

typedef struct Fitting {
    int64_t size;
    Extent **best;
} Fitting;

/* Steers tfind down to a leaf. The last hole on the way that is large enough is the smallest. */
static int try_hole(const void *key, const void *entry)
{
    const Fitting *fitting = key;
    if (((const Extent *)entry)->size < fitting->size)
        return 1;
    *fitting->best = (Extent *)entry;
    return -1;
}

static Extent *find_free(Heap *heap, int64_t size)
{
    Extent *best = NULL;
    tfind(&(Fitting){size, &best}, &heap->holes, try_hole);
    return best;
}

static Extent *find_allocated(Heap *heap, int64_t offset)
{
    Extent **found =
        (Extent **)tfind(&(Extent){.offset = offset}, &heap->by_offset, compare_offsets);
    return found && !(*found)->is_free ? *found : NULL;
}

static int64_t lower_floor(MplArray *array, int64_t bytes, int64_t align)
{
    MplArena *arena = &array->arena;
    int64_t top = arena->is_checked ? mpl_claims_find_floor(array, bytes) : arena->heap_floor;
    int64_t floor = (top - bytes) & -align;
    if (floor < array->machine.stack_limit)
        mpl_arena_trim_stack(array);
    if (floor < array->machine.stack_limit)
        return 0;
    if (arena->heap_floor == arena->heap_top)
        arena->heap_top = top;
    arena->heap_floor = floor;
    if (arena->is_checked)
        mpl_claims_note(array, top);
    array->backend->note_growth(array);
    return floor;
}

int64_t mpl_heap_reserve(MplArray *array, int64_t bytes, int64_t align)
{
    int64_t offset = lower_floor(array, mpl_max(bytes, 1), mpl_max(align, 4));
    if (!offset && array->arena.release_held) {
        array->arena.release_held();
        offset = lower_floor(array, mpl_max(bytes, 1), mpl_max(align, 4));
    }
    if (!offset)
        mpl_arena_exhausted(array, NULL, "a plural static", bytes);
    return offset;
}

int64_t mpl_heap_allocate(MplArray *array, uint64_t bytes)
{
    if (bytes > (uint64_t)array->arena.heap_top)
        return 0;
    int64_t size = mpl_round_up(mpl_max(bytes, 1), ALIGN);

    Heap *heap = heap_of(array);
    Extent *extent = find_free(heap, size);
    if (!extent) {
        int64_t offset = lower_floor(array, size, ALIGN);
        if (offset) {
            extent = extent_create(heap, offset, size);
            TAILQ_INSERT_HEAD(&heap->in_order, extent, in_order);
            array->arena.allocated += size;
        }
        return offset;
    }

    hole_remove(heap, extent);
    array->arena.allocated += size;
    if (extent->size == size)
        return extent->offset;
    extent->size -= size;
    hole_add(heap, extent);
    Extent *upper = extent_create(heap, extent->offset + extent->size, size);
    TAILQ_INSERT_AFTER(&heap->in_order, extent, upper, in_order);
    return upper->offset;
}

int64_t mpl_heap_size(MplArray *array, int64_t offset)
{
    const Extent *extent = find_allocated(heap_of(array), offset);
    return extent ? extent->size : 0;
}

/* Reserved memory has no extent, so neighbours in the list need not touch. */
static bool touches(const Extent *lower, const Extent *upper)
{
    return lower->offset + lower->size == upper->offset;
}

void mpl_heap_free(MplArray *array, int64_t offset)
{
    Heap *heap = heap_of(array);
    Extent *extent = find_allocated(heap, offset);
    if (!extent)
        return;
    array->backend->zero(array, extent->offset, extent->size);
    array->arena.allocated -= extent->size;

    Extent *above = TAILQ_NEXT(extent, in_order),
           *below = TAILQ_PREV(extent, ExtentQueue, in_order);
    if (above && above->is_free && touches(extent, above)) {
        hole_remove(heap, above);
        extent->size += above->size;
        extent_destroy(heap, above);
    }
    if (below && below->is_free && touches(below, extent)) {
        hole_remove(heap, below);
        below->size += extent->size;
        extent_destroy(heap, extent);
        extent = below;
    }
    if (extent->offset == array->arena.heap_floor) {
        array->arena.heap_floor += extent->size;
        extent_destroy(heap, extent);
    } else {
        hole_add(heap, extent);
    }
}
