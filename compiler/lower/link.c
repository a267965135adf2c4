/* What a file records of its external names, so that a link can compare the files. */
#include "lower/lowering.h"

static char passing_of(const Type *type)
{
    switch (type->kind) {
    case TYPE_FLOAT: return IR_PASS_FLOAT;
    case TYPE_DOUBLE: return IR_PASS_DOUBLE;
    case TYPE_LDOUBLE: return IR_PASS_LONG_DOUBLE;
    default: return type_is_scalar(type) ? IR_PASS_WORD : IR_PASS_OTHER;
    }
}

/* Of the call if there is one, else of the symbol's own type. */
static const char *describe_passing(Arena *arena, const Type *type, const Expr *call)
{
    if (type->kind != TYPE_FUNCTION)
        return "";
    size_t count = call ? call->call.arguments.count : type->parameters.count;
    char *letters = ARENA_ARRAY(arena, char, count + 2);
    letters[0] = passing_of(call ? call->type : type->base);
    for (size_t i = 0; i < count; i++)
        letters[i + 1] =
            passing_of(call ? call->call.arguments.items[i]->type : type->parameters.items[i]);
    return letters;
}

void lower_link_record(Lowering *lowering, const Symbol *symbol, const Expr *call,
                       uint64_t signature)
{
    bool is_definition = !call && (symbol->is_defined || symbol->body);
    /* A weak definition, as the library's are, may not be the one that the program ends up with. */
    if (!lower_is_exported(symbol) || symbol->is_library || (is_definition && symbol->is_weak))
        return;
    VEC_PUSH(lowering->arena, lowering->builder.module->link_records,
             (IrLinkRecord){
                 .name = lower_link_name(symbol),
                 .is_definition = is_definition,
                 .signature = signature,
                 .passing = describe_passing(lowering->arena, symbol->type, call),
                 .location = call ? call->location : symbol->location,
                 .contradicts_library = symbol->contradicts_library,
             });
}
