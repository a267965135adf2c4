/* `switch`. A singular one jumps. A plural one is a row of ifs, one for each run of statements
   between labels, on whether the PE has joined yet; `break` parks those that are done. */
#include "lower/lowering.h"

typedef struct PluralSwitch {
    IrValue *value;
    IrValue *joined;
    const StmtList *cases;
    IrInst *block;
    IrList unreachable; /* what comes before the first label */
    IrInst *section;
} PluralSwitch;

IrInst *lower_label(Lowering *lowering, int id)
{
    if (!lowering->labels[id]) {
        lowering->labels[id] = ARENA_NEW(lowering->arena, IrInst);
        lowering->labels[id]->op = IR_LABEL;
    }
    return lowering->labels[id];
}

static IrValue *matches(IrBuilder *builder, IrValue *value, const Stmt *label)
{
    int64_t low = (int64_t)label->label.low, span = (int64_t)(label->label.high - label->label.low);
    if (!span)
        return ir_binary_constant(builder, IR_EQ, value, low);
    return ir_binary_constant(builder, IR_ULE, ir_binary_constant(builder, IR_SUB, value, low),
                              span);
}

static IrValue *matches_none(IrBuilder *builder, IrValue *value, const StmtList *cases)
{
    IrValue *any = ir_zero(builder, IR_I1);
    VEC_EACH (label, *cases)
        if (!(*label)->label.is_default)
            any = ir_binary(builder, IR_OR, any, matches(builder, value, *label));
    return ir_not(builder, any);
}

static void start_section(Lowering *lowering, PluralSwitch *state, const Stmt *label)
{
    IrBuilder *builder = &lowering->builder;
    if (state->section && !state->section->body.first)
        ir_remove(&state->block->body, state->section);
    lower_into(lowering, &state->block->body);
    builder->location = label->location;
    IrValue *joiners = label->label.is_default ? matches_none(builder, state->value, state->cases)
                                               : matches(builder, state->value, label);
    IrValue *joined = ir_binary(builder, IR_OR, ir_read(builder, state->joined), joiners);
    ir_write(builder, state->joined, joined);
    state->section = lower_emit(lowering, (IrInst){.op = IR_IF, .a = joined});
    lower_into(lowering, &state->section->body);
}

/* Later sections can see what is declared here, so it is zeroed before the switch. */
static void declare_shared(Lowering *lowering, PluralSwitch *state, const Stmt *stmt)
{
    const Symbol *symbol = stmt->declare.symbol;
    if (!type_is_plural(symbol->type) || symbol->type->size_variable) {
        lower_stmt(lowering, stmt);
        return;
    }
    outline_statement(lowering, stmt);
    IrList zeroing = {0};
    IrList *section = lower_into(lowering, &zeroing);
    Place place = lower_allocate(lowering, symbol);
    outline_variable(lowering, symbol, 0);
    place_zero(lowering, place, symbol->type);
    ir_splice(&state->block->body, state->block->body.first, &zeroing);
    lower_into(lowering, section);
    lower_initialize(lowering, place, symbol->type, &stmt->declare.initializer);
}

static void lower_sections(Lowering *lowering, PluralSwitch *state, const Stmt *stmt)
{
    if (stmt->kind == STMT_BLOCK) {
        OpenBlock block = lower_block_open(lowering, stmt->location);
        VEC_EACH (inner, stmt->block)
            lower_sections(lowering, state, *inner);
        lower_block_close(lowering, block);
    } else if (stmt->kind == STMT_CASE) {
        start_section(lowering, state, stmt);
    } else if (stmt->kind == STMT_DECLARE) {
        declare_shared(lowering, state, stmt);
    } else {
        lower_stmt(lowering, stmt);
    }
}

static void lower_plural_switch(Lowering *lowering, const Stmt *stmt, IrValue *value)
{
    IrBuilder *builder = &lowering->builder;
    PluralSwitch state = {
        .value = value, .cases = &stmt->choice.cases, .block = lowering->break_block};
    state.joined = ir_variable(builder, IR_I1, true, "joined");
    ir_write(builder, state.joined, ir_zero(builder, IR_I1))->ignores_mask = true;
    lower_into(lowering, &state.unreachable);
    lower_sections(lowering, &state, stmt->choice.body);
}

static void lower_singular_switch(Lowering *lowering, const Stmt *stmt, IrValue *value)
{
    IrInst *jump = lower_emit(lowering, (IrInst){.op = IR_SWITCH, .a = value});
    VEC_EACH (entry, stmt->choice.cases) {
        const Stmt *marker = *entry;
        IrInst *label = lower_label(lowering, marker->label.id);
        label->target = jump;
        if (marker->label.is_default)
            jump->target = label;
        else
            VEC_PUSH(lowering->arena, jump->cases,
                     (IrCase){(int64_t)marker->label.low, (int64_t)marker->label.high, label});
    }
    size_t outer_base = lowering->switch_base;
    lowering->switch_base = lowering->declared.count;
    lower_stmt(lowering, stmt->choice.body);
    lowering->switch_base = outer_base;
    if (!jump->target)
        jump->target = lower_emit(lowering, (IrInst){.op = IR_LABEL, .target = jump});
}

void lower_switch(Lowering *lowering, const Stmt *stmt)
{
    IrValue *value = lower_value(lowering, stmt->choice.value);
    IrInst *outer_break = lowering->break_block;
    lowering->break_block = lower_emit(lowering, (IrInst){.op = IR_BLOCK});
    IrList *outer = lower_into(lowering, &lowering->break_block->body);
    if (type_is_plural(stmt->choice.value->type))
        lower_plural_switch(lowering, stmt, value);
    else
        lower_singular_switch(lowering, stmt, value);
    lower_into(lowering, outer);
    lowering->break_block = outer_break;
}
