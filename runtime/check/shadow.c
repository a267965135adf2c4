#include "check/shadow.h"

#include "array/arena.h"
#include "host/fault.h"
#include "host/numbers.h"

#include <sys/mman.h>

static const MplShadow GUARD = {.high = -1, .kind = MPL_SHADOW_GUARD};

static void fill(int64_t begin, int64_t end, MplShadow entry)
{
    MplShadow *shadow = mpl_checker()->shadow;

    for (int64_t i = begin / MPL_GRANULE; i < mpl_pieces(end, MPL_GRANULE); i++)
        shadow[i] = entry;
}

static void release(void *holding)
{
    const MplCheckState *state = holding;
    munmap(state->shadow, state->shadow_bytes);
}

static void cover_stack(int64_t begin, int64_t end)
{
    fill(begin, end, (MplShadow){.high = -1, .kind = MPL_SHADOW_FOREIGN});
    mpl_check_state()->stack_painted = mpl_max(mpl_check_state()->stack_painted, end);
}

void mpl_shadow_create(void)
{
    MplCheckState *state =
        mpl_holding_create(mpl_current, MPL_HOLDING_CHECK, sizeof *state, release);

    mpl_checker()->last = mpl_current->arena.heap_top / MPL_GRANULE;
    state->shadow_bytes = (mpl_checker()->last + 1) * sizeof(MplShadow);
    state->shadow = mmap(NULL, state->shadow_bytes, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (state->shadow == MAP_FAILED)
        mpl_fail(NULL, "out of memory: no room for the tables of --check%s",
                 mpl_arena_limit_note(mpl_current));
    madvise(state->shadow, state->shadow_bytes, MADV_DONTDUMP);
    mpl_checker()->shadow = state->shadow;
    mpl_current->arena.release_stack = mpl_checker_release;
    mpl_current->arena.cover_stack = cover_stack;

    fill(0, MPL_FIRST_OBJECT, GUARD);
    mpl_checker()->shadow[0] = (MplShadow){.low = 1, .kind = MPL_SHADOW_NULL};
    mpl_shadow_open(mpl_current->arena.heap_floor,
                    mpl_current->arena.heap_top - mpl_current->arena.heap_floor);
}

MplShadow *mpl_shadow_at(uint64_t address)
{
    return &mpl_checker()->shadow[mpl_min((int64_t)(address / MPL_GRANULE), mpl_checker()->last)];
}

void mpl_shadow_paint(int64_t offset, int64_t size, MplShadowKind kind, const char *name,
                      const MplSite *site)
{
    int64_t end = offset + mpl_watched_size(size);
    int64_t high = kind == MPL_SHADOW_FREED ? offset : offset + size;

    fill(offset, end - MPL_GUARD, (MplShadow){offset, high, size, kind, name, site});
    fill(end - MPL_GUARD, end, GUARD);
}

void mpl_shadow_open(int64_t offset, int64_t size)
{
    fill(offset, offset + size,
         (MplShadow){.low = MPL_FIRST_OBJECT,
                     .high = mpl_current->arena.heap_top,
                     .kind = MPL_SHADOW_OPEN});
}

void mpl_shadow_clear(int64_t begin, int64_t end)
{
    if (begin < end)
        fill(begin, end, (MplShadow){0});
}

bool mpl_shadow_allows(uint64_t pointer, uint64_t bytes)
{
    const MplShadow *entry = mpl_shadow_at(pointer);
    int64_t high = entry->kind == MPL_SHADOW_NONE ? mpl_machine()->stack_top : entry->high;

    return high > 0 && pointer <= (uint64_t)high && bytes <= high - pointer;
}

void mpl_checker_declare(const MplSubject *subject, int64_t offset, int64_t size)
{
    MplCheckState *state = mpl_check_state();

    fill(offset - MPL_GUARD, offset, GUARD);
    mpl_shadow_paint(offset, size, MPL_SHADOW_VARIABLE, subject->name, &subject->site);
    state->stack_painted = mpl_max(state->stack_painted, offset + mpl_watched_size(size));
}

void mpl_checker_release(int64_t offset)
{
    MplCheckState *state = mpl_check_state();

    mpl_shadow_clear(offset, state->stack_painted);
    state->stack_painted = mpl_min(state->stack_painted, offset);
}
