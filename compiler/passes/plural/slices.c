#include "passes/plural/slices.h"

#include "analysis/safety.h"
#include "ir/neighbours.h"

/* A variable is read, and not computed again, if that would take more such operations. */
enum { MOST_STEPS = 96, MOST_DEAR_STEPS = 2 };

typedef struct Search {
    const Slicer *slicer;
    const IrInst *scope, *place;
    int steps, dear_steps;
} Search;

static void count_effects(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    int *before = context;
    before[inst->id + 1] = before[inst->id] + (inst->op == IR_STORE || inst->op == IR_LABEL ||
                                               ir_op_flags(inst->op) & IR_ACU_ONLY);
}

Slicer slicer_new(Arena *arena, IrFunction *function)
{
    ir_number(function);
    Slicer slicer = {arena, reaching_compute(arena, function),
                     ARENA_ARRAY(arena, int, function->inst_count + 1)};
    ir_walk(&function->body, count_effects, slicer.effects_before);
    return slicer;
}

static Slice *leaf(const Slicer *slicer, IrValue *value, unsigned needs)
{
    Slice *slice = ARENA_NEW(slicer->arena, Slice);
    *slice = (Slice){.leaf = value, .needs = needs};
    return slice;
}

Slice *slice_of_variable(const Slicer *slicer, IrValue *variable)
{
    return leaf(slicer, variable, variable->is_plural ? SLICE_DATA : 0);
}

/* Whether the ACU gives what a PE would, and on any operands. */
static bool is_repeatable(const IrInst *inst)
{
    IrOp op = inst->op;
    if (op >= IR_SHL && op <= IR_ASHR)
        return inst->b->kind == IR_CONSTANT &&
               ir_unsigned(inst->b) < (uint64_t)ir_type_bits(inst->a->type);
    if (op >= IR_SDIV && op <= IR_UREM)
        return inst->b->kind == IR_CONSTANT ? inst->b->integer > 0
                                            : !inst->dst->is_plural && !safety_may_trap(inst);
    return ir_op_flags(op) & IR_PURE && (op <= IR_UTOF || op == IR_OFFSET);
}

static bool can_load_again(const Search *search, const IrInst *load)
{
    const int *effects = search->slicer->effects_before;
    return load->op == IR_LOAD && !load->memory.is_volatile && load->remote.network == IR_OWN &&
           !load->memory.address->is_plural &&
           (load->memory.on_pe || (!load->dst->is_plural && !safety_may_trap(load))) &&
           (load->id > search->scope->id || load->parent == search->scope->parent) &&
           effects[load->id] == effects[search->place->id];
}

static Slice *find(Search *search, const IrInst *user, IrValue *value);

static Slice *find_variable(Search *search, const IrInst *user, IrValue *variable)
{
    const Reaching *reaching = &search->slicer->reaching;
    const IrInst *write = variable->is_plural ? reaching_write(reaching, user, variable) : NULL;
    int dear_steps = search->dear_steps;
    Slice *origin = write ? find(search, write, write->a) : NULL;
    bool is_kept =
        user == search->place || (user->op != IR_IF && user->dst != variable &&
                                  reaching_is_unchanged(reaching, user, search->place, variable));
    if (!is_kept || (origin && search->dear_steps - dear_steps <= MOST_DEAR_STEPS))
        return origin;
    search->dear_steps = dear_steps;
    return slice_of_variable(search->slicer, variable);
}

static Slice *find(Search *search, const IrInst *user, IrValue *value)
{
    if (value->kind == IR_VARIABLE)
        return search->steps++ > MOST_STEPS ? NULL : find_variable(search, user, value);
    if (value->kind == IR_MACHINE && value->is_plural)
        return leaf(search->slicer, value,
                    (value->machine == IR_IYPROC ? 0 : SLICE_X) |
                        (value->machine == IR_IXPROC ? 0 : SLICE_Y));
    const IrInst *def = value->kind == IR_TEMP ? value->def : NULL;
    if (!def || (!value->is_plural && def->id < search->scope->id))
        return leaf(search->slicer, value, 0);
    if (search->steps++ > MOST_STEPS || !(is_repeatable(def) || can_load_again(search, def)))
        return NULL;
    if (def->op == IR_MOVE)
        return find(search, def, def->a);
    search->dear_steps +=
        (def->op >= IR_MUL && def->op <= IR_UREM) || ir_type_is_floating(value->type);
    Slice *slice = leaf(search->slicer, NULL, ir_on_pe(def) ? SLICE_DATA : 0);
    IrValue *operands[] = {def->op == IR_LOAD ? def->memory.address : def->a, def->b, def->c};
    slice->def = def;
    for (size_t i = 0; i < COUNT_OF(operands) && operands[i]; i++) {
        if (!(slice->operands[i] = find(search, def, operands[i])))
            return NULL;
        slice->needs |= slice->operands[i]->needs;
    }
    return slice;
}

Slice *slice_of(const Slicer *slicer, const IrInst *scope, const IrInst *place, const IrInst *user,
                IrValue *value)
{
    return find(&(Search){slicer, scope, place, 0, 0}, user, value);
}

static IrRemote one_pe(IrBuilder *builder, IrValue *x, IrValue *y)
{
    return (IrRemote){.network = IR_PROC, .pe = ir_pe_at(builder, x, y)};
}

static IrValue *emit_leaf(IrBuilder *builder, IrValue *value, IrValue *x, IrValue *y)
{
    if (!value->is_plural)
        return ir_read(builder, value);
    if (value->kind == IR_VARIABLE)
        return ir_fetch(builder, value, one_pe(builder, x, y));
    if (value->machine == IR_IPROC)
        return one_pe(builder, x, y).pe;
    return value->machine == IR_IXPROC ? x : y;
}

IrValue *slice_emit(IrBuilder *builder, const Slice *slice, IrValue *x, IrValue *y)
{
    if (slice->leaf)
        return emit_leaf(builder, slice->leaf, x, y);
    IrValue *values[COUNT_OF(slice->operands)] = {0};
    for (size_t i = 0; i < COUNT_OF(values) && slice->operands[i]; i++)
        values[i] = slice_emit(builder, slice->operands[i], x, y);
    const IrInst *def = slice->def;
    if (def->op != IR_LOAD)
        return ir_compute(builder, def->dst->type,
                          (IrInst){.op = def->op, .a = values[0], .b = values[1], .c = values[2]});
    IrInst load = {.op = IR_LOAD, .memory = {.address = values[0], .on_pe = def->memory.on_pe}};
    if (load.memory.on_pe)
        load.remote = one_pe(builder, x, y);
    return ir_temp(builder, ir_emit(builder, load), def->dst->type, false);
}
