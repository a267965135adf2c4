/* Statements. The PEs of a run go through them together, as those of a tile do on the host.
   Neighbouring plural ones form a group, which is one loop over the run. */
#include "opencl/writer.h"

#include <inttypes.h>

static void add_line(Writer *writer, int depth, const char *text)
{
    writer_add(writer, &writer->body, TEXT("%*s%s", 4 * depth, "", text));
}

void writer_line(Writer *writer, const char *text)
{
    writer_add(writer, &writer->group, text);
}

static void close_group(Writer *writer)
{
    if (!writer->group.count)
        return;
    add_line(writer, writer->depth, "MPL_TOGETHER");
    VEC_EACH (line, writer->locals)
        add_line(writer, writer->depth + 1, *line);
    VEC_EACH (line, writer->group)
        add_line(writer, writer->depth + 1, *line);
    add_line(writer, writer->depth, writer->puns ? "MPL_END MPL_FORGET" : "MPL_END");
    writer->locals.count = writer->group.count = writer->group_stores.count = 0;
    writer->group_number++;
}

void writer_control(Writer *writer, const char *text)
{
    close_group(writer);
    add_line(writer, writer->depth, text);
}

static void write_nested(Writer *writer, const char *head, const IrList *list)
{
    writer_control(writer, head);
    writer->depth++;
    writer_list(writer, list);
    close_group(writer);
    writer->depth--;
}

static void write_if(Writer *writer, const IrInst *inst)
{
    write_nested(writer, TEXT("if (%s) {", writer_value(writer, inst->a)), &inst->body);
    if (inst->otherwise.first)
        write_nested(writer, "} else {", &inst->otherwise);
    writer_control(writer, "}");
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
        writer_control(writer, TEXT("if (%s) goto L%d;", test, entry->label->id));
    }
    writer_control(writer, TEXT("goto L%d;", inst->target->id));
}

static void write_skip(Writer *writer, const IrInst *inst)
{
    writer_add(writer, &writer->own, TEXT("uint members%d;", inst->id));
    add_line(writer, writer->depth, TEXT("members%d = 0;", inst->id));
    writer_line(writer, TEXT("members%d |= %s;", inst->id, writer_value(writer, inst->a)));
    writer_control(writer, TEXT("if (!members%d) goto L%d;", inst->id, inst->target->id));
}

static void assign(Writer *writer, const IrInst *inst, const char *value)
{
    const char *name = writer_value(writer, inst->dst);
    if (inst->op == IR_MOVE && inst->mask)
        value = TEXT("%s ? %s : %s", writer_value(writer, inst->mask), value, name);
    const char *text = TEXT("%s = %s;", name, value);
    /* A singular temp owes nothing to the open group, unless it comes from PE memory. */
    if (inst->dst->is_plural)
        writer_line(writer, text);
    else if (inst->dst->kind == IR_TEMP && inst->remote.network == IR_OWN)
        add_line(writer, writer->depth, text);
    else
        writer_control(writer, text);
    if (inst->dst->kind == IR_TEMP && inst->dst->plane)
        writer_keep(writer, inst, inst->dst);
}

static void write_statement(Writer *writer, const IrInst *inst)
{
    switch (inst->op) {
    case IR_BLOCK:
        writer_list(writer, &inst->body);
        writer_control(writer, TEXT("L%d:;", inst->id));
        break;
    case IR_IF: write_if(writer, inst); break;
    case IR_SWITCH: write_switch(writer, inst); break;
    case IR_LABEL: writer_control(writer, TEXT("L%d:;", inst->id)); break;
    case IR_EXIT: writer_control(writer, TEXT("goto L%d;", inst->target->id)); break;
    case IR_SKIP: write_skip(writer, inst); break;
    case IR_LOOP:
        close_group(writer);
        writer->has_loops = true;
        writer->loops++;
        write_nested(writer, "for (;;) {", &inst->body);
        writer->loops--;
        add_line(writer, writer->depth + 1, "MPL_AGAIN");
        writer_control(writer, "}");
        break;
    case IR_FILL:
        writer_line(writer, TEXT("%s = %s;", writer_value(writer, inst->a),
                                 writer_own(writer, inst, inst->a)));
        break;
    case IR_SPILL: writer_keep(writer, inst, inst->a); break;
    case IR_STORE: writer_store(writer, inst); break;
    case IR_REDUCE: writer_reduce(writer, inst); break;
    case IR_CHECK: writer_check(writer, inst); break;
    case IR_LOAD:
    case IR_FETCH: assign(writer, inst, writer_load(writer, inst)); break;
    default: assign(writer, inst, writer_compute(writer, inst));
    }
}

/* When told to vectorise a loop with many pointers, LLVM 15 may take them all to be distinct. So
   no group goes on to touch what it may have stored. */
static void order_access(Writer *writer, const IrInst *inst)
{
    if ((inst->op != IR_LOAD && inst->op != IR_STORE) || !inst->memory.on_pe)
        return;
    if (writer_follows_store(writer, inst))
        close_group(writer);
    if (inst->op == IR_STORE)
        VEC_PUSH(writer->arena, writer->group_stores, (IrInst *)inst);
}

static bool is_hoisted(Writer *writer, const IrInst *inst)
{
    return inst->dst && inst->dst->kind == IR_TEMP && writer_is_early(writer, inst->dst);
}

void writer_list(Writer *writer, const IrList *list)
{
    IR_EACH (inst, list) {
        if (is_hoisted(writer, inst))
            continue;
        writer->statement = inst;
        order_access(writer, inst);
        if (ir_is_plural(inst) && inst->location.line && inst->location.line != writer->source_line)
            writer_line(writer, TEXT("// line %d", writer->source_line = inst->location.line));
        write_statement(writer, inst);
    }
}
