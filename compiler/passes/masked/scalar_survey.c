/* Decides whether a block's PEs can go through it one after another. A PE is a tile of one, so the
   rules are those of a kernel. */
#include "passes/masked/scalars.h"

#include "analysis/effects.h"

enum { LARGEST_BLOCK = 200 };

bool scalars_is_inside(const Scalars *scalars, const IrInst *inst)
{
    return inst && inst->id >= scalars->block->id && inst->id <= scalars->block->last_id;
}

bool scalars_is_known_outside(const Scalars *scalars, const IrValue *value)
{
    return ir_is_steady(value) &&
           (value->kind != IR_TEMP || !scalars_is_inside(scalars, value->def));
}

Held *scalars_held(Scalars *scalars, IrValue *variable)
{
    VEC_EACH (held, scalars->held)
        if (held->variable == variable)
            return held;
    VEC_PUSH(&scalars->pass->scratch, scalars->held, (Held){.variable = variable});
    return &scalars->held.items[scalars->held.count - 1];
}

/* Whether a fetch from one PE of the region may reach another. */
static bool is_shared(Scalars *scalars, const IrRemote *map)
{
    if (scalars->is_comb && map->network == IR_XNET && ir_is_constant(map->south, 0) &&
        scalars_is_known_outside(scalars, map->east)) {
        VEC_PUSH(&scalars->pass->scratch, scalars->steps, *map);
        return false;
    }
    return map->network != IR_OWN &&
           (scalars->cover->count > 1 || !region_is_apart(&scalars->cover->parts[0], map));
}

bool scalars_can_recompute(const Scalars *scalars, IrInst *def)
{
    bool fetches =
        def->op == IR_FETCH && def->remote.network == IR_XNET && def->a->kind == IR_VARIABLE;
    if (!(fetches || ir_op_flags(def->op) & IR_PURE))
        return false;
    IR_EACH_OPERAND (operand, def)
        if ((*operand)->kind == IR_VARIABLE &&
            !reaching_is_unchanged(scalars->reaching, def, scalars->block, *operand))
            return false;
    return true;
}

static bool survey_operands(Scalars *scalars, IrInst *inst);

static bool survey_outside(Scalars *scalars, IrValue *temp)
{
    VEC_EACH (known, scalars->recomputed)
        if (*known == temp)
            return true;
    if (scalars_is_inside(scalars, temp->def))
        return true;
    if (!scalars_can_recompute(scalars, temp->def))
        return true;
    VEC_PUSH(&scalars->pass->scratch, scalars->recomputed, temp);
    return survey_operands(scalars, temp->def);
}

static bool survey_operands(Scalars *scalars, IrInst *inst)
{
    if (++scalars->size > 2 * LARGEST_BLOCK)
        return false;
    IR_EACH_OPERAND (operand, inst) {
        IrValue *value = *operand;
        if (!value->is_plural || value->kind == IR_MACHINE)
            continue;
        if (inst->op == IR_FETCH && operand == &inst->a) {
            if (value->kind == IR_TEMP
                    ? scalars_is_inside(scalars, value->def)
                    : scalars_is_inside(scalars, inst) && scalars_held(scalars, value)->is_written)
                return false;
            if (value->kind == IR_VARIABLE) {
                Held *held = scalars_held(scalars, value);
                held->is_fetched = true;
                held->is_shared |= is_shared(scalars, &inst->remote);
            }
            VEC_PUSH(&scalars->pass->scratch, scalars->fetched, value);
        } else if (value->kind == IR_VARIABLE) {
            scalars_held(scalars, value);
        } else if (!survey_outside(scalars, value)) {
            return false;
        }
    }
    return true;
}

/* A singular variable must be the PE's own: nothing may be left to show who went which way. */
static bool survey_write(Scalars *scalars, const IrInst *write, const IrInst *loop)
{
    IrValue *variable = write->dst;
    const Liveness *liveness = scalars->liveness;
    int id = scalars->block->id;
    if (variable->is_plural) {
        Held *held = scalars_held(scalars, variable);
        held->is_written = true;
        return !(loop && held->is_fetched) &&
               !(variable->type == IR_I1 && liveness_has(liveness->after[id], variable));
    }
    for (const IrInst *outer = write->parent; scalars_is_inside(scalars, outer);
         outer = outer->parent)
        if (ir_is_masked_block(outer) && liveness_has(liveness->after[outer->id], variable))
            return false;
    return !liveness_has(liveness->before[id], variable);
}

static bool survey_access(Scalars *scalars, IrInst *inst, const IrInst *loop)
{
    IrAccess access;
    effects_access(inst, loop, &access);
    if (inst->memory.is_volatile ||
        (access.writes && (!access.on_pe || access.map.network != IR_OWN)))
        return false;
    VEC_EACH (other, scalars->accesses)
        scalars->shares_memory |= access.writes != other->writes &&
                                  is_shared(scalars, access.writes ? &other->map : &access.map) &&
                                  effects_may_alias(other, &access);
    VEC_PUSH(&scalars->pass->scratch, scalars->accesses, access);
    /* Slots change their layout from call to call. */
    return !access.address.object || access.address.object->storage != IR_OUTGOING;
}

static bool is_per_pe(const Scalars *scalars, const IrInst *inst)
{
    switch (inst->op) {
    case IR_EXIT:
    case IR_SKIP: return scalars_is_inside(scalars, inst->target);
    case IR_BLOCK: return !inst->block.widens;
    case IR_LOOP:
    case IR_IF: return true;
    case IR_FETCH:
    case IR_LOAD:
    case IR_STORE:
        return inst->remote.network == IR_OWN || inst->remote.network == IR_XNET ||
               inst->remote.network == IR_PROC;
    default: return ir_op_flags(inst->op) & IR_PURE;
    }
}

static bool survey_list(Scalars *scalars, const IrList *list, const IrInst *loop)
{
    IR_EACH (inst, list) {
        const IrInst *inner_loop = loop || inst->op != IR_LOOP ? loop : inst;
        if (!is_per_pe(scalars, inst) || !survey_operands(scalars, inst) ||
            (ir_is_access(inst) && !survey_access(scalars, inst, loop)) ||
            (inst->dst && inst->dst->kind == IR_VARIABLE && !survey_write(scalars, inst, loop)) ||
            !survey_list(scalars, &inst->body, inner_loop) ||
            !survey_list(scalars, &inst->otherwise, inner_loop))
            return false;
    }
    return true;
}

bool scalars_puts_back(const Scalars *scalars, const Held *held)
{
    return held->is_written &&
           liveness_has(scalars->liveness->after[scalars->block->id], held->variable);
}

/* Each store must be made once, at an address that is known afterwards, and not be read back. */
static bool postpone_stores(Scalars *scalars)
{
    VEC_EACH (access, scalars->accesses) {
        VEC_EACH (earlier, scalars->postponed)
            if (!access->writes && effects_may_alias(&earlier->access, access))
                return false;
        const IrValue *root = access->address.root;
        if (!access->writes)
            continue;
        if (access->loop || !ir_is_steady(root) ||
            (root->kind == IR_TEMP && scalars_is_inside(scalars, root->def)))
            return false;
        VEC_PUSH(&scalars->pass->scratch, scalars->postponed, (Postponed){.access = *access});
    }
    return scalars->needs_lines = true;
}

bool scalars_survey(Scalars *scalars)
{
    const Cover *cover = scalars->cover;
    IrInst *block = scalars->block;
    if (block->block.widens || block->last_id - block->id > LARGEST_BLOCK ||
        !survey_list(scalars, &block->body, NULL))
        return false;
    for (const Region *part = cover->parts; part < cover->parts + cover->count; part++)
        if (part->test && !survey_outside(scalars, part->test))
            return false;
    VEC_EACH (held, scalars->held)
        scalars->needs_lines |= held->is_shared && scalars_puts_back(scalars, held);
    return !scalars->shares_memory || postpone_stores(scalars);
}
