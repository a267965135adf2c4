/* A device's compiler cannot tell planes apart, so it would keep each PE's loads behind the stores
   of the one before. Where the order cannot show, a work-item loads for all its PEs first, and
   stores for them last. Those accesses are wide, and the work between them touches no memory. */
#include "opencl/writer.h"

#include "analysis/address.h"
#include "analysis/effects.h"

enum { FURTHEST_NEAR = 16, DEEPEST = 4 };

/* Whether an equation on a coordinate bounds the set. */
static bool is_thin(const IrValue *set, int depth)
{
    const IrInst *def = set->kind == IR_TEMP && set->is_plural && depth ? set->def : NULL;
    if (def && def->op == IR_AND)
        return is_thin(def->a, depth - 1) || is_thin(def->b, depth - 1);
    if (def && def->op == IR_OR)
        return is_thin(def->a, depth - 1) && is_thin(def->b, depth - 1);
    return def && def->op == IR_EQ && def->a->kind == IR_MACHINE && def->a->is_plural;
}

/* Whether most work-items may well come to it. */
static bool is_usual(const IrInst *inst)
{
    for (const IrInst *outer = inst->parent; outer->op != IR_KERNEL; outer = outer->parent)
        if (outer->op == IR_IF || (ir_guard_of(outer) && is_thin(ir_guard_of(outer)->a, DEEPEST)))
            return false;
    return true;
}

static const IrAccess *access_of(const Writer *writer, const IrInst *inst)
{
    const IrAccess *access = writer->record->accesses.items;
    while (access->inst != inst || access->holder)
        access++;
    return access;
}

static bool is_early_plane(Writer *writer, const IrInst *access)
{
    return writer_is_one_plane(access) && !access->memory.is_volatile &&
           writer_is_early(writer, access->memory.address);
}

static bool has_early_map(Writer *writer, const IrRemote *remote)
{
    if (remote->network == IR_XNET)
        return writer_is_early(writer, remote->east) && writer_is_early(writer, remote->south);
    return remote->network == IR_OWN ||
           (remote->route == IR_ROUTE_BUTTERFLY && writer_is_early(writer, remote->by));
}

static bool may_follow(const IrAccess *later, const IrAccess *earlier)
{
    return later->inst->id > earlier->inst->id || (later->loop && later->loop == earlier->loop);
}

bool writer_loads_ahead(Writer *writer, const IrInst *inst)
{
    if (!is_usual(inst) || !has_early_map(writer, &inst->remote) ||
        writer->record->traits & IR_SWITCHES)
        return false;
    if (inst->op != IR_LOAD)
        return true;
    if (!is_early_plane(writer, inst))
        return false;
    const IrAccess *load = access_of(writer, inst);
    VEC_EACH (store, writer->record->accesses)
        if (store->writes && !store->holder && may_follow(load, store) &&
            effects_may_alias(store, load))
            return false;
    return true;
}

/* The macro that loads a run, and what follows the run's name among its arguments. */
static const char *choose_load(Writer *writer, const IrRemote *remote, const char **rest)
{
    if (remote->network == IR_OWN)
        return "MPL_LOAD";
    if (remote->network == IR_ROUTER) {
        *rest = TEXT("%s, %s", *rest, writer_value(writer, remote->by));
        return "MPL_LOAD_PARTNERS";
    }
    const IrValue *east = remote->east;
    const char *across = writer_distance(writer, east, IR_NXPROC);
    *rest = TEXT("%s, %s, %s", *rest, across, writer_distance(writer, remote->south, IR_NYPROC));
    if (east->kind != IR_CONSTANT || east->integer < -FURTHEST_NEAR ||
        east->integer > FURTHEST_NEAR)
        return "MPL_LOAD_FAR";
    *rest = TEXT("%s, %d", *rest, (int)east->integer);
    return "MPL_LOAD_NEAR";
}

static const char *run_of(Writer *writer, IrType type, const char *name)
{
    return TEXT("MPL_RUN(%s, %s);", writer_type(writer, type == IR_I1 ? IR_I8 : type), name);
}

const char *writer_load_ahead(Writer *writer, IrType type, const char *plane, const char *test,
                              const IrRemote *remote, const char *load)
{
    const char *rest = TEXT("%s, %s", plane, test ? test : "true");
    const char *macro = choose_load(writer, remote, &rest),
               *name = map_get(&writer->declared, rest);
    if (!name) {
        writer->fetches += remote->network == IR_XNET;
        name = TEXT("in%zu", writer->ahead.count);
        map_put(writer->arena, &writer->declared, rest, (void *)name);
        writer_add(writer, &writer->ahead,
                   TEXT("%s %s(%s, %s)", run_of(writer, type, name), macro, name, rest));
    }
    return TEXT("mpl_ahead(%s, %s)", name, load);
}

bool writer_follows_store(const Writer *writer, const IrInst *access)
{
    VEC_EACH (store, writer->group_stores)
        if (effects_may_alias(access_of(writer, *store), access_of(writer, access)))
            return true;
    return false;
}

static bool is_floating(const IrAccess *access)
{
    return ir_type_is_floating(address_access_type(access->inst));
}

bool writer_puns(const IrKernel *record)
{
    VEC_EACH (a, record->accesses) {
        if (a->holder || !a->on_pe || !is_floating(a))
            continue;
        VEC_EACH (b, record->accesses)
            if (!b->holder && b->bytes == a->bytes && !is_floating(b) && effects_may_alias(a, b))
                return true;
    }
    return false;
}

bool writer_stores_behind(Writer *writer, const IrInst *store)
{
    const IrAccess *own = access_of(writer, store);
    if (own->loop || !is_usual(store) || !is_early_plane(writer, store))
        return false;
    VEC_EACH (other, writer->record->accesses)
        if (!other->holder && may_follow(other, own) && effects_may_alias(own, other))
            return false;
    return true;
}

void writer_store_behind(Writer *writer, const IrInst *inst, const IrValue *value,
                         const char *plane, const char *test, const char *store)
{
    const IrValue *mask = inst->op == IR_STORE ? inst->mask : NULL;
    const char *name = TEXT("out%d", inst->id), *due = TEXT("due%d", inst->id);
    const char *keep = TEXT("%s.at[part] = %s", name, writer_value(writer, value));
    const char *finish = TEXT("MPL_STORE(%s, %s);", name, plane);
    writer_add(writer, &writer->ahead, run_of(writer, value->type, name));
    bool is_partial = mask || inst->parent != writer->inst;
    if (is_partial) {
        writer_add(writer, &writer->ahead,
                   TEXT("%s MPL_CLEAR(%s);", run_of(writer, IR_I1, due), due));
        keep = TEXT("%s, %s.at[part] = %s", keep, due, mask ? writer_value(writer, mask) : "1");
        finish = TEXT("MPL_STORE_SOME(%s, %s, %s)", name, plane, due);
    }
    writer_line(writer,
                TEXT("if (mpl_stores_%s) %s; else %s", is_partial ? "some" : "whole", keep, store));
    writer_add(writer, &writer->stores, test ? TEXT("if (%s) { %s }", test, finish) : finish);
}
