#include "array/heap.h"

#include "array/arena.h"
#include "backends/threads/dump.h"
#include "host/fault.h"
#include "host/numbers.h"

#include <search.h>
#include <stdlib.h>
#include <sys/queue.h>

enum { GRAIN = 16 };

typedef struct Block {
    int64_t offset, size;
    bool is_free;
    TAILQ_ENTRY(Block) in_order;
} Block;

static struct Heap {
    void *by_offset;                        /* a tsearch tree of all blocks */
    TAILQ_HEAD(BlockQueue, Block) in_order; /* by rising offset */
    void *holes;                            /* a tsearch tree of the free blocks, by size */
} heap;

static int compare_offsets(const void *a, const void *b)
{
    int64_t left = ((const Block *)a)->offset, right = ((const Block *)b)->offset;
    return (left > right) - (left < right);
}

static int compare_sizes(const void *a, const void *b)
{
    int64_t left = ((const Block *)a)->size, right = ((const Block *)b)->size;
    return left == right ? compare_offsets(a, b) : (left > right) - (left < right);
}

static void spare(void *block)
{
    (void)block;
}

void mpl_heap_reset(void)
{
    tdestroy(heap.holes, spare);
    tdestroy(heap.by_offset, free);
    heap = (struct Heap){0};
    TAILQ_INIT(&heap.in_order);
}

static Block *block_create(int64_t offset, int64_t size)
{
    Block *block = mpl_resize(NULL, sizeof *block);
    *block = (Block){.offset = offset, .size = size};
    if (!tsearch(block, &heap.by_offset, compare_offsets))
        mpl_fail(NULL, "out of memory");
    return block;
}

static void block_destroy(Block *block)
{
    TAILQ_REMOVE(&heap.in_order, block, in_order);
    tdelete(block, &heap.by_offset, compare_offsets);
    free(block);
}

static void hole_add(Block *block)
{
    block->is_free = true;
    if (!tsearch(block, &heap.holes, compare_sizes))
        mpl_fail(NULL, "out of memory");
}

static void hole_remove(Block *block)
{
    block->is_free = false;
    tdelete(block, &heap.holes, compare_sizes);
}

typedef struct Fitting {
    int64_t size;
    Block **best;
} Fitting;

/* Steers tfind down to a leaf. The last hole on the way that is large enough is the smallest. */
static int try_hole(const void *key, const void *entry)
{
    const Fitting *fitting = key;
    if (((const Block *)entry)->size < fitting->size)
        return 1;
    *fitting->best = (Block *)entry;
    return -1;
}

static Block *find_free(int64_t size)
{
    Block *best = NULL;
    tfind(&(Fitting){size, &best}, &heap.holes, try_hole);
    return best;
}

static Block *find_allocated(int64_t offset)
{
    Block **found = (Block **)tfind(&(Block){.offset = offset}, &heap.by_offset, compare_offsets);
    return found && !(*found)->is_free ? *found : NULL;
}

static int64_t lower_floor(int64_t bytes, int64_t align)
{
    int64_t floor = (mpl_arena.heap_floor - bytes) & -align;
    if (floor < mpl_machine.stack_limit)
        mpl_arena_trim_stack();
    if (floor < mpl_machine.stack_limit)
        return 0;
    mpl_arena.heap_floor = floor;
    mpl_dump_update();
    return floor;
}

int64_t mpl_heap_reserve(int64_t bytes, int64_t align)
{
    int64_t offset = lower_floor(mpl_max(bytes, 1), mpl_max(align, 4));
    if (!offset && mpl_arena.release_held) {
        mpl_arena.release_held();
        offset = lower_floor(mpl_max(bytes, 1), mpl_max(align, 4));
    }
    if (!offset)
        mpl_arena_exhausted(NULL, "a plural static", bytes);
    return offset;
}

int64_t mpl_heap_allocate(uint64_t bytes)
{
    if (bytes > (uint64_t)mpl_arena.heap_top)
        return 0;
    int64_t size = mpl_round_up(mpl_max(bytes, 1), GRAIN);

    Block *block = find_free(size);
    if (!block) {
        int64_t offset = lower_floor(size, GRAIN);
        if (offset) {
            block = block_create(offset, size);
            TAILQ_INSERT_HEAD(&heap.in_order, block, in_order);
            mpl_arena.allocated += size;
        }
        return offset;
    }

    hole_remove(block);
    mpl_arena.allocated += size;
    if (block->size == size)
        return block->offset;
    block->size -= size;
    hole_add(block);
    Block *upper = block_create(block->offset + block->size, size);
    TAILQ_INSERT_AFTER(&heap.in_order, block, upper, in_order);
    return upper->offset;
}

int64_t mpl_heap_size(int64_t offset)
{
    const Block *block = find_allocated(offset);
    return block ? block->size : 0;
}

/* Reserved memory has no block, so neighbours in the list need not touch. */
static bool touches(const Block *lower, const Block *upper)
{
    return lower->offset + lower->size == upper->offset;
}

void mpl_heap_free(int64_t offset)
{
    Block *block = find_allocated(offset);
    if (!block)
        return;
    mpl_arena_zero(block->offset, block->size);
    mpl_arena.allocated -= block->size;

    Block *above = TAILQ_NEXT(block, in_order), *below = TAILQ_PREV(block, BlockQueue, in_order);
    if (above && above->is_free && touches(block, above)) {
        hole_remove(above);
        block->size += above->size;
        block_destroy(above);
    }
    if (below && below->is_free && touches(below, block)) {
        hole_remove(below);
        below->size += block->size;
        block_destroy(block);
        block = below;
    }
    if (block->offset == mpl_arena.heap_floor) {
        mpl_arena.heap_floor += block->size;
        block_destroy(block);
    } else {
        hole_add(block);
    }
}
