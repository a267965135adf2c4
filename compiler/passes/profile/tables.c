/* Builds the MplUnit of runtime/abi/profile.h, with the source text that the report shows. */
#include "ir/profile.h"
#include "passes/profile/profile.h"
#include "support/source.h"

#include <stddef.h>
#include <string.h>

typedef struct Tables {
    IrModule *module;
    IrFunction *function;
    IrObject *batch_table;
} Tables;

static void fill(IrObject *object, const void *image, size_t size)
{
    object->image = image;
    object->size = object->image_size = (int64_t)size;
}

static IrObject *data_new(IrModule *module, const void *image, size_t size)
{
    IrObject *object = ir_object_new(module, IR_STATIC, NULL);
    object->is_defined = true;
    object->align = sizeof(int64_t);
    fill(object, image, size);
    return object;
}

static void point(IrModule *module, IrObject *object, size_t offset, IrObject *target)
{
    VEC_PUSH(module->arena, object->relocations, (IrRelocation){(int64_t)offset, target, 0, false});
}

static void point_to_text(IrModule *module, IrObject *object, size_t offset, const char *text)
{
    point(module, object, offset, data_new(module, text, strlen(text) + 1));
}

/* A call for each run of singular code would cost many times the code itself. */
static void count_in_place(const Tables *tables, IrList *list, IrInst *marker, size_t number)
{
    IrBuilder builder = ir_builder_before(tables->module, tables->function, list, marker);
    IrValue *address =
        ir_binary_constant(&builder, IR_OFFSET, ir_address(&builder, tables->batch_table),
                           (int64_t)(number * sizeof(MplBatch) + offsetof(MplBatch, runs)));
    IrInst *load = ir_emit(&builder, (IrInst){.op = IR_LOAD, .memory.address = address});
    IrValue *runs = ir_binary_constant(&builder, IR_ADD, ir_temp(&builder, load, IR_I64, false), 1);
    ir_emit(&builder, (IrInst){.op = IR_STORE, .memory = {.address = address, .value = runs}});
    ir_remove(list, marker);
}

static void number_batch(void *context, IrList *list, IrInst *inst)
{
    Tables *tables = context;
    IrModule *module = tables->module;
    const IrBatch *batch = ir_profile_batch(module, inst);
    if (!batch)
        return;
    size_t number = module->profile->kept.count;
    VEC_PUSH(module->arena, module->profile->kept, *batch);
    IrBuilder builder = ir_builder_before(module, tables->function, list, inst);
    if (ir_profile_is_plural(module->profile, batch))
        inst->call->arguments.items[1].value = ir_integer(&builder, IR_I64, (int64_t)number);
    else
        count_in_place(tables, list, inst, number);
}

/* Fills the batch table, and returns the table of item numbers that its rows share out. */
static IrObject *order_table(IrModule *module, IrObject *batch_table)
{
    size_t count = module->profile->kept.count;
    MplBatch *rows = ARENA_ARRAY(module->arena, MplBatch, count);
    IrBatch order = {0};
    for (size_t i = 0; i < count; i++) {
        const IrBatch *batch = &module->profile->kept.items[i];
        rows[i] = (MplBatch){.first = (int32_t)order.count, .count = (int32_t)batch->count};
        VEC_EACH (item, *batch)
            VEC_PUSH(module->arena, order, *item);
    }
    fill(batch_table, rows, count * sizeof *rows);
    return data_new(module, order.items, order.count * sizeof *order.items);
}

/* With the line endings that the compiler saw made plain. */
static const char *text_of(Arena *arena, const char *path)
{
    const SourceText *source = source_load(arena, &(SourceCache){0}, path);
    char *text = arena_alloc(arena, source->size + 2), *end = text;
    size_t length;
    const char *line;
    for (int number = 1; (line = source_line(source, number, &length)); number++) {
        end = mempcpy(end, line, strnlen(line, length));
        *end++ = '\n';
    }
    return text;
}

static IrObject *source_table(IrModule *module)
{
    const IrProfile *profile = module->profile;
    size_t count = profile->paths.count;
    IrObject *table =
        data_new(module, ARENA_ARRAY(module->arena, MplSource, count), count * sizeof(MplSource));
    for (size_t i = 0; i < count; i++) {
        const char *path = profile->paths.items[i];
        point_to_text(module, table, i * sizeof(MplSource) + offsetof(MplSource, path), path);
        point_to_text(module, table, i * sizeof(MplSource) + offsetof(MplSource, text),
                      text_of(module->arena, path));
    }
    return table;
}

static IrObject *static_table(IrModule *module)
{
    const IrObjectList *statics = &module->profile->statics;
    MplVariable *rows = ARENA_ARRAY(module->arena, MplVariable, statics->count);
    IrObject *table = data_new(module, rows, statics->count * sizeof *rows);
    for (size_t i = 0; i < statics->count; i++) {
        const IrObject *object = statics->items[i];
        rows[i].bytes = object->size;
        if (object->linkage != IR_INTERNAL)
            point_to_text(module, table, i * sizeof *rows + offsetof(MplVariable, name),
                          object->name);
    }
    return table;
}

void profile_finish(Pass *pass)
{
    IrModule *module = pass->module;
    IrProfile *profile = module->profile;
    Tables tables = {.module = module, .batch_table = data_new(module, NULL, 0)};
    VEC_EACH (function, module->functions) {
        tables.function = *function;
        profile_merge(pass, *function);
        if ((*function)->uses_pes && pass_enabled(pass, OPTIMIZE_FUSE))
            profile_loops(pass, *function);
        ir_walk(&(*function)->body, number_batch, &tables);
    }

    MplUnit *image = ARENA_NEW(module->arena, MplUnit);
    IrObject *unit = profile->unit;
    image->batch_count = (int64_t)profile->kept.count;
    image->static_count = (int64_t)profile->statics.count;
    fill(unit, image, sizeof *image);
    point(module, unit, offsetof(MplUnit, items),
          data_new(module, profile->items.items, profile->items.count * sizeof(MplItem)));
    point(module, unit, offsetof(MplUnit, order), order_table(module, tables.batch_table));
    point(module, unit, offsetof(MplUnit, batches), tables.batch_table);
    point(module, unit, offsetof(MplUnit, sources), source_table(module));
    point(module, unit, offsetof(MplUnit, statics), static_table(module));
}
