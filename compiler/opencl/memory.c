/* Loads and stores, by each PE itself or through a network. */
#include "opencl/writer.h"

#include "analysis/address.h"
#include "analysis/effects.h"

#include <inttypes.h>

/* A neighbour's coordinate. */
static const char *step(Writer *writer, const char *at, const IrValue *distance, IrMachine size)
{
    const char *length = writer_machine(writer, size);
    if (ir_is_constant(distance, 0))
        return at;
    if (ir_is_constant(distance, 1) || ir_is_constant(distance, -1))
        return TEXT("mpl_%s(%s, %s)", distance->integer > 0 ? "next" : "previous", at, length);
    const char *wrapped = writer_signed(writer, distance);
    if (!ir_defined_by(distance, IR_WRAP) || distance->def->arithmetic.is_within)
        wrapped = TEXT("mpl_wrap(%s, %s)", wrapped, length);
    return TEXT("mpl_onward(%s, (int)%s, %s)", at, wrapped, length);
}

/* The PE whose data is meant. An index that the program has yet to be stopped for stays harmless.
 */
static const char *partner(Writer *writer, const IrRemote *remote)
{
    if (remote->network == IR_OWN)
        return "pe";
    if (remote->network == IR_XNET)
        return TEXT("%s * %s + %s", step(writer, "y", remote->south, IR_NYPROC),
                    writer_machine(writer, IR_NXPROC), step(writer, "x", remote->east, IR_NXPROC));
    const char *index = writer_value(writer, remote->by ? remote->by : remote->pe);
    if (remote->route == IR_ROUTE_AFFINE)
        index = TEXT("x * %s + y * %s + %s", writer_value(writer, remote->east),
                     writer_value(writer, remote->south), index);
    else if (remote->by)
        index = TEXT("pe %c %s", remote->route == IR_ROUTE_BUTTERFLY ? '^' : '+', index);
    return TEXT("mpl_some_pe(%s)", index);
}

static const char *both(Writer *writer, const char *a, const char *b)
{
    return a && b ? TEXT("%s & %s", a, b) : a ? a : b;
}

static bool stays_in_object(const IrInst *access)
{
    IrAddress parts = address_of(access->memory.address);
    return parts.object && parts.object->linkage != IR_WEAK && !parts.stride &&
           parts.from_object >= 0 &&
           parts.from_object + ir_type_size(address_access_type(access)) <= parts.object->size;
}

/* When the access takes place, or NULL for always. */
static const char *condition(Writer *writer, const IrInst *access)
{
    const char *mask = access->mask ? writer_value(writer, access->mask) : NULL;
    if (access->op == IR_FETCH || stays_in_object(access))
        return mask;
    return both(writer, mask,
                TEXT("mpl_has(%s, %" PRId64 ")", writer_value(writer, access->memory.address),
                     ir_type_size(address_access_type(access))));
}

/* The scalar as an lvalue, or NULL if it is in pieces. */
static const char *place(Writer *writer, const IrInst *access, const char *address, const char *pe)
{
    const IrMemory *memory = &access->memory;
    IrType type = address_access_type(access);
    const char *name = writer_type(writer, type == IR_I1 ? IR_I8 : type);
    if ((memory->object && memory->object->is_typed) ||
        (memory->is_aligned && ir_type_size(type) == 4))
        return TEXT("mpl_plane(%s, %s)[%s]", name, address, pe);
    if (ir_type_size(type) == 1 || (memory->is_aligned && ir_type_size(type) == 2))
        return TEXT("mpl_in_word(%s, %s, %s)", name, address, pe);
    return NULL;
}

/* A call of the prelude's function for a scalar in pieces, up to the value that it may store. */
static const char *open_call(Writer *writer, const IrInst *access, const char *address,
                             const char *pe)
{
    const char *verb = access->op == IR_LOAD ? "load" : "store";
    if (access->memory.is_aligned)
        return TEXT("mpl_%s_words(MPL_ARRAY, %s, %s", verb, address, pe);
    return TEXT("mpl_%s_bytes(MPL_ARRAY, %s, %s, %" PRId64, verb, address, pe,
                ir_type_size(address_access_type(access)));
}

static const char *look_up(Writer *writer, const IrInst *load)
{
    const IrKernel *record = writer->record;
    const IrObject *table = load->memory.object;
    size_t index = 0;
    while (record->tables.items[index] != table)
        index++;
    index += writer_word_count(record) - record->tables.count;
    const char *bits =
        TEXT("mpl_look_up(tables + %s, %" PRId64 ", %s - %s, %" PRId64 ", %s)",
             writer_word(writer, index), table->size, writer_value(writer, load->memory.address),
             writer_object(writer, table), ir_type_size(load->dst->type),
             load->memory.is_aligned ? "true" : "false");
    return writer_from_bits(writer, bits, load->dst->type);
}

const char *writer_load(Writer *writer, const IrInst *inst)
{
    if (inst->op == IR_LOAD && !inst->memory.on_pe)
        return look_up(writer, inst);
    const char *pe = partner(writer, &inst->remote), *value;
    if (inst->op == IR_FETCH) {
        value = inst->a->kind == IR_MACHINE ? TEXT("mpl_is_active(%s)", pe)
                                            : TEXT("%s[%s]", writer_plane(writer, inst->a), pe);
    } else {
        const char *address = writer_value(writer, inst->memory.address);
        value = place(writer, inst, address, pe);
        if (!value)
            value = writer_from_bits(writer, TEXT("%s)", open_call(writer, inst, address, pe)),
                                     inst->dst->type);
    }
    const char *test = condition(writer, inst);
    return test ? TEXT("%s ? %s : 0", test, value) : value;
}

/* A device's compiler cannot move one PE's loads in front of another's stores, so they would wait
   for each other. Hence the stores of a work-item with several PEs come after all else. This
   returns the name under which a value waits for that. */
static const char *put_off(Writer *writer, const IrInst *inst, const char *role, const char *type,
                           const char *value)
{
    const char *name = TEXT("%s%d", role, inst->id);
    writer_add(writer, &writer->shared, TEXT("%s %s[PARTS] = {0};", type, name));
    writer_line(writer, TEXT("%s[part] = %s;", name, value));
    return TEXT("%s[part]", name);
}

static const char *guarded(Writer *writer, const char *test, const char *statement)
{
    return test ? TEXT("if (%s) %s", test, statement) : statement;
}

static void finish_store(Writer *writer, const IrInst *inst, bool waits, const char *test,
                         const char *statement)
{
    if (waits)
        writer_add(
            writer, &writer->stores,
            guarded(writer, put_off(writer, inst, "due", "bool", test ? test : "true"), statement));
    else
        writer_line(writer, guarded(writer, test, statement));
}

/* Whether no load can follow that might see a store, or any other store that may be in its way. */
static bool stores_may_wait(const Writer *writer)
{
    VEC_EACH (store, writer->record->accesses) {
        if (store->inst->op != IR_STORE)
            continue;
        VEC_EACH (load, writer->record->accesses)
            if (load->inst->op == IR_LOAD && load->inst->id > store->inst->id &&
                effects_may_alias(store, load))
                return false;
    }
    return true;
}

void writer_store(Writer *writer, const IrInst *inst)
{
    IrType type = inst->memory.value->type;
    const char *value = writer_value(writer, inst->memory.value),
               *address = writer_value(writer, inst->memory.address);
    bool waits = writer->flags & MPL_DEVICE_LIGHT && stores_may_wait(writer);
    if (waits) {
        value = put_off(writer, inst, "value", writer_type(writer, type), value);
        if (!ir_precedes_kernel(inst->memory.address, writer->inst) ||
            inst->memory.address->is_plural)
            address = put_off(writer, inst, "address", "uint", address);
    }
    const char *target = place(writer, inst, address, "pe");
    finish_store(writer, inst, waits, condition(writer, inst),
                 target ? TEXT("%s = %s;", target, value)
                        : TEXT("%s, %s);", open_call(writer, inst, address, "pe"),
                               writer_to_bits(writer, value, type)));
}

/* Nothing that follows in the kernel reads the plane. */
void writer_keep(Writer *writer, const IrInst *inst, const IrValue *value)
{
    IrValue holder = *value;
    if (inst->op == IR_SPILL && inst->spill.spare)
        holder.plane = inst->spill.spare;
    bool waits = writer->flags & MPL_DEVICE_LIGHT;
    const char *text = writer_value(writer, value);
    if (waits)
        text = put_off(writer, inst, "value", writer_type(writer, value->type), text);
    finish_store(writer, inst, waits, NULL,
                 TEXT("%s[pe] = %s;", writer_plane(writer, &holder), text));
}
