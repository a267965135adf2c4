#include "check/allocations.h"

#include "array/arena.h"
#include "array/heap.h"
#include "check/budget.h"
#include "check/report.h"
#include "check/shadow.h"

#include <stddef.h>

/* The bytes are those of all PEs together. The block freed last waits whatever its size. */
enum { QUARANTINE_BLOCKS = 4096, QUARANTINE_BYTES = 128 << 20 };

/* Freed blocks that the heap still takes to be in use, from the oldest on. */
static struct Quarantine {
    int32_t offsets[QUARANTINE_BLOCKS];
    int first, count;
    int64_t bytes; /* on one PE */
    int64_t epoch;
} quarantine;

static void forget_earlier_arena(void)
{
    if (quarantine.epoch != mpl_arena.epoch)
        quarantine = (struct Quarantine){.epoch = mpl_arena.epoch};
}

/* Its entries in the shadow say "freed" until the memory is used again. */
static void release_oldest(void)
{
    int64_t offset = quarantine.offsets[quarantine.first];

    quarantine.first = (quarantine.first + 1) % QUARANTINE_BLOCKS;
    quarantine.count--;
    quarantine.bytes -= mpl_heap_size(offset);
    int64_t old_floor = mpl_arena.heap_floor;
    mpl_heap_free(offset);
    mpl_shadow_clear(old_floor, mpl_arena.heap_floor); /* the stack may grow into this */
}

static void release_all(void)
{
    while (quarantine.count)
        release_oldest();
}

static void detain(int64_t offset)
{
    forget_earlier_arena();
    mpl_arena.release_held = release_all;
    quarantine.bytes += mpl_heap_size(offset);
    while (quarantine.count == QUARANTINE_BLOCKS ||
           (quarantine.count && quarantine.bytes * mpl_machine.stride > QUARANTINE_BYTES))
        release_oldest();
    quarantine.offsets[(quarantine.first + quarantine.count++) % QUARANTINE_BLOCKS] = offset;
}

int64_t mpl_watched_allocate(uint64_t bytes)
{
    if (!mpl_checker.shadow)
        return mpl_heap_allocate(bytes);
    if (bytes > (uint64_t)mpl_arena.heap_top)
        return 0;

    forget_earlier_arena();
    int64_t offset;
    while (!(offset = mpl_heap_allocate(mpl_watched_size(bytes))) && quarantine.count)
        release_oldest();
    if (offset) {
        mpl_budget_spend(mpl_call_site, "this block", bytes);
        mpl_shadow_paint(offset, bytes, MPL_SHADOW_BLOCK, NULL, mpl_call_site);
    }
    return offset;
}

int64_t mpl_watched_bytes(int64_t offset)
{
    int64_t room = mpl_heap_size(offset);
    if (!room)
        return -1;
    const MplShadow *entry = mpl_checker.shadow ? mpl_shadow_at(offset) : NULL;
    if (!entry || entry->kind == MPL_SHADOW_OPEN)
        return room;
    return entry->kind == MPL_SHADOW_BLOCK ? entry->size : -1;
}

static void warn_of_foreign(int64_t offset)
{
    static MplWarning warning;
    const MplShadow *entry = mpl_shadow_at(offset);
    MplPhrase what = mpl_phrase("a pointer that p_malloc did not return");

    if (entry->kind == MPL_SHADOW_FREED && entry->low == offset)
        what = mpl_phrase("a block that was freed%s", mpl_site_phrase(entry->site).text);
    mpl_warn_once(&warning, mpl_phrase("p_free ignores %s, on %s", what.text,
                                       mpl_pe_phrase(mpl_first_active()).text));
}

void mpl_watched_free(int64_t offset)
{
    /* A block from before the first checked library was loaded is open, and has no guard. */
    const MplShadow *entry = mpl_checker.shadow && offset ? mpl_shadow_at(offset) : NULL;
    if (entry && mpl_watched_bytes(offset) < 0) {
        warn_of_foreign(offset);
    } else if (entry && entry->kind == MPL_SHADOW_BLOCK) {
        mpl_budget_spend(mpl_call_site, "this block", -entry->size);
        mpl_shadow_paint(offset, entry->size, MPL_SHADOW_FREED, NULL, mpl_call_site);
        detain(offset);
    } else {
        mpl_heap_free(offset);
    }
}
