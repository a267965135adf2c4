/* Declarators: pointers, arrays and functions derived from the specifiers' type (C11 6.7.6). */
#include "sema/declare/declare.h"
#include "sema/expr/expr.h"
#include "sema/types/target.h"

/* A declarator on its way from the specifiers' type to the name's. */
typedef struct Deriving {
    Checker *c;
    Place place;
    Declared declared;
    const AstDerivation *step;
    bool is_outermost;  /* the step next to the name */
    bool needs_no_size; /* a parameter, or an object that is defined elsewhere */
} Deriving;

__attribute__((format(printf, 2, 3))) static const Type *refuse(Deriving *deriving,
                                                                const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diag_vreport(deriving->c->diagnostics, SEVERITY_ERROR, deriving->step->location, format,
                 arguments);
    va_end(arguments);
    return type_basic(TYPE_ERROR);
}

/* The qualifiers after a `*` or inside `[]`, as bits of AstWord. */
static unsigned read_modifiers(Checker *c, const AstDerivation *step, Attributes *attributes)
{
    unsigned words = 0;
    VEC_EACH (it, step->modifiers) {
        const AstSpecifier *modifier = *it;
        if (modifier->kind == AST_ATTRIBUTES) {
            attributes_read(c, attributes, modifier->attributes);
            continue;
        }
        unsigned bit = modifier->kind == AST_WORD ? 1U << modifier->word : 0;
        if (qualifiers_of_words(bit) || bit == 1U << WORD_ATOMIC ||
            (bit == 1U << WORD_STATIC && step->kind == AST_ARRAY))
            words |= bit;
        else
            sema_error(c, modifier->location, "'%s' belongs at the start of the declaration",
                       bit ? ast_word_spelling(modifier->word) : "_Alignas");
    }
    return words;
}

static const Type *pointer_to(Deriving *deriving, const Type *target)
{
    Checker *c = deriving->c;
    unsigned words = read_modifiers(c, deriving->step, &deriving->declared.attributes);
    return type_check_qualified(c, deriving->step->location, type_pointer(c->arena, target), words);
}

/* Without a length, this is `[*]`, whose size nothing ever reads. */
static const Type *variable_array(Deriving *deriving, const Type *element, Expr *length)
{
    Checker *c = deriving->c;
    Location at = deriving->step->location;
    const Type *size_type = type_basic(TARGET_SIZE_T);
    Type *array = type_array(c->arena, element, -1);
    array->size_variable = symbol_new_automatic(c, (AstName){NULL, at}, size_type);
    array->size_variable->is_used = true;
    if (length) {
        Expr *size = expr_binary(c, at, OP_MUL, expr_convert(c, length, size_type),
                                 expr_size_of(c, at, element));
        VEC_PUSH(c->arena, c->prelude, stmt_declare_as(c, array->size_variable, size));
    }
    return array;
}

static const Type *array_with_length(Deriving *deriving, const Type *element, Expr *length)
{
    Checker *c = deriving->c;
    if (expr_is_plural(length))
        return refuse(deriving,
                      "an array's length must be singular, as it is the same on every PE; take "
                      "the largest with a reduction such as 'reduceMax%s'",
                      plural_suffix(c, length->type));
    if (length->kind != EXPR_INTEGER || element->size_variable)
        return variable_array(deriving, element, length);
    int64_t size = type_size(element);
    if (length->integer > (uint64_t)(INT64_MAX / (size ? size : 1)))
        return refuse(deriving, "the array is too large");
    return type_array(c->arena, element, (int64_t)length->integer);
}

static Expr *check_length(Deriving *deriving)
{
    Checker *c = deriving->c;
    const AstExpr *ast = deriving->step->length;
    Expr *length = check_value(c, ast);
    if (!type_is_integer(length->type) && !expr_is_poison(length))
        return sema_fail(c, ast_expr_start(ast), "an array's length must be an integer, not '%s'",
                         sema_spell(c, length->type));
    if (length->kind == EXPR_INTEGER && type_is_signed(length->type) &&
        (int64_t)length->integer < 0)
        return sema_fail(c, ast_expr_start(ast), "an array's length cannot be negative");
    return length;
}

static const Type *array_of(Deriving *deriving, const Type *element)
{
    Checker *c = deriving->c;
    const AstDerivation *step = deriving->step;
    if (element->kind == TYPE_FUNCTION)
        return refuse(deriving,
                      "an array cannot hold functions, though it can hold pointers to them");
    /* Old headers say `extern struct entry table[];` before they say what an entry is. */
    bool is_forward = deriving->needs_no_size && deriving->is_outermost && !step->length &&
                      type_is_record(element);
    if (!type_is_complete(element) && !is_forward)
        return refuse(deriving, "an array's elements cannot have the incomplete type '%s'",
                      sema_spell(c, element));
    if (type_size(element) % type_align(element))
        return refuse(deriving, "an array's elements cannot be aligned beyond their size");
    Expr *length = step->length ? check_length(deriving) : NULL;
    if (length && expr_is_poison(length))
        return length->type;

    if (deriving->place == PLACE_PARAMETER && deriving->is_outermost) {
        if (length && !expr_is_constant(length) && length->kind != EXPR_SYMBOL)
            VEC_PUSH(c->arena, c->prelude, stmt_expr(c, length));
        return pointer_to(deriving, element);
    }
    if (read_modifiers(c, step, &deriving->declared.attributes))
        return refuse(deriving, "qualifiers and 'static' go only in a parameter's first brackets");
    if (step->is_star && !c->scope->is_prototype)
        return refuse(deriving, "'[*]' is allowed only in a prototype");
    if (step->is_star)
        return variable_array(deriving, element, NULL);
    return length ? array_with_length(deriving, element, length)
                  : type_array(c->arena, element, -1);
}

static bool has_star(const AstDeclarator *declarator)
{
    VEC_EACH (step, declarator->derivations)
        if ((*step)->is_star)
            return true;
    return false;
}

static void check_prototype(Checker *c, const AstDerivation *ast, Type *function,
                            Prototype *prototype)
{
    function->has_prototype = true;
    function->is_variadic = ast->is_variadic;
    VEC_EACH (it, ast->parameters) {
        const AstDeclarator *declarator = (*it)->declarators.items[0];
        Specifiers specifiers = check_specifiers(c, *it, PLACE_PARAMETER);
        if (specifiers.type->kind == TYPE_VOID && !declarator->derivations.count &&
            !declarator->name.text && ast->parameters.count == 1 && !ast->is_variadic &&
            !specifiers.type->qualifiers)
            return;
        Symbol *parameter = check_parameter(c, &specifiers, declarator);
        prototype->has_star |= has_star(declarator);
        VEC_PUSH(c->arena, prototype->parameters, parameter);
        type_add_parameter(c->arena, function, type_of_value(c->arena, parameter->type));
    }
}

static const Type *function_returning(Deriving *deriving, const Type *result)
{
    Checker *c = deriving->c;
    if (result->kind == TYPE_ARRAY || result->kind == TYPE_FUNCTION)
        result = refuse(deriving, "a function cannot return %s",
                        result->kind == TYPE_ARRAY ? "an array" : "a function");
    Type *function =
        type_function(c->arena, result->kind == TYPE_VOID ? type_basic(TYPE_VOID)
                                                          : type_of_value(c->arena, result));

    Prototype *prototype = ARENA_NEW(c->arena, Prototype);
    StmtList outer_prelude = c->prelude;
    c->prelude = (StmtList){0};
    prototype->scope = scope_open(c);
    prototype->scope->is_prototype = true;
    if (deriving->step->parameters.count)
        check_prototype(c, deriving->step, function, prototype);
    scope_close(c);
    prototype->sizes = c->prelude;
    c->prelude = outer_prelude;

    if (deriving->is_outermost)
        deriving->declared.prototype = prototype;
    return function;
}

static const Type *derive(Deriving *deriving, const Type *type)
{
    if (type->weight >= AST_MAX_DEPTH)
        return refuse(deriving, "the type is nested more than %d levels deep", AST_MAX_DEPTH);
    if (deriving->step->kind == AST_FUNCTION)
        return function_returning(deriving, type);
    if (type->kind == TYPE_ERROR)
        return type;
    return deriving->step->kind == AST_POINTER ? pointer_to(deriving, type)
                                               : array_of(deriving, type);
}

static void warn_of_implicit_int(Checker *c, AstName name)
{
    if (name.text)
        sema_warning(c, name.location, "the type of '%s' defaults to 'int'", name.text);
    else
        sema_warning(c, name.location, "the type defaults to 'int'");
}

Declared check_declarator(Checker *c, const Specifiers *specifiers, const AstDeclarator *ast)
{
    Deriving deriving = {
        c, specifiers->place,
        .declared = {ast->name, type_basic(TYPE_ERROR), specifiers->attributes, NULL}};
    deriving.needs_no_size = specifiers->place == PLACE_PARAMETER ||
                             (specifiers_have(specifiers, WORD_EXTERN) && !ast->initializer);
    Declared *declared = &deriving.declared;
    if (!sema_enter(c, ast->name.location))
        return *declared;
    if (specifiers->lacks_type && !c->ast->is_c89)
        warn_of_implicit_int(c, ast->name);
    attributes_read(c, &declared->attributes, ast->attributes);

    const Type *type = attributes_adjust_type(c, &declared->attributes, specifiers->type);
    for (size_t i = ast->derivations.count; i-- > 0;) {
        deriving.step = ast->derivations.items[i];
        deriving.is_outermost = i == 0;
        type = derive(&deriving, type);
    }
    declared->type = type;
    sema_leave(c);
    return *declared;
}

const Type *check_type_name(Checker *c, const AstDeclaration *ast)
{
    Specifiers specifiers = check_specifiers(c, ast, PLACE_TYPE_NAME);
    return check_declarator(c, &specifiers, ast->declarators.items[0]).type;
}

Symbol *check_parameter(Checker *c, const Specifiers *specifiers, const AstDeclarator *ast)
{
    Declared declared = check_declarator(c, specifiers, ast);
    const Type *type = declared.type;
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION)
        type = type_pointer(c->arena, type->kind == TYPE_ARRAY ? type->base : type);
    if (type->kind == TYPE_VOID)
        type = sema_fail(c, declared.name.location, "a parameter cannot have the type '%s'",
                         sema_spell(c, type))
                   ->type;

    Symbol *symbol = symbol_new_automatic(c, declared.name, type);
    symbol_entity(symbol)->is_register = specifiers_have(specifiers, WORD_REGISTER);
    symbol_entity(symbol)->may_be_unused = true;
    if (declared.name.text)
        scope_bind_new(c, (Binding){BINDING_SYMBOL, declared.name, .symbol = symbol});
    return symbol;
}
