/* Cuts a kernel with scans or sends into phases that threads can share. Each phase is a slice: some
   of the kernel's effects, with the operations that lead to them. */
#include "analysis/effects.h"
#include "analysis/safety.h"
#include "llvm/kernel/collective.h"
#include "llvm/operations.h"

/* In instructions. A longer kernel would be slow to compile several times over. */
enum { LARGEST_PHASED = 400 };

/* Each is a kernel with some of the operations of the whole, or NULL. See MplPhased. */
typedef struct Phases {
    IrInst *sends, *totals, *rest;
} Phases;

typedef struct Slicer {
    Arena *arena;
    const IrInst *whole;
    const Phases *phases; /* those that are made */
    KernelRole role;
    IrKernel *record;
    IrValueList needed;
    int next_kept;      /* the first of the later instructions that are kept, or 0 */
    bool may_fault;     /* one of those is safe only after the checks */
    bool is_impossible; /* the slice needs what another phase makes */
} Slicer;

static bool is_unpacked_send(const IrInst *inst)
{
    return inst->op != IR_SCAN && ir_is_serial(inst) && inst->remote.route != IR_ROUTE_PACKED;
}

static bool can_slice(const IrInst *inst)
{
    switch (inst->op) {
    case IR_LOAD:
    case IR_STORE:
        if (inst->memory.is_volatile || (inst->memory.object && inst->memory.object->is_in_tile))
            return false;
        return !is_unpacked_send(inst) || emit_is_plain_send(inst);
    case IR_SEND: return emit_is_plain_send(inst);
    case IR_FETCH:
    case IR_REDUCE:
    case IR_SCAN:
    case IR_CHECK:
    case IR_FILL:
    case IR_SPILL:
    case IR_BLOCK:
    case IR_IF:
    case IR_EXIT:
    case IR_SKIP: return true;
    default: return ir_op_flags(inst->op) & IR_PURE;
    }
}

static bool can_slice_list(const IrList *list)
{
    IR_EACH (inst, list)
        if (!can_slice(inst) || !can_slice_list(&inst->body) || !can_slice_list(&inst->otherwise))
            return false;
    return true;
}

static bool is_needed(const Slicer *slicer, const IrValue *value)
{
    VEC_EACH (entry, slicer->needed)
        if (*entry == value)
            return true;
    return false;
}

static void need(Slicer *slicer, IrValue *value)
{
    if (value && !is_needed(slicer, value))
        VEC_PUSH(slicer->arena, slicer->needed, value);
}

static bool has_carry(const IrKernel *record, const IrInst *inst)
{
    VEC_EACH (carrier, record->carriers)
        if ((*carrier)->id == inst->id)
            return true;
    return false;
}

/* Whether the phase is the one to have this instruction's effect. */
static bool is_root(const Slicer *slicer, const IrInst *inst)
{
    const Phases *phases = slicer->phases;
    if (slicer->role == KERNEL_SENDS)
        return inst->op == IR_CHECK || is_unpacked_send(inst);
    if (inst->op == IR_CHECK)
        return !phases->sends && (slicer->role == KERNEL_REST || slicer->may_fault);
    if (slicer->role == KERNEL_TOTALS)
        return has_carry(phases->rest->kernel, inst);
    if (inst->op == IR_STORE || inst->op == IR_SEND)
        return !is_unpacked_send(inst);
    return inst->op == IR_SPILL || inst->op == IR_REDUCE ||
           (inst->dst && inst->dst->kind == IR_TEMP && inst->dst->plane);
}

static bool leads_to_root(const Slicer *slicer, const IrInst *inst)
{
    if (inst->target)
        return slicer->next_kept && slicer->next_kept <= inst->target->last_id;
    if (ir_op_flags(inst->op) & IR_NESTS)
        return inst->body.first || inst->otherwise.first;
    return inst->op != IR_SEND && is_needed(slicer, inst->op == IR_FILL ? inst->a : inst->dst);
}

static bool follows_store(const Slicer *slicer, IrInst *load)
{
    IrAccess access;
    effects_access(load, NULL, &access);
    VEC_EACH (other, slicer->whole->kernel->accesses)
        if (other->inst->op == IR_STORE && other->inst->id < load->id &&
            effects_may_alias(other, &access))
            return true;
    return false;
}

/* The reduction whose result is what a scan or a packed send passes on. */
static IrInst total_of(const IrInst *carrier)
{
    static IrValue one = {.kind = IR_CONSTANT, .type = IR_I32, .integer = 1};
    IrInst total = {.op = IR_REDUCE,
                    .location = carrier->location,
                    .a = &one,
                    .mask = carrier->mask,
                    .combining.combine = MPL_COMBINE_ADD,
                    .id = carrier->id};
    if (carrier->op == IR_SCAN) {
        total.a = carrier->a;
        total.combining = carrier->combining;
    }
    return total;
}

/* The phases before the last leave all planes alone but those that are sent to. */
static void adapt_to_early_phase(Slicer *slicer, IrInst *inst)
{
    if (inst->op == IR_LOAD)
        slicer->is_impossible |= follows_store(slicer, inst);
    if (slicer->role == KERNEL_TOTALS && ir_is_serial(inst)) {
        slicer->is_impossible |= inst->op == IR_SCAN && is_needed(slicer, inst->dst);
        *inst = total_of(inst);
    }
    if (inst->dst && inst->dst->kind == IR_TEMP && inst->dst->plane) {
        IrValue *passing = ARENA_NEW(slicer->arena, IrValue);
        *passing = *inst->dst;
        passing->plane = NULL;
        inst->dst = passing;
    }
}

/* The lists of the record grow from last to first. */
static void keep(Slicer *slicer, IrInst *inst)
{
    if (slicer->role != KERNEL_REST)
        adapt_to_early_phase(slicer, inst);
    else if (inst->op == IR_SCAN || emit_is_packed_send(inst))
        VEC_PUSH(slicer->arena, slicer->record->carriers, inst);
    if (inst->op == IR_REDUCE)
        VEC_PUSH(slicer->arena, slicer->record->reductions, inst);
    IR_EACH_OPERAND (operand, inst)
        if (operand != &inst->remote.pe || !emit_is_packed_send(inst))
            need(slicer, *operand);
    slicer->may_fault |= inst->op == IR_LOAD || inst->op == IR_FETCH || safety_may_trap(inst);
    slicer->next_kept = inst->id;
}

static IrList slice_list(Slicer *slicer, const IrList *list)
{
    IrList slice = {0};
    IR_EACH_REVERSE (inst, list) {
        IrInst *copy = ARENA_NEW(slicer->arena, IrInst);
        *copy = *inst;
        copy->otherwise = slice_list(slicer, &inst->otherwise);
        copy->body = slice_list(slicer, &inst->body);
        if (!is_root(slicer, copy) && !leads_to_root(slicer, copy))
            continue;
        keep(slicer, copy);
        ir_insert(&slice, slice.first, copy);
    }
    return slice;
}

static void reverse(IrInstList *list)
{
    for (size_t i = 0; i < list->count / 2; i++) {
        IrInst *early = list->items[i];
        list->items[i] = list->items[list->count - 1 - i];
        list->items[list->count - 1 - i] = early;
    }
}

/* Sets `*phase`, unless that would have nothing to do. All phases take the same captures. */
static bool slice(Slicer slicer, KernelRole role, IrInst **phase)
{
    IrInst *kernel = ARENA_NEW(slicer.arena, IrInst);
    *kernel = *slicer.whole;
    IrKernel *record = slicer.record = kernel->kernel = ARENA_NEW(slicer.arena, IrKernel);
    *record = *slicer.whole->kernel;
    record->reductions = (IrInstList){0};
    if (role != KERNEL_REST) {
        /* In the mailbox, the set to skip by comes after the exports' address. */
        record->is_sparse &= !record->exports.count;
        record->exports = record->subsets = (IrValueList){0};
    }
    slicer.role = role;
    VEC_EACH (export, record->exports)
        need(&slicer, *export);
    kernel->body = slice_list(&slicer, &slicer.whole->body);
    reverse(&record->reductions);
    reverse(&record->carriers);
    /* The others must still take the tiles of each range in order. */
    if (role != KERNEL_SENDS && !record->carriers.count)
        record->traits &= ~(unsigned)(IR_SERIAL | IR_WHOLE);
    *phase = kernel->body.first || record->exports.count ? kernel : NULL;
    return !slicer.is_impossible && record->carriers.count <= MPL_MAX_RESULTS;
}

static bool find_phases(Arena *arena, const IrInst *kernel, Phases *phases)
{
    *phases = (Phases){0};
    const IrKernel *record = kernel->kernel;
    if (record->traits & IR_ORDERED || kernel->last_id - kernel->id > LARGEST_PHASED ||
        !can_slice_list(&kernel->body))
        return false;
    bool sends = false;
    VEC_EACH (access, record->accesses)
        sends |= is_unpacked_send(access->inst);

    Slicer slicer = {.arena = arena, .whole = kernel, .phases = phases};
    if ((sends && !slice(slicer, KERNEL_SENDS, &phases->sends)) ||
        !slice(slicer, KERNEL_REST, &phases->rest))
        return false;
    return !phases->rest || !phases->rest->kernel->carriers.count ||
           slice(slicer, KERNEL_TOTALS, &phases->totals);
}

static LLVMValueRef emit_phase(const Kernel *whole, IrInst *inst, KernelRole role, bool keeps_range)
{
    Emitter *emitter = whole->acu->emitter;
    if (!inst)
        return LLVMConstNull(emitter->ptr);
    Kernel phase = {.acu = whole->acu,
                    .inst = inst,
                    .role = role,
                    .number = ++emitter->serial,
                    .capture_bytes = whole->capture_bytes};
    emit_plan_kernel(emitter, &phase);
    /* Totals are for an exact range, and an uneven kernel is one that keeps to its own. */
    phase.flags |= keeps_range ? MPL_KERNEL_UNEVEN : 0;
    return emit_description(emitter, &phase, emit_kernel_function(whole->acu, &phase));
}

LLVMValueRef emit_with_phases(Code *acu, Kernel kernel, LLVMValueRef function)
{
    const Emitter *emitter = acu->emitter;
    Phases phases;
    if (!(kernel.flags & MPL_KERNEL_SERIAL) || !emitter->options->shares_collectives ||
        !find_phases(emitter->arena, kernel.inst, &phases))
        return emit_description(emitter, &kernel, function);
    kernel.flags |= MPL_KERNEL_PHASED;
    LLVMValueRef whole = emit_description(emitter, &kernel, function), fields[4];
    fields[0] = LLVMGetInitializer(whole);
    fields[1] = emit_phase(&kernel, phases.sends, KERNEL_SENDS, false);
    fields[2] = emit_phase(&kernel, phases.totals, KERNEL_TOTALS, true);
    fields[3] = emit_phase(&kernel, phases.rest, KERNEL_REST, phases.totals);
    LLVMDeleteGlobal(whole);
    return emit_private_constant(
        emitter, LLVMConstStructInContext(emitter->context, fields, COUNT_OF(fields), false));
}
