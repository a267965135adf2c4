/* What the IR's text says, in tables that the printer and the parser both follow. */
#ifndef MPLC_IR_TEXT_SCHEMA_H
#define MPLC_IR_TEXT_SCHEMA_H

#include "ir/ir.h"

typedef enum IrAttributeKind {
    IR_ATTRIBUTE_FLAG,   /* a bool: `word`, or `not-word` */
    IR_ATTRIBUTE_CHOICE, /* an enum: one of the words, which are in its order */
    IR_ATTRIBUTE_NUMBER, /* this kind and the rest follow their words with a value */
    IR_ATTRIBUTE_BITS,
    IR_ATTRIBUTE_VALUE,
    IR_ATTRIBUTE_OBJECT,
    IR_ATTRIBUTE_AGGREGATE,
} IrAttributeKind;

/* A member of a record, which is written only if it is not as usual. Words that begin with a dot
   are joined to the operation's name. A table of them ends with one that has no words. */
typedef struct IrAttribute {
    const char *words;
    IrAttributeKind kind;
    size_t offset, size;
} IrAttribute;

extern const IrAttribute ir_module_attributes[], ir_object_attributes[], ir_function_attributes[],
    ir_argument_attributes[], ir_aggregate_attributes[], ir_value_attributes[],
    ir_inst_attributes[];

/* Those of the operation's form, and the record that holds them, which a kernel may lack. */
const IrAttribute *ir_form_attributes(IrOp op);
void *ir_form_record(IrInst *inst);

/* Gives the attributes their usual values, which follow from the operands and the stage. */
void ir_make_usual(const IrModule *module, const IrFunction *function, IrInst *inst);
void ir_make_object_usual(IrObject *object);

/* The first letter is for the result: `=` if there is one, `-` if not, and `?` if there may be. The
   rest are for the slots of ir_listed_operand: `-` for one that is not written, a capital for one
   that may be empty, and otherwise the letter for its usual type. */
const char *ir_operand_letters(const IrInst *inst);

/* The type of a constant that is written without one. */
IrType ir_usual_type(const IrInst *inst, char letter);

const char *ir_type_name(IrType type);

/* NULL after the last. */
const char *ir_machine_name(IrMachine machine);

/* The choice at `index` among words with spaces between them, or NULL. */
const char *ir_choice(const char *words, size_t index, size_t *length);

/* A floating constant's text stands for the nearest value of its type. */
Real ir_round(IrType type, Real value);

#endif
