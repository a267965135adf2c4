/* Finds the router accesses whose index follows a pattern, so that a vector moves as a whole, and
   the loads from tables small enough for registers. Xnet distances are brought within the array
 here, so that the ACU can do it once. */
#include "analysis/address.h"
#include "passes/steps.h"

enum { FURTHEST_WRITE = 100, LARGEST_TABLE = 512 };

typedef struct Router {
    Pass *pass;
    IrFunction *function;
} Router;

static bool is_plain(const IrInst *inst)
{
    return !(ir_op_flags(inst->op) & IR_NESTS) && inst->op != IR_LABEL && inst->op != IR_CALL;
}

/* The move that gave the variable its value on all the PEs that reach `user`, or NULL. */
static const IrInst *last_write(const IrInst *user, const IrValue *variable)
{
    for (int distance = 0; distance < FURTHEST_WRITE; distance++) {
        while (!user->prev && user->parent && user->parent->body.first == user &&
               (user->parent->op == IR_IF || user->parent->op == IR_BLOCK))
            user = user->parent;
        user = user->prev;
        if (!user || !is_plain(user))
            return NULL;
        if (user->dst == variable)
            return user->op == IR_MOVE ? user : NULL;
    }
    return NULL;
}

/* What an operand of `user` is a copy of. */
static const IrValue *origin(const IrInst *user, const IrValue *value)
{
    for (;;) {
        user = value->kind == IR_VARIABLE ? last_write(user, value) : ir_defined_by(value, IR_MOVE);
        if (!user)
            return value;
        value = user->a;
    }
}

static bool is_iproc(const IrInst *user, const IrValue *value)
{
    value = origin(user, value);
    return value->kind == IR_MACHINE && value->machine == IR_IPROC;
}

static bool is_steady(const IrValue *value)
{
    return !value->is_plural && value->kind != IR_VARIABLE;
}

/* Whether `index` is enumerate() over the very PEs that reach `user`. */
static bool is_rank(const IrInst *user, const IrInst *index)
{
    if (index->op != IR_SUB || !ir_is_constant(index->b, 1))
        return false;
    const IrInst *scan = ir_defined_by(origin(index, index->a), IR_SCAN);
    if (!scan || scan->combine != MPL_COMBINE_ADD || !ir_is_constant(scan->a, 1))
        return false;
    while (user && user != scan && is_plain(user))
        user = user->prev;
    return user == scan;
}

static IrRemote find_route(IrBuilder *builder, const IrInst *user, IrValue *pe)
{
    IrRemote remote = {.network = IR_ROUTER, .pe = pe};
    const IrValue *source = origin(user, pe);
    const IrInst *index = source->kind == IR_TEMP ? source->def : NULL;
    if (!index || (index->op != IR_XOR && index->op != IR_ADD && index->op != IR_SUB))
        return remote;
    if (is_rank(user, index)) {
        remote.route = IR_ROUTE_PACKED;
        return remote;
    }
    if (is_iproc(index, index->a) && is_steady(index->b))
        remote.by = index->b;
    else if (index->op != IR_SUB && is_iproc(index, index->b) && is_steady(index->a))
        remote.by = index->a;
    else
        return remote;
    remote.route = index->op == IR_XOR ? IR_ROUTE_BUTTERFLY : IR_ROUTE_SHIFT;
    if (index->op == IR_SUB)
        remote.by = ir_binary(builder, IR_SUB, ir_zero(builder, IR_I32), remote.by);
    return remote;
}

/* A rank is always a PE's number. So is iproc ^ by, if `by` is below the lowest bit of nproc. */
static void relax_check(IrBuilder *builder, IrInst *check)
{
    const IrInst *test = ir_defined_by(check->a, IR_ULE);
    if (!test || test->b->type != IR_I32 || check->c)
        return;
    IrRemote remote = find_route(builder, test, test->b);
    if (remote.route == IR_ROUTE_PACKED) {
        ir_remove(builder->list, check);
    } else if (remote.route == IR_ROUTE_BUTTERFLY) {
        IrValue *lowest = ir_binary(builder, IR_AND, test->a,
                                    ir_binary(builder, IR_SUB, ir_zero(builder, IR_I32), test->a));
        IrInst *branch =
            ir_emit(builder, (IrInst){.op = IR_IF,
                                      .a = ir_binary(builder, IR_ULE, lowest, remote.by),
                                      .is_rare = true});
        ir_remove(builder->list, check);
        ir_insert(&branch->body, NULL, check);
    }
}

/* The row that is subscripted is only a guess: the back end tests each index against it. */
static void find_table(IrInst *load)
{
    const IrInst *sum = ir_defined_by(load->a, IR_OFFSET);
    if (!sum || !is_steady(sum->a) || load->is_volatile)
        return;
    int64_t size = ir_type_size(load->dst->type);
    const IrInst *product = ir_defined_by(sum->b, IR_MUL);
    IrValue *index = size == 1                                     ? sum->b
                     : product && ir_is_constant(product->b, size) ? product->a
                                                                   : NULL;
    Address row = address_of(sum->a);
    if (!index || index->kind != IR_TEMP || !row.object || row.object->linkage == IR_WEAK)
        return;
    int64_t entries = (row.stride ? row.stride : row.object->size - row.from_object) / size;
    if (entries > 1 && entries <= LARGEST_TABLE) {
        load->b = sum->a;
        load->c = index;
        load->entries = (int)entries;
    }
}

/* The first place at which a temp is known. */
static IrBuilder builder_after(const Router *router, const IrValue *temp)
{
    IrModule *module = router->pass->module;
    IrList *list = &router->function->body;
    if (!temp->def)
        return ir_builder_before(module, router->function, list, list->first);
    IrInst *parent = temp->def->parent;
    if (parent) {
        const IrInst *other = parent->otherwise.first;
        list = other && other->id <= temp->def->id ? &parent->otherwise : &parent->body;
    }
    return ir_builder_after(module, router->function, list, temp->def);
}

/* Computes a distance again as early as can be, out of the arms and loops around its use. Returns
   it, with `builder` at that place. */
static IrValue *compute_early(const Router *router, IrValue *value, IrBuilder *builder)
{
    const IrInst *def = value->def;
    bool is_simple = def && (def->op == IR_SEXT || def->op == IR_MUL) && def->a->kind == IR_TEMP &&
                     (!def->b || def->b->kind == IR_CONSTANT);
    if (!is_simple) {
        *builder = builder_after(router, value);
        return value;
    }
    IrValue *operand = compute_early(router, def->a, builder);
    return ir_compute(builder, value->type, (IrInst){.op = def->op, .a = operand, .b = def->b});
}

static void wrap_distance(const Router *router, IrValue **distance, IrMachine size)
{
    if ((*distance)->kind != IR_TEMP)
        return;
    IrBuilder builder;
    IrValue *early = compute_early(router, *distance, &builder);
    *distance = ir_binary(&builder, IR_WRAP, early,
                          ir_resize(&builder, ir_machine(&builder, size), IR_I64, false));
}

static void consider(void *context, IrList *list, IrInst *inst)
{
    const Router *router = context;
    IrBuilder builder = ir_builder_before(router->pass->module, router->function, list, inst);
    if (inst->op == IR_CHECK && inst->fault == MPL_FAULT_ROUTER)
        relax_check(&builder, inst);
    else if (inst->op == IR_LOAD && !inst->on_pe && inst->a->is_plural)
        find_table(inst);
    if (inst->remote.network == IR_XNET && inst->op != IR_ALL) {
        wrap_distance(router, &inst->remote.east, IR_NXPROC);
        wrap_distance(router, &inst->remote.south, IR_NYPROC);
    }
    if (inst->remote.network != IR_ROUTER || inst->op == IR_ALL ||
        ((inst->op == IR_LOAD || inst->op == IR_STORE) && inst->a->is_plural))
        return;
    IrRemote remote = find_route(&builder, inst, inst->remote.pe);
    bool is_store = inst->op == IR_SEND || inst->op == IR_STORE;
    if (remote.route != IR_ROUTE_ANY && is_store == (remote.route == IR_ROUTE_PACKED)) {
        inst->remote = remote;
        inst->remote.pe = is_store ? remote.pe : NULL;
    }
}

void routes_run(Pass *pass, IrFunction *function)
{
    ir_number(function);
    ir_walk(&function->body, consider, &(Router){pass, function});
}
