/* Finds the singular tables that never change, whether or not they are declared `const`, so that
   loads from them fold. An automatic one that is only ever given constants becomes static. */
#include "analysis/address.h"
#include "passes/steps.h"

#include "ir/fold.h"

#include <string.h>

enum { LARGEST_AUTOMATIC = 4096 };

typedef struct Table {
    bool may_change;
    IrInstList writes; /* in text order */
    IrList *list;      /* that they are all in */
} Table;

typedef struct Finder {
    Pass *pass;
    Table *tables; /* by object */
} Finder;

/* The bytes that an instruction writes, if they are known. Zeros have no source. */
typedef struct Bytes {
    int64_t offset, count;
    const IrObject *source;
    int64_t source_offset;
} Bytes;

static bool is_within(const IrAddress *address, int64_t count)
{
    return address->root->kind == IR_ADDRESS && count >= 0 && address->from_object >= 0 &&
           address->from_object <= address->object->size - count;
}

static bool writes_constants(const IrInst *inst, Bytes *bytes)
{
    if (inst->op == IR_STORE) {
        IrAddress to = address_of(inst->memory.address);
        const IrValue *value = inst->memory.value;
        *bytes = (Bytes){.offset = to.from_object, .count = ir_type_size(value->type)};
        return value->kind == IR_CONSTANT && value->type >= IR_I8 && value->type <= IR_F64 &&
               is_within(&to, bytes->count);
    }
    if (inst->bulk.bytes->kind != IR_CONSTANT)
        return false;
    IrAddress to = address_of(inst->bulk.to);
    *bytes = (Bytes){.offset = to.from_object, .count = inst->bulk.bytes->integer};
    if (inst->op == IR_COPY) {
        IrAddress from = address_of(inst->bulk.from);
        if (!is_within(&from, bytes->count) || !ir_has_fixed_bytes(from.object))
            return false;
        bytes->source = from.object;
        bytes->source_offset = from.from_object;
    }
    return is_within(&to, bytes->count);
}

/* Whether nothing can see the table, or jump, between two of its writes. */
static bool follows_at_once(const IrInst *earlier, const IrInst *later)
{
    do
        later = later->prev;
    while (later && later != earlier && ir_op_flags(later->op) & IR_PURE);
    return later == earlier;
}

static void note_write(Finder *finder, Table *table, IrList *list, IrInst *inst)
{
    const IrInst *last = table->writes.count ? table->writes.items[table->writes.count - 1] : NULL;
    table->may_change |=
        !writes_constants(inst, &(Bytes){0}) || (last && !follows_at_once(last, inst));
    table->list = list;
    VEC_PUSH(&finder->pass->scratch, table->writes, inst);
}

static void note_uses(void *context, IrList *list, IrInst *inst)
{
    Finder *finder = context;
    bool is_bulk = ir_op_form(inst->op) == IR_FORM_BULK;
    IR_EACH_OPERAND (operand, inst) {
        const IrObject *object =
            inst->op == IR_OFFSET && operand == &inst->a ? NULL : address_of(*operand).object;
        if (!object || object->is_plural)
            continue;
        Table *table = &finder->tables[object->id];
        bool is_address = ir_is_access(inst) && operand == &inst->memory.address;
        if (ir_is_volatile(inst) || !(is_address || is_bulk))
            table->may_change = true;
        else if (inst->op == IR_STORE || (is_bulk && operand == &inst->bulk.to))
            note_write(finder, table, list, inst);
    }
}

static void apply(unsigned char *image, const IrInst *write)
{
    Bytes bytes = {0};
    writes_constants(write, &bytes);
    if (write->op == IR_STORE) {
        uint64_t bits = ir_constant_bits(write->memory.value);
        memcpy(image + bytes.offset, &bits, (size_t)bytes.count);
        return;
    }
    for (int64_t i = 0; i < bytes.count; i++)
        image[bytes.offset + i] =
            bytes.source ? ir_image_byte(bytes.source, bytes.source_offset + i) : 0;
}

static void make_static(IrModule *module, IrObject *object, const Table *table)
{
    unsigned char *image = ARENA_ARRAY(module->arena, unsigned char, object->size);
    VEC_EACH (write, table->writes) {
        apply(image, *write);
        ir_remove(table->list, *write);
    }
    object->storage = IR_STATIC;
    object->linkage = IR_INTERNAL;
    object->name = NULL; /* which cannot clash with a symbol */
    object->image = image;
    object->image_size = object->size;
    object->is_defined = object->is_constant = true;
    VEC_PUSH(module->arena, module->globals, object);
}

static void settle_locals(const Finder *finder, IrFunction *function)
{
    size_t kept = 0;
    VEC_EACH (entry, function->locals) {
        IrObject *object = *entry;
        const Table *table = &finder->tables[object->id];
        if (table->writes.count && !table->may_change && object->size <= LARGEST_AUTOMATIC)
            make_static(finder->pass->module, object, table);
        else
            function->locals.items[kept++] = object;
    }
    function->locals.count = kept;
}

/* Whether only this module's code could write to it. The runtime may write to an object that the
   compiler made up, and the C library to a scalar of its own that the program defines. */
static bool is_own_table(const Pass *pass, const IrObject *object)
{
    bool is_alone = pass->options->world == WORLD_CLOSED && object->linkage == IR_EXTERNAL &&
                    object->size > (int64_t)sizeof(long);
    return object->storage == IR_STATIC && object->symbol && object->image && !object->is_plural &&
           !object->is_thread_local && !object->relocations.count &&
           (object->linkage == IR_INTERNAL || is_alone);
}

void constants_run(Pass *pass)
{
    IrModule *module = pass->module;
    Finder finder = {pass, ARENA_ARRAY(&pass->scratch, Table, module->object_count)};
    VEC_EACH (object, module->globals)
        VEC_EACH (relocation, (*object)->relocations)
            finder.tables[relocation->target->id].may_change = true;
    VEC_EACH (function, module->functions)
        ir_walk(&(*function)->body, note_uses, &finder);

    VEC_EACH (entry, module->globals) {
        IrObject *object = *entry;
        const Table *table = &finder.tables[object->id];
        if (is_own_table(pass, object) && !table->may_change && !table->writes.count)
            object->is_constant = true;
    }
    VEC_EACH (function, module->functions)
        if ((*function)->uses_pes && !(*function)->outline)
            settle_locals(&finder, *function);
}
