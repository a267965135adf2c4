/* An object whose address goes nowhere need not look like C memory. If all its offsets are
   constants, each scalar becomes a variable; if not, its scalars at least get typed planes. */
#include "analysis/address.h"
#include "analysis/usage.h"
#include "passes/steps.h"

/* Beyond this, variables would cost more compile time than they save. */
enum { MOST_PIECES = 512, LARGEST_LENT = 256 };

typedef struct Split {
    IrObject **planes;   /* by piece, for a static object */
    IrValue **variables; /* by piece, in `function` */
    const IrFunction *function;
} Split;

typedef struct Promoter {
    Pass *pass;
    Usage *usages;
    Split **splits; /* by object, for those that are promoted */
    int object_count;
    IrFunction *function;
    IrObjectList loans; /* this function's stand-ins for lent objects */
} Promoter;

/* An object that is passed to the library, and the memory that stands in for it. */
typedef struct Loan {
    IrObject *object, *stand_in;
    bool is_written;
} Loan;

static bool can_split(const IrObject *object, const Usage *usage)
{
    if (usage->escapes || usage->is_pinned || usage->has_overlaps || usage->has_puns ||
        usage->stride || usage->pieces.count > MOST_PIECES)
        return false;
    int64_t covered = 0;
    VEC_EACH (piece, usage->pieces) {
        if (piece->offset < 0 || piece->offset + ir_type_size(piece->type) > object->size)
            return false;
        covered += ir_type_size(piece->type);
    }
    return !usage->is_lent || (covered == object->size && object->size <= LARGEST_LENT);
}

static void split_object(Promoter *promoter, IrObject *object)
{
    Arena *scratch = &promoter->pass->scratch;
    size_t count = promoter->usages[object->id].pieces.count;
    Split *split = promoter->splits[object->id] = ARENA_NEW(scratch, Split);
    split->planes = ARENA_ARRAY(scratch, IrObject *, count);
    split->variables = ARENA_ARRAY(scratch, IrValue *, count);
}

static void split_static(Promoter *promoter, IrObject *object)
{
    IrModule *module = promoter->pass->module;
    const Usage *usage = &promoter->usages[object->id];
    split_object(promoter, object);
    for (size_t i = 0; i < usage->pieces.count; i++) {
        const Piece *piece = &usage->pieces.items[i];
        IrObject *plane = ir_object_new(module, IR_STATIC, object->name);
        plane->size = plane->align = plane->unit = ir_type_size(piece->type);
        plane->is_plural = plane->is_defined = plane->is_typed = plane->is_private = true;
        if (object->image && piece->offset + plane->size <= object->image_size) {
            plane->image = object->image + piece->offset;
            plane->image_size = plane->size;
        }
        promoter->splits[object->id]->planes[i] = plane;
    }
    object->is_defined = false;
}

static Split *split_of(const Promoter *promoter, const IrObject *object)
{
    return object && object->id < promoter->object_count ? promoter->splits[object->id] : NULL;
}

static IrValue *variable_for(Promoter *promoter, IrBuilder *builder, const IrObject *object,
                             size_t index)
{
    Split *split = promoter->splits[object->id];
    const Usage *usage = &promoter->usages[object->id];
    if (split->function != promoter->function)
        for (size_t i = 0; i < usage->pieces.count; i++)
            split->variables[i] = NULL;
    split->function = promoter->function;
    if (!split->variables[index]) {
        split->variables[index] =
            ir_variable(builder, usage->pieces.items[index].type, object->is_plural, object->name);
        split->variables[index]->plane = split->planes[index];
    }
    return split->variables[index];
}

static void rewrite_access(Promoter *promoter, IrBuilder *builder, IrInst *inst)
{
    IrAddress address = address_of(inst->memory.address);
    if (!split_of(promoter, address.object))
        return;
    size_t index = usage_find_piece(&promoter->usages[address.object->id], address.from_object);
    IrValue *variable = variable_for(promoter, builder, address.object, index);
    bool is_remote = inst->remote.network != IR_OWN;
    if (inst->op == IR_LOAD) {
        ir_become(inst, is_remote ? IR_FETCH : IR_MOVE, variable);
    } else {
        ir_become(inst, is_remote ? IR_SEND : IR_MOVE, inst->memory.value);
        inst->dst = variable;
    }
}

static IrObject *stand_in(Promoter *promoter, IrBuilder *builder, size_t index, int64_t size)
{
    if (index == promoter->loans.count)
        VEC_PUSH(&promoter->pass->scratch, promoter->loans,
                 ir_local(builder, "loan", 0, MPL_FRAME_ALIGN, true));
    IrObject *object = promoter->loans.items[index];
    object->size = size > object->size ? size : object->size;
    return object;
}

/* The library may act on inactive PEs, so the copies are made on all. */
static void copy_loan(Promoter *promoter, IrBuilder *builder, const Loan *loan, bool is_outward)
{
    const Usage *usage = &promoter->usages[loan->object->id];
    IrBuilder all = ir_builder_inside(builder, &ir_emit(builder, (IrInst){.op = IR_ALL})->body);
    for (size_t i = 0; i < usage->pieces.count; i++) {
        IrValue *variable = variable_for(promoter, &all, loan->object, i);
        IrValue *address = ir_binary_constant(&all, IR_OFFSET, ir_address(&all, loan->stand_in),
                                              usage->pieces.items[i].offset);
        IrMemory memory = {.address = address, .on_pe = true};
        if (is_outward) {
            memory.value = ir_read(&all, variable);
            ir_emit(&all, (IrInst){.op = IR_STORE, .memory = memory});
        } else {
            IrInst *load = ir_emit(&all, (IrInst){.op = IR_LOAD, .memory = memory});
            ir_write(&all, variable, ir_temp(&all, load, variable->type, true));
        }
    }
}

static void rewrite_loans(Promoter *promoter, IrList *list, IrInst *call)
{
    IrModule *module = promoter->pass->module;
    IrBuilder before = ir_builder_before(module, promoter->function, list, call);
    IrBuilder after = ir_builder_after(module, promoter->function, list, call);
    VEC(Loan) loans = {0};
    VEC_EACH (argument, call->call->arguments) {
        IrAddress address = address_of(argument->value);
        if (!split_of(promoter, address.object))
            continue;
        size_t i = 0;
        while (i < loans.count && loans.items[i].object != address.object)
            i++;
        if (i == loans.count)
            VEC_PUSH(&promoter->pass->scratch, loans,
                     (Loan){address.object, stand_in(promoter, &before, i, address.object->size),
                            false});
        loans.items[i].is_written |= !argument->is_read_only;
        argument->value = ir_binary_constant(
            &before, IR_OFFSET, ir_address(&before, loans.items[i].stand_in), address.from_object);
    }
    VEC_EACH (loan, loans) {
        copy_loan(promoter, &before, loan, true);
        if (loan->is_written)
            copy_loan(promoter, &after, loan, false);
    }
}

static void rewrite(void *context, IrList *list, IrInst *inst)
{
    Promoter *promoter = context;
    IrBuilder builder = ir_builder_before(promoter->pass->module, promoter->function, list, inst);
    if (inst->op == IR_LOAD || inst->op == IR_STORE)
        rewrite_access(promoter, &builder, inst);
    else if (inst->op == IR_CALL && inst->call->borrows)
        rewrite_loans(promoter, list, inst);
}

static void choose_layout(IrObject *object, const Usage *usage)
{
    if (usage->escapes)
        return;
    object->is_private = true;
    if (!object->is_plural || usage->is_lent || usage->has_overlaps || !usage->pieces.count ||
        object->relocations.count)
        return;
    int64_t unit = ir_type_size(usage->pieces.items[0].type);
    VEC_EACH (piece, usage->pieces)
        if (unit && (ir_type_size(piece->type) != unit || piece->offset % unit ||
                     usage->stride % unit || object->size % unit))
            unit = 0;
    /* The runtime can spread a first value only over scalars of one size. */
    object->is_typed = unit || !object->image;
    object->unit = unit;
}

static void promote_in_function(Promoter *promoter, IrFunction *function, bool is_final)
{
    size_t kept = 0;
    VEC_EACH (entry, function->locals) {
        IrObject *object = *entry;
        const Usage *usage = &promoter->usages[object->id];
        if (can_split(object, usage) && !function->calls_setjmp && (is_final || !usage->is_lent)) {
            split_object(promoter, object);
            continue;
        }
        function->locals.items[kept++] = object;
        if (is_final)
            choose_layout(object, usage);
    }
    function->locals.count = kept;
    promoter->function = function;
    promoter->loans = (IrObjectList){0};
    ir_walk(&function->body, rewrite, promoter);
}

static void promote(Pass *pass, bool is_final)
{
    IrModule *module = pass->module;
    Promoter promoter = {.pass = pass,
                         .usages = usage_collect(&pass->scratch, module),
                         .object_count = module->object_count};
    promoter.splits = ARENA_ARRAY(&pass->scratch, Split *, module->object_count);
    size_t global_count = is_final ? module->globals.count : 0;
    for (size_t i = 0; i < global_count; i++) {
        IrObject *object = module->globals.items[i];
        if (object->is_plural && can_split(object, &promoter.usages[object->id]))
            split_static(&promoter, object);
        else
            choose_layout(object, &promoter.usages[object->id]);
    }
    VEC_EACH (entry, module->functions) {
        IrFunction *function = *entry;
        if (function->uses_pes)
            promote_in_function(&promoter, function, is_final);
    }
}

void promote_locals(Pass *pass)
{
    promote(pass, false);
}

void promote_all(Pass *pass)
{
    promote(pass, true);
}
