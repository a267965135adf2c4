/* Statements. With one PE to a tile, a set is empty if that PE is not in it. */
#include "opencl/writer.h"

#include <inttypes.h>

static void write_nested(Writer *writer, const char *head, const IrList *list)
{
    writer_line(writer, head);
    writer->depth++;
    writer_list(writer, list);
    writer->depth--;
}

static bool is_named(const IrList *list, const IrInst *target, const IrInst *but)
{
    IR_EACH (inst, list)
        if ((inst->target == target && inst != but) || is_named(&inst->body, target, but) ||
            is_named(&inst->otherwise, target, but))
            return true;
    return false;
}

static void write_block(Writer *writer, const IrInst *block)
{
    const IrInst *guard = ir_guard_of(block);
    if (guard) {
        write_nested(writer, TEXT("if (%s) {", writer_value(writer, guard->a)),
                     &(IrList){guard->next, block->body.last});
        writer_line(writer, "}");
    } else {
        writer_list(writer, &block->body);
    }
    if (is_named(&block->body, block, guard))
        writer_line(writer, TEXT("L%d:;", block->id));
}

static void write_if(Writer *writer, const IrInst *inst)
{
    write_nested(writer, TEXT("if (%s) {", writer_value(writer, inst->a)), &inst->body);
    if (inst->otherwise.first)
        write_nested(writer, "} else {", &inst->otherwise);
    writer_line(writer, "}");
}

static void write_switch(Writer *writer, const IrInst *inst)
{
    const char *type = writer_type(writer, inst->a->type), *value = writer_value(writer, inst->a);
    uint64_t ones = UINT64_MAX >> (64 - ir_type_bits(inst->a->type));
    VEC_EACH (entry, inst->cases) {
        uint64_t low = (uint64_t)entry->low & ones, span = ((uint64_t)entry->high - low) & ones;
        const char *test =
            span ? TEXT("(%s)(%s - %" PRIu64 "ul) <= %" PRIu64 "ul", type, value, low, span)
                 : TEXT("%s == %" PRIu64 "ul", value, low);
        writer_line(writer, TEXT("if (%s) goto L%d;", test, entry->label->id));
    }
    writer_line(writer, TEXT("goto L%d;", inst->target->id));
}

static void assign(Writer *writer, const IrInst *inst, const char *value)
{
    const char *name = writer_value(writer, inst->dst);
    if (inst->op == IR_MOVE && inst->mask)
        value = TEXT("%s ? %s : %s", writer_value(writer, inst->mask), value, name);
    writer_line(writer, TEXT("%s = %s;", name, value));
    if (inst->dst->kind == IR_TEMP && inst->dst->plane)
        writer_keep(writer, inst, inst->dst);
}

static void write_statement(Writer *writer, const IrInst *inst)
{
    switch (inst->op) {
    case IR_BLOCK: write_block(writer, inst); break;
    case IR_IF: write_if(writer, inst); break;
    case IR_SWITCH: write_switch(writer, inst); break;
    case IR_LABEL: writer_line(writer, TEXT("L%d:;", inst->id)); break;
    case IR_EXIT: writer_line(writer, TEXT("goto L%d;", inst->target->id)); break;
    case IR_SKIP:
        writer_line(writer,
                    TEXT("if (!%s) goto L%d;", writer_value(writer, inst->a), inst->target->id));
        break;
    case IR_LOOP:
        write_nested(writer, "for (;;) {", &inst->body);
        writer_line(writer, "}");
        break;
    case IR_FILL:
        writer_line(writer, TEXT("%s = %s[pe];", writer_value(writer, inst->a),
                                 writer_plane(writer, inst->a)));
        break;
    case IR_SPILL: writer_keep(writer, inst, inst->a); break;
    case IR_STORE: writer_store(writer, inst); break;
    case IR_REDUCE: writer_reduce(writer, inst); break;
    case IR_CHECK: writer_check(writer, inst); break;
    case IR_MOVE: assign(writer, inst, writer_value(writer, inst->a)); break;
    case IR_LOAD:
    case IR_FETCH: assign(writer, inst, writer_load(writer, inst)); break;
    default: assign(writer, inst, writer_compute(writer, inst));
    }
}

void writer_list(Writer *writer, const IrList *list)
{
    IR_EACH (inst, list) {
        if (inst->location.line && inst->location.line != writer->source_line)
            writer_line(writer, TEXT("// line %d", writer->source_line = inst->location.line));
        write_statement(writer, inst);
    }
}
