/* --remarks: tells the user where time goes that a different wording could save. */
#include "analysis/address.h"
#include "passes/steps.h"

void pass_remark(Pass *pass, Location location, const char *text)
{
    if (!pass->options->remarks || !location.file)
        return;
    Arena *arena = pass->module->arena;
    char *line =
        arena_printf(arena, "%s:%d: remark: %s\n", location.file->path, location.line, text);
    if (!map_get(&pass->remarks_made, line))
        fputs(line, pass->options->remarks);
    map_put(arena, &pass->remarks_made, line, line);
}

static const char *slowness(const IrInst *inst)
{
    bool is_store = inst->op == IR_STORE || inst->op == IR_SEND;
    if (inst->remote.route != IR_ROUTE_ANY || (inst->op == IR_LOAD && inst->memory.table.row))
        return NULL;
    if (inst->remote.network == IR_ROUTER)
        return is_store ? "a router store is a scatter, on one thread"
                        : "a router fetch is a gather";
    if (!ir_is_access(inst) || !ir_is_plural(inst))
        return NULL;
    if (inst->memory.address->is_plural)
        return is_store ? "a store at a plural address is a scatter"
                        : "a load from a plural address is a gather";
    if (inst->memory.on_pe && !(inst->memory.object && inst->memory.object->is_typed) &&
        ir_type_size(address_access_type(inst)) != 4)
        return "a pointer can reach this data, so it is packed into 4-byte words and must be "
               "unpacked";
    return NULL;
}

static void remark_on(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    const char *text = slowness(inst);
    if (inst->op == IR_COPY && inst->bulk.on_pe)
        text = "data that this kernel both fetches and overwrites through a pointer or subscript "
               "is copied first";
    if (text)
        pass_remark(context, inst->location, text);
}

void remarks_run(Pass *pass, IrFunction *function)
{
    ir_walk(&function->body, remark_on, pass);
}
