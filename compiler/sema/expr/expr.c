/* Walks an expression's syntax tree. */
#include "sema/expr/expr.h"

#include "sema/declare/declare.h"
#include "sema/stmt/stmt.h"
#include "sema/types/compatible.h"
#include "sema/types/target.h"
#include "syntax/keywords.h"

#include <string.h>

static Operator operator_of(AstOperator op)
{
#define OPERATOR_TWIN(name, spelling) [AST_OP_##name] = OP_##name,
    static const Operator twins[] = {AST_OPERATORS(OPERATOR_TWIN)};
    return twins[op];
}

static Expr *string_expr(Checker *c, Location location, String string)
{
    Symbol *symbol = string_symbol(c, location, string);
    VEC_PUSH(c->arena, c->unit->globals, symbol);
    return expr_symbol(c, location, symbol);
}

static Expr *function_name(Checker *c, Location location)
{
    Function *function = c->function;
    if (!function->name_string) {
        const char *name = function->symbol->name;
        size_t length = strlen(name);
        String string = {type_qualified(c->arena, type_basic(TYPE_CHAR), QUALIFIER_CONST),
                         (unsigned char *)arena_strndup(c->arena, name, length),
                         (int64_t)length + 1};
        function->name_string = string_expr(c, location, string)->symbol;
    }
    return expr_symbol(c, location, function->name_string);
}

static Expr *check_undeclared(Checker *c, const AstExpr *ast)
{
    const char *name = ast->text;
    if (c->function && (strcmp(name, "__func__") == 0 || strcmp(name, "__FUNCTION__") == 0 ||
                        strcmp(name, "__PRETTY_FUNCTION__") == 0))
        return function_name(c, ast->location);
    if (map_get(&c->ast->damaged_names, name))
        return expr_poison(c, ast->location);
    if (strcmp(name, "globalor") == 0)
        return sema_fail(c, ast->location, "'globalor' is built in, and can only be called");

    Speller speller = {.typo = name};
    scope_offer_names(c, &speller, false);
    keywords_offer_networks(&speller);
    sema_error(c, ast->location, "'%s' is not declared%s", name, sema_hint(c, &speller, NULL));
    /* Once in a scope is enough. */
    if (c->function) {
        AstName unknown = {name, ast->location};
        Symbol *poison = symbol_new(c, unknown, type_basic(TYPE_ERROR));
        scope_bind(c, (Binding){BINDING_SYMBOL, unknown, .symbol = poison});
    }
    return expr_poison(c, ast->location);
}

static Expr *check_name(Checker *c, const AstExpr *ast)
{
    const Binding *binding = scope_find(c, SPACE_ORDINARY, ast->text);
    if (!binding)
        return check_undeclared(c, ast);
    switch (binding->kind) {
    case BINDING_SYMBOL: {
        Expr *old = expr_old_errno(c, binding->symbol, ast->location);
        if (!old && c->wants_constant)
            old = expr_old_stream(c, binding->symbol, ast->location);
        return old ? old : expr_symbol(c, ast->location, binding->symbol);
    }
    case BINDING_CONSTANT: return expr_integer(c, ast->location, binding->type, binding->value);
    case BINDING_MACHINE: {
        Expr *expr = expr_new(c, EXPR_MACHINE, binding->type, ast->location);
        expr->machine = binding->machine;
        return expr;
    }
    default: return sema_fail(c, ast->location, "'%s' is a type, not a value", ast->text);
    }
}

/* A type name in an expression, and the statements that compute its run-time sizes. */
static const Type *check_type_operand(Checker *c, const AstDeclaration *ast, StmtList *sizes)
{
    StmtList outer = c->prelude;
    c->prelude = (StmtList){0};
    const Type *type = check_type_name(c, ast);
    *sizes = c->prelude;
    c->prelude = outer;
    return type;
}

/* What sizeof or _Alignof measures. Only an array of run-time size is evaluated. */
static const Type *check_measured(Checker *c, const AstExpr *ast, StmtList *setup, Expr **operand)
{
    const AstExpr *inner = ast->unary.operand;
    const char *keyword = ast->kind == AST_SIZEOF ? "sizeof" : "_Alignof";
    const Type *type = NULL;
    if (inner->kind == AST_TYPE) {
        type = check_type_operand(c, inner->typed.type, setup);
    } else {
        *operand = check_unevaluated(c, inner);
        type = (*operand)->type;
        if (((*operand)->kind == EXPR_MEMBER || (*operand)->kind == EXPR_REMOTE) &&
            expr_bit_field(*operand))
            return sema_fail(c, ast->location, "'%s' of a bit-field", keyword)->type;
        if (type->size_variable && (*operand)->kind == EXPR_DEREF)
            VEC_PUSH(c->arena, *setup, stmt_expr(c, (*operand)->operand));
    }
    if (type->kind == TYPE_VOID || type->kind == TYPE_FUNCTION)
        sema_warning(c, ast->location, "'%s' of '%s' is 1, as in GNU C", keyword,
                     sema_spell(c, type));
    else if (!type_is_complete(type))
        return sema_fail(c, ast->location, "'%s' of the incomplete type '%s'", keyword,
                         sema_spell(c, type))
            ->type;
    return type;
}

static Expr *check_measure(Checker *c, const AstExpr *ast)
{
    StmtList setup = {0};
    Expr *operand = NULL;
    const Type *type = check_measured(c, ast, &setup, &operand);
    if (type->kind == TYPE_ERROR)
        return expr_poison(c, ast->location);
    if (ast->kind == AST_SIZEOF) {
        Expr *size = expr_size_of(c, ast->location, type);
        return type->size_variable ? expr_after(c, setup, size) : size;
    }
    int64_t align = type_align(type);
    if (operand && operand->kind == EXPR_SYMBOL && operand->symbol->align)
        align = operand->symbol->align;
    else if (operand && operand->kind == EXPR_MEMBER)
        align = operand->member.member->align;
    return expr_integer(c, ast->location, type_basic(TARGET_SIZE_T), (uint64_t)align);
}

static Expr *check_offsetof(Checker *c, const AstExpr *ast, const Type *type)
{
    if (type->kind == TYPE_ERROR)
        return expr_poison(c, ast->location);
    Expr *object = expr_deref(c, ast->location,
                              expr_integer(c, ast->location, type_pointer(c->arena, type), 0));
    VEC_EACH (step, ast->typed.path)
        object = step->index
                     ? expr_subscript(c, step->member.location, object, check_expr(c, step->index))
                     : expr_member(c, object, step->member);
    Expr *address = expr_address(c, ast->location, object);
    return expr_convert(c, address, type_basic(TARGET_SIZE_T));
}

/* The forms that begin with a type name. */
static Expr *check_typed(Checker *c, const AstExpr *ast)
{
    StmtList outer = c->prelude;
    c->prelude = (StmtList){0};
    const Type *type = check_type_name(c, ast->typed.type);
    Expr *expr = NULL;
    switch (ast->kind) {
    case AST_CAST:
        expr = expr_cast(c, ast->location, check_value(c, ast->typed.operand), type);
        break;
    case AST_VA_ARG: expr = check_va_arg(c, ast, type); break;
    case AST_OFFSETOF: expr = check_offsetof(c, ast, type); break;
    default: expr = check_compound_literal(c, ast, type); break;
    }
    StmtList prelude = c->prelude;
    c->prelude = outer;
    if (!prelude.count)
        return expr;
    if (expr->kind != EXPR_LITERAL)
        return expr_after(c, prelude, expr_value(c, expr));
    /* A compound literal must stay an lvalue. */
    return expr_deref(c, ast->location,
                      expr_after(c, prelude, expr_address(c, ast->location, expr)));
}

static Expr *check_types_compatible(Checker *c, const AstExpr *ast)
{
    StmtList unused = {0};
    const Type *a = check_type_operand(c, ast->binary.left->typed.type, &unused);
    const Type *b = check_type_operand(c, ast->binary.right->typed.type, &unused);
    return expr_int(c, ast->location,
                    type_compatible_unqualified(a, b) && type_is_plural(a) == type_is_plural(b));
}

/* gcc's _Float32 and its kin are types of their own, so glibc lists them beside float. */
static bool is_floating_alias(const Type *type)
{
    return type_is_floating(type) && type->name;
}

static const AstAssociation *choose_association(Checker *c, const AstExpr *ast, const Type *control)
{
    const AstAssociation *match = NULL;
    const AstAssociation *fallback = NULL;
    VEC(const Type *) seen = {0};
    VEC_EACH (association, ast->generic.associations) {
        if (!association->type) {
            if (fallback)
                sema_error(c, association->location, "'_Generic' has two defaults");
            fallback = association;
            continue;
        }
        StmtList sizes = {0};
        const Type *type = check_type_operand(c, association->type, &sizes);
        if (!type_is_complete(type) || type_is_variably_modified(type))
            sema_error(c, association->location, "'_Generic' cannot select the type '%s'",
                       sema_spell(c, type));
        bool is_distinct = !is_floating_alias(type) && type->kind != TYPE_ERROR;
        VEC_EACH (earlier, seen)
            if (is_distinct && type_compatible(*earlier, type))
                sema_error(c, association->location, "'_Generic' lists the type '%s' twice",
                           sema_spell(c, type));
        if (is_distinct)
            VEC_PUSH(c->arena, seen, type);
        if (!match && type_compatible(control, type))
            match = association;
    }
    return match ? match : fallback;
}

static Expr *check_generic(Checker *c, const AstExpr *ast)
{
    enum { MAX_ASSOCIATIONS = 1024 }; /* each is compared with all the others */
    if (ast->generic.associations.count > MAX_ASSOCIATIONS)
        return sema_fail(c, ast->location, "'_Generic' cannot have more than %d choices",
                         MAX_ASSOCIATIONS);
    Expr *control = expr_value(c, check_unevaluated(c, ast->generic.control));
    if (expr_is_poison(control))
        return control;
    const Type *type = type_of_value(c->arena, control->type);
    const AstAssociation *chosen = choose_association(c, ast, type);
    VEC_EACH (association, ast->generic.associations)
        if (association != chosen)
            check_discarded(c, association->value);
    if (!chosen)
        return sema_fail(c, ast->location, "'_Generic' has no choice for the type '%s'",
                         sema_spell(c, type));
    return check_expr(c, chosen->value);
}

/* An operand that only the PEs chosen by `test` evaluate. */
static Expr *check_dependent(Checker *c, const Expr *test, const AstExpr *ast)
{
    if (!expr_is_plural(test))
        return check_value(c, ast);
    region_open(c, REGION_OPERAND, ast->location, true);
    Expr *value = check_value(c, ast);
    region_close(c);
    return value;
}

static Expr *check_conditional(Checker *c, const AstExpr *ast)
{
    StmtList setup = {0};
    Expr *test = expr_test(c, check_value(c, ast->conditional.test));
    Expr *then = NULL;
    if (ast->conditional.then)
        then = check_dependent(c, test, ast->conditional.then);
    else
        test = then = expr_once(c, &setup, expr_promote(c, test));
    Expr *otherwise = check_dependent(c, test, ast->conditional.otherwise);
    return expr_after(c, setup, expr_conditional(c, ast->location, test, then, otherwise));
}

static Expr *check_binary(Checker *c, const AstExpr *ast)
{
    Location at = ast->location;
    Expr *left = check_expr(c, ast->binary.left);
    if (ast->kind == AST_SUBSCRIPT)
        return expr_subscript(c, at, left, check_expr(c, ast->binary.right));
    if (ast->kind == AST_ASSIGN)
        return expr_assign(c, at, left, check_value(c, ast->binary.right));
    Operator op = operator_of(ast->binary.op);
    if (ast->kind == AST_UPDATE)
        return expr_update(c, at, op, left, check_value(c, ast->binary.right));

    left = expr_value(c, left);
    if (ast->kind == AST_COMMA)
        return expr_comma(c, at, left, check_value(c, ast->binary.right));
    bool is_logical = op == OP_LOGICAL_AND || op == OP_LOGICAL_OR;
    Expr *right = is_logical ? check_dependent(c, left, ast->binary.right)
                             : check_value(c, ast->binary.right);
    slips_in_binary(c, ast, left, right);
    return expr_binary(c, at, op, left, right);
}

static Expr *check_step(Checker *c, const AstExpr *ast, Expr *target)
{
    if (type_is_record(target->type))
        return sema_fail(c, ast->location, "invalid operand to '%s': '%s'",
                         ast->unary.op == AST_OP_ADD ? "++" : "--", sema_spell(c, target->type));
    Expr *expr = expr_update(c, ast->location, operator_of(ast->unary.op), target,
                             expr_int(c, ast->location, 1));
    if (!expr_is_poison(expr))
        expr->assign.yields_old = ast->kind == AST_POSTFIX;
    return expr;
}

static Expr *check_unary(Checker *c, const AstExpr *ast)
{
    Location at = ast->location;
    Expr *operand = check_expr(c, ast->unary.operand);
    if (ast->kind == AST_ADDRESS)
        return expr_address(c, at, operand);
    if (ast->kind == AST_PREFIX || ast->kind == AST_POSTFIX)
        return check_step(c, ast, operand);

    operand = expr_value(c, operand);
    if (ast->kind == AST_DEREF)
        return expr_deref(c, at, operand);
    if (ast->kind == AST_UNARY)
        return expr_unary(c, at, operator_of(ast->unary.op), operand);
    if (!type_is_arithmetic(operand->type) && !expr_is_poison(operand))
        return sema_fail(c, at, "invalid operand to '+': '%s'", sema_spell(c, operand->type));
    operand = expr_promote(c, operand);
    return expr_cast(c, at, operand, operand->type);
}

static Expr *check_member(Checker *c, const AstExpr *ast)
{
    Expr *record = check_expr(c, ast->member.record);
    if (ast->kind == AST_ARROW)
        record = expr_value(c, record);
    if (expr_is_poison(record))
        return record;
    if (!ast->member.name.text)
        return sema_fail(c, ast->member.name.location, "expected a member's name before '('");
    if (ast->kind == AST_DOT)
        return expr_member(c, record, ast->member.name);
    if (record->type->kind != TYPE_POINTER)
        return sema_fail(c, ast->location, "'->' needs a pointer, not '%s'%s",
                         sema_spell(c, record->type),
                         type_is_record(record->type) ? "; did you mean '.'?" : "");
    return expr_member(c, expr_deref(c, ast->location, record), ast->member.name);
}

static Expr *check_by_kind(Checker *c, const AstExpr *ast)
{
    switch (ast->kind) {
    case AST_NAME: return check_name(c, ast);
    case AST_NUMBER: return check_number(c, ast);
    case AST_CHARACTER: return check_character(c, ast);
    case AST_LABEL_ADDRESS: return check_label_address(c, ast);
    case AST_STRING:
        return string_expr(c, ast->location, string_decode(c, ast->location, ast->strings));
    case AST_UNARY:
    case AST_PLUS:
    case AST_ADDRESS:
    case AST_DEREF:
    case AST_PREFIX:
    case AST_POSTFIX: return check_unary(c, ast);
    case AST_SIZEOF:
    case AST_ALIGNOF: return check_measure(c, ast);
    case AST_BINARY:
    case AST_UPDATE:
    case AST_ASSIGN:
    case AST_COMMA:
    case AST_SUBSCRIPT: return check_binary(c, ast);
    case AST_CONDITIONAL: return check_conditional(c, ast);
    case AST_DOT:
    case AST_ARROW: return check_member(c, ast);
    case AST_CALL: return check_call(c, ast);
    case AST_REMOTE: return check_remote(c, ast);
    case AST_CAST:
    case AST_VA_ARG:
    case AST_LITERAL:
    case AST_OFFSETOF: return check_typed(c, ast);
    case AST_TYPES_COMPATIBLE: return check_types_compatible(c, ast);
    case AST_GENERIC: return check_generic(c, ast);
    case AST_STATEMENTS: return check_statement_expr(c, ast);
    case AST_UNSUPPORTED: return sema_unsupported(c, ast->location, ast->text);
    case AST_TYPE: break;
    }
    return sema_fail(c, ast->location, "expected an expression, not a type");
}

Expr *check_expr(Checker *c, const AstExpr *ast)
{
    if (!sema_enter(c, ast->location))
        return expr_poison(c, ast->location);
    Expr *expr = check_by_kind(c, ast);
    sema_leave(c);
    return expr;
}

Expr *check_value(Checker *c, const AstExpr *ast)
{
    return expr_value(c, check_expr(c, ast));
}

Expr *check_unevaluated(Checker *c, const AstExpr *ast)
{
    bool wanted_constant = c->wants_constant;
    c->wants_constant = false;
    Expr *expr = check_expr(c, ast);
    c->wants_constant = wanted_constant;
    return expr;
}

void check_discarded(Checker *c, const AstExpr *ast)
{
    c->discarding++;
    check_unevaluated(c, ast);
    c->discarding--;
}

Expr *check_integer_constant(Checker *c, const AstExpr *ast, const char *what)
{
    Expr *value = check_value(c, ast);
    if (expr_is_poison(value) || (value->kind == EXPR_INTEGER && type_is_integer(value->type)))
        return value;
    return sema_fail(c, ast_expr_start(ast), "%s must be an integer constant", what);
}
