#include "passes/kernels/frame.h"

#include <stdlib.h>

static int64_t round_up(int64_t n, int64_t multiple)
{
    return (n + multiple - 1) / multiple * multiple;
}

static int64_t end_of_slots(const IrObjectList *slots)
{
    const IrObject *last = slots->count ? slots->items[slots->count - 1] : NULL;
    return last ? round_up(last->offset + last->size, MPL_SLOT_ALIGN) : 0;
}

static void note_call(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    IrFunction *function = context;
    if (inst->op == IR_CALL && end_of_slots(&inst->call->slots) > function->outgoing_size)
        function->outgoing_size = end_of_slots(&inst->call->slots);
}

static void place(IrFunction *function, IrObject *object, int64_t align)
{
    object->offset = round_up(function->frame_size, align);
    function->frame_size = object->offset + object->size;
}

static int compare_lifetimes(const void *left, const void *right)
{
    const Lifetime *a = left, *b = right;
    return a->first != b->first ? a->first - b->first : a->plane->id - b->plane->id;
}

void frame_lay_out(Pass *pass, IrFunction *function, Lifetime *lifetimes, size_t count)
{
    function->frame_size = end_of_slots(&function->slots);
    ir_walk(&function->body, note_call, function);
    if (count)
        qsort(lifetimes, count, sizeof *lifetimes, compare_lifetimes);

    /* Only planes of one layout share, as kernels may overlap in time on different PEs. */
    VEC(Lifetime) tenants = {0}; /* the latest in each place */
    for (const Lifetime *lifetime = lifetimes; count--; lifetime++) {
        size_t i = 0;
        while (i < tenants.count && (tenants.items[i].last >= lifetime->first ||
                                     tenants.items[i].plane->unit != lifetime->plane->unit))
            i++;
        if (i == tenants.count) {
            /* On ranks, the planes of one size must divide their region alike. */
            place(function, lifetime->plane,
                  pass->module->backend == MPL_ON_MPI ? lifetime->plane->size : 1);
            VEC_PUSH(&pass->scratch, tenants, *lifetime);
        } else {
            lifetime->plane->offset = tenants.items[i].plane->offset;
            tenants.items[i] = *lifetime;
        }
    }
    VEC_EACH (local, function->locals)
        if ((*local)->is_plural)
            place(function, *local, (*local)->align > 4 ? (*local)->align : 4);
    function->frame_size = round_up(function->frame_size, MPL_FRAME_ALIGN);
}
