/* Each running function that uses the PEs has an entry, which says how it found the machine. If a
   longjmp, an exception or the end of its thread abandons the function, that state is put back. */
#include "array/entry.h"

#include "array/arena.h"
#include "array/overflow.h"
#include "array/turn.h"
#include "host/escape.h"
#include "host/fault.h"

#include <unwind.h>

typedef struct __attribute__((may_alias)) Entry {
    MplEscape escape;
    struct Entry *outer;
    const MplSite *site;
    const uint64_t *active;
    int64_t stack_top, epoch, followed;
    int turn;
    bool has_turn, was_busy;
} Entry;

_Static_assert(sizeof(Entry) <= sizeof(MplEntry), "the entry must fit");

static _Thread_local Entry *innermost;
static int64_t unfollowed, *followed = &unfollowed;
static void (*release_stack)(int64_t top);

void mpl_entry_follow(int64_t *count, void (*release)(int64_t top))
{
    release_stack = release;
    followed = count;
}

const MplSite *mpl_entry_site(void)
{
    return innermost ? innermost->site : NULL;
}

static void finish(Entry *entry)
{
    innermost = entry->outer;
    mpl_machine.stack_top = entry->stack_top;
    mpl_machine.is_busy = entry->was_busy;
    if (entry->has_turn)
        mpl_turn_give(entry->turn);
}

static void abandon(void *argument)
{
    Entry *entry = argument;

    mpl_discard();
    mpl_machine.signature = 0;
    if (mpl_arena.epoch == entry->epoch) {
        mpl_machine.active = entry->active;
        *followed = entry->followed;
        if (release_stack)
            release_stack(entry->stack_top);
    }
    finish(entry);
}

void mpl_enter(MplEntry *room, const MplSite *site, int flags)
{
    Entry *entry = (Entry *)room;

    entry->has_turn = flags & MPL_ENTRY_TAKES_TURN;
    if (entry->has_turn)
        entry->turn = flags & MPL_ENTRY_MAY_RESHAPE ? mpl_turn_take() : mpl_turn_enter();
    entry->was_busy = mpl_machine.is_busy;
    if (entry->was_busy && flags & MPL_ENTRY_NEEDS_REST)
        mpl_fail(site,
                 "this function was entered in the middle of plural work, by a signal handler "
                 "or by a thread without the turn");
    entry->outer = innermost;
    if (!entry->outer)
        mpl_overflow_watch();
    entry->site = site;
    entry->active = mpl_machine.active;
    entry->stack_top = mpl_machine.stack_top;
    entry->epoch = mpl_arena.epoch;
    entry->followed = *followed;
    innermost = entry;
    mpl_escape_watch(&entry->escape, abandon, entry);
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
