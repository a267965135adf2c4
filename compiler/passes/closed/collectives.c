/* A closed kernel cannot store to other PEs, or follow a pointer into ACU memory. Each such
   operation becomes a call of the runtime, with its operands in planes:

       send x, v router[p] where m        store @values, v;  store @places, p
                                          call mpl_deliver(@inbox, @flags, @values, @places) where m
                                          x = move (load @inbox) where (load @flags) */
#include "analysis/address.h"
#include "ir/kernel.h"
#include "passes/closed/halos.h"
#include "passes/steps.h"

typedef enum Role { VALUES, PLACES, INBOX, FLAGS, ROLE_COUNT } Role;

enum { SIZES = 5 };

typedef struct Closer {
    Pass *pass;
    IrFunction *function;
    IrBuilder builder;
    IrObject *planes[ROLE_COUNT][SIZES]; /* all of a function's calls share them */
} Closer;

static IrValue *plane_for(Closer *closer, Role role, IrType type)
{
    static const char *const names[] = {"values", "places", "inbox", "flags"};
    int64_t size = ir_type_size(type);
    IrObject **plane = &closer->planes[role][__builtin_ctzll((uint64_t)size)];
    if (!*plane) {
        *plane = ir_local(&closer->builder, names[role], size, size, true);
        (*plane)->is_typed = (*plane)->is_private = true;
    }
    return ir_address(&closer->builder, *plane);
}

static IrMemory own_memory(IrValue *plane, IrValue *value)
{
    return (IrMemory){plane, value, plane->object, .on_pe = true, .is_aligned = true};
}

static IrValue *lay_down(Closer *closer, Role role, IrValue *value)
{
    IrValue *plane = plane_for(closer, role, value->type);
    ir_emit(&closer->builder, (IrInst){.op = IR_STORE, .memory = own_memory(plane, value)});
    return plane;
}

static IrValue *pick_up(Closer *closer, IrValue *plane, IrType type)
{
    IrInst model = {.op = IR_LOAD, .memory = own_memory(plane, NULL)};
    return ir_temp(&closer->builder, ir_emit(&closer->builder, model), type, true);
}

static IrValue *size_of(Closer *closer, IrType type)
{
    return ir_integer(&closer->builder, IR_I64, ir_type_size(type));
}

/* A call names its set otherwise than other operations do. */
static void call_on(Closer *closer, IrValue *set, const char *name, IrValue **arguments,
                    size_t count)
{
    IrInst *call = ir_runtime_call(&closer->builder, name, arguments, count);
    if (set)
        call->mask = set->kind == IR_MACHINE && set->machine == IR_CALLERS ? NULL : set;
    else if (!closer->function->starts_all_active)
        call->mask = ir_machine(&closer->builder, IR_EVERYONE);
}

/* Returns what each PE receives from `send`, and the receivers. */
static IrValue *deliver(Closer *closer, const IrInst *send, IrValue *value, IrValue **receivers)
{
    IrBuilder *builder = &closer->builder;
    bool is_flag = value->type == IR_I1;
    value = is_flag ? ir_resize(builder, value, IR_I8, false) : value;
    IrValue *inbox = plane_for(closer, INBOX, value->type),
            *flags = plane_for(closer, FLAGS, IR_I8);
    IrValue *values = lay_down(closer, VALUES, value);
    IrValue *arguments[] = {inbox, flags, values, lay_down(closer, PLACES, send->remote.pe),
                            size_of(closer, value->type)};
    call_on(closer, send->mask, "mpl_deliver", arguments, COUNT_OF(arguments));
    *receivers = ir_binary(builder, IR_AND, ir_machine(builder, IR_EVERYONE),
                           ir_binary_constant(builder, IR_NE, pick_up(closer, flags, IR_I8), 0));
    value = pick_up(closer, inbox, value->type);
    return is_flag ? ir_binary_constant(builder, IR_NE, value, 0) : value;
}

/* An address that has been through a plane is a pointer like any other. */
static void expose(const IrInst *access)
{
    if (access->memory.object)
        access->memory.object->is_private = false;
}

/* An address is that of the far side, so all the senders to one PE have the same. */
static void close_send(Closer *closer, IrInst *inst)
{
    IrValue *receivers;
    if (inst->op == IR_SEND) {
        ir_become(inst, IR_MOVE, deliver(closer, inst, inst->a, &receivers));
    } else {
        if (inst->memory.address->is_plural) {
            expose(inst);
            inst->memory.address = deliver(closer, inst, inst->memory.address, &receivers);
        }
        inst->memory.value = deliver(closer, inst, inst->memory.value, &receivers);
    }
    inst->mask = receivers;
    inst->remote = (IrRemote){0};
}

static void close_acu_access(Closer *closer, IrList *list, IrInst *inst)
{
    bool is_load = inst->op == IR_LOAD;
    IrType type = address_access_type(inst);
    IrValue *values =
        is_load ? plane_for(closer, INBOX, type) : lay_down(closer, VALUES, inst->memory.value);
    IrValue *arguments[] = {values, lay_down(closer, PLACES, inst->memory.address),
                            size_of(closer, type)};
    call_on(closer, inst->mask, is_load ? "mpl_gather_acu" : "mpl_scatter_acu", arguments,
            COUNT_OF(arguments));
    remarks_note_break(closer->pass, inst, "the PEs' addresses go to the ACU",
                       is_load ? "they read singular memory of unknown or great extent"
                               : "they store to singular memory",
                       inst);
    if (is_load) {
        inst->memory = own_memory(values, NULL);
        inst->mask = NULL;
    } else {
        ir_remove(list, inst);
    }
}

static IrValue *source_of(IrBuilder *builder, const IrRemote *map)
{
    if (map->route != IR_ROUTE_AFFINE)
        return map->pe;
    IrValue *across = ir_binary(builder, IR_MUL, ir_machine(builder, IR_IXPROC), map->east);
    IrValue *down = ir_binary(builder, IR_MUL, ir_machine(builder, IR_IYPROC), map->south);
    return ir_binary(builder, IR_ADD, ir_binary(builder, IR_ADD, across, down), map->by);
}

/* On ranks, a fetch that no halo serves is a call too. */
static void close_fetch(Closer *closer, IrInst *inst)
{
    IrBuilder *builder = &closer->builder;
    IrType type = inst->dst->type;
    bool is_pointed = inst->op == IR_LOAD && inst->memory.address->is_plural;
    IrValue *far = is_pointed ? inst->memory.address : inst->a;
    if (inst->op == IR_LOAD && !is_pointed)
        far = ir_temp(builder, ir_emit(builder, (IrInst){.op = IR_LOAD, .memory = inst->memory}),
                      type, true);
    bool is_typed = is_pointed && inst->memory.object && inst->memory.object->is_typed;
    if (is_pointed)
        expose(inst);
    IrValue *inbox = plane_for(closer, INBOX, type), *values = lay_down(closer, VALUES, far);
    IrValue *arguments[] = {inbox, values,
                            lay_down(closer, PLACES, source_of(builder, &inst->remote)),
                            size_of(closer, type), ir_integer(builder, IR_I32, is_typed)};
    call_on(closer, inst->mask, is_pointed ? "mpl_fetch_through" : "mpl_fetch", arguments,
            COUNT_OF(arguments) - !is_pointed);
    remarks_note_break(closer->pass, inst, "all ranks take part in this fetch",
                       "no halo holds the PEs that it names", inst);
    ir_become(inst, IR_MOVE, pick_up(closer, inbox, type));
    inst->mask = NULL;
    inst->remote = (IrRemote){0};
}

/* A variable may change within the kernel, but a copy of it is either made before or not. */
static void steady_halo(Closer *closer, IrInst *inst)
{
    HaloOperands operands = halo_operands(inst);
    for (int i = 0; i < operands.count; i++) {
        IrValue **slot = operands.slots[i];
        if ((*slot)->kind != IR_VARIABLE && (*slot)->kind != IR_MACHINE)
            continue;
        IrInst *copy = ir_emit(&closer->builder, (IrInst){.op = IR_MOVE, .a = *slot});
        *slot = ir_temp(&closer->builder, copy, (*slot)->type, false);
    }
}

static void consider(void *context, IrList *list, IrInst *inst)
{
    Closer *closer = context;
    closer->builder = ir_builder_before(closer->pass->module, closer->function, list, inst);
    if (!ir_is_plural(inst))
        return;
    if (ir_is_access(inst) && !inst->memory.on_pe && !ir_reads_table(inst))
        close_acu_access(closer, list, inst);
    else if (ir_is_serial(inst) && inst->remote.network == IR_ROUTER)
        close_send(closer, inst);
    else if (closer->pass->module->backend == MPL_ON_MPI && inst->remote.network != IR_OWN)
        (halo_serves(inst) ? steady_halo : close_fetch)(closer, inst);
}

void collectives_run(Pass *pass, IrFunction *function)
{
    ir_walk(&function->body, consider, &(Closer){.pass = pass, .function = function});
}
