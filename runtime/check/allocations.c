#include "check/allocations.h"

#include "array/arena.h"
#include "array/heap.h"
#include "check/budget.h"
#include "check/report.h"
#include "check/shadow.h"

#include <stddef.h>

/* The bytes are those of all PEs together. The allocation freed last waits whatever its size. */
enum { QUARANTINE_BYTES = 128 << 20 };

/* Its entries in the shadow say "freed" until the memory is used again. */
static void release_oldest(void)
{
    MplQuarantine *quarantine = &mpl_check_state()->quarantine;
    int64_t offset = quarantine->offsets[quarantine->first];

    quarantine->first = (quarantine->first + 1) % MPL_QUARANTINE_LENGTH;
    quarantine->count--;
    quarantine->bytes -= mpl_heap_size(mpl_current, offset);
    int64_t old_floor = mpl_current->arena.heap_floor;
    mpl_heap_free(mpl_current, offset);
    mpl_shadow_clear(old_floor, mpl_current->arena.heap_floor); /* the stack may grow into this */
}

static void release_all(void)
{
    while (mpl_check_state()->quarantine.count)
        release_oldest();
}

static void detain(int64_t offset)
{
    MplQuarantine *quarantine = &mpl_check_state()->quarantine;

    mpl_current->arena.release_held = release_all;
    quarantine->bytes += mpl_heap_size(mpl_current, offset);
    while (quarantine->count == MPL_QUARANTINE_LENGTH ||
           (quarantine->count && quarantine->bytes * mpl_machine()->stride > QUARANTINE_BYTES))
        release_oldest();
    quarantine->offsets[(quarantine->first + quarantine->count++) % MPL_QUARANTINE_LENGTH] = offset;
}

int64_t mpl_watched_allocate(uint64_t bytes)
{
    if (!mpl_checker()->shadow)
        return mpl_heap_allocate(mpl_current, bytes);
    if (bytes > (uint64_t)mpl_current->arena.heap_top)
        return 0;

    int64_t offset;
    while (!(offset = mpl_heap_allocate(mpl_current, mpl_watched_size(bytes))) &&
           mpl_check_state()->quarantine.count)
        release_oldest();
    if (offset) {
        mpl_budget_spend(mpl_call_site(), "this block", bytes);
        mpl_shadow_paint(offset, bytes, MPL_SHADOW_ALLOCATED, NULL, mpl_call_site());
    }
    return offset;
}

int64_t mpl_watched_bytes(int64_t offset)
{
    int64_t room = mpl_heap_size(mpl_current, offset);
    if (!room)
        return -1;
    const MplShadow *entry = mpl_checker()->shadow ? mpl_shadow_at(offset) : NULL;
    if (!entry || entry->kind == MPL_SHADOW_OPEN)
        return room;
    return entry->kind == MPL_SHADOW_ALLOCATED ? entry->size : -1;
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
    /* An allocation from before the first checked library was loaded is open, and has no guard. */
    const MplShadow *entry = mpl_checker()->shadow && offset ? mpl_shadow_at(offset) : NULL;
    if (entry && mpl_watched_bytes(offset) < 0) {
        warn_of_foreign(offset);
    } else if (entry && entry->kind == MPL_SHADOW_ALLOCATED) {
        mpl_budget_spend(mpl_call_site(), "this block", -entry->size);
        mpl_shadow_paint(offset, entry->size, MPL_SHADOW_FREED, NULL, mpl_call_site());
        detain(offset);
    } else {
        mpl_heap_free(mpl_current, offset);
    }
}
