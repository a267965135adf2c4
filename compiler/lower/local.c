/* Automatic objects: their memory, their first values, and arrays of run-time size. */
#include "lower/lowering.h"

Place lower_allocate(Lowering *lowering, const Symbol *symbol)
{
    const Type *type = symbol->type;
    IrValue **address = &lowering->addresses[symbol->id];
    if (!*address) {
        int64_t align = symbol_alignment(symbol);
        IrObject *object = ir_local(&lowering->builder, symbol->name, type_size(type), align,
                                    type_is_plural(type));
        object->symbol = symbol;
        *address = ir_address(&lowering->builder, object);
    }
    return (Place){
        .address = *address, .on_pe = type_is_plural(type), .is_volatile = type_is_volatile(type)};
}

static IrValue *stack_top(IrBuilder *builder, bool on_pe)
{
    IrInst *get = ir_emit(builder, (IrInst){.op = IR_STACK_GET, .stack.on_pe = on_pe});
    return ir_temp(builder, get, on_pe ? IR_I64 : IR_PTR, false);
}

static IrValue *stack_mark(IrBuilder *builder, bool on_pe)
{
    IrValue *top = stack_top(builder, on_pe);
    IrValue *mark = ir_variable(builder, top->type, false, "mark");
    ir_write(builder, mark, top);
    return mark;
}

static IrValue *entry_mark(Lowering *lowering, bool on_pe)
{
    if (!lowering->entry_marks[on_pe]) {
        IrBuilder prologue = ir_builder_inside(&lowering->builder, &lowering->prologue);
        lowering->entry_marks[on_pe] = stack_mark(&prologue, on_pe);
    }
    return lowering->entry_marks[on_pe];
}

static IrValue *stack_allocate(Lowering *lowering, IrValue *size, bool on_pe)
{
    IrInst *allocate =
        lower_emit(lowering, (IrInst){.op = IR_ALLOCATE, .a = size, .stack.on_pe = on_pe});
    return ir_temp(&lowering->builder, allocate, on_pe ? IR_I64 : IR_PTR, false);
}

/* The block outlives any scope, so no mark may lead below it. */
IrValue *lower_alloca(Lowering *lowering, IrValue *size)
{
    IrValue *block = stack_allocate(lowering, size, false);
    IrValue *top = stack_top(&lowering->builder, false);
    ir_write(&lowering->builder, entry_mark(lowering, false), top);
    VEC_EACH (declared, lowering->declared)
        if (declared->stack_mark && declared->stack_mark->type == IR_PTR)
            ir_write(&lowering->builder, declared->stack_mark, top);
    return block;
}

/* Memory is given back when the next array is made, not when a scope ends: no jump needs care. */
static void declare_variable_array(Lowering *lowering, const Symbol *symbol)
{
    IrBuilder *builder = &lowering->builder;
    bool on_pe = type_is_plural(symbol->type);
    builder->function->moves_pe_stack |= on_pe;
    IrValue *base = entry_mark(lowering, on_pe);
    VEC_EACH (declared, lowering->declared)
        if (declared->stack_mark && declared->stack_mark->type == base->type)
            base = declared->stack_mark;
    lower_emit(lowering,
               (IrInst){.op = IR_STACK_SET, .a = ir_read(builder, base), .stack.on_pe = on_pe});

    const Symbol *size = symbol->type->size_variable;
    IrValue *bytes = place_load(lowering, lower_allocate(lowering, size), size->type);
    IrValue *address = ir_variable(builder, base->type, false, symbol->name);
    ir_write(builder, address,
             stack_allocate(lowering, on_pe ? watch_array_room(lowering, bytes) : bytes, on_pe));
    lowering->addresses[symbol->id] = address;
    outline_variable(lowering, symbol, 0);
    VEC_PUSH(lowering->arena, lowering->declared,
             (Declared){.symbol = symbol, .stack_mark = stack_mark(builder, on_pe)});
    if (on_pe)
        watch_variable_array(lowering, symbol);
}

void lower_initialize(Lowering *lowering, Place place, const Type *type, const Initializer *pieces)
{
    const InitPiece *first = pieces->count ? pieces->items : NULL;
    bool is_covered =
        first && !first->bit_field && type_size(first->value->type) == type_size(type);
    if (!place.on_pe && !is_covered)
        place_zero(lowering, place, type);
    VEC_EACH (piece, *pieces)
        lower_store_expr(lowering, place_member(lowering, place, piece->offset, piece->bit_field),
                         piece->value);
}

void lower_declare(Lowering *lowering, const Stmt *stmt)
{
    const Symbol *symbol = stmt->declare.symbol;
    if (symbol->type->size_variable) {
        declare_variable_array(lowering, symbol);
        return;
    }
    Place place = lower_allocate(lowering, symbol);
    outline_variable(lowering, symbol, 0);
    if (place.on_pe) {
        place_zero(lowering, place, symbol->type);
        VEC_PUSH(lowering->arena, lowering->declared, (Declared){.symbol = symbol});
    }
    if (stmt->declare.is_initialized)
        lower_initialize(lowering, place, symbol->type, &stmt->declare.initializer);
}

/* A jump to a label may pass declarations, whose objects must read as zero all the same. */
void lower_zero_skipped(Lowering *lowering, size_t first_declared)
{
    IrList *outer = lower_into(lowering, &lowering->prologue);
    for (size_t i = first_declared; i < lowering->declared.count; i++) {
        Declared *declared = &lowering->declared.items[i];
        if (!declared->stack_mark && !declared->is_zeroed_early)
            place_zero(lowering, lower_allocate(lowering, declared->symbol),
                       declared->symbol->type);
        declared->is_zeroed_early = true;
    }
    lower_into(lowering, outer);
}
