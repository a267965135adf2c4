/* Unrolls short counted loops that subscript plural data or step an xnet distance. With constant
   subscripts an array's elements become variables, and a fetch is told apart from a store. Only
   innermost loops are taken, so that each round sees the sizes that the last one left. */
#include "analysis/address.h"
#include "analysis/reaching.h"
#include "passes/steps.h"

#include "ir/clone.h"
#include "ir/fold.h"

enum {
    MOST_TRIPS = 12,
    LARGEST_UNROLLED = 1200,
    LARGEST_FOR_LOCALS = 8000,
    LARGEST_FUNCTION = 30000
};

/* An object larger than this will not become variables anyway. */
enum { LARGEST_OBJECT = 1024 };

/* block { loop { index = counter; ...; if (test) exit; ...; counter = index + step } } */
typedef struct Counted {
    IrInst *loop, *test;
    IrValue *counter, *index;
    int writes;
    bool has_inner_loop, gains, indexes_local;
} Counted;

typedef struct Unroller {
    Pass *pass;
    IrFunction *function;
    IrCloning cloning;
    int size;
    Reaching reaching;
} Unroller;

static bool is_set_inside(const IrValue *value, const IrInst *loop)
{
    return value && value->kind == IR_TEMP && value->def && value->def->id > loop->id;
}

static void survey(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    Counted *counted = context;
    counted->writes += inst->dst == counted->counter;
    counted->has_inner_loop |=
        inst->op == IR_LOOP || inst->op == IR_GOTO ||
        (inst->op == IR_LABEL && (!inst->target || inst->target->id < counted->loop->id));
    counted->gains |= is_set_inside(inst->remote.east, counted->loop) ||
                      is_set_inside(inst->remote.south, counted->loop);
    if (!ir_is_access(inst) || !inst->memory.on_pe || inst->memory.address->is_plural)
        return;
    IrAddress address = address_of(inst->memory.address);
    if (is_set_inside(address.root, counted->loop) && address.object &&
        address.object->size <= LARGEST_OBJECT) {
        counted->gains = true;
        counted->indexes_local |= address.object->storage == IR_LOCAL;
    }
    counted->gains |= is_set_inside(address.root, counted->loop) && inst->remote.network == IR_XNET;
}

static bool recognize(IrInst *block, Counted *counted)
{
    IrInst *loop = block->body.first;
    if (!loop || loop != block->body.last || loop->op != IR_LOOP || !loop->body.first)
        return false;
    const IrInst *read = loop->body.first, *write = loop->body.last;
    if (read->op != IR_MOVE || read->a->kind != IR_VARIABLE || read->a->is_plural ||
        write->op != IR_MOVE || write->dst != read->a)
        return false;
    IrInst *test = read->next;
    while (test && ir_op_flags(test->op) & IR_PURE && test->dst->kind == IR_TEMP)
        test = test->next;
    if (!test || test->op != IR_IF || test->otherwise.first || !test->body.first ||
        test->body.first->op != IR_EXIT || test->body.first->target != block)
        return false;
    *counted = (Counted){.loop = loop, .test = test, .counter = read->a, .index = read->dst};
    ir_walk(&loop->body, survey, counted);
    return counted->writes == 1 && !counted->has_inner_loop && counted->gains;
}

/* The constant that `value` is when the loop's index is `index`, or NULL. */
static IrValue *evaluate(IrBuilder *builder, const Counted *counted, IrValue *value, IrValue *index,
                         int depth)
{
    if (value == counted->index)
        value = index;
    if (value->kind == IR_CONSTANT)
        return value;
    if (value->kind != IR_TEMP || !value->def || !(ir_op_flags(value->def->op) & IR_PURE) ||
        depth > 6)
        return NULL;
    IrInst copy = *value->def;
    IR_EACH_OPERAND (operand, &copy) {
        *operand = evaluate(builder, counted, *operand, index, depth + 1);
        if (!*operand)
            return NULL;
    }
    return ir_fold(builder, &copy, value->type);
}

/* Or -1. */
static int count_trips(IrBuilder *builder, const Counted *counted, IrValue *index)
{
    for (int trips = 0; trips <= MOST_TRIPS && index && index->kind == IR_CONSTANT; trips++) {
        const IrValue *leaves = evaluate(builder, counted, counted->test->a, index, 0);
        if (!leaves || leaves->integer)
            return leaves ? trips : -1;
        index = evaluate(builder, counted, counted->loop->body.last->a, index, 0);
    }
    return -1;
}

static void unroll(Unroller *unroller, IrInst *block)
{
    Counted counted;
    if (!recognize(block, &counted))
        return;
    IrBuilder builder =
        ir_builder_before(unroller->pass->module, unroller->function, &block->body, counted.loop);
    const IrInst *start = reaching_write(&unroller->reaching, block, counted.counter);
    int trips = count_trips(&builder, &counted, start ? start->a : NULL);
    int size = trips * (counted.loop->last_id - counted.loop->id);
    if (trips < 0 || size > (counted.indexes_local ? LARGEST_FOR_LOCALS : LARGEST_UNROLLED) ||
        unroller->size + size > LARGEST_FUNCTION)
        return;
    for (int trip = 0; trip < trips; trip++)
        ir_clone(&builder, &unroller->cloning, counted.loop->body.first);
    ir_remove(&block->body, counted.loop);
    unroller->size += size;
    unroller->pass->has_unrolled = true;
}

static void unroll_list(Unroller *unroller, IrList *list)
{
    IR_EACH (inst, list) {
        const IrInst *first = inst->body.first;
        if (inst->op == IR_BLOCK)
            unroll(unroller, inst);
        if (inst->body.first == first) {
            unroll_list(unroller, &inst->body);
            unroll_list(unroller, &inst->otherwise);
        }
    }
}

void unroll_run(Pass *pass, IrFunction *function)
{
    ir_number(function);
    Unroller unroller = {pass,
                         function,
                         {.temps = ARENA_ARRAY(&pass->scratch, IrValue *, function->temp_count),
                          .insts = ARENA_ARRAY(&pass->scratch, IrInst *, function->inst_count)},
                         function->inst_count,
                         reaching_compute(&pass->scratch, function)};
    unroll_list(&unroller, &function->body);
}
