#include "array/arena.h"

#include "host/fault.h"
#include "host/numbers.h"

#include <inttypes.h>

const char *mpl_arena_limit_note(const MplArray *array)
{
    return array->arena.is_short_of_addresses
               ? "; the limit is address space (see ulimit -v and -d)"
           : array->backend->limit_note ? array->backend->limit_note
                                        : "";
}

static void start_stack(MplArray *array, int64_t base)
{
    array->arena.stack_base = array->machine.stack_top = array->machine.stack_limit = base;
    array->backend->note_growth(array);
}

bool mpl_arena_create(MplArray *array)
{
    array->arena = (MplArena){0};
    int64_t share = array->backend->open(array);
    if (!share)
        return false;
    array->arena.heap_floor = array->arena.heap_top = share;
    array->machine.memory_end = share + MPL_MARGIN;
    start_stack(array, MPL_FIRST_OBJECT);
    return true;
}

static void cut_stack(MplArray *array, int64_t limit)
{
    if (limit < array->machine.stack_limit) {
        array->backend->zero(array, limit, array->machine.stack_limit - limit);
        array->machine.stack_limit = limit;
    }
}

int64_t mpl_arena_pin(MplArray *array, int64_t bytes, int64_t align)
{
    int64_t offset = mpl_round_up(array->arena.stack_base, align);
    int64_t base = mpl_round_up(offset + mpl_max(bytes, 1), MPL_FRAME_ALIGN);

    cut_stack(array, array->arena.stack_base);
    if (base > array->arena.heap_floor && array->arena.release_held)
        array->arena.release_held();
    if (base > array->arena.heap_floor)
        mpl_arena_exhausted(array, NULL, "a plural static", bytes);
    start_stack(array, base);
    return offset;
}

/* A function reserves the slots for its calls once, at entry, and they lie above its frame. */
void mpl_arena_trim_stack(MplArray *array)
{
    cut_stack(array,
              mpl_round_up(array->machine.stack_top + array->arena.slot_bytes, MPL_FRAME_ALIGN));
}

void mpl_arena_exhausted(const MplArray *array, const MplSite *site, const char *what,
                         int64_t bytes)
{
    const MplMachine *machine = &array->machine;

    mpl_fail(site,
             "out of PE memory: %s needs %" PRId64 " more bytes on each of %dx%d PEs, and %" PRId64
             " of %" PRId64 " are free%s",
             what, bytes, machine->nxproc, machine->nyproc,
             array->arena.heap_floor - machine->stack_limit,
             array->arena.heap_top - MPL_FIRST_OBJECT, mpl_arena_limit_note(array));
}

static void grow_stack(MplArray *array, const MplSite *site, int64_t top)
{
    if (top > array->arena.heap_floor && array->arena.release_held)
        array->arena.release_held();
    if (top > array->arena.heap_floor || top < 0)
        mpl_arena_exhausted(array, site, "the PE stack", top - array->machine.stack_limit);
    array->machine.stack_limit = mpl_max(array->machine.stack_limit, top);
    array->backend->note_growth(array);
}

void mpl_stack_grow(const MplSite *site, int64_t top)
{
    grow_stack(mpl_current, site, top);
}

int64_t mpl_arena_scratch(MplArray *array, int64_t *top, int64_t bytes)
{
    int64_t offset = *top;

    *top += mpl_round_up(bytes, MPL_SLOT_ALIGN);
    if (*top > array->machine.stack_limit)
        grow_stack(array, array->machine.call_site, *top);
    return offset;
}
