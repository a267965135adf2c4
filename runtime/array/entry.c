/* Each running function that uses the PEs has an entry, which says how it found its array. If a
   longjmp, an exception or the end of its thread abandons the function, that state is put back. */
#include "array/entry.h"

#include "array/overflow.h"
#include "array/statics.h"
#include "array/turn.h"
#include "host/escape.h"
#include "host/fault.h"

#include <unwind.h>

typedef struct __attribute__((may_alias)) Entry {
    MplEscape escape;
    struct Entry *outer;
    const MplSite *site;
    MplArray *array;
    int64_t active, stack_top, epoch, automatic;
    int32_t lent;
    int turn;
    bool has_turn, was_busy;
} Entry;

_Static_assert(sizeof(Entry) <= sizeof(MplEntry), "the entry must fit");

static _Thread_local Entry *innermost;

const MplSite *mpl_entry_site(void)
{
    return innermost ? innermost->site : NULL;
}

bool mpl_entry_is_on(const MplArray *array)
{
    return innermost && innermost->array == array;
}

void mpl_entry_catch_up(void)
{
    const Entry *entry = innermost;

    while (entry && entry->array != mpl_current)
        entry = entry->outer;
    mpl_statics_place(!entry);
}

static void finish(Entry *entry)
{
    MplArray *array = entry->array;

    innermost = entry->outer;
    array->machine.stack_top =
        array->epoch == entry->epoch ? entry->stack_top : array->arena.stack_base;
    array->arena.lent = array->epoch == entry->epoch ? entry->lent : 0;
    array->machine.is_busy = entry->was_busy;
    if (entry->has_turn)
        mpl_turn_give(entry->turn);
}

static void abandon(void *argument)
{
    Entry *entry = argument;
    MplArray *array = entry->array;

    mpl_discard(array);
    array->machine.signature = 0;
    if (array->epoch == entry->epoch) {
        array->machine.active = entry->active;
        array->machine.checker.automatic = entry->automatic;
        if (array->arena.release_stack)
            array->arena.release_stack(entry->stack_top);
    }
    finish(entry);
}

MplArray *mpl_enter(MplEntry *room, const MplSite *site, int flags)
{
    Entry *entry = (Entry *)room;
    MplArray *array = mpl_current;

    entry->has_turn = flags & MPL_ENTRY_TAKES_TURN;
    if (entry->has_turn)
        entry->turn = flags & MPL_ENTRY_MAY_RESHAPE ? mpl_turn_take() : mpl_turn_enter();
    entry->was_busy = array->machine.is_busy;
    if (entry->was_busy && flags & MPL_ENTRY_NEEDS_REST)
        mpl_fail(site,
                 "this function was entered in the middle of plural work, by a signal handler "
                 "or by a thread without the turn");
    if (!mpl_statics_are_placed(array))
        mpl_entry_catch_up();
    entry->outer = innermost;
    if (!entry->outer)
        mpl_overflow_watch();
    entry->site = site;
    entry->array = array;
    entry->active = array->machine.active;
    entry->stack_top = array->machine.stack_top;
    entry->epoch = array->epoch;
    entry->automatic = array->machine.checker.automatic;
    entry->lent = (int32_t)array->arena.lent;
    innermost = entry;
    mpl_escape_watch(&entry->escape, abandon, entry);
    return array;
}

void mpl_leave(MplEntry *room)
{
    Entry *entry = (Entry *)room;

    /* As a thread ends, the cleanup of a caller in C may come after `abandon`. */
    if (entry != innermost)
        return;
    mpl_escape_forget(&entry->escape);
    finish(entry);
}

/* The unwinder calls this for each compiled function that has an entry. A forced unwinding, which
   ends a thread, is an escape already. */
_Unwind_Reason_Code mpl_personality(int version __attribute__((unused)), _Unwind_Action actions)
{
    if (actions & _UA_CLEANUP_PHASE && !(actions & _UA_FORCE_UNWIND)) {
        mpl_escape_forget(&innermost->escape);
        abandon(innermost);
    }
    return _URC_CONTINUE_UNWIND;
}
