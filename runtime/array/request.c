#include "array/request.h"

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

void *mpl_on_begin(void *room, MplArray *array)
{
    Call *call = room;

    if (!array)
        mpl_fail(NULL, "mpl_on was given a null array");
    mpl_visit_begin(&call->visit, array);
    mpl_request_begin(&call->request);
    return room;
}

void mpl_on_end(void *const *room)
{
    Call *call = *room;

    /* As a thread ends, this may come after the escapes. */
    if (mpl_visit_is_latest(&call->visit)) {
        mpl_request_end(&call->request);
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
