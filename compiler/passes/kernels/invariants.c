/* Singular work under a plural condition joins the kernel, where each tile repeats it. Loads and
   xnet distances that are the same for every tile, and cannot fault, are left to the ACU instead.
   LLVM cannot move them: it knows neither that the memory is there nor that it stays the same. */
#include "analysis/safety.h"
#include "passes/steps.h"

/* Each one is a capture. */
enum { MOST_HOISTED = 64, MOST_STEPS = 20, DEEPEST = 3 };

typedef struct Hoister {
    IrFunction *function;
    IrList *list;
    IrInst *kernel;
    bool *is_hoisted; /* by instruction */
    bool writes_acu_memory;
    int count;
} Hoister;

static bool is_inside(const Hoister *hoister, const IrValue *value)
{
    return value->kind == IR_TEMP && value->def && value->def->id > hoister->kernel->id &&
           !hoister->is_hoisted[value->def->id];
}

/* `*steps` bounds the search. */
static bool is_invariant(const Hoister *hoister, const IrValue *value, int *steps)
{
    if (!ir_is_steady(value) || !is_inside(hoister, value))
        return ir_is_steady(value);
    IrInst *def = value->def;
    bool is_plain_load = def->op == IR_LOAD && !def->memory.on_pe && !def->memory.is_volatile &&
                         !hoister->writes_acu_memory;
    if (--*steps < 0 || def->mask || safety_may_trap(def) ||
        !(is_plain_load || ir_op_flags(def->op) & IR_PURE))
        return false;
    IR_EACH_OPERAND (operand, def)
        if (!is_invariant(hoister, *operand, steps))
            return false;
    return true;
}

static void move_out(Hoister *hoister, const IrValue *value)
{
    if (!is_inside(hoister, value))
        return;
    IrInst *def = value->def;
    IR_EACH_OPERAND (operand, def)
        move_out(hoister, *operand);
    ir_remove(ir_list_of(hoister->function, def), def);
    ir_insert(hoister->list, hoister->kernel, def);
    hoister->is_hoisted[def->id] = true;
}

static void hoist(Hoister *hoister, const IrValue *value)
{
    if (value && hoister->count < MOST_HOISTED && is_inside(hoister, value) &&
        is_invariant(hoister, value, &(int){MOST_STEPS})) {
        move_out(hoister, value);
        hoister->count++;
    }
}

static void note_store(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    ((Hoister *)context)->writes_acu_memory |= inst->op == IR_STORE && !inst->memory.on_pe;
}

/* LLVM moves plain arithmetic by itself. */
static bool is_dear(const IrValue *value, int depth)
{
    const IrInst *def = value && value->kind == IR_TEMP && !value->is_plural ? value->def : NULL;
    return def && depth &&
           (def->op == IR_LOAD || def->op == IR_WRAP || is_dear(def->a, depth - 1) ||
            is_dear(def->b, depth - 1));
}

/* Only what comes before `inst` is moved, so the walk is undisturbed. */
static void consider(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    if (!ir_is_plural(inst))
        return;
    IR_EACH_OPERAND (operand, inst)
        if (is_dear(*operand, DEEPEST))
            hoist(context, *operand);
}

static void find_kernels(IrFunction *function, bool *is_hoisted, IrList *list)
{
    IR_EACH (inst, list) {
        if (inst->op != IR_KERNEL) {
            find_kernels(function, is_hoisted, &inst->body);
            find_kernels(function, is_hoisted, &inst->otherwise);
            continue;
        }
        Hoister hoister = {function, list, inst, is_hoisted, false, 0};
        ir_walk(&inst->body, note_store, &hoister);
        ir_walk(&inst->body, consider, &hoister);
    }
}

void invariants_run(Pass *pass, IrFunction *function)
{
    ir_number(function);
    find_kernels(function, ARENA_ARRAY(&pass->scratch, bool, function->inst_count),
                 &function->body);
}
