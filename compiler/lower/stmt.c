/* Statements. Loops become blocks and exits, whether their tests are singular or plural. */
#include "lower/lowering.h"

IrInst *lower_emit(Lowering *lowering, IrInst model)
{
    return ir_emit(&lowering->builder, model);
}

IrList *lower_into(Lowering *lowering, IrList *list)
{
    IrList *outer = lowering->builder.list;
    lowering->builder.list = list;
    return outer;
}

static void lower_stmt_into(Lowering *lowering, IrList *list, const Stmt *stmt)
{
    IrList *outer = lower_into(lowering, list);
    lower_stmt(lowering, stmt);
    lower_into(lowering, outer);
}

static void lower_if(Lowering *lowering, const Stmt *stmt)
{
    IrValue *test = lower_test(lowering, stmt->branch.test);
    IrInst *branch = lower_emit(lowering, (IrInst){.op = IR_IF, .a = test});
    lower_stmt_into(lowering, &branch->body, stmt->branch.then);
    if (stmt->branch.otherwise)
        lower_stmt_into(lowering, &branch->otherwise, stmt->branch.otherwise);
}

static void exit_unless(Lowering *lowering, const Expr *test, IrInst *block)
{
    if (!test)
        return;
    outline_point(lowering, test->location);
    ir_exit_if(&lowering->builder, ir_not(&lowering->builder, lower_test(lowering, test)), block);
}

/* block done { loop { if (!test) exit done; block next { body } step } } */
static void lower_loop(Lowering *lowering, const Stmt *stmt)
{
    IrInst *outer_break = lowering->break_block, *outer_continue = lowering->continue_block;
    IrInst *done = lower_emit(lowering, (IrInst){.op = IR_BLOCK});
    IrList *outer = lower_into(lowering, &done->body);
    lower_into(lowering, &lower_emit(lowering, (IrInst){.op = IR_LOOP})->body);
    if (!stmt->loop.tests_last)
        exit_unless(lowering, stmt->loop.test, done);

    lowering->break_block = done;
    lowering->continue_block = lower_emit(lowering, (IrInst){.op = IR_BLOCK});
    lower_stmt_into(lowering, &lowering->continue_block->body, stmt->loop.body);
    lowering->break_block = outer_break;
    lowering->continue_block = outer_continue;

    if (stmt->loop.step) {
        outline_point(lowering, stmt->loop.step->location);
        lower_effects(lowering, stmt->loop.step);
    }
    if (stmt->loop.tests_last)
        exit_unless(lowering, stmt->loop.test, done);
    lower_into(lowering, outer);
}

OpenBlock lower_block_open(Lowering *lowering, Location location)
{
    return (OpenBlock){lowering->declared.count, outline_scope(lowering, location)};
}

void lower_block_close(Lowering *lowering, OpenBlock block)
{
    lowering->declared.count = block.declared;
    lowering->scope = block.scope;
}

static void lower_block(Lowering *lowering, const Stmt *stmt)
{
    OpenBlock block = lower_block_open(lowering, stmt->location);
    VEC_EACH (inner, stmt->block)
        lower_stmt(lowering, *inner);
    lower_block_close(lowering, block);
}

static void place_label(Lowering *lowering, const Stmt *stmt)
{
    IrInst *label = lower_label(lowering, stmt->label.id);
    label->location = stmt->location;
    ir_insert(lowering->builder.list, NULL, label);
    lower_zero_skipped(lowering, stmt->kind == STMT_CASE ? lowering->switch_base : 0);
}

static void jump(Lowering *lowering, IrOp op, IrInst *target)
{
    lower_emit(lowering, (IrInst){.op = op, .target = target});
}

void lower_stmt(Lowering *lowering, const Stmt *stmt)
{
    outline_statement(lowering, stmt);
    switch (stmt->kind) {
    case STMT_BLOCK: lower_block(lowering, stmt); break;
    case STMT_EXPR: lower_effects(lowering, stmt->expr); break;
    case STMT_DECLARE: lower_declare(lowering, stmt); break;
    case STMT_IF: lower_if(lowering, stmt); break;
    case STMT_LOOP: lower_loop(lowering, stmt); break;
    case STMT_SWITCH: lower_switch(lowering, stmt); break;
    case STMT_CASE:
    case STMT_LABEL: place_label(lowering, stmt); break;
    case STMT_GOTO: jump(lowering, IR_GOTO, lower_label(lowering, stmt->label.id)); break;
    case STMT_BREAK: jump(lowering, IR_EXIT, lowering->break_block); break;
    case STMT_CONTINUE: jump(lowering, IR_EXIT, lowering->continue_block); break;
    case STMT_RETURN: lower_return(lowering, stmt->expr); break;
    case STMT_ALL:
        lowering->all_depth++;
        lower_stmt_into(lowering, &lower_emit(lowering, (IrInst){.op = IR_ALL})->body, stmt->body);
        lowering->all_depth--;
        break;
    }
}
