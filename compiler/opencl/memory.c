/* Loads and stores, by each PE itself or through a network. */
#include "opencl/writer.h"

#include "analysis/address.h"

#include <inttypes.h>

const char *writer_distance(Writer *writer, const IrValue *distance, IrMachine size)
{
    const char *text = writer_signed(writer, distance);
    if (ir_is_constant(distance, 0))
        return "0";
    if (ir_defined_by(distance, IR_WRAP) && !distance->def->arithmetic.is_within)
        return TEXT("(int)%s", text);
    text = TEXT("(int)mpl_wrap(%s, %s)", text, writer_machine(writer, size));
    if (!writer_is_early(writer, distance))
        return text;
    const char *name = map_get(&writer->declared, text);
    if (!name) {
        name = TEXT("%s%zu", size == IR_NXPROC ? "east" : "south", writer->shared.count);
        map_put(writer->arena, &writer->declared, text, (void *)name);
        writer_add(writer, &writer->shared, TEXT("const int %s = %s;", name, text));
    }
    return name;
}

/* A neighbour's coordinate. */
static const char *step(Writer *writer, const char *at, const IrValue *distance, IrMachine size)
{
    const char *length = writer_machine(writer, size);
    if (ir_is_constant(distance, 0))
        return at;
    if (ir_is_constant(distance, 1) || ir_is_constant(distance, -1))
        return TEXT("mpl_%s(%s, %s)", distance->integer > 0 ? "next" : "previous", at, length);
    return TEXT("mpl_onward(%s, %s, %s)", at, writer_distance(writer, distance, size), length);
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

static bool stays_in_object(const IrInst *access)
{
    IrAddress parts = address_of(access->memory.address);
    return parts.object && parts.object->linkage != IR_WEAK && !parts.stride &&
           parts.from_object >= 0 &&
           parts.from_object + ir_type_size(address_access_type(access)) <= parts.object->size;
}

static bool is_private(const IrInst *access)
{
    return access->memory.object && access->memory.object->is_in_tile;
}

/* The test that there is memory at the address, or NULL if there must be. */
static const char *existence(Writer *writer, const IrInst *access)
{
    if (access->op == IR_FETCH || is_private(access) || stays_in_object(access))
        return NULL;
    return TEXT("mpl_has(%s, %" PRId64 ")", writer_value(writer, access->memory.address),
                ir_type_size(address_access_type(access)));
}

/* When the access takes place, or NULL for always. */
static const char *condition(Writer *writer, const IrInst *access)
{
    const char *mask = access->mask ? writer_value(writer, access->mask) : NULL;
    const char *exists = existence(writer, access);
    return mask && exists ? TEXT("%s & %s", mask, exists) : mask ? mask : exists;
}

bool writer_is_one_plane(const IrInst *access)
{
    const IrMemory *memory = &access->memory;
    return !is_private(access) &&
           ((memory->object && memory->object->is_typed) ||
            (memory->is_aligned && ir_type_size(address_access_type(access)) == 4));
}

/* All the accesses to such an array have one type. */
static const char *private_element(Writer *writer, const IrInst *access, const char *address)
{
    const IrObject *object = access->memory.object;
    IrType type = address_access_type(access);
    const char *name = TEXT("array%d", object->id);
    if (writer_is_new(writer, name))
        writer_add(writer, &writer->own,
                   TEXT("%s %s[%" PRId64 "][PARTS];", writer_type(writer, type), name,
                        object->size / ir_type_size(type)));
    return TEXT("mpl_element(%s, %s, %s)[part]", name, writer_type(writer, type), address);
}

/* The scalar as an lvalue, or NULL if it is in pieces. */
static const char *place(Writer *writer, const IrInst *access, const char *address, const char *pe)
{
    IrType type = address_access_type(access);
    if (is_private(access))
        return private_element(writer, access, address);
    if (writer_is_one_plane(access))
        return TEXT("%s[%s]", writer_plane(writer, type, address), pe);
    if (ir_type_size(type) == 1 || (access->memory.is_aligned && ir_type_size(type) == 2))
        return TEXT("mpl_in_word(%s, %s, %s)", writer_type(writer, type == IR_I1 ? IR_I8 : type),
                    address, pe);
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

static const char *plane_of(Writer *writer, const IrValue *holder)
{
    return writer_plane(writer, holder->type, writer_object(writer, holder->plane));
}

const char *writer_own(Writer *writer, const IrInst *inst, const IrValue *holder)
{
    const char *plane = plane_of(writer, holder), *load = TEXT("%s[pe]", plane);
    IrInst fill = {.op = IR_FILL, .parent = inst->parent};
    return writer_loads_ahead(writer, &fill)
               ? writer_load_ahead(writer, holder->type, plane, NULL, &fill.remote, load)
               : load;
}

const char *writer_load(Writer *writer, const IrInst *inst)
{
    if (inst->op == IR_LOAD && !inst->memory.on_pe)
        return look_up(writer, inst);
    IrType type = inst->dst->type;
    const char *pe = partner(writer, &inst->remote), *plane, *value;
    if (inst->op == IR_FETCH && inst->a->kind == IR_MACHINE) {
        writer->flags |= MPL_DEVICE_READS_SET;
        return TEXT("mpl_is_active(%s)", pe);
    }
    if (inst->op == IR_FETCH) {
        plane = plane_of(writer, inst->a);
        value = TEXT("%s[%s]", plane, pe);
    } else {
        const char *address = writer_value(writer, inst->memory.address);
        plane = writer_plane(writer, type, address);
        value = place(writer, inst, address, pe);
        if (!value)
            value =
                writer_from_bits(writer, TEXT("%s)", open_call(writer, inst, address, pe)), type);
    }
    const char *test = inst->op == IR_LOAD && is_private(inst) ? NULL : condition(writer, inst);
    value = test ? TEXT("%s ? %s : 0", test, value) : value;
    return writer_loads_ahead(writer, inst)
               ? writer_load_ahead(writer, type, plane, existence(writer, inst), &inst->remote,
                                   value)
               : value;
}

void writer_store(Writer *writer, const IrInst *inst)
{
    IrType type = inst->memory.value->type;
    const char *value = writer_value(writer, inst->memory.value),
               *address = writer_value(writer, inst->memory.address);
    const char *target = place(writer, inst, address, "pe"), *test = condition(writer, inst);
    const char *store = target ? TEXT("%s = %s;", target, value)
                               : TEXT("%s, %s);", open_call(writer, inst, address, "pe"),
                                      writer_to_bits(writer, value, type));
    if (test)
        store = is_private(inst) ? TEXT("%s = %s ? %s : %s;", target, test, value, target)
                                 : TEXT("if (%s) %s", test, store);
    if (writer_stores_behind(writer, inst))
        writer_store_behind(writer, inst, inst->memory.value, writer_plane(writer, type, address),
                            existence(writer, inst), store);
    else
        writer_line(writer, store);
}

/* Nothing that follows in the kernel reads the plane. */
void writer_keep(Writer *writer, const IrInst *inst, const IrValue *value)
{
    const IrObject *object =
        inst->op == IR_SPILL && inst->spill.spare ? inst->spill.spare : value->plane;
    const char *plane = writer_plane(writer, value->type, writer_object(writer, object));
    writer_store_behind(writer, inst, value, plane, NULL,
                        TEXT("%s[pe] = %s;", plane, writer_value(writer, value)));
}
