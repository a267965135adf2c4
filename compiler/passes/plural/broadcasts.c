/* An xnetc store whose senders are at most one to a row, or to a column, needs only a line:

       if (ixproc == k && c) {          if (ixproc == k && c) A
           A                            for each row y: if (c at k, y) line[y] = v at k, y
           xnetcE[d].to = v;            if (c at k, iyproc && within d of k) to = line[iyproc]
           B                            if (ixproc == k && c) B
       }
 */
#include "analysis/address.h"
#include "analysis/affine.h"
#include "passes/plural/lines.h"

#include <string.h>

enum { DEEPEST = 6, MOST_VALUES = 16 };
enum {
    ARGUMENT_TO,
    ARGUMENT_FROM,
    ARGUMENT_SIZE,
    ARGUMENT_EAST,
    ARGUMENT_SOUTH,
    ARGUMENT_DISTANCE
};

typedef struct Rewriter {
    Pass *pass;
    IrFunction *function;
    Slicer slicer;
    int *jumps_before;  /* by instruction: those and other things that keep an if whole */
    int *last_use;      /* by temp */
    IrValue **stand_in; /* by temp */
    int temp_count;
    IrInstList calls;
} Rewriter;

/* As lowered: a store of what is sent, the runtime's call, and a load of what arrives. */
typedef struct Copy {
    IrInst *store, *load;
    Slice *sent;
} Copy;

typedef struct Broadcast {
    Rewriter *rewriter;
    IrInst *first, *last;
    IrValue *receivers;
    Copy copies[MOST_VALUES];
    int copy_count;
    IrInst *branches[DEEPEST], *top; /* around it, from the inside out */
    int depth;
    const Axis *axis;
    int direction;
    Slice *distance;
    Slice
        *sides[2]; /* of the equation of the senders, whose places have the factor 1 in the first */
    const IrInst *equation;
    Slice *tests[DEEPEST + 1]; /* from the outside in */
    int test_count;
    bool is_within_limits; /* the code in hand runs only for the lines that those admit */
    IrBuilder builder;     /* after `top` */
} Broadcast;

static bool is_copy_call(const IrInst *inst)
{
    const IrObject *callee = inst ? ir_callee(inst) : NULL;
    return callee && strcmp(callee->name, "mpl_xnet_copy") == 0;
}

static IrValue *argument(const IrInst *call, int index)
{
    return call->call->arguments.items[index].value;
}

static bool is_access_of(const IrInst *inst, IrOp op, const IrValue *address)
{
    return inst && inst->op == op && inst->memory.address->kind == IR_ADDRESS &&
           address->kind == IR_ADDRESS && inst->memory.address->object == address->object;
}

static bool starts_copy(const IrInst *store)
{
    const IrInst *call = store ? store->next : NULL;
    return is_copy_call(call) && is_access_of(store, IR_STORE, argument(call, ARGUMENT_FROM)) &&
           is_access_of(call->next, IR_LOAD, argument(call, ARGUMENT_TO));
}

/* A declaration clears its object on all PEs. In an if of its own, tiles could skip that. */
static bool clears_object(const IrInst *inst)
{
    const IrObject *object =
        inst->op == IR_STORE && inst->ignores_mask ? address_of(inst->memory.address).object : NULL;
    return object && object->storage == IR_LOCAL && !starts_copy(inst);
}

static void survey(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    Rewriter *rewriter = context;
    rewriter->jumps_before[inst->id + 1] =
        rewriter->jumps_before[inst->id] +
        (inst->target || inst->op == IR_LABEL || clears_object(inst));
    IR_EACH_OPERAND (operand, inst)
        if ((*operand)->kind == IR_TEMP)
            rewriter->last_use[(*operand)->id] = inst->id;
    if (is_copy_call(inst) && starts_copy(inst->prev))
        VEC_PUSH(&rewriter->pass->scratch, rewriter->calls, inst);
}

/* ---- Recognition ---- */

static bool is_far_side(const Broadcast *broadcast, const IrInst *inst)
{
    return inst->op == IR_ALL && inst->a == broadcast->receivers;
}

static bool is_steady_arithmetic(const IrInst *inst)
{
    return ir_op_flags(inst->op) & IR_PURE && inst->dst->kind == IR_TEMP && !inst->dst->is_plural &&
           ir_is_steady(inst->a) && (!inst->b || ir_is_steady(inst->b)) && !inst->c;
}

/* The first copy sends ones, to find the receivers. Copies of the values and work on the far side
   follow. */
static bool match_store(Broadcast *broadcast, IrInst *call)
{
    const Rewriter *rewriter = broadcast->rewriter;
    IrInst *test = call->next->next;
    if (!ir_is_constant(call->prev->memory.value, 1) || !test || test->op != IR_NE ||
        test->a != call->next->dst || !ir_is_constant(test->b, 0) ||
        rewriter->last_use[test->a->id] != test->id)
        return false;
    broadcast->first = call->prev;
    broadcast->receivers = test->dst;
    int end = rewriter->last_use[test->dst->id];
    for (IrInst *inst = test->next; inst && inst->id <= end; inst = inst->next) {
        if (starts_copy(inst) && broadcast->copy_count < MOST_VALUES) {
            IrValue *value = inst->memory.value;
            if (value->kind == IR_VARIABLE &&
                !reaching_is_unchanged(&rewriter->slicer.reaching, test, inst, value))
                return false;
            broadcast->copies[broadcast->copy_count++] = (Copy){inst, inst->next->next, NULL};
            inst = inst->next->next;
        } else if (!is_far_side(broadcast, inst) && !is_steady_arithmetic(inst)) {
            return false;
        } else if (inst->id == end) {
            broadcast->last = inst;
        }
    }
    for (int i = 0; broadcast->last && i < broadcast->copy_count; i++)
        if (rewriter->last_use[broadcast->copies[i].load->dst->id] > broadcast->last->last_id)
            return false;
    return broadcast->last;
}

/* The ifs that it can be lifted out of, up to the outermost plural one. */
static bool match_branches(Broadcast *broadcast)
{
    const int *jumps = broadcast->rewriter->jumps_before;
    IrInst *branch = broadcast->first->parent;
    for (int i = 0; i < DEEPEST && branch; i++, branch = branch->parent) {
        if (branch->op != IR_IF || branch->a->kind != IR_TEMP ||
            broadcast->first->id >= branch->otherwise_id ||
            jumps[branch->id] != jumps[branch->last_id + 1])
            break;
        broadcast->branches[i] = branch;
        if (branch->a->is_plural) {
            broadcast->top = branch;
            broadcast->depth = i + 1;
        }
    }
    return broadcast->top;
}

static Slice *slice_here(const Broadcast *broadcast, const IrInst *user, IrValue *value)
{
    return slice_of(&broadcast->rewriter->slicer, broadcast->top, broadcast->first, user, value);
}

/* The factor of a PE's place in the two sides' difference, if it is a constant; else 0. */
static int64_t place_factor(const Broadcast *broadcast, const IrInst *test)
{
    const Rewriter *rewriter = broadcast->rewriter;
    IrBuilder builder = ir_builder_inside(&broadcast->builder, &(IrList){0});
    Affine a, b;
    if (!affine_of(&builder, &rewriter->slicer.reaching, test, test->a, &a) ||
        !affine_of(&builder, &rewriter->slicer.reaching, test, test->b, &b))
        return 0;
    a = affine_add(&builder, a, b, -1);
    const IrValue *factor = broadcast->axis->place == IR_IXPROC ? a.x : a.y;
    return factor->kind == IR_CONSTANT ? factor->integer : 0;
}

static bool match_equation(Broadcast *broadcast, const IrInst *user, IrValue *value, int depth)
{
    value = reaching_origin(&broadcast->rewriter->slicer.reaching, user, value);
    const IrInst *test = value->kind == IR_TEMP && depth < DEEPEST ? value->def : NULL;
    if (!test)
        return false;
    if (test->op == IR_ZEXT || (test->op == IR_NE && ir_is_constant(test->b, 0)))
        return match_equation(broadcast, test, test->a, depth + 1);
    if (test->op == IR_AND)
        return match_equation(broadcast, test, test->a, depth + 1) ||
               match_equation(broadcast, test, test->b, depth + 1);
    int64_t factor = test->op == IR_EQ ? place_factor(broadcast, test) : 0;
    if (factor != 1 && factor != -1)
        return false;
    Slice *a = slice_here(broadcast, test, test->a), *b = slice_here(broadcast, test, test->b);
    broadcast->sides[factor < 0] = a;
    broadcast->sides[factor > 0] = b;
    broadcast->equation = test;
    return a && b && !((a->needs | b->needs) & SLICE_DATA);
}

static bool match(Broadcast *broadcast, IrInst *call)
{
    int64_t east = argument(call, ARGUMENT_EAST)->integer,
            south = argument(call, ARGUMENT_SOUTH)->integer;
    if ((east && south) || !match_store(broadcast, call) || !match_branches(broadcast))
        return false;
    const Rewriter *rewriter = broadcast->rewriter;
    broadcast->axis = east ? &lines_rows : &lines_columns;
    broadcast->direction = (int)(east + south);
    broadcast->builder =
        ir_builder_after(rewriter->pass->module, rewriter->function,
                         ir_list_of(rewriter->function, broadcast->top), broadcast->top);
    broadcast->builder.location = call->location;
    for (int i = 0; i < broadcast->depth; i++)
        if (match_equation(broadcast, broadcast->branches[i], broadcast->branches[i]->a, 0))
            return true;
    return false;
}

/* ---- Lifting ---- */

static IrBuilder builder_before(const Broadcast *broadcast, IrInst *inst)
{
    const IrBuilder *builder = &broadcast->builder;
    return ir_builder_before(builder->module, builder->function,
                             ir_list_of(builder->function, inst), inst);
}

static Slice *saved(const Broadcast *broadcast, IrBuilder *builder, IrValue *value)
{
    IrValue *variable = ir_variable(builder, value->type, value->is_plural, NULL);
    ir_write(builder, variable, value);
    return slice_of_variable(&broadcast->rewriter->slicer, variable);
}

/* What cannot be computed again is left in a variable. */
static Slice *operand_of(const Broadcast *broadcast, IrInst *user, IrValue *value)
{
    Slice *slice =
        slice_here(broadcast, value->kind == IR_VARIABLE ? broadcast->first : user, value);
    if (slice)
        return slice;
    IrBuilder builder = builder_before(broadcast, user);
    return saved(broadcast, &builder,
                 value->type == IR_I1 ? ir_resize(&builder, value, IR_I8, false) : value);
}

static void find_operands(Broadcast *broadcast)
{
    if (!scopes_is_all_active(broadcast->builder.function, broadcast->top)) {
        IrBuilder builder = builder_before(broadcast, broadcast->top);
        IrValue *active = ir_variable(&builder, IR_I8, true, "active");
        ir_write(&builder, active, ir_zero(&builder, IR_I8))->ignores_mask = true;
        ir_write(&builder, active, ir_integer(&builder, IR_I8, 1));
        broadcast->tests[broadcast->test_count++] =
            slice_of_variable(&broadcast->rewriter->slicer, active);
    }
    for (int i = broadcast->depth; i-- > 0;)
        broadcast->tests[broadcast->test_count++] =
            operand_of(broadcast, broadcast->branches[i], broadcast->branches[i]->a);
    broadcast->distance = operand_of(broadcast, broadcast->first,
                                     argument(broadcast->first->next, ARGUMENT_DISTANCE));
    for (Copy *copy = broadcast->copies; copy < broadcast->copies + broadcast->copy_count; copy++)
        copy->sent = operand_of(broadcast, copy->store, copy->store->memory.value);
}

/* Replaces the temps that stay behind in the ifs. */
static void carry_operands(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    Broadcast *broadcast = context;
    const Rewriter *rewriter = broadcast->rewriter;
    IR_EACH_OPERAND (operand, inst) {
        IrValue *temp = *operand;
        if (temp->kind != IR_TEMP || !temp->def || temp->id >= rewriter->temp_count)
            continue;
        bool stays = false;
        for (int i = 0; i < broadcast->depth; i++)
            stays |= temp->def->parent == broadcast->branches[i];
        if (!stays || temp->def->id > broadcast->last->id)
            continue;
        IrValue **stand_in = &rewriter->stand_in[temp->id];
        if (!*stand_in) {
            Slice *slice = temp->is_plural ? NULL : slice_here(broadcast, inst, temp);
            IrBuilder builder = builder_before(broadcast, temp->def);
            builder.before = temp->def->next;
            *stand_in = slice
                            ? slice_emit(&broadcast->builder, slice, NULL, NULL)
                            : ir_read(&broadcast->builder, saved(broadcast, &builder, temp)->leaf);
        }
        *operand = *stand_in;
    }
}

static void move_tail(IrList *from, IrInst *first, IrList *to)
{
    for (IrInst *inst = first, *next; inst; inst = next) {
        next = inst->next;
        ir_remove(from, inst);
        ir_insert(to, NULL, inst);
    }
}

/* Takes out all that follows the store, in ifs of its own. */
static IrList take_rest(const Broadcast *broadcast)
{
    IrList rest = {0};
    IrInst *inner = broadcast->last;
    for (int i = 0; i < broadcast->depth; inner = broadcast->branches[i++]) {
        IrInst *branch = broadcast->branches[i];
        move_tail(&branch->body, inner->next, &rest);
        IrInst model = {.op = IR_IF, .a = branch->a, .body = rest, .otherwise = branch->otherwise};
        branch->otherwise = rest = (IrList){0};
        IrBuilder builder = ir_builder_inside(&broadcast->builder, &rest);
        builder.location = branch->location;
        if (model.body.first || model.otherwise.first)
            ir_emit(&builder, model);
    }
    return rest;
}

/* Removes the store's instructions, and returns the work on its far side. */
static IrList take_store(const Broadcast *broadcast)
{
    IrList far = {0}, *list = &broadcast->branches[0]->body;
    IR_EACH (inst, (&(IrList){broadcast->first, broadcast->last})) {
        bool is_copy = inst->id && !is_steady_arithmetic(inst);
        if (is_far_side(broadcast, inst))
            ir_splice(&far, NULL, &inst->body);
        if (is_copy)
            ir_remove(list, inst);
    }
    return far;
}

/* ---- The new code ---- */

/* Where in a row or column its sender would be. It may be out of range. */
static IrValue *sender_place(const Broadcast *broadcast, IrBuilder *builder, IrValue *number)
{
    IrValue *zero = ir_zero(builder, IR_I32);
    IrValue *own = lines_slice(builder, broadcast->sides[0], broadcast->axis, number, zero);
    return ir_binary(builder, IR_SUB,
                     lines_slice(builder, broadcast->sides[1], broadcast->axis, number, zero), own);
}

static bool is_number(const Broadcast *broadcast, const Slice *slice)
{
    return slice->leaf && slice->leaf->kind == IR_MACHINE &&
           slice->leaf->machine == broadcast->axis->number;
}

/* Whether it admits the rows or columns before some singular number, or those after it. */
static bool is_limit(const Broadcast *broadcast, const Slice *test)
{
    if (!test->def || (test->def->op != IR_SLT && test->def->op != IR_SLE))
        return false;
    const Slice *low = test->operands[0], *high = test->operands[1];
    return (is_number(broadcast, low) && !high->needs) ||
           (is_number(broadcast, high) && !low->needs);
}

static bool only_widens(const IrInst *def)
{
    return def && (def->op == IR_ZEXT || (def->op == IR_NE && ir_is_constant(def->b, 0)));
}

static bool is_conjunction(const IrInst *def)
{
    return def && def->op == IR_AND && def->dst->type == IR_I1;
}

/* Narrows range[0] up to range[1] by the limits among a test's conjuncts. */
static void apply_limits(Broadcast *broadcast, const Slice *test, IrValue **range)
{
    IrBuilder *builder = &broadcast->builder;
    if (only_widens(test->def) || is_conjunction(test->def))
        apply_limits(broadcast, test->operands[0], range);
    if (is_conjunction(test->def))
        apply_limits(broadcast, test->operands[1], range);
    if (!is_limit(broadcast, test))
        return;
    bool is_end = is_number(broadcast, test->operands[0]);
    IrValue *limit = slice_emit(builder, test->operands[is_end], NULL, NULL);
    IrValue *edge = ir_binary_constant(builder, IR_ADD, limit, is_end == (test->def->op == IR_SLE));
    edge = ir_select(builder, ir_binary(builder, IR_SLT, limit, range[0]), range[0], edge);
    range[is_end] = ir_select(builder, ir_binary(builder, IR_SLT, limit, range[1]), edge, range[1]);
}

/* Goes through the conjuncts, as the equation is known to hold, and perhaps the limits. */
static IrValue *passes_test(const Broadcast *broadcast, IrBuilder *builder, const Slice *test,
                            IrValue *number, IrValue *place)
{
    if (test->def == broadcast->equation ||
        (broadcast->is_within_limits && is_limit(broadcast, test)))
        return ir_integer(builder, IR_I1, 1);
    if (only_widens(test->def))
        return passes_test(broadcast, builder, test->operands[0], number, place);
    if (is_conjunction(test->def)) {
        IrValue *first = passes_test(broadcast, builder, test->operands[0], number, place);
        IrValue *second = passes_test(broadcast, builder, test->operands[1], number, place);
        return ir_is_constant(first, 1) ? second : ir_binary(builder, IR_AND, first, second);
    }
    IrValue *value = lines_slice(builder, test, broadcast->axis, number, place);
    return value->type == IR_I1 ? value : ir_binary_constant(builder, IR_NE, value, 0);
}

static IrValue *is_place(const Broadcast *broadcast, IrBuilder *builder, IrValue *place)
{
    return ir_is_constant(place, 0)
               ? ir_integer(builder, IR_I1, 1)
               : ir_binary(builder, IR_ULT, place, ir_machine(builder, broadcast->axis->length));
}

static void enter_if(IrBuilder *builder, IrValue *test)
{
    *builder =
        ir_builder_inside(builder, &ir_emit(builder, (IrInst){.op = IR_IF, .a = test})->body);
}

static void fill_lines(Broadcast *broadcast, IrValue **lines, IrValue *has_sender)
{
    IrValue *number, *range[] = {ir_zero(&broadcast->builder, IR_I32),
                                 ir_machine(&broadcast->builder, broadcast->axis->count)};
    broadcast->is_within_limits = !has_sender;
    for (int i = 0; i < broadcast->test_count && !has_sender; i++)
        apply_limits(broadcast, broadcast->tests[i], range);
    IrBuilder body = lines_loop_between(&broadcast->builder, range[0], range[1], &number);
    if (has_sender)
        lines_put(&body, has_sender, number, ir_zero(&body, IR_I8));
    IrValue *place = sender_place(broadcast, &body, number);
    enter_if(&body, is_place(broadcast, &body, place));
    for (int i = 0; i < broadcast->test_count; i++)
        enter_if(&body, passes_test(broadcast, &body, broadcast->tests[i], number, place));
    if (has_sender)
        lines_put(&body, has_sender, number, ir_integer(&body, IR_I8, 1));
    for (int i = 0; i < broadcast->copy_count; i++)
        lines_put(&body, lines[i], number,
                  lines_slice(&body, broadcast->copies[i].sent, broadcast->axis, number, place));
    broadcast->is_within_limits = false;
}

/* length * the axis's length + place * the sender's place + constant */
typedef struct Reach {
    int64_t length, place, constant;
} Reach;

static bool add_reach(const Broadcast *broadcast, const IrValue *value, const IrValue *place,
                      int sign, Reach *reach, int depth)
{
    const IrInst *def = value->kind == IR_TEMP && depth < DEEPEST ? value->def : NULL;
    if (value->kind == IR_CONSTANT && value->integer == (int32_t)value->integer)
        reach->constant += sign * value->integer;
    else if (value == place)
        reach->place += sign;
    else if (value->kind == IR_MACHINE && value->machine == broadcast->axis->length)
        reach->length += sign;
    else if (def && (def->op == IR_ADD || def->op == IR_SUB) && value->type == IR_I32)
        return add_reach(broadcast, def->a, place, sign, reach, depth + 1) &&
               add_reach(broadcast, def->b, place, def->op == IR_ADD ? sign : -sign, reach,
                         depth + 1);
    else
        return def && def->op == IR_SEXT && def->a->type == IR_I32 &&
               add_reach(broadcast, def->a, place, sign, reach, depth + 1);
    return true;
}

/* The PEs that the distance covers, however it wraps, form an arc. */
static IrValue *is_on_arc(const Broadcast *broadcast, IrBuilder *builder, IrValue *distance,
                          IrValue *place)
{
    IrValue *length = ir_machine(builder, broadcast->axis->length);
    IrValue *wide = ir_resize(builder, length, IR_I64, false), *zero = ir_zero(builder, IR_I64);
    IrValue *is_negative = ir_binary(builder, IR_SLT, distance, zero);
    IrValue *size =
        ir_select(builder, is_negative, ir_binary(builder, IR_SUB, zero, distance), distance);
    size = ir_select(builder, ir_binary(builder, IR_ULT, size, wide), size, wide);
    IrValue *count = ir_resize(builder, size, IR_I32, false);
    IrValue *stays = ir_resize(builder, ir_binary(builder, IR_EQ, size, zero), IR_I32, false);
    IrValue *goes_back = broadcast->direction > 0 ? is_negative : ir_not(builder, is_negative);
    IrValue *back = ir_binary(builder, IR_SUB, ir_zero(builder, IR_I32), count);
    IrValue *ahead = ir_binary_constant(builder, IR_XOR, stays, 1);
    IrValue *start = ir_binary(builder, IR_ADD, place, ir_select(builder, goes_back, back, ahead));
    IrValue *round = ir_binary(builder, IR_ADD, start, length);
    start = ir_select(builder, ir_binary_constant(builder, IR_SLT, start, 0), round, start);
    count = ir_binary(builder, IR_ADD, count, stays);

    IrValue *along = ir_binary(builder, IR_SUB, ir_machine(builder, broadcast->axis->place), start);
    IrValue *is_before_edge = ir_binary(builder, IR_ULT, along, count);
    return ir_binary(builder, IR_OR, is_before_edge,
                     ir_binary(builder, IR_ULT, ir_binary(builder, IR_ADD, along, length), count));
}

/* Whether a PE is within the distance of a sender at `place`, which is in range. */
static IrValue *is_reached(const Broadcast *broadcast, IrBuilder *builder, IrValue *place)
{
    IrValue *distance = slice_emit(builder, broadcast->distance, NULL, NULL);
    const IrValue *length = ir_machine(builder, broadcast->axis->length);
    IrValue *own = ir_machine(builder, broadcast->axis->place);
    int64_t fixed = length->kind == IR_CONSTANT ? length->integer : 0;
    Reach reach = {0};
    if (!add_reach(broadcast, distance, place, 1, &reach, 0))
        return is_on_arc(broadcast, builder, distance, place);
    bool has_length = fixed || reach.length == 1;
    int64_t excess = reach.constant - fixed;
    if (has_length && !reach.place && excess >= 0 && excess <= MPL_MAX_PES)
        return ir_integer(builder, IR_I1, 1);
    /* At a distance of nothing the sender itself receives. */
    IrValue *stays = ir_binary_constant(builder, IR_EQ, distance, 0);
    IrValue *beyond = NULL;
    if (has_length && excess == -1 && !reach.place)
        beyond = ir_binary(builder, IR_NE, place, own);
    else if (has_length && excess == -1 && reach.place == -1 && broadcast->direction > 0)
        beyond = ir_binary(builder, IR_SLT, place, own);
    else if (!reach.length && !reach.constant && reach.place == 1 && broadcast->direction < 0)
        beyond = ir_binary(builder, IR_SLT, own, place);
    if (!beyond)
        return is_on_arc(broadcast, builder, distance, place);
    IrValue *is_sender = ir_binary(builder, IR_EQ, place, own);
    return ir_binary(builder, IR_OR, beyond, ir_binary(builder, IR_AND, stays, is_sender));
}

static IrValue *both(IrBuilder *builder, IrValue *a, IrValue *b)
{
    return ir_is_constant(a, 1) ? b : ir_binary(builder, IR_AND, a, b);
}

static Delivery deliver(Broadcast *broadcast, IrValue **lines, IrValue *has_sender, IrList *far)
{
    const Axis *axis = broadcast->axis;
    IrBuilder builder = broadcast->builder;
    if (!scopes_is_all_active(builder.function, broadcast->top))
        builder = ir_builder_inside(&builder, &ir_emit(&builder, (IrInst){.op = IR_ALL})->body);
    IrValue *number = ir_machine(&builder, axis->number);
    IrValue *place = sender_place(broadcast, &builder, number);
    IrValue *reached = is_reached(broadcast, &builder, place);
    IrValue *test =
        has_sender ? ir_binary_constant(&builder, IR_NE, lines_fetch(&builder, has_sender, axis), 0)
                   : is_place(broadcast, &builder, place);
    for (int i = 0; i < broadcast->test_count && !has_sender; i++)
        test = both(&builder, test,
                    passes_test(broadcast, &builder, broadcast->tests[i], number, place));
    IrInst *branch = ir_emit(&builder, (IrInst){.op = IR_IF, .a = both(&builder, test, reached)});

    IrBuilder inside = ir_builder_inside(&builder, &branch->body);
    for (int i = 0; i < broadcast->copy_count; i++)
        broadcast->rewriter->stand_in[broadcast->copies[i].load->dst->id] =
            lines_fetch(&inside, lines[i], axis);
    ir_splice(&branch->body, NULL, far);
    return (Delivery){branch, axis, ir_is_constant(reached, 1)};
}

static void use_arrivals(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    const Broadcast *broadcast = context;
    IR_EACH_OPERAND (operand, inst)
        for (int i = 0; i < broadcast->copy_count; i++)
            if (*operand == broadcast->copies[i].load->dst)
                *operand = broadcast->rewriter->stand_in[(*operand)->id];
}

static Delivery rewrite(Broadcast *broadcast)
{
    IrBuilder *builder = &broadcast->builder;
    find_operands(broadcast);
    IrList rest = take_rest(broadcast), far = take_store(broadcast);
    IrValue *lines[MOST_VALUES] = {0}, *has_sender = NULL;
    for (int i = 0; i < broadcast->copy_count; i++) {
        IrValue *arrival = broadcast->copies[i].load->dst;
        lines[i] = ir_variable(builder, arrival->type, true, "line");
        broadcast->rewriter->stand_in[arrival->id] = arrival;
    }
    ir_walk(&far, carry_operands, broadcast);
    ir_walk(&rest, carry_operands, broadcast);
    for (int i = 0; i < broadcast->test_count && !has_sender; i++)
        if (broadcast->tests[i]->needs & SLICE_DATA)
            has_sender = ir_variable(builder, IR_I8, true, "has_sender");
    fill_lines(broadcast, lines, has_sender);
    Delivery delivery = deliver(broadcast, lines, has_sender, &far);
    ir_walk(&delivery.branch->body, use_arrivals, broadcast);
    ir_splice(builder->list, builder->before, &rest);
    return delivery;
}

bool broadcasts_rewrite(Pass *pass, IrFunction *function, DeliveryList *deliveries)
{
    Arena *arena = &pass->scratch;
    Rewriter rewriter = {.pass = pass, .function = function, .slicer = slicer_new(arena, function)};
    rewriter.temp_count = function->temp_count;
    rewriter.jumps_before = ARENA_ARRAY(arena, int, function->inst_count + 1);
    rewriter.last_use = ARENA_ARRAY(arena, int, function->temp_count);
    rewriter.stand_in = ARENA_ARRAY(arena, IrValue *, function->temp_count);
    ir_walk(&function->body, survey, &rewriter);

    /* What was found out holds only for the statements that are still as they were. */
    int changed_to = -1;
    VEC_EACH (call, rewriter.calls) {
        Broadcast broadcast = {.rewriter = &rewriter};
        if ((*call)->id <= changed_to || !match(&broadcast, *call) ||
            broadcast.top->id <= changed_to)
            continue;
        Delivery delivery = rewrite(&broadcast);
        VEC_PUSH(arena, *deliveries, delivery);
        changed_to = broadcast.top->last_id;
    }
    return changed_to >= 0;
}
