#include "array/request.h"

#include "array/entry.h"
#include "array/turn.h"
#include "host/fault.h"

#include <mpl/array.h>

void mpl_request_begin(MplRequest *request)
{
    MplArray *array =
        mpl_enter(&request->entry, NULL, MPL_ENTRY_TAKES_TURN | MPL_ENTRY_MAY_RESHAPE);

    request->epoch = array->epoch;
    request->active = array->machine.active;
    array->machine.active = MPL_EVERYONE;
}

void mpl_request_end(MplRequest *request)
{
    /* A front end that is itself called this way may have changed the shape. */
    if (mpl_current->epoch == request->epoch)
        mpl_machine()->active = request->active;
    mpl_leave(&request->entry);
}

typedef struct __attribute__((may_alias)) Call {
    MplRequest request;
    MplVisit visit;
} Call;

const int mpl_on_words = sizeof(Call) / sizeof(void *);

/* For --check: the callee's frames start above the caller's, so that a pointer to one of the
   caller's variables leads to none of its own. */
static void pass_frames(const MplArray *caller)
{
    MplMachine *machine = mpl_machine();
    int64_t begin = machine->stack_top, end = caller->machine.stack_top;

    if (end <= begin || end > mpl_current->arena.heap_floor / 8)
        return;
    mpl_stack_grow(NULL, end);
    mpl_current->arena.cover_stack(begin, end);
    mpl_current->arena.lent += end - begin;
    machine->stack_top = end;
}

void *mpl_on_begin(void *room, MplArray *array)
{
    Call *call = room;
    bool is_from_mpl = mpl_entry_is_on(mpl_current);

    if (!array)
        mpl_fail(NULL, "mpl_on was given a null array");
    mpl_visit_begin(&call->visit, array);
    mpl_request_begin(&call->request);
    /* A thread that is not running MPL may share its array with others, and has no frames there. */
    if (array->arena.cover_stack && is_from_mpl)
        pass_frames(call->visit.left);
    return room;
}

void mpl_on_end(void *const *room)
{
    Call *call = *room;

    /* As a thread ends, this may come after the escapes. */
    if (mpl_visit_is_latest(&call->visit)) {
        mpl_request_end(&call->request);
        if (mpl_current->arena.release_stack)
            mpl_current->arena.release_stack(mpl_machine()->stack_top);
        mpl_visit_end(&call->visit);
    }
}

void mpl_array_call(MplArray *array, void (*function)(void *), void *context)
{
    Call call;
    __attribute__((cleanup(mpl_on_end), unused)) void *const room = mpl_on_begin(&call, array);
    function(context);
}

MplArray *mpl_array_current(void)
{
    return mpl_current;
}
