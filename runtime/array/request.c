#include "array/request.h"

#include "array/turn.h"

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

void mpl_array_call(MplArray *array, void (*function)(void *), void *context)
{
    MPL_VISIT(array);
    MPL_REQUEST();
    function(context);
}
