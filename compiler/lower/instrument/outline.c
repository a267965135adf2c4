/* -g: records scopes and variables, and at -O0 marks where each statement begins. A mark is a call,
   so no work moves across it and the passes give it the active set. It never becomes a real one. */
#include "lower/lowering.h"

void outline_function(Lowering *lowering)
{
    if (lowering->builder.module->debugging == IR_NO_DEBUGGING)
        return;
    IrOutline *outline = ARENA_NEW(lowering->arena, IrOutline);
    lowering->builder.function->outline = outline;
    lowering->scope = ARENA_NEW(lowering->arena, IrScope);
    outline->scope_count = 1;
}

void outline_function_end(Lowering *lowering)
{
    outline_point(lowering, lowering->function->end);
    lowering->scope = NULL;
}

IrScope *outline_scope(Lowering *lowering, Location location)
{
    IrScope *outer = lowering->scope;
    if (outer) {
        lowering->scope = ARENA_NEW(lowering->arena, IrScope);
        *lowering->scope = (IrScope){.outer = outer,
                                     .location = location,
                                     .id = lowering->builder.function->outline->scope_count++};
    }
    return outer;
}

void outline_variable(Lowering *lowering, const Symbol *symbol, int parameter)
{
    IrScope *scope = lowering->scope;
    if (!scope || !symbol->name)
        return;
    /* The tree has no statement for the declaration of a static, so its block is not known. */
    while (!symbol->is_automatic && scope->outer)
        scope = scope->outer;
    scope->has_variables = true;
    VEC_PUSH(lowering->arena, lowering->builder.function->outline->variables,
             (IrDeclared){symbol, scope, lowering->addresses[symbol->id], parameter});
}

void outline_point(Lowering *lowering, Location location)
{
    IrBuilder *builder = &lowering->builder;
    builder->location = location;
    if (!lowering->scope)
        return;
    VEC_PUSH(lowering->arena, builder->function->outline->points,
             (IrPoint){location, lowering->scope});
    if (builder->module->debugging == IR_STEPPING)
        ir_runtime_call(builder, "mpl_statement", NULL, 0)->call->is_statement = true;
}

/* A debugger stops where there is something to do. */
void outline_statement(Lowering *lowering, const Stmt *stmt)
{
    lowering->builder.location = stmt->location;
    switch (stmt->kind) {
    case STMT_BLOCK:
    case STMT_LOOP:
    case STMT_CASE:
    case STMT_LABEL:
    case STMT_ALL: break;
    case STMT_DECLARE:
        if (stmt->declare.is_initialized)
            outline_point(lowering, stmt->location);
        break;
    default: outline_point(lowering, stmt->location);
    }
}
