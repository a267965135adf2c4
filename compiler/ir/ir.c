#include "ir/ir.h"

#include <stddef.h>

IrModule *ir_module_new(Arena *arena, const char *name, int width, int height)
{
    IrModule *module = ARENA_NEW(arena, IrModule);
    *module = (IrModule){.arena = arena, .name = name, .width = width, .height = height};
    return module;
}

IrObject *ir_object_new(IrModule *module, IrStorage storage, const char *name)
{
    IrObject *object = ARENA_NEW(module->arena, IrObject);
    *object =
        (IrObject){.name = name, .id = module->object_count++, .storage = storage, .align = 1};
    if (storage == IR_STATIC || storage == IR_CODE)
        VEC_PUSH(module->arena, module->globals, object);
    return object;
}

const char *ir_stage_name(IrStage stage)
{
#define X(name, text) text,
    static const char *const names[] = {IR_STAGES(X)};
#undef X
    return names[stage];
}

int ir_type_bits(IrType type)
{
    static const int bits[] = {0, 1, 8, 16, 32, 64, 32, 64, 128, 64};
    return bits[type];
}

int64_t ir_type_size(IrType type)
{
    return (ir_type_bits(type) + 7) / 8;
}

bool ir_type_is_floating(IrType type)
{
    return type >= IR_F32 && type <= IR_LONG_DOUBLE;
}

bool ir_type_is_integer(IrType type)
{
    return type >= IR_I1 && type <= IR_I64;
}

IrType ir_integer_type(int64_t size)
{
    return (IrType)(IR_I8 + __builtin_ctzll((uint64_t)size));
}

bool ir_is_constant(const IrValue *value, int64_t integer)
{
    return value->kind == IR_CONSTANT && !ir_type_is_floating(value->type) &&
           value->integer == integer;
}

bool ir_is_static_variable(const IrValue *value)
{
    return value->plane && value->plane->storage == IR_STATIC;
}

bool ir_is_steady(const IrValue *value)
{
    return !value->is_plural && value->kind != IR_VARIABLE;
}

uint64_t ir_unsigned(const IrValue *constant)
{
    return (uint64_t)constant->integer & UINT64_MAX >> (64 - ir_type_bits(constant->type));
}

IrInst *ir_defined_by(const IrValue *value, IrOp op)
{
    return value->kind == IR_TEMP && value->def && value->def->op == op ? value->def : NULL;
}

bool ir_is_access(const IrInst *inst)
{
    return inst->op == IR_LOAD || inst->op == IR_STORE;
}

bool ir_on_pe(const IrInst *inst)
{
    switch (ir_op_form(inst->op)) {
    case IR_FORM_MEMORY: return inst->memory.on_pe;
    case IR_FORM_BULK: return inst->bulk.on_pe;
    case IR_FORM_STACK: return inst->stack.on_pe;
    default: return false;
    }
}

bool ir_is_volatile(const IrInst *inst)
{
    return ir_is_access(inst) ? inst->memory.is_volatile
                              : ir_op_form(inst->op) == IR_FORM_BULK && inst->bulk.is_volatile;
}

bool ir_is_masked_block(const IrInst *inst)
{
    return inst->op == IR_BLOCK && inst->block.is_masked;
}

bool ir_is_line(const IrRemote *remote)
{
    return remote->route == IR_ROUTE_AFFINE && ir_is_constant(remote->by, 0) &&
           ((ir_is_constant(remote->east, 0) && ir_is_constant(remote->south, 1)) ||
            (ir_is_constant(remote->east, 1) && ir_is_constant(remote->south, 0)));
}

IrInst *ir_guard_of(const IrInst *block)
{
    IrInst *skip = block->op == IR_BLOCK ? block->body.first : NULL;
    return skip && skip->op == IR_SKIP && skip->target == block ? skip : NULL;
}

IrObject *ir_callee(const IrInst *inst)
{
    const IrValue *callee = inst->op == IR_CALL ? inst->call->callee : NULL;
    return callee && callee->kind == IR_ADDRESS ? callee->object : NULL;
}

void ir_become(IrInst *inst, IrOp op, IrValue *a)
{
    inst->op = op;
    inst->a = a;
    inst->b = inst->c = NULL;
    inst->memory = (IrMemory){0}; /* the largest form */
}

bool ir_is_plural(const IrInst *inst)
{
    switch (inst->op) {
    case IR_SEND: return inst->remote.network != IR_PROC;
    case IR_STORE:
        return inst->memory.on_pe ? inst->remote.network != IR_PROC
                                  : inst->memory.address->is_plural;
    case IR_CHECK: return !inst->check.pe;
    case IR_IF: return inst->a->is_plural;
    case IR_REDUCE:
    case IR_ALL:
    case IR_SKIP:
    case IR_FILL:
    case IR_SPILL:
    case IR_KERNEL: return true;
    default: return inst->dst && inst->dst->is_plural;
    }
}

bool ir_is_serial(const IrInst *inst)
{
    return inst->op == IR_SEND || inst->op == IR_SCAN ||
           (inst->op == IR_STORE && (!inst->memory.on_pe || inst->remote.network != IR_OWN));
}

bool ir_uses_pes(const IrList *list)
{
    IR_EACH (inst, list)
        if (ir_is_plural(inst) || ir_on_pe(inst) || inst->remote.network != IR_OWN ||
            (inst->op == IR_CALL && (inst->call->slots.count || inst->call->borrows)) ||
            ir_uses_pes(&inst->body) || ir_uses_pes(&inst->otherwise))
            return true;
    return false;
}

bool ir_takes_turn(const IrFunction *function)
{
    return function->object->is_visible && !function->is_main;
}

bool ir_is_removable(const IrInst *inst)
{
    return ir_op_flags(inst->op) & (IR_PURE | IR_READS) && !ir_is_volatile(inst);
}

/* The operands that belong to the instruction's form, by number; NULL after the last. */
static IrValue **form_operand(IrInst *inst, size_t index)
{
    IrValue **slots[5] = {0};
    switch (ir_op_form(inst->op)) {
    case IR_FORM_MEMORY:
        slots[0] = &inst->memory.address, slots[1] = &inst->memory.value;
        slots[2] = &inst->memory.table.row, slots[3] = &inst->memory.table.index;
        break;
    case IR_FORM_BULK:
        slots[0] = &inst->bulk.to, slots[1] = &inst->bulk.from, slots[2] = &inst->bulk.bytes;
        break;
    case IR_FORM_CHECK:
        slots[0] = &inst->check.fails, slots[1] = &inst->check.value, slots[2] = &inst->check.pe;
        break;
    case IR_FORM_VA_ARG: slots[0] = &inst->va_arg.address; break;
    case IR_FORM_CALL:
        if (index < 2)
            return index ? &inst->call->result_address : &inst->call->callee;
        return index - 2 < inst->call->arguments.count
                   ? &inst->call->arguments.items[index - 2].value
                   : NULL;
    default: return NULL;
    }
    return slots[index];
}

IrValue **ir_listed_operand(IrInst *inst, size_t index)
{
    IrValue **plain[] = {&inst->a, &inst->b, &inst->c};
    return index < COUNT_OF(plain) ? plain[index] : form_operand(inst, index - COUNT_OF(plain));
}

IrValue **ir_next_operand(IrInst *inst, size_t *index)
{
    static const size_t common[] = {offsetof(IrInst, a),           offsetof(IrInst, b),
                                    offsetof(IrInst, c),           offsetof(IrInst, mask),
                                    offsetof(IrInst, remote.east), offsetof(IrInst, remote.south),
                                    offsetof(IrInst, remote.pe),   offsetof(IrInst, remote.by)};
    for (;;) {
        size_t i = (*index)++;
        IrValue **slot = i < COUNT_OF(common) ? (IrValue **)((char *)inst + common[i])
                                              : form_operand(inst, i - COUNT_OF(common));
        if (!slot || *slot)
            return slot;
    }
}

void ir_insert(IrList *list, IrInst *before, IrInst *inst)
{
    inst->prev = inst->next = NULL;
    ir_splice(list, before, &(IrList){inst, inst});
}

void ir_remove(IrList *list, IrInst *inst)
{
    *(inst->prev ? &inst->prev->next : &list->first) = inst->next;
    *(inst->next ? &inst->next->prev : &list->last) = inst->prev;
}

IrList *ir_list_of(IrFunction *function, const IrInst *inst)
{
    IrInst *parent = inst->parent;
    if (!parent)
        return &function->body;
    return inst->id >= parent->otherwise_id ? &parent->otherwise : &parent->body;
}

void ir_splice(IrList *list, IrInst *before, IrList *from)
{
    if (!from->first)
        return;
    IrInst *after = before ? before->prev : list->last;
    from->first->prev = after;
    from->last->next = before;
    *(after ? &after->next : &list->first) = from->first;
    *(before ? &before->prev : &list->last) = from->last;
    *from = (IrList){0};
}

void ir_walk(IrList *list, IrVisitor *visit, void *context)
{
    IR_EACH (inst, list) {
        visit(context, list, inst);
        ir_walk(&inst->body, visit, context);
        ir_walk(&inst->otherwise, visit, context);
    }
}

static void number(IrFunction *function, IrList *list, IrInst *parent)
{
    IR_EACH (inst, list) {
        inst->parent = parent;
        inst->id = function->inst_count++;
        number(function, &inst->body, inst);
        inst->otherwise_id = function->inst_count;
        number(function, &inst->otherwise, inst);
        inst->last_id = function->inst_count - 1;
    }
}

void ir_number(IrFunction *function)
{
    function->inst_count = 0;
    number(function, &function->body, NULL);
}
