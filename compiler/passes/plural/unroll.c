/* Unrolls short counted loops that subscript plural data or a constant table, or step an xnet
   distance. With constant subscripts an array's elements become variables, a table's entries fold,
   and a fetch is told apart from a store. Only innermost loops are taken, so that each round sees
   the sizes that the last one left. */
#include "analysis/address.h"
#include "analysis/counted.h"
#include "analysis/reaching.h"
#include "passes/steps.h"

#include "ir/clone.h"
#include "ir/fold.h"

enum {
    MOST_TRIPS = 12,
    MOST_DIRECTIONS = 27,     /* trips, beside a table of a lattice's directions */
    LARGEST_FOR_ITSELF = 128, /* where only the loop's own counting is saved */
    LARGEST_UNROLLED = 1200,
    LARGEST_FOR_LOCALS = 8000,
    LARGEST_WITH_SWITCHES = 12000, /* of which most cases will go */
    LARGEST_FUNCTION = 30000
};

/* An object larger than this will not become variables anyway. */
enum { LARGEST_OBJECT = 1024, LARGEST_SELECTED = 512 };

typedef struct Unroller {
    Pass *pass;
    IrFunction *function;
    IrCloning cloning;
    int size;
    Reaching reaching;
    bool has_lattice; /* some loop takes xnet distances from a table */
} Unroller;

/* What unrolling a loop would turn into constants. */
typedef struct Gains {
    const Pass *pass;
    Counted counted;
    bool subscripts, local_subscripts, distances, entries, switches, branches;
    bool walks_planes, has_plural_work, has_call;
} Gains;

/* Whether some singular part of the address changes from turn to turn. */
static bool moves(const Counted *counted, const IrValue *address)
{
    for (const IrInst *step; (step = ir_defined_by(address, IR_OFFSET)); address = step->a)
        if (!step->b->is_plural && counted_sets(counted, step->b))
            return true;
    return false;
}

static void survey_access(Gains *gains, const IrInst *inst)
{
    IrAddress address = address_of(inst->memory.address);
    bool is_small = address.object && address.object->size <= LARGEST_OBJECT;
    if (inst->memory.address->is_plural) {
        gains->subscripts |= inst->memory.on_pe && is_small &&
                             address.object->size <= LARGEST_SELECTED &&
                             pass_enabled(gains->pass, OPTIMIZE_SELECTS) &&
                             moves(&gains->counted, inst->memory.address);
    } else if (!counted_sets(&gains->counted, address.root)) {
        return;
    } else if (inst->memory.on_pe) {
        gains->subscripts |= is_small || inst->remote.network == IR_XNET;
        gains->walks_planes |= ir_is_plural(inst);
        gains->local_subscripts |= is_small && address.object->storage == IR_LOCAL;
    } else {
        gains->entries |=
            ir_has_fixed_bytes(address.object) && pass_enabled(gains->pass, OPTIMIZE_CONSTANTS);
    }
}

static void survey(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    Gains *gains = context;
    gains->distances |= counted_sets(&gains->counted, inst->remote.east) ||
                        counted_sets(&gains->counted, inst->remote.south);
    gains->has_plural_work |= ir_is_plural(inst);
    gains->has_call |= inst->op == IR_CALL;
    gains->switches |= inst->op == IR_SWITCH && counted_sets(&gains->counted, inst->a);
    gains->branches |=
        inst->op == IR_IF && !inst->a->is_plural && counted_sets(&gains->counted, inst->a);
    if (ir_is_access(inst))
        survey_access(gains, inst);
}

static bool recognize(const Unroller *unroller, IrInst *block, Gains *gains)
{
    *gains = (Gains){.pass = unroller->pass};
    if (!counted_recognize(block, &gains->counted))
        return false;
    ir_walk(&gains->counted.loop->body, survey, gains);
    gains->entries &= gains->has_plural_work && !gains->has_call;
    return true;
}

/* In instructions. */
static int largest_worthwhile(const Unroller *unroller, const Gains *gains)
{
    if (gains->switches && (gains->local_subscripts || gains->subscripts))
        return LARGEST_WITH_SWITCHES;
    if (gains->local_subscripts || (gains->branches && gains->distances) ||
        (unroller->has_lattice && gains->entries))
        return LARGEST_FOR_LOCALS;
    if (gains->subscripts || gains->distances || gains->entries)
        return LARGEST_UNROLLED;
    return gains->walks_planes && !gains->has_call ? LARGEST_FOR_ITSELF : -1;
}

static void find_lattice(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    Unroller *unroller = context;
    Gains gains;
    unroller->has_lattice |= recognize(unroller, inst, &gains) && gains.distances && gains.entries;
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
static int count_trips(IrBuilder *builder, const Counted *counted, IrValue *index, int most)
{
    for (int trips = 0; trips <= most && index && index->kind == IR_CONSTANT; trips++) {
        const IrValue *leaves = evaluate(builder, counted, counted->test->a, index, 0);
        if (!leaves || leaves->integer)
            return leaves ? trips : -1;
        index = evaluate(builder, counted, counted->next, index, 0);
    }
    return -1;
}

static void unroll(Unroller *unroller, IrInst *block)
{
    Gains gains;
    if (!recognize(unroller, block, &gains))
        return;
    Counted counted = gains.counted;
    IrBuilder builder =
        ir_builder_before(unroller->pass->module, unroller->function, &block->body, counted.loop);
    const IrInst *start = reaching_write(&unroller->reaching, block, counted.counter);
    int trips = count_trips(&builder, &counted, start ? start->a : NULL,
                            unroller->has_lattice ? MOST_DIRECTIONS : MOST_TRIPS);
    int size = trips * (counted.loop->last_id - counted.loop->id);
    if (trips < 0 || size > largest_worthwhile(unroller, &gains) ||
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
                         reaching_compute(&pass->scratch, function),
                         false};
    ir_walk(&function->body, find_lattice, &unroller);
    unroll_list(&unroller, &function->body);
}
