/* What a kernel gives back: reductions, exports and faults. */
#include "opencl/writer.h"

#include <inttypes.h>

static const char *const combines[] = {"mpl_add", "mpl_mul", "mpl_min",
                                       "mpl_max", "mpl_and", "mpl_or"};

static size_t index_in(const IrInstList *list, const IrInst *inst)
{
    size_t index = 0;
    while (list->items[index] != inst)
        index++;
    return index;
}

/* Narrow integers are combined in 32 bits. Only a comparison needs their sign. */
static bool is_signed(const IrInst *inst)
{
    MplCombine combine = inst->combining.combine;
    return inst->combining.is_signed && ir_type_is_integer(inst->a->type) &&
           (combine == MPL_COMBINE_MIN || combine == MPL_COMBINE_MAX);
}

static const char *total_type(Writer *writer, const IrInst *inst)
{
    IrType type = inst->a->type < IR_I32 ? IR_I32 : inst->a->type;
    return (is_signed(inst) ? writer_signed_type : writer_type)(writer, type);
}

static const char *identity(Writer *writer, const IrInst *inst)
{
    static const char *const reals[] = {"-0.0f", "1", "INFINITY", "-INFINITY"};
    if (ir_type_is_floating(inst->a->type))
        return reals[inst->combining.combine];
    int bits = ir_type_bits(inst->a->type);
    uint64_t ones = UINT64_MAX >> (64 - bits), greatest = is_signed(inst) ? ones >> 1 : ones;
    const uint64_t integers[] = {0, 1, greatest, is_signed(inst) ? ~greatest : 0, ones, 0};
    return TEXT("(%s)%#" PRIx64 "ul", total_type(writer, inst), integers[inst->combining.combine]);
}

void writer_reduce(Writer *writer, const IrInst *inst)
{
    size_t index = index_in(&writer->record->reductions, inst);
    const char *value = (is_signed(inst) ? writer_signed : writer_value)(writer, inst->a);
    if (inst->a->type == IR_I1) {
        writer->tests |= 1U << index;
        writer_add(writer, &writer->shared, TEXT("uchar any%zu = 0;", index));
        writer_line(writer, TEXT("any%zu |= %s;", index, value));
        return;
    }
    const char *type = total_type(writer, inst), *first = identity(writer, inst);
    writer->flags |= ir_type_is_floating(inst->a->type) ? MPL_DEVICE_ROUNDS : 0;
    writer_add(writer, &writer->shared, TEXT("%s terms%zu[PARTS];", type, index));
    writer_add(writer, &writer->shared,
               TEXT("MPL_UNROLLED MPL_EACH_PART terms%zu[part] = %s;", index, first));
    if (inst->mask)
        value = TEXT("(%s ? (%s)%s : %s)", writer_value(writer, inst->mask), type, value, first);
    writer_line(writer, TEXT("terms%zu[part] = %s(terms%zu[part], (%s)%s);", index,
                             combines[inst->combining.combine], index, type, value));
}

static void add_fold(Writer *writer, Lines *lines, size_t index)
{
    const IrKernel *record = writer->record;
    const IrInst *inst = record->reductions.items[index];
    const char *total = TEXT("terms%zu[0]", index);
    writer_add(writer, lines,
               TEXT("MPL_FOLD(%s, %s, %s, terms%zu)", total_type(writer, inst),
                    combines[inst->combining.combine], identity(writer, inst), index));
    writer_add(writer, lines,
               TEXT("if (mpl_item == 0) mpl_posts[%zu + mpl_group * %zu] = %s;",
                    record->exports.count + index, record->reductions.count,
                    writer_to_bits(writer, total, inst->a->type)));
}

void writer_folds(Writer *writer, Lines *lines)
{
    bool has_folded = false;
    for (size_t i = 0; i < writer->record->reductions.count; i++) {
        if (writer->tests >> i & 1) {
            writer_add(writer, lines, TEXT("if (any%zu) mail->tests[%zu] = machine.launch;", i, i));
            continue;
        }
        if (has_folded)
            writer_add(writer, lines, "if (!MPL_ON_CPU) mpl_barrier();");
        add_fold(writer, lines, i);
        has_folded = true;
    }
}

/* A run in which a PE fails goes no further. */
void writer_check(Writer *writer, const IrInst *inst)
{
    const IrCheck *check = &inst->check;
    const char *test = writer_value(writer, check->fails);
    if (inst->mask)
        test = TEXT("%s & %s", writer_value(writer, inst->mask), test);
    const char *note = TEXT("MPL_FAIL(%zu, %s, %s)", index_in(&writer->record->checks, inst),
                            check->pe ? writer_value(writer, check->pe) : "pe",
                            check->value ? writer_signed(writer, check->value) : "0");
    writer_line(writer, TEXT("if (%s) %s", test, note));
    writer_control(writer, "if (has_failed) goto done;");
}

/* Every PE computes the same exports, and the first posts them. */
void writer_exports(Writer *writer)
{
    const IrValueList *exports = &writer->record->exports;
    for (size_t i = 0; i < exports->count; i++) {
        const IrValue *value = exports->items[i];
        writer_line(writer, TEXT("if (pe == 0) mpl_posts[%zu] = %s;", i,
                                 writer_to_bits(writer, writer_value(writer, value), value->type)));
    }
}
