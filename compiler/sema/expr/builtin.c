/* `globalor` and GNU's __builtin_ functions. Few need code of their own: the rest are folded, or
   rewritten as plain expressions or calls to the C library. */
#include "sema/declare/declare.h"
#include "sema/expr/expr.h"
#include "sema/types/compatible.h"
#include "sema/types/target.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define PREFIX "__builtin_"

enum { MAX_ARGUMENTS = 6 };

/* A call whose arguments have been checked, and none of which is poisoned. */
typedef struct Call {
    Checker *c;
    Location at;
    const char *name;
    int detail;    /* from the builtin's row in the table */
    TypeKind kind; /* the same */
    Expr *arguments[MAX_ARGUMENTS];
    size_t count;
    StmtList setup; /* runs before the result is computed */
} Call;

static Expr *node(Call *call, Builtin which, const Type *type, size_t count)
{
    Expr *expr = expr_new(call->c, EXPR_BUILTIN, type, call->at);
    expr->builtin.which = which;
    for (size_t i = 0; i < count; i++) {
        if (expr_is_poison(call->arguments[i]))
            return call->arguments[i];
        VEC_PUSH(call->c->arena, expr->builtin.arguments, call->arguments[i]);
    }
    return expr;
}

static Expr *binary(Call *call, Expr *left, Operator op, Expr *right)
{
    return expr_binary(call->c, call->at, op, left, right);
}

static Expr *choose(Call *call, Expr *test, Expr *then, Expr *otherwise)
{
    return expr_conditional(call->c, call->at, test, then, otherwise);
}

static Expr *integer(Call *call, int value)
{
    return expr_int(call->c, call->at, value);
}

/* A basic type with the plurality of `model`. */
static const Type *like(Call *call, TypeKind kind, const Expr *model)
{
    return type_with_plurality(call->c->arena, type_basic(kind), expr_is_plural(model));
}

static Expr *convert_argument(Call *call, size_t index, const Type *type)
{
    Expr *argument = call->arguments[index];
    Purpose purpose = {PURPOSE_ARGUMENT, argument->location, NULL, index};
    return call->arguments[index] = expr_convert_for(call->c, argument, type, purpose);
}

static Expr *wrong_argument(Call *call, size_t index, const char *wanted)
{
    const Expr *argument = call->arguments[index];
    return sema_fail(call->c, argument->location, "'%s' takes %s, not '%s'", call->name, wanted,
                     sema_spell(call->c, argument->type));
}

/* Evaluates the arguments from `first` on, for their side effects only. */
static void discard_from(Call *call, size_t first)
{
    for (size_t i = first; i < call->count; i++)
        if (!expr_is_constant(call->arguments[i]))
            VEC_PUSH(call->c->arena, call->setup, stmt_expr(call->c, call->arguments[i]));
}

static Expr *build_globalor(Call *call)
{
    if (!type_is_integer(call->arguments[0]->type))
        return wrong_argument(call, 0, "an integer (compare with zero to get one)");
    call->arguments[0] = expr_broadcast(call->c, expr_promote(call->c, call->arguments[0]));
    return node(call, BUILTIN_GLOBALOR, type_basic(call->arguments[0]->type->kind), 1);
}

/* ---- Variable arguments ---- */

static Expr *va_list_pointer(Call *call, size_t index)
{
    const Type *type = call->arguments[index]->type;
    const Binding *binding = map_get(&call->c->library, AST_VA_LIST_NAME);
    if (binding->type->kind == TYPE_STRUCT && type->record == binding->type->record) {
        call->arguments[index] = expr_address(call->c, call->at, call->arguments[index]);
        type = call->arguments[index]->type;
    }
    if (type->kind == TYPE_POINTER && type->base->record == type_element(binding->type)->record &&
        !type_is_plural(type) && !type_is_plural(type->base))
        return call->arguments[index];
    return call->arguments[index] = wrong_argument(call, index, "a singular 'va_list'");
}

static Expr *build_va_operation(Call *call)
{
    const Function *function = call->c->function;
    if (call->detail == BUILTIN_VA_START && !(function && function->symbol->type->is_variadic))
        return sema_fail(call->c, call->at, "'va_start' in a function without '...'");
    size_t lists = call->detail == BUILTIN_VA_COPY ? 2 : 1;
    for (size_t i = 0; i < lists; i++)
        va_list_pointer(call, i);
    return node(call, call->detail, type_basic(TYPE_VOID), lists);
}

Expr *check_va_arg(Checker *c, const AstExpr *ast, const Type *type)
{
    Call call = {c, ast->location, "va_arg", .arguments = {check_value(c, ast->typed.operand)}};
    if (expr_is_poison(call.arguments[0]) || expr_is_poison(va_list_pointer(&call, 0)) ||
        !type_check_passable(c, call.at, type, "an argument"))
        return expr_poison(c, call.at);
    if (type_is_plural(type) || type->kind == TYPE_ARRAY)
        return sema_fail(c, call.at, "a variable argument cannot have the type '%s'",
                         sema_spell(c, type));
    const Type *passed = type_promoted_argument(c->arena, type);
    if (type_size(passed) != type_size(type))
        sema_warning(c, call.at, "'%s' is passed through '...' as '%s'", sema_spell(c, type),
                     sema_spell(c, passed));
    return expr_convert(c, node(&call, BUILTIN_VA_ARG, passed, 1), type);
}

/* ---- Hints and oddments ---- */

static Expr *build_plain(Call *call)
{
    return node(call, call->detail, type_basic(TYPE_VOID), 0);
}

static Expr *build_alloca(Call *call)
{
    convert_argument(call, 0, type_basic(TARGET_SIZE_T));
    return node(call, BUILTIN_ALLOCA, type_pointer(call->c->arena, type_basic(TYPE_VOID)), 1);
}

static Expr *build_expect(Call *call)
{
    discard_from(call, 1);
    return expr_cast(call->c, call->at, call->arguments[0],
                     like(call, TYPE_LONG, call->arguments[0]));
}

static Expr *build_assume_aligned(Call *call)
{
    const Type *type = call->arguments[0]->type;
    if (type->kind != TYPE_POINTER)
        return wrong_argument(call, 0, "a pointer");
    Arena *arena = call->c->arena;
    discard_from(call, 1);
    const Type *target =
        type_with_plurality(arena, type_basic(TYPE_VOID), type_is_plural(type->base));
    return expr_cast(call->c, call->at, call->arguments[0],
                     type_with_plurality(arena, type_pointer(arena, target), type_is_plural(type)));
}

static Expr *build_prefetch(Call *call)
{
    discard_from(call, 0);
    return expr_convert(call->c, integer(call, 0), type_basic(TYPE_VOID));
}

static Expr *build_constant_p(Call *call)
{
    return integer(call, expr_is_constant(call->arguments[0]));
}

/* Always "unknown": all ones for an upper bound, and zero for a lower one. */
static Expr *build_object_size(Call *call)
{
    if (call->arguments[1]->kind != EXPR_INTEGER)
        return wrong_argument(call, 1, "an integer constant");
    return expr_integer(call->c, call->at, type_basic(TARGET_SIZE_T),
                        call->arguments[1]->integer & 2 ? 0 : UINT64_MAX);
}

static Expr *build_classify_type(Call *call)
{
    const Type *type = call->arguments[0]->type;
    return integer(call, type_is_integer(type)        ? 1
                         : type->kind == TYPE_POINTER ? 5
                         : type_is_floating(type)     ? 8
                         : type->kind == TYPE_STRUCT  ? 12
                                                      : 13);
}

/* ---- Integers ---- */

static Expr *bit_operation(Call *call, Builtin which, Expr *operand)
{
    const Type *type =
        which == BUILTIN_BSWAP ? like(call, call->kind, operand) : like(call, TYPE_INT, operand);
    if (operand->kind != EXPR_INTEGER) {
        call->arguments[0] = operand;
        return node(call, which, type, 1);
    }
    uint64_t bits = operand->integer;
    int spare = 64 - 8 * (int)type_size(operand->type);
    uint64_t result = which == BUILTIN_BSWAP      ? __builtin_bswap64(bits) >> spare
                      : which == BUILTIN_POPCOUNT ? (uint64_t)__builtin_popcountll(bits)
                      : bits == 0                 ? (uint64_t)(64 - spare)
                      : which == BUILTIN_CLZ      ? (uint64_t)(__builtin_clzll(bits) - spare)
                                                  : (uint64_t)__builtin_ctzll(bits);
    return expr_integer(call->c, call->at, type, result);
}

static Expr *bits_argument(Call *call)
{
    return convert_argument(call, 0, like(call, call->kind, call->arguments[0]));
}

static Expr *build_bits(Call *call)
{
    return bit_operation(call, call->detail, bits_argument(call));
}

static Expr *build_parity(Call *call)
{
    return binary(call, bit_operation(call, BUILTIN_POPCOUNT, bits_argument(call)), OP_AND,
                  integer(call, 1));
}

static Expr *build_ffs(Call *call)
{
    Expr *bits = expr_once(call->c, &call->setup, bits_argument(call));
    Expr *position = binary(call, bit_operation(call, BUILTIN_CTZ, bits), OP_ADD, integer(call, 1));
    return choose(call, bits, position, integer(call, 0));
}

/* A long double holds every 64-bit integer, and rounding never brings a result that is out of range
   back into it. So the result overflowed if it differs from the one computed in long double. */
static Expr *build_overflow(Call *call)
{
    Checker *c = call->c;
    Expr *exact[2];
    Expr *wrapping[2];
    for (size_t i = 0; i < 2; i++) {
        if (!type_is_integer(call->arguments[i]->type) || expr_is_plural(call->arguments[i]))
            return wrong_argument(call, i, "a singular integer");
        if (call->kind != TYPE_VOID)
            convert_argument(call, i, type_basic(call->kind));
        Expr *operand = expr_once(c, &call->setup, call->arguments[i]);
        exact[i] = expr_convert(c, operand, type_basic(TYPE_LDOUBLE));
        wrapping[i] = expr_convert(c, operand, type_basic(TYPE_ULLONG));
    }
    Expr *pointer = call->arguments[2];
    if (pointer->type->kind != TYPE_POINTER || !type_is_integer(pointer->type->base))
        return wrong_argument(call, 2, "a pointer to an integer");
    Expr *stored = expr_assign(c, call->at, expr_deref(c, call->at, pointer),
                               binary(call, wrapping[0], call->detail, wrapping[1]));
    Expr *differs = binary(call, stored, OP_NE, binary(call, exact[0], call->detail, exact[1]));
    return expr_convert(c, differs, type_basic(TYPE_BOOL));
}

/* ---- Floating point ---- */

static Expr *build_infinity(Call *call)
{
    return expr_floating(call->c, call->at, type_basic(call->kind), INFINITY);
}

static Expr *build_nan(Call *call)
{
    const char *payload = expr_string_text(call->arguments[0]);
    if (!payload || payload[strspn(payload, "0x")])
        return sema_unsupported(call->c, call->at, "a NaN with a payload");
    return expr_floating(call->c, call->at, type_basic(call->kind), NAN);
}

/* The last argument, evaluated once. Old programs classify integers too. */
static Expr *floating_argument(Call *call)
{
    size_t last = call->count - 1;
    Expr *value = call->arguments[last];
    if (!type_is_arithmetic(value->type))
        return wrong_argument(call, last, "a floating value");
    if (!type_is_floating(value->type))
        value = expr_convert(call->c, value, like(call, TYPE_DOUBLE, value));
    return expr_once(call->c, &call->setup, value);
}

static Expr *compare_with(Call *call, Expr *x, Operator op, long double bound)
{
    if (expr_is_poison(x))
        return x;
    return binary(call, x, op, expr_floating(call->c, call->at, type_basic(x->type->kind), bound));
}

static Expr *magnitude_reaches(Call *call, Expr *x, long double bound)
{
    return binary(call, compare_with(call, x, OP_GE, bound), OP_OR,
                  compare_with(call, x, OP_LE, -bound));
}

static Expr *is_finite(Call *call, Expr *x)
{
    return binary(call, compare_with(call, x, OP_LT, INFINITY), OP_AND,
                  compare_with(call, x, OP_GT, -INFINITY));
}

static Expr *is_normal(Call *call, Expr *x)
{
    long double least = x->type->kind == TYPE_FLOAT    ? FLT_MIN
                        : x->type->kind == TYPE_DOUBLE ? DBL_MIN
                                                       : LDBL_MIN;
    return binary(call, is_finite(call, x), OP_AND, magnitude_reaches(call, x, least));
}

enum { IS_NAN, IS_INFINITE, INFINITE_SIGN, IS_FINITE, IS_NORMAL, CLASS_OF };

static Expr *build_classification(Call *call)
{
    Expr *x = floating_argument(call);
    Expr **classes = call->arguments; /* NaN, infinite, normal, subnormal, zero */
    switch (call->detail) {
    case IS_NAN: return binary(call, x, OP_NE, x);
    case IS_INFINITE: return magnitude_reaches(call, x, INFINITY);
    case INFINITE_SIGN:
        return binary(call, compare_with(call, x, OP_EQ, INFINITY), OP_SUB,
                      compare_with(call, x, OP_EQ, -INFINITY));
    case IS_FINITE: return is_finite(call, x);
    case IS_NORMAL: return is_normal(call, x);
    default: {
        Expr *class = choose(call, compare_with(call, x, OP_EQ, 0), classes[4], classes[3]);
        class = choose(call, is_normal(call, x), classes[2], class);
        class = choose(call, magnitude_reaches(call, x, INFINITY), classes[1], class);
        return choose(call, binary(call, x, OP_NE, x), classes[0], class);
    }
    }
}

static Expr *build_barrier(Call *call)
{
    Checker *c = call->c;
    Type *type = type_function(c->arena, type_basic(TYPE_VOID));
    type->has_prototype = true;
    Symbol *symbol = symbol_new_global(c, (AstName){BARRIER_FUNCTION, call->at}, type);
    symbol->linkage = LINKAGE_EXTERNAL;
    symbol->is_builtin = true;
    return expr_call(c, call->at, expr_value(c, expr_symbol(c, call->at, symbol)), (ExprList){0});
}

static Expr *build_signbit(Call *call)
{
    Checker *c = call->c;
    Expr *x = floating_argument(call);
    if (x->kind == EXPR_FLOAT)
        return integer(call, signbit(x->floating) != 0);
    if (expr_is_plural(x))
        return wrong_argument(call, 0, "a singular value ('p_signbit' takes a plural one)");
    ExprList arguments = {0};
    VEC_PUSH(c->arena, arguments, integer(call, 1));
    VEC_PUSH(c->arena, arguments, x);
    Expr *sign = expr_call(c, call->at, declare_libc_function(c, "copysign", call->at), arguments);
    return compare_with(call, sign, OP_LT, 0);
}

enum { LESS_OR_GREATER = -1, UNORDERED = -2 };

static Expr *build_comparison(Call *call)
{
    if (call->detail >= 0)
        return binary(call, call->arguments[0], call->detail, call->arguments[1]);
    Expr *a = expr_once(call->c, &call->setup, call->arguments[0]);
    Expr *b = expr_once(call->c, &call->setup, call->arguments[1]);
    if (call->detail == UNORDERED)
        return binary(call, binary(call, a, OP_NE, a), OP_OR, binary(call, b, OP_NE, b));
    return binary(call, binary(call, a, OP_LT, b), OP_OR, binary(call, a, OP_GT, b));
}

/* ---- The table ---- */

typedef struct Row {
    const char *name;
    Expr *(*build)(Call *call);
    size_t least, most; /* arguments */
    int detail;
    TypeKind kind;
} Row;

/* clang-format off */
#define INTEGER_FAMILY(name, build, detail) \
    {name, build, 1, 1, detail, TYPE_UINT}, {name "l", build, 1, 1, detail, TYPE_ULONG}, \
    {name "ll", build, 1, 1, detail, TYPE_ULLONG}
#define FLOATING_FAMILY(name, build, count) \
    {name, build, count, count, 0, TYPE_DOUBLE}, {name "f", build, count, count, 0, TYPE_FLOAT}, \
    {name "l", build, count, count, 0, TYPE_LDOUBLE}
#define OVERFLOW_ROW(name, op, kind) {name "_overflow", build_overflow, 3, 3, op, TYPE_##kind}
#define OVERFLOW_FAMILY(name, op) \
    OVERFLOW_ROW(name, op, VOID), OVERFLOW_ROW("s" name, op, INT), OVERFLOW_ROW("u" name, op, UINT), \
    OVERFLOW_ROW("s" name "l", op, LONG), OVERFLOW_ROW("u" name "l", op, ULONG), \
    OVERFLOW_ROW("s" name "ll", op, LLONG), OVERFLOW_ROW("u" name "ll", op, ULLONG)
#define ROW(name, build, least, most, detail) {name, build, least, most, detail, TYPE_VOID}

static const Row rows[] = {
    ROW("va_start", build_va_operation, 1, 2, BUILTIN_VA_START),
    ROW("va_end", build_va_operation, 1, 1, BUILTIN_VA_END),
    ROW("va_copy", build_va_operation, 2, 2, BUILTIN_VA_COPY),
    ROW("unreachable", build_plain, 0, 0, BUILTIN_UNREACHABLE),
    ROW("trap", build_plain, 0, 0, BUILTIN_TRAP),
    ROW("mpl_barrier", build_barrier, 0, 0, 0),
    ROW("alloca", build_alloca, 1, 1, 0),
    ROW("expect", build_expect, 2, 2, 0),
    ROW("expect_with_probability", build_expect, 3, 3, 0),
    ROW("assume_aligned", build_assume_aligned, 2, 3, 0),
    ROW("prefetch", build_prefetch, 1, 3, 0),
    ROW("constant_p", build_constant_p, 1, 1, 0),
    ROW("object_size", build_object_size, 2, 2, 0),
    ROW("dynamic_object_size", build_object_size, 2, 2, 0),
    ROW("classify_type", build_classify_type, 1, 1, 0),
    INTEGER_FAMILY("clz", build_bits, BUILTIN_CLZ),
    INTEGER_FAMILY("ctz", build_bits, BUILTIN_CTZ),
    INTEGER_FAMILY("popcount", build_bits, BUILTIN_POPCOUNT),
    INTEGER_FAMILY("parity", build_parity, 0),
    INTEGER_FAMILY("ffs", build_ffs, 0),
    {"bswap16", build_bits, 1, 1, BUILTIN_BSWAP, TYPE_USHORT},
    {"bswap32", build_bits, 1, 1, BUILTIN_BSWAP, TYPE_UINT},
    {"bswap64", build_bits, 1, 1, BUILTIN_BSWAP, TYPE_ULONG},
    OVERFLOW_FAMILY("add", OP_ADD),
    OVERFLOW_FAMILY("sub", OP_SUB),
    OVERFLOW_FAMILY("mul", OP_MUL),
    FLOATING_FAMILY("inf", build_infinity, 0),
    FLOATING_FAMILY("huge_val", build_infinity, 0),
    FLOATING_FAMILY("nan", build_nan, 1),
    FLOATING_FAMILY("signbit", build_signbit, 1),
    ROW("isnan", build_classification, 1, 1, IS_NAN),
    ROW("isinf", build_classification, 1, 1, IS_INFINITE),
    ROW("isinf_sign", build_classification, 1, 1, INFINITE_SIGN),
    ROW("isfinite", build_classification, 1, 1, IS_FINITE),
    ROW("isnormal", build_classification, 1, 1, IS_NORMAL),
    ROW("fpclassify", build_classification, 6, 6, CLASS_OF),
    ROW("isgreater", build_comparison, 2, 2, OP_GT),
    ROW("isgreaterequal", build_comparison, 2, 2, OP_GE),
    ROW("isless", build_comparison, 2, 2, OP_LT),
    ROW("islessequal", build_comparison, 2, 2, OP_LE),
    ROW("islessgreater", build_comparison, 2, 2, LESS_OR_GREATER),
    ROW("isunordered", build_comparison, 2, 2, UNORDERED),
};

static const Row globalor_row = ROW("globalor", build_globalor, 1, 1, 0);
/* clang-format on */

static const Row *find_row(const char *name)
{
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        if (strcmp(rows[i].name, name) == 0)
            return &rows[i];
    return NULL;
}

static Expr *check_row(Checker *c, const Row *row, const char *name, const AstExpr *ast)
{
    Call call = {c,           ast->location, name,
                 row->detail, row->kind,     .count = ast->call.arguments.count};
    if (call.count < row->least || call.count > row->most)
        return sema_fail(c, call.at, "too %s arguments to '%s'",
                         call.count < row->least ? "few" : "many", name);
    for (size_t i = 0; i < call.count; i++) {
        call.arguments[i] = check_value(c, ast->call.arguments.items[i]);
        if (expr_is_poison(call.arguments[i]))
            return call.arguments[i];
        if (call.arguments[i]->type->kind == TYPE_VOID)
            return wrong_argument(&call, i, "a value");
    }
    Expr *result = row->build(&call);
    return expr_after(c, call.setup, result);
}

static Expr *check_choose_expr(Checker *c, const AstExpr *ast)
{
    AstExprs arguments = ast->call.arguments;
    if (arguments.count != 3)
        return sema_fail(c, ast->location, "'__builtin_choose_expr' takes three arguments");
    Expr *test = check_integer_constant(c, arguments.items[0], "the choice");
    if (expr_is_poison(test))
        return test;
    check_discarded(c, arguments.items[test->integer ? 2 : 1]);
    return check_expr(c, arguments.items[test->integer ? 1 : 2]);
}

static Expr *check_libc_builtin(Checker *c, const char *name, const AstExpr *ast)
{
    Expr *callee = declare_libc_function(c, name + strlen(PREFIX), ast->location);
    if (!callee)
        return sema_unsupported(c, ast->location, arena_printf(c->arena, "'%s'", name));
    ExprList arguments = {0};
    VEC_EACH (argument, ast->call.arguments)
        VEC_PUSH(c->arena, arguments, check_value(c, *argument));
    return expr_call(c, ast->location, callee, arguments);
}

/* Old programs declare `globalor` and `alloca`, which no library can define. */
static bool is_left_to_compiler(Checker *c, const char *name)
{
    const Binding *binding = scope_find(c, SPACE_ORDINARY, name);
    return !binding ||
           (binding->kind == BINDING_SYMBOL && binding->symbol->type->kind == TYPE_FUNCTION &&
            !map_get(&c->defined, name));
}

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

Expr *check_builtin_call(Checker *c, const char *name, const AstExpr *call)
{
    if (strcmp(name, "globalor") == 0 && is_left_to_compiler(c, name))
        return check_row(c, &globalor_row, name, call);
    if (strcmp(name, "alloca") == 0 && is_left_to_compiler(c, name))
        return check_row(c, find_row(name), name, call);
    if (name[0] != '_' || scope_find(c, SPACE_ORDINARY, name))
        return NULL;
    if (starts_with(name, "__sync_") || starts_with(name, "__atomic_") ||
        starts_with(name, "__c11_atomic_"))
        return sema_unsupported(c, call->location,
                                arena_printf(c->arena, "the atomic operation '%s'", name));
    if (!starts_with(name, PREFIX))
        return NULL;
    if (strcmp(name, PREFIX "choose_expr") == 0)
        return check_choose_expr(c, call);
    if (strcmp(name, PREFIX "mpl_on") == 0)
        return check_on(c, call);
    const Row *row = find_row(name + strlen(PREFIX));
    return row ? check_row(c, row, name, call) : check_libc_builtin(c, name, call);
}
