/* Function calls, with and without prototypes (C11 6.5.2.2). */
#include "sema/declare/declare.h"
#include "sema/expr/expr.h"
#include "sema/types/compatible.h"

Symbol *expr_named_callee(const Expr *callee)
{
    bool is_named = callee->kind == EXPR_ADDRESS && callee->operand->kind == EXPR_SYMBOL;
    return is_named ? callee->operand->symbol : NULL;
}

static const char *callee_phrase(Checker *c, const Symbol *callee)
{
    return callee ? arena_printf(c->arena, "'%s'", callee->name) : "the function";
}

bool type_check_passable(Checker *c, Location location, const Type *type, const char *role)
{
    if (type->kind == TYPE_OPAQUE || (type_is_record(type) && type->record->has_opaque_member)) {
        sema_unsupported(c, location,
                         arena_printf(c->arena, "%s of type '%s'", role, sema_spell(c, type)));
        return false;
    }
    if (!type_is_complete(type))
        sema_error(c, location, "%s has the incomplete type '%s'", role, sema_spell(c, type));
    return type_is_complete(type) && type->kind != TYPE_ERROR;
}

static Purpose argument_purpose(const Expr *argument, const Symbol *callee, size_t index)
{
    return (Purpose){PURPOSE_ARGUMENT, argument->location, callee, index};
}

static Expr *refuse_plural_argument(Checker *c, const Expr *argument, const Symbol *callee)
{
    return sema_fail(c, argument->location,
                     "a plural value cannot become singular: passing '%s' to %s, which takes "
                     "singular arguments; %s",
                     sema_spell(c, argument->type), callee_phrase(c, callee),
                     plural_advice(c, argument->location, argument->type, callee));
}

/* gcc knows the C library's prototypes, so old programs get away with `sqrt(2)` and `malloc(n)`. */
static Expr *convert_for_libc(Checker *c, Expr *argument, const Type *prototype,
                              const Symbol *callee, size_t index)
{
    if (expr_is_plural(argument))
        return refuse_plural_argument(c, argument, callee);
    if (index < prototype->parameters.count && type_is_arithmetic(argument->type)) {
        const Type *parameter = prototype->parameters.items[index];
        if (type_is_arithmetic(parameter) || expr_is_null(argument))
            return expr_convert(c, argument, parameter);
    }
    return expr_promote_argument(c, argument);
}

static bool convert_arguments(Checker *c, const Type *function, Symbol *callee, ExprList arguments)
{
    const Type *libc = NULL;
    if (!function->has_prototype && callee && !map_get(&c->defined, callee->name))
        libc = libc_prototype(c, callee->name);

    bool is_sound = true;
    for (size_t i = 0; i < arguments.count; i++) {
        Expr *argument = arguments.items[i];
        if (callee && callee->is_library && i < function->parameters.count)
            slips_in_library_argument(c, callee, argument, function->parameters.items[i], i);
        if (!type_check_passable(c, argument->location, argument->type, "an argument"))
            argument = expr_poison(c, argument->location);
        else if (function->has_prototype && i < function->parameters.count)
            argument = expr_convert_for(c, argument, function->parameters.items[i],
                                        argument_purpose(argument, callee, i));
        else if (libc)
            argument = convert_for_libc(c, argument, libc, callee, i);
        else if (function->is_variadic && expr_is_plural(argument) &&
                 !(callee && callee->takes_mixed_arguments))
            argument = refuse_plural_argument(c, argument, callee);
        else
            argument = expr_promote_argument(c, argument);
        arguments.items[i] = argument;
        is_sound = is_sound && !expr_is_poison(argument);
    }
    return is_sound;
}

static void report_count(Checker *c, Severity severity, Location location, const Type *function,
                         const Symbol *callee, size_t given)
{
    size_t wanted = function->parameters.count;
    diag_report(c->diagnostics, severity, location,
                "too %s arguments to %s: it takes %s%zu, not %zu", given < wanted ? "few" : "many",
                callee_phrase(c, callee), function->is_variadic ? "at least " : "", wanted, given);
    if (callee && !callee->is_library)
        sema_note(c, callee->location, "'%s' is declared here", callee->name);
}

Expr *expr_call(Checker *c, Location location, Expr *callee, ExprList arguments)
{
    if (expr_is_poison(callee))
        return callee;
    if (callee->type->kind != TYPE_POINTER || callee->type->base->kind != TYPE_FUNCTION)
        return sema_fail(c, location, "cannot call '%s', which is not a function",
                         sema_spell(c, callee->type));
    if (expr_is_plural(callee))
        return sema_fail(c, location,
                         "a function pointer must be singular: all PEs run the same code; choose "
                         "between the calls with 'if' or 'switch'");

    const Type *function = callee->type->base;
    Symbol *symbol = expr_named_callee(callee);
    size_t wanted = function->parameters.count;
    if (function->has_prototype &&
        (arguments.count < wanted || (arguments.count > wanted && !function->is_variadic))) {
        report_count(c, SEVERITY_ERROR, location, function, symbol, arguments.count);
        return expr_poison(c, location);
    }
    if (!convert_arguments(c, function, symbol, arguments) ||
        (function->base->kind != TYPE_VOID &&
         !type_check_passable(c, location, function->base, "a result")))
        return expr_poison(c, location);

    if (symbol && !map_get(&c->defined, symbol->name))
        format_check(c, symbol, arguments);
    Expr *call = expr_new(c, EXPR_CALL, function->base, location);
    call->call.callee = callee;
    call->call.arguments = arguments;
    if (symbol && !function->has_prototype)
        VEC_PUSH(c->arena, c->old_calls, call);
    return call;
}

Expr *check_call(Checker *c, const AstExpr *ast)
{
    const AstExpr *target = ast->call.callee;
    AstName name = {target->kind == AST_NAME ? target->text : NULL, target->location};
    bool is_unknown = false;
    if (name.text) {
        Expr *builtin = check_builtin_call(c, name.text, ast);
        if (builtin)
            return builtin;
        if (!scope_find(c, SPACE_ORDINARY, name.text) && !target->is_parenthesized)
            is_unknown = declare_implicitly(c, name);
    }
    Expr *callee = check_value(c, target);

    ExprList arguments = {0};
    VEC_EACH (argument, ast->call.arguments)
        VEC_PUSH(c->arena, arguments, check_value(c, *argument));
    if (is_unknown)
        warn_of_implicit_declaration(c, name, arguments.count ? arguments.items[0]->type : NULL);
    return expr_call(c, ast->location, callee, arguments);
}

/* Old programs pass integers for pointers and the reverse, and leave out trailing arguments. */
static Expr *match_argument(Checker *c, Expr *argument, const Type *parameter, Purpose purpose)
{
    bool are_words = type_is_scalar(parameter) && type_is_scalar(argument->type) &&
                     !type_is_floating(parameter) && !type_is_floating(argument->type);
    if (are_words && (type_is_plural(parameter) || !expr_is_plural(argument)))
        return expr_convert(c, argument, parameter);
    bool are_singular = !type_is_plural(parameter) && !expr_is_plural(argument);
    bool are_numbers = type_is_arithmetic(parameter) && type_is_arithmetic(argument->type);
    if (!are_singular || are_numbers || type_compatible_unqualified(parameter, argument->type))
        return expr_convert_for(c, argument, parameter, purpose);
    sema_warning(c, purpose.location, "'%s' is passed where the definition of '%s' has '%s'",
                 sema_spell(c, argument->type), purpose.callee->name, sema_spell(c, parameter));
    return argument;
}

static void match_call(Checker *c, Expr *call, Symbol *callee)
{
    const Type *function = callee->type;
    ExprList *arguments = &call->call.arguments;
    if (arguments->count != function->parameters.count && !function->is_variadic)
        report_count(c, SEVERITY_WARNING, call->location, function, callee, arguments->count);
    for (size_t i = 0; i < function->parameters.count; i++) {
        const Type *parameter = function->parameters.items[i];
        if (i < arguments->count)
            arguments->items[i] = match_argument(c, arguments->items[i], parameter,
                                                 argument_purpose(arguments->items[i], callee, i));
        else if (i == arguments->count && type_is_scalar(parameter))
            VEC_PUSH(c->arena, *arguments,
                     expr_convert(c, expr_int(c, call->location, 0), parameter));
    }
    call->call.callee = expr_value(c, expr_symbol(c, call->location, callee));

    /* The call was made when the function seemed to return int. */
    if (function->base->kind == TYPE_VOID && call->type->kind != TYPE_VOID) {
        Expr *real = ARENA_NEW(c->arena, Expr);
        *real = *call;
        real->type = function->base;
        *call = *expr_comma(c, call->location, real, expr_int(c, call->location, 0));
    }
}

void calls_match_definitions(Checker *c)
{
    VEC_EACH (call, c->old_calls) {
        Symbol *callee = expr_named_callee((*call)->call.callee);
        if (callee->body)
            match_call(c, *call, callee);
    }
}
