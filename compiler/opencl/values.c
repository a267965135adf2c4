/* Types and operands. Integers are unsigned, and each name is declared as it is first met. */
#include "opencl/writer.h"

#include "analysis/safety.h"
#include "ir/build.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

void writer_add(Writer *writer, Lines *lines, const char *text)
{
    VEC_PUSH(writer->arena, *lines, text);
}

const char *writer_type(Writer *writer, IrType type)
{
    static const char *const names[] = {
        [IR_I1] = "bool",   [IR_I8] = "uchar",  [IR_I16] = "ushort", [IR_I32] = "uint",
        [IR_I64] = "ulong", [IR_F32] = "float", [IR_F64] = "double", [IR_PTR] = "ulong"};
    writer->flags |= type == IR_F64 ? MPL_DEVICE_DOUBLES : 0;
    return names[type];
}

const char *writer_signed_type(Writer *writer, IrType type)
{
    const char *name = writer_type(writer, type);
    return name + (name[0] == 'u');
}

const char *writer_from_bits(Writer *writer, const char *bits, IrType type)
{
    const char *name = writer_type(writer, type);
    if (type == IR_I1)
        return TEXT("%s & 1", bits);
    if (ir_type_is_floating(type))
        return TEXT("as_%s((%s)%s)", name, type == IR_F32 ? "uint" : "ulong", bits);
    return ir_type_size(type) == 8 ? bits : TEXT("(%s)%s", name, bits);
}

const char *writer_to_bits(Writer *writer, const char *value, IrType type)
{
    return ir_type_is_floating(type) ? TEXT("as_%s(%s)", type == IR_F32 ? "uint" : "ulong", value)
                                     : value;
}

static const char *floating_constant(Writer *writer, const IrValue *value)
{
    double real = (double)value->floating;
    if (!isfinite(real)) {
        uint64_t bits = 0;
        memcpy(&bits, value->type == IR_F32 ? (void *)&(float){(float)real} : (void *)&real,
               (size_t)ir_type_size(value->type));
        return writer_from_bits(writer, TEXT("%#" PRIx64 "ul", bits), value->type);
    }
    writer_type(writer, value->type);
    const char *digits = TEXT("%.*g", value->type == IR_F32 ? 9 : 17, real);
    digits =
        TEXT("%s%s%s", digits, strpbrk(digits, ".e") ? "" : ".0", value->type == IR_F32 ? "f" : "");
    return signbit(real) ? TEXT("(%s)", digits) : digits;
}

static const char *constant(Writer *writer, const IrValue *value)
{
    if (ir_type_is_floating(value->type))
        return floating_constant(writer, value);
    if (value->type == IR_I1)
        return value->integer ? "true" : "false";
    return TEXT("%" PRIu64 "u%s", ir_unsigned(value), ir_type_size(value->type) == 8 ? "l" : "");
}

/* The number keeps a name apart from the others, and from the language's own. */
static const char *numbered(Writer *writer, const char *name, const char *kind, int number)
{
    char *text = TEXT("%s_%s%d", name ? name : "", kind, number);
    for (char *at = text; *at; at++)
        if (!isascii(*at) || !isalnum(*at))
            *at = '_';
    return text + strspn(text, "_0123456789");
}

bool writer_is_new(Writer *writer, const char *name)
{
    if (map_get(&writer->declared, name))
        return false;
    map_put(writer->arena, &writer->declared, name, writer);
    return true;
}

size_t writer_word_count(const IrKernel *record)
{
    return record->captures.count + record->objects.count + record->uses_frame +
           (record->exports.count > 0) + record->tables.count;
}

const char *writer_word(const Writer *writer, size_t index)
{
    if (writer_word_count(writer->record) > MPL_MOST_ARGUMENTS)
        return TEXT("((MPL_GLOBAL const ulong *)(tables + machine.captures))[%zu]", index);
    return TEXT("captures.word[%zu]", index);
}

const char *writer_object(Writer *writer, const IrObject *object)
{
    const IrKernel *record = writer->record;
    const char *name = numbered(writer, object->name, "at", object->id);
    if (object->is_in_tile)
        return "0";
    if (!writer_is_new(writer, name))
        return name;
    size_t index = 0;
    while (index < record->objects.count && record->objects.items[index] != object)
        index++;
    const char *word = writer_word(writer, record->captures.count + index);
    if (index == record->objects.count) /* that is the frame */
        word = TEXT("%s + %" PRId64, word, object->offset);
    writer_add(writer, &writer->shared, TEXT("const ulong %s = %s;", name, word));
    return name;
}

const char *writer_plane(Writer *writer, IrType type, const char *offset)
{
    return TEXT("mpl_plane(%s, %s)", writer_type(writer, type == IR_I1 ? IR_I8 : type), offset);
}

const char *writer_machine(const Writer *writer, IrMachine which)
{
    static const char *const names[] = {[IR_NPROC] = "machine.nproc",
                                        [IR_NXPROC] = "machine.nxproc",
                                        [IR_NYPROC] = "machine.nyproc",
                                        [IR_LNPROC] = "machine.lnproc",
                                        [IR_LXPROC] = "machine.lxproc",
                                        [IR_LYPROC] = "machine.lyproc",
                                        [IR_IPROC] = "pe",
                                        [IR_IXPROC] = "x",
                                        [IR_IYPROC] = "y",
                                        [IR_STRIDE] = "machine.stride",
                                        [IR_EVERYONE] = "true",
                                        [IR_CALLERS] = "mpl_was_called"};
    const IrValue *fixed = ir_machine(&(IrBuilder){.module = writer->module}, which);
    return fixed->kind == IR_CONSTANT ? TEXT("%" PRId64, fixed->integer) : names[which];
}

/* A singular value from outside the kernel: one of its captures, or what follows from them. */
static const char *captured(Writer *writer, const IrValue *value)
{
    const IrValueList *captures = &writer->record->captures;
    for (size_t i = 0; i < captures->count; i++)
        if (captures->items[i] == value)
            return writer_from_bits(writer, writer_word(writer, i), value->type);
    return writer_compute(writer, value->def);
}

static bool is_only_read(const Writer *writer, const IrValue *variable)
{
    VEC_EACH (use, writer->record->uses)
        if (use->variable == variable)
            return !use->last_write;
    return true;
}

bool writer_is_early(Writer *writer, const IrValue *value)
{
    if (value->is_plural || value->kind == IR_VARIABLE)
        return !value->is_plural && is_only_read(writer, value);
    if (ir_precedes_kernel(value, writer->inst))
        return true;
    const char *name = TEXT("%d", value->id), *known = map_get(&writer->early, name);
    if (known)
        return *known;
    bool is_early = ir_op_flags(value->def->op) & IR_PURE && safety_is_total(value->def);
    IR_EACH_OPERAND (operand, value->def)
        is_early = is_early && writer_is_early(writer, *operand);
    map_put(writer->arena, &writer->early, name, is_early ? "yes" : "");
    return is_early;
}

static bool is_overwritten(const IrInst *inst, const IrValue *variable)
{
    bool is_read = inst->op == IR_MOVE && inst->mask;
    IR_EACH_OPERAND (operand, (IrInst *)inst)
        is_read |= *operand == variable;
    return inst->op == IR_FILL ? inst->a == variable : inst->dst == variable && !is_read;
}

/* A plural value is a scalar in its group, or else an array with an element for each PE. */
static const char *plural(Writer *writer, const IrValue *value, const char *name)
{
    bool is_variable = value->kind == IR_VARIABLE,
         is_read = is_variable && !is_overwritten(writer->statement, value);
    const char *group = TEXT("%d", writer->group_number),
               *first = map_get(&writer->first_groups, name);
    if (first ? strcmp(first, group) != 0 : is_read && writer->loops)
        map_put(writer->arena, writer->lasting, name, writer);
    bool lasts = map_get(writer->lasting, name);
    if (!first) {
        const char *type = writer_type(writer, lasts && value->type == IR_I1 ? IR_I8 : value->type);
        map_put(writer->arena, &writer->first_groups, name, (void *)group);
        if (lasts)
            writer_add(writer, &writer->own,
                       TEXT("%s %s[PARTS]%s;", type, name, is_read ? " = {0}" : ""));
        else if (is_variable || value != writer->statement->dst)
            writer_add(writer, &writer->locals, TEXT("%s %s = 0;", type, name));
        else
            return TEXT("const %s %s", type, name);
    }
    return lasts ? TEXT("%s[part]", name) : name;
}

static const char *temp(Writer *writer, const IrValue *value)
{
    if (value->is_plural && ir_precedes_kernel(value, writer->inst))
        return writer_own(writer, writer->statement, value);
    const char *name = TEXT("%c%d", value->is_plural ? 'p' : 's', value->id);
    const char *type = writer_type(writer, value->type);
    if (value->is_plural)
        return plural(writer, value, name);
    if (!writer_is_new(writer, name))
        return name;
    if (writer_is_early(writer, value))
        writer_add(writer, &writer->shared,
                   TEXT("const %s %s = %s;", type, name, captured(writer, value)));
    else
        writer_add(writer, &writer->own, TEXT("%s %s;", type, name));
    return name;
}

/* Each PE starts afresh: from the ACU's value, or from zero until it is filled. */
static const char *variable(Writer *writer, const IrValue *value)
{
    const char *name = numbered(writer, value->name, "v", value->id),
               *type = writer_type(writer, value->type);
    if (value->is_plural)
        return plural(writer, value, name);
    if (writer_is_new(writer, name))
        writer_add(writer, writer_is_early(writer, value) ? &writer->shared : &writer->own,
                   TEXT("%s %s = %s;", type, name, captured(writer, value)));
    return name;
}

const char *writer_value(Writer *writer, const IrValue *value)
{
    switch (value->kind) {
    case IR_CONSTANT: return constant(writer, value);
    case IR_ADDRESS: return writer_object(writer, value->object);
    case IR_TEMP: return temp(writer, value);
    case IR_VARIABLE: return variable(writer, value);
    default: break;
    }
    writer->flags |= value->machine == IR_CALLERS ? MPL_DEVICE_READS_SET : 0;
    if (value->machine == IR_CALLERS && writer_is_new(writer, "callers"))
        writer_add(writer, &writer->ahead, "MPL_RUN(uchar, callers); MPL_LOAD_ACTIVE(callers)");
    return TEXT("%s%s", value->type == IR_I32 ? "(uint)" : "",
                writer_machine(writer, value->machine));
}

const char *writer_signed(Writer *writer, const IrValue *value)
{
    if (value->type == IR_I1)
        return TEXT("-(int)%s", writer_value(writer, value));
    if (value->kind == IR_MACHINE && value->type == IR_I32)
        return writer_machine(writer, value->machine);
    if (value->kind == IR_CONSTANT && value->integer > INT32_MIN && value->integer <= INT32_MAX)
        return TEXT(value->integer < 0 ? "(%" PRId64 ")" : "%" PRId64, value->integer);
    return TEXT("(%s)%s", writer_signed_type(writer, value->type), writer_value(writer, value));
}
