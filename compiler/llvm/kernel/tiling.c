/* Chooses a kernel's vector length and interleaving, and estimates its cost for the runtime. */
#include "llvm/kernel/butterflies.h"
#include "llvm/kernel/interior.h"

#include <stdlib.h>

enum { SIZES = 5, FEWEST_LANES = 8, LARGEST_INTERLEAVED = 500, FEWEST_UNKNOWN_STEPS = 4 };

/* What a tile's variables may take of the C stack, in bytes. */
enum { LARGEST_SPILL = 32 << 10 };

typedef struct Census {
    Kernel *kernel;
    int counts[SIZES];      /* of plural operations, by the logarithm of their size */
    const IrInst **seen_in; /* by variable: the last loop that named it */
    int most_carried;       /* bytes on a PE that one loop keeps from turn to turn */
    const Target *target;
} Census;

static IrType work_type(const IrInst *inst)
{
    if (inst->op == IR_STORE)
        return inst->memory.value->type;
    if (inst->op == IR_CHECK)
        return IR_I1;
    return inst->dst && inst->dst->type != IR_I1 ? inst->dst->type : inst->a->type;
}

static int weight(const IrInst *inst)
{
    if (ir_is_line(&inst->remote))
        return 1;
    if (inst->remote.by || (inst->op == IR_LOAD && inst->memory.table.row))
        return 4;
    if (inst->remote.network == IR_ROUTER ||
        (ir_is_access(inst) && inst->memory.address->is_plural))
        return 30;
    if (inst->op == IR_MATH)
        return inst->arithmetic.math->kind == IR_MATH_EXACT ? 8 : 60;
    if (inst->op == IR_FDIV || (inst->op >= IR_SDIV && inst->op <= IR_UREM))
        return 8;
    return inst->op == IR_MOVE && !inst->mask ? 0 : 1;
}

static void count_plural(Census *census, IrInst *inst, bool is_in_loop)
{
    Kernel *kernel = census->kernel;
    IrType type = work_type(inst);
    kernel->size += weight(inst) > 0;
    kernel->cost += (uint32_t)(weight(inst) * ir_type_size(type));
    if (type == IR_I1)
        return;
    if (inst->op != IR_OFFSET)
        census->counts[__builtin_ctzll((uint64_t)ir_type_size(type))] += is_in_loop ? 8 : 1;
}

/* A variable that a loop reads before it writes needs a register throughout. */
static int carried_bytes(const Census *census, const IrValue *value, const IrInst *loop,
                         bool is_read)
{
    if (value->kind != IR_VARIABLE || !value->is_plural || census->seen_in[value->id] == loop)
        return 0;
    census->seen_in[value->id] = loop;
    if (value->type == IR_I1)
        return census->target->has_mask_registers ? 0 : (int)sizeof(int);
    return is_read ? (int)ir_type_size(value->type) : 0;
}

/* Returns what the list adds to the bytes that `loop` carries. */
static int count_list(Census *census, const IrList *list, const IrInst *loop)
{
    int carried = 0;
    IR_EACH (inst, list) {
        if (ir_is_plural(inst))
            count_plural(census, inst, loop);
        IR_EACH_OPERAND (operand, inst)
            carried += loop ? carried_bytes(census, *operand, loop, true) : 0;
        carried += loop && inst->dst ? carried_bytes(census, inst->dst, loop, inst->mask) : 0;
        if (inst->op != IR_LOOP) {
            carried += count_list(census, &inst->body, loop);
            carried += count_list(census, &inst->otherwise, loop);
            continue;
        }
        int own = count_list(census, &inst->body, inst);
        census->most_carried = own > census->most_carried ? own : census->most_carried;
    }
    return carried;
}

/* Fills a register with the narrowest type that does a fair share of the work. */
static int choose_lanes(const Census *census, const Target *target)
{
    int total = 0, narrow = 0, log_size = 0;
    for (int i = 0; i < SIZES; i++)
        total += census->counts[i];
    while (log_size < SIZES - 1 && 3 * (narrow += census->counts[log_size]) < total)
        log_size++;
    int lanes = target->vector_bytes >> log_size;
    int64_t held = 0;
    VEC_EACH (use, census->kernel->record->uses)
        held += use->variable->is_plural ? ir_type_size(use->variable->type) : 0;
    while (lanes * held > LARGEST_SPILL)
        lanes /= 2;
    return lanes < FEWEST_LANES || census->counts[SIZES - 1] ? FEWEST_LANES : lanes;
}

static bool has_unknown_steps(const IrKernel *record)
{
    int count = 0;
    VEC_EACH (access, record->accesses)
        count += access->map.network == IR_XNET && access->map.east->kind != IR_CONSTANT;
    return count >= FEWEST_UNKNOWN_STEPS;
}

/* A loop or a chain of calls waits on its own results, and a switch is dear for one vector, as
   is finding the source of a fetch from any distance. Such kernels get as many vectors at once as
   the registers hold. */
static int choose_parts(const Census *census, const Target *target)
{
    const Kernel *kernel = census->kernel;
    if (!kernel->butterfly &&
        !(kernel->record->traits & (IR_LOOPS | IR_ORDERED | IR_CALLS_MATHS | IR_SWITCHES)) &&
        !has_unknown_steps(kernel->record))
        return 1;
    int registers = census->most_carried * kernel->lanes / target->vector_bytes;
    int parts = MAX_PARTS;
    while (parts > 1 && (parts * kernel->lanes > MPL_GRAIN ||
                         4 * parts * registers > 3 * target->vector_registers ||
                         parts * kernel->size > LARGEST_INTERLEAVED))
        parts /= 2;
    return parts;
}

static void read_record(Kernel *kernel)
{
    const IrKernel *record = kernel->record = kernel->inst->kernel;
    kernel->flags = (record->traits & IR_SERIAL ? MPL_KERNEL_SERIAL : 0) |
                    (record->traits & IR_LOOPS ? MPL_KERNEL_UNEVEN : 0) |
                    (record->checks.count ? MPL_KERNEL_MAY_FAULT : 0) |
                    (record->traits & IR_ORDERED ? MPL_KERNEL_ORDERED : 0);
    VEC_EACH (access, record->accesses) {
        const IrValue *east = access->map.east;
        int64_t step = east && east->kind == IR_CONSTANT ? llabs(east->integer) : 0;
        if (step <= MPL_GRAIN && step > kernel->east_reach)
            kernel->east_reach = (int)step;
    }
}

void emit_plan_kernel(const Emitter *emitter, Kernel *kernel)
{
    Census census = {
        .kernel = kernel, .seen_in = kernel->acu->loops_by_variable, .target = emitter->target};
    read_record(kernel);
    count_list(&census, &kernel->inst->body, NULL);
    kernel->butterfly = emit_butterfly_of(emitter, kernel);
    kernel->lanes = choose_lanes(&census, emitter->target);
    kernel->parts = emitter->options->level > 0 ? choose_parts(&census, emitter->target) : 1;

    /* Narrower tiles are worth it if they make a short row whole. */
    int width = emitter->ir->width;
    if (kernel->record->traits & IR_USES_XNET && width % FEWEST_LANES == 0 &&
        width <= 4 * MPL_GRAIN)
        while (width % (kernel->lanes * kernel->parts))
            *(kernel->parts > 1 ? &kernel->parts : &kernel->lanes) /= 2;
    kernel->interior = emit_find_interior(emitter, kernel);
}
