/* Finds the plural subscripts of singular tables that are small enough for registers. */
#include "analysis/address.h"
#include "passes/steps.h"

enum { LARGEST_TABLE = 512 };

/* The row that is subscripted is only a guess: the back end tests each index against it. */
static void find_table(IrInst *load)
{
    const IrInst *sum = ir_defined_by(load->memory.address, IR_OFFSET);
    if (!sum || !ir_is_steady(sum->a) || load->memory.is_volatile)
        return;
    int64_t size = ir_type_size(load->dst->type);
    const IrInst *product = ir_defined_by(sum->b, IR_MUL);
    IrValue *index = size == 1                                     ? sum->b
                     : product && ir_is_constant(product->b, size) ? product->a
                                                                   : NULL;
    IrAddress row = address_of(sum->a);
    if (!index || index->kind != IR_TEMP || !row.object || row.object->linkage == IR_WEAK)
        return;
    int64_t entries = (row.stride ? row.stride : row.object->size - row.from_object) / size;
    if (entries > 1 && entries <= LARGEST_TABLE) {
        load->memory.table = (IrTable){sum->a, index, (int)entries};
    }
}

static void consider(void *context, IrList *list, IrInst *inst)
{
    (void)context, (void)list;
    if (inst->op == IR_LOAD && !inst->memory.on_pe && inst->memory.address->is_plural)
        find_table(inst);
}

void tables_run(Pass *pass, IrFunction *function)
{
    (void)pass;
    ir_walk(&function->body, consider, NULL);
}
