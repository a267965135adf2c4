/* Turns broadcasts into lines. A variable that is only ever given lines then needs no plane of
   values: it becomes a line itself. */
#include "passes/plural/lines.h"

/* Each takes one broadcast out of an if. */
enum { ROUNDS = 6 };

const Axis lines_rows = {IR_IYPROC, IR_NYPROC, IR_IXPROC, IR_NXPROC};
const Axis lines_columns = {IR_IXPROC, IR_NXPROC, IR_IYPROC, IR_NYPROC};

void lines_put(IrBuilder *builder, IrValue *line, IrValue *number, IrValue *value)
{
    IrRemote remote = {.network = IR_PROC, .pe = number};
    ir_emit(builder, (IrInst){.op = IR_SEND, .dst = line, .a = value, .remote = remote});
}

IrValue *lines_fetch(IrBuilder *builder, IrValue *line, const Axis *axis)
{
    IrRemote remote = {.network = IR_ROUTER,
                       .route = IR_ROUTE_AFFINE,
                       .east = ir_integer(builder, IR_I32, axis->number == IR_IXPROC),
                       .south = ir_integer(builder, IR_I32, axis->number == IR_IYPROC),
                       .by = ir_zero(builder, IR_I32)};
    IrValue *value = ir_fetch(builder, line, remote);
    value->def->ignores_mask = true;
    return value;
}

IrValue *lines_slice(IrBuilder *builder, const Slice *slice, const Axis *axis, IrValue *number,
                     IrValue *place)
{
    return axis == &lines_rows ? slice_emit(builder, slice, place, number)
                               : slice_emit(builder, slice, number, place);
}

/* ---- Variables that are lines ---- */

typedef struct Keeper {
    Pass *pass;
    IrFunction *function;
    Slicer slicer;
    const Axis **delivered; /* by instruction: it is a move in a whole and plain delivery */
    const Axis **axes;      /* by variable: it can be a line */
    IrValue **lines;        /* by variable: the line that takes its place */
} Keeper;

static bool is_counted(const Keeper *keeper, const IrValue *value)
{
    return value && value->kind == IR_VARIABLE &&
           (size_t)value->id < keeper->slicer.reaching.variable_count;
}

/* What a write gives to all the PEs of each row or column alike, or NULL. */
static Slice *first_values(const Keeper *keeper, const IrInst *write, const Axis *axis)
{
    if (write->op != IR_MOVE || !(scopes_is_all_active(keeper->function, write) ||
                                  (write->ignores_mask && write->a->kind == IR_CONSTANT)))
        return NULL;
    Slice *slice = slice_of(&keeper->slicer, write, write, write, write->a);
    return slice && !(slice->needs & ~(axis == &lines_rows ? SLICE_Y : SLICE_X)) ? slice : NULL;
}

static void rule_out(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    const Keeper *keeper = context;
    if (inst->op == IR_FETCH && is_counted(keeper, inst->a))
        keeper->axes[inst->a->id] = NULL;
    const Axis *axis = is_counted(keeper, inst->dst) ? keeper->axes[inst->dst->id] : NULL;
    if (axis && keeper->delivered[inst->id] != axis && !first_values(keeper, inst, axis))
        keeper->axes[inst->dst->id] = NULL;
}

static void write_line(const Keeper *keeper, IrInst *write, IrValue *line, const Axis *axis)
{
    if (keeper->delivered[write->id]) {
        VEC_EACH (put, keeper->slicer.reaching.writes[deliveries_line_of(write)->id])
            (*put)->dst = line;
        return;
    }
    IrBuilder builder = ir_builder_before(keeper->pass->module, keeper->function,
                                          ir_list_of(keeper->function, write), write);
    IrValue *number;
    IrBuilder body = lines_loop(&builder, axis, &number);
    lines_put(&body, line, number,
              lines_slice(&body, first_values(keeper, write, axis), axis, number, number));
}

static void read_lines(void *context, IrList *list, IrInst *inst)
{
    const Keeper *keeper = context;
    IrBuilder builder = ir_builder_before(keeper->pass->module, keeper->function, list, inst);
    IR_EACH_OPERAND (operand, inst)
        if (is_counted(keeper, *operand) && keeper->lines[(*operand)->id])
            *operand =
                lines_fetch(&builder, keeper->lines[(*operand)->id], keeper->axes[(*operand)->id]);
}

/* The old writes stay, as dead code. */
static void keep_as_lines(Pass *pass, IrFunction *function, const DeliveryList *deliveries)
{
    Arena *arena = &pass->scratch;
    size_t count = function->variables.count;
    Keeper keeper = {.pass = pass, .function = function, .slicer = slicer_new(arena, function)};
    keeper.delivered = ARENA_ARRAY(arena, const Axis *, function->inst_count);
    keeper.axes = ARENA_ARRAY(arena, const Axis *, count);
    keeper.lines = ARENA_ARRAY(arena, IrValue *, count);
    VEC_EACH (delivery, *deliveries) {
        if (!delivery->is_whole || !deliveries_is_plain(delivery))
            continue;
        IR_EACH (move, &delivery->branch->body)
            if (move->op == IR_MOVE && !ir_is_static_variable(move->dst))
                keeper.delivered[move->id] = keeper.axes[move->dst->id] = delivery->axis;
    }
    ir_walk(&function->body, rule_out, &keeper);

    IrBuilder builder = ir_builder_before(pass->module, function, &function->body, NULL);
    for (size_t id = 0; id < count; id++) {
        if (!keeper.axes[id])
            continue;
        const IrValue *variable = function->variables.items[id];
        keeper.lines[id] = ir_variable(&builder, variable->type, true, variable->name);
        VEC_EACH (write, keeper.slicer.reaching.writes[id])
            write_line(&keeper, *write, keeper.lines[id], keeper.axes[id]);
    }
    ir_walk(&function->body, read_lines, &keeper);
}

/* ---- Lines by the router ---- */

typedef struct Taker {
    IrModule *module;
    IrFunction *function;
    Reaching reaching;
} Taker;

/* Whether the innermost loop around the fetch changes what it fetches. */
static bool is_overwritten(const Taker *taker, const IrInst *fetch)
{
    const IrInst *loop = fetch->parent;
    while (loop && loop->op != IR_LOOP)
        loop = loop->parent;
    return loop && fetch->a->kind == IR_VARIABLE &&
           reaching_count_writes(&taker->reaching, loop, fetch->a);
}

/* With the one line copied out first, the variable can be updated in place. */
static void take_line(void *context, IrList *list, IrInst *fetch)
{
    const Taker *taker = context;
    IrRemote map = fetch->remote;
    if (fetch->op != IR_FETCH || map.route != IR_ROUTE_AFFINE || fetch->ignores_mask ||
        !(ir_is_constant(map.east, 0) || ir_is_constant(map.south, 0)) ||
        !scopes_is_all_active(taker->function, fetch) || !is_overwritten(taker, fetch))
        return;
    const Axis *axis = ir_is_constant(map.east, 0) ? &lines_rows : &lines_columns;
    IrBuilder builder = ir_builder_before(taker->module, taker->function, list, fetch);
    IrValue *line = ir_variable(&builder, fetch->dst->type, true, "line"), *number;
    IrBuilder body = lines_loop(&builder, axis, &number);
    IrValue *along = ir_binary(&body, IR_MUL, number, axis == &lines_rows ? map.south : map.east);
    IrRemote source = {.network = IR_PROC, .pe = ir_binary(&body, IR_ADD, along, map.by)};
    IrValue *exists = ir_binary(&body, IR_ULT, source.pe, ir_machine(&body, IR_NPROC));
    body = ir_builder_inside(&body, &ir_emit(&body, (IrInst){.op = IR_IF, .a = exists})->body);
    lines_put(&body, line, number, ir_fetch(&body, fetch->a, source));
    ir_become(fetch, IR_MOVE, lines_fetch(&builder, line, axis));
    fetch->remote = (IrRemote){0};
}

static void note_objects(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    IR_EACH_OPERAND (operand, inst)
        if ((*operand)->kind == IR_ADDRESS)
            ((bool *)context)[(*operand)->object->id] = true;
}

/* The planes that the runtime's copies went through. */
static void drop_unused_planes(Pass *pass, IrFunction *function)
{
    bool *is_used = ARENA_ARRAY(&pass->scratch, bool, pass->module->object_count);
    ir_walk(&function->body, note_objects, is_used);
    size_t kept = 0;
    VEC_EACH (local, function->locals)
        if (is_used[(*local)->id] || !(*local)->is_typed || (*local)->symbol)
            function->locals.items[kept++] = *local;
    function->locals.count = kept;
}

void lines_run(Pass *pass, IrFunction *function)
{
    if (function->calls_setjmp)
        return;
    ir_number(function);
    ir_walk(&function->body, take_line,
            &(Taker){pass->module, function, reaching_compute(&pass->scratch, function)});
    DeliveryList deliveries = {0};
    int rounds = ROUNDS;
    while (rounds > 0 && broadcasts_rewrite(pass, function, &deliveries))
        rounds--;
    if (deliveries.count) {
        keep_as_lines(pass, function, &deliveries);
        deliveries_forward(pass, function, &deliveries);
        drop_unused_planes(pass, function);
    }
}
