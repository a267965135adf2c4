/* A singular loop over `proc` tests each subscript, which keeps LLVM from vectorising it. If the
   subscripts are affine in the counter, the first and last tell beforehand whether any can fail. If
   one can, the loop runs as written, and so faults when and as it would have.

       block { if (all in range) { the loop without its tests }  the loop } */
#include "analysis/address.h"
#include "analysis/counted.h"
#include "analysis/safety.h"
#include "passes/steps.h"

#include "ir/clone.h"

enum { LARGEST_LOOP = 200, DEEPEST = 6, LONGEST_STEP = 1 << 16 };

/* With counts and slopes within this, nothing below overflows. */
enum { REACH = 1 << 29 };

typedef struct Versioner {
    IrModule *module;
    IrFunction *function;
    IrCloning cloning;
} Versioner;

typedef struct Loop {
    Counted counted;
    IrInstList checks, writes;
    Arena *arena;
    bool is_plain; /* no calls, and no plural work */

    IrValue *bound;
    int64_t step;
    bool is_signed, is_strict;
} Loop;

/* How a value depends on the counter. Each is a case of the next. */
typedef enum Degree { INVARIANT, AFFINE, OTHER } Degree;

static void survey(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    Loop *loop = context;
    loop->is_plain &=
        !ir_is_plural(inst) && !(ir_op_flags(inst->op) & IR_ACU_ONLY) && inst->op != IR_ALL;
    if (inst->op == IR_STORE || (inst->dst && inst->dst->kind == IR_VARIABLE))
        VEC_PUSH(loop->arena, loop->writes, inst);
    if (inst->op == IR_CHECK && !inst->check.subject && inst->id > loop->counted.test->last_id &&
        ir_defined_by(inst->check.fails, IR_ULE))
        VEC_PUSH(loop->arena, loop->checks, inst);
}

static bool is_written(const Loop *loop, const IrValue *variable)
{
    VEC_EACH (write, loop->writes)
        if ((*write)->dst == variable)
            return true;
    return false;
}

static bool is_steady_load(const Loop *loop, const IrInst *load)
{
    IrAddress address = address_of(load->memory.address);
    if (load->memory.on_pe || load->memory.is_volatile || address.root->kind != IR_ADDRESS ||
        !address.object->is_private)
        return false;
    VEC_EACH (write, loop->writes)
        if ((*write)->op == IR_STORE &&
            address_of((*write)->memory.address).object == address.object)
            return false;
    return true;
}

/* Affine means modulo the type's range. Anything but OTHER can be computed before the loop. */
static Degree degree_of(const Loop *loop, const IrValue *value, int depth)
{
    if (value == loop->counted.index)
        return AFFINE;
    if (!value || !counted_sets(&loop->counted, value))
        return value && value->kind == IR_VARIABLE && is_written(loop, value) ? OTHER : INVARIANT;
    const IrInst *def = value->def;
    if (depth > DEEPEST || safety_may_trap(def))
        return OTHER;
    if (def->op == IR_LOAD)
        return is_steady_load(loop, def) ? INVARIANT : OTHER;
    if (!(ir_op_flags(def->op) & IR_PURE) || def->c || !ir_type_is_integer(def->a->type))
        return OTHER;
    Degree a = degree_of(loop, def->a, depth + 1), b = degree_of(loop, def->b, depth + 1);
    Degree greater = a > b ? a : b;
    bool is_linear = def->op == IR_ADD || def->op == IR_SUB || def->op == IR_TRUNC ||
                     (def->op == IR_MUL && a != b);
    /* A shift by too much has no value, and the loop may never come to it. */
    if (def->op >= IR_SHL && def->op <= IR_ASHR) {
        if (def->b->kind != IR_CONSTANT || ir_unsigned(def->b) >= 32)
            return OTHER;
        is_linear = def->op == IR_SHL;
    }
    return is_linear || greater == INVARIANT ? greater : OTHER;
}

/* Computes a value of the loop for this index. */
static IrValue *value_at(IrBuilder *builder, const Loop *loop, IrValue *value, IrValue *index)
{
    if (value == loop->counted.index)
        return index;
    if (!counted_sets(&loop->counted, value))
        return ir_read(builder, value);
    IrInst model = *value->def;
    model.dst = NULL;
    IR_EACH_OPERAND (operand, &model)
        *operand = value_at(builder, loop, *operand, index);
    if (model.op == IR_LOAD)
        return ir_temp(builder, ir_emit(builder, model), value->type, false);
    model.arithmetic.no_wrap = false;
    return ir_compute(builder, value->type, model);
}

/* The loop goes on while `index < bound` or the like, and steps towards the bound. */
static bool find_course(Loop *loop)
{
    const Counted *counted = &loop->counted;
    const IrInst *negation = ir_defined_by(counted->test->a, IR_XOR);
    const IrInst *next = counted_sets(counted, counted->next) ? counted->next->def : NULL;
    if (!negation || !ir_is_constant(negation->b, 1) || !counted_sets(counted, negation->a) ||
        !next || (next->op != IR_ADD && next->op != IR_SUB) || next->a != counted->index ||
        next->b->kind != IR_CONSTANT || next->b->integer < -LONGEST_STEP ||
        next->b->integer > LONGEST_STEP || counted->index->type < IR_I32)
        return false;
    const IrInst *test = negation->a->def;
    loop->step = next->op == IR_ADD ? next->b->integer : -next->b->integer;
    loop->is_signed = test->op == IR_SLT || test->op == IR_SLE;
    loop->is_strict = test->op == IR_SLT || test->op == IR_ULT;
    loop->bound = loop->step > 0 ? test->b : test->a;
    return test->op >= IR_SLT && test->op <= IR_ULE &&
           (loop->step > 0 || (loop->step < 0 && loop->is_signed)) &&
           (loop->step > 0 ? test->a : test->b) == counted->index &&
           degree_of(loop, loop->bound, 0) == INVARIANT;
}

static void require(IrBuilder *builder, IrValue **holds, IrValue *test)
{
    *holds = ir_binary(builder, IR_AND, *holds, test);
}

/* The value as a long, which must be within reach. */
static IrValue *widen(IrBuilder *builder, IrValue **holds, IrValue *value, bool is_signed)
{
    int64_t below = is_signed ? REACH : 0;
    value = ir_resize(builder, value, IR_I64, is_signed);
    require(builder, holds,
            ir_binary_constant(builder, IR_ULT, ir_binary_constant(builder, IR_ADD, value, below),
                               below + REACH));
    return value;
}

/* From the first index to the last. It is of no matter what an empty loop gives. */
static IrValue *span_of(IrBuilder *builder, const Loop *loop, IrValue **holds, IrValue *start)
{
    int64_t sign = loop->step > 0 ? 1 : -1;
    IrValue *bound = value_at(builder, loop, loop->bound, start);
    bound = widen(builder, holds, bound, loop->is_signed);
    IrValue *span =
        ir_binary(builder, IR_SUB, bound, widen(builder, holds, start, loop->is_signed));
    span = ir_binary_constant(builder, IR_SUB, span, loop->is_strict ? sign : 0);
    return ir_binary(builder, IR_SUB, span,
                     ir_binary_constant(builder, IR_SREM, span, sign * loop->step));
}

static IrValue *all_in_range(IrBuilder *builder, const Loop *loop)
{
    IrValue *holds = ir_integer(builder, IR_I1, 1);
    IrValue *start = ir_read(builder, loop->counted.counter);
    IrValue *second = ir_binary_constant(builder, IR_ADD, start, 1);
    IrValue *span = span_of(builder, loop, &holds, start);
    VEC_EACH (check, loop->checks) {
        const IrInst *test = (*check)->check.fails->def;
        IrValue *limit = ir_resize(builder, value_at(builder, loop, test->a, start), IR_I64, false);
        IrValue *first = value_at(builder, loop, test->b, start);
        IrValue *slope =
            ir_binary(builder, IR_SUB, value_at(builder, loop, test->b, second), first);
        slope = widen(builder, &holds, slope, true);
        first = widen(builder, &holds, first, false);
        IrValue *last = ir_binary(builder, IR_ADD, first, ir_binary(builder, IR_MUL, span, slope));
        require(builder, &holds, ir_binary(builder, IR_ULT, first, limit));
        require(builder, &holds,
                ir_binary(builder, IR_ULT, widen(builder, &holds, last, false), limit));
    }
    return holds;
}

static void keep_affine_checks(Loop *loop)
{
    size_t kept = 0;
    VEC_EACH (check, loop->checks) {
        const IrInst *test = (*check)->check.fails->def;
        if (degree_of(loop, test->a, 0) == INVARIANT && degree_of(loop, test->b, 0) != OTHER)
            loop->checks.items[kept++] = *check;
    }
    loop->checks.count = kept;
}

static void drop_if_passed(void *context, IrList *list, IrInst *inst)
{
    (void)context;
    if (inst->op == IR_CHECK && ir_is_constant(inst->check.fails, 0))
        ir_remove(list, inst);
}

static void version(Versioner *versioner, Arena *arena, IrInst *block)
{
    Loop loop = {.arena = arena, .is_plain = true};
    if (block->last_id - block->id > LARGEST_LOOP || !counted_recognize(block, &loop.counted))
        return;
    IrInst *original = loop.counted.loop;
    ir_walk(&original->body, survey, &loop);
    if (!loop.is_plain || !find_course(&loop))
        return;
    keep_affine_checks(&loop);
    if (!loop.checks.count)
        return;
    IrBuilder builder =
        ir_builder_before(versioner->module, versioner->function, &block->body, original);
    IrInst *branch = ir_emit(&builder, (IrInst){.op = IR_IF, .a = all_in_range(&builder, &loop)});
    IrBuilder inside = ir_builder_inside(&builder, &branch->body);
    ir_clone(&inside, &versioner->cloning, original);
    VEC_EACH (check, loop.checks)
        versioner->cloning.insts[(*check)->id]->check.fails = ir_zero(&builder, IR_I1);
    ir_walk(&branch->body, drop_if_passed, NULL);
}

static void version_list(Versioner *versioner, Arena *arena, IrList *list)
{
    IR_EACH (inst, list) {
        const IrInst *first = inst->body.first;
        version(versioner, arena, inst);
        if (inst->body.first == first) {
            version_list(versioner, arena, &inst->body);
            version_list(versioner, arena, &inst->otherwise);
        }
    }
}

void proc_loops_run(Pass *pass, IrFunction *function)
{
    ir_number(function);
    Versioner versioner = {pass->module,
                           function,
                           {.temps = ARENA_ARRAY(&pass->scratch, IrValue *, function->temp_count),
                            .insts = ARENA_ARRAY(&pass->scratch, IrInst *, function->inst_count)}};
    version_list(&versioner, &pass->scratch, &function->body);
}
