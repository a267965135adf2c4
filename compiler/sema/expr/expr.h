/* Checking expressions. An `expr_` function builds a node from checked operands, applying C's
   conversions and folding constants; a `check_` function starts from the syntax tree. All of them
   pass a poisoned operand on in silence. */
#ifndef MPLC_SEMA_EXPR_EXPR_H
#define MPLC_SEMA_EXPR_EXPR_H

#include "sema/checker.h"

/* ---- node.c ---- */

Expr *expr_new(Checker *c, ExprKind kind, const Type *type, Location location);
Expr *expr_poison(Checker *c, Location location);
Expr *expr_integer(Checker *c, Location location, const Type *type, uint64_t bits);
Expr *expr_int(Checker *c, Location location, int value);
Expr *expr_floating(Checker *c, Location location, const Type *type, Real value);
Expr *expr_symbol(Checker *c, Location location, Symbol *symbol);
const char *machine_name(MachineValue value);

/* An automatic compound literal with one piece. */
Expr *expr_literal(Checker *c, const Type *type, InitPiece piece);

/* An object's size as a size_t, which for an array of run-time size is a variable. */
Expr *expr_size_of(Checker *c, Location location, const Type *type);

/* Returns an expression that can be used many times, and adds to `setup` what computes it once. */
Expr *expr_once(Checker *c, StmtList *setup, Expr *value);
Expr *expr_after(Checker *c, StmtList setup, Expr *value);

bool expr_is_poison(const Expr *expr);
bool expr_is_constant(const Expr *expr);
bool expr_is_null(const Expr *expr);
bool expr_is_plural(const Expr *expr);

Stmt *stmt_new(Checker *c, StmtKind kind, Location location);
Stmt *stmt_expr(Checker *c, Expr *expr);
Stmt *stmt_declare_as(Checker *c, Symbol *symbol, Expr *value);

/* ---- fold.c: each returns a constant in place of the node, if it can ---- */

Expr *fold_conversion(Checker *c, Expr *conversion);
Expr *fold_unary(Checker *c, Expr *unary);
Expr *fold_binary(Checker *c, Expr *binary);
bool fold_is_true(const Expr *constant);

/* An address constant (C11 6.6p9). Without a target it is a plain number. */
bool fold_address(const Expr *expr, Relocation *address);

/* ---- convert.c ---- */

/* Why a value is converted as if by assignment. */
typedef struct Purpose {
    enum { PURPOSE_ASSIGN, PURPOSE_INITIALIZE, PURPOSE_ARGUMENT, PURPOSE_RETURN } kind;
    Location location;
    const Symbol *callee; /* or NULL */
    size_t argument;      /* from 0 */
} Purpose;

/* Decays arrays and functions, and refuses what can have no value. */
Expr *expr_value(Checker *c, Expr *expr);

/* A conversion already known to be legal. Never makes a plural value singular. */
Expr *expr_convert(Checker *c, Expr *value, const Type *type);
Expr *expr_broadcast(Checker *c, Expr *value);
Expr *expr_promote(Checker *c, Expr *value);
Expr *expr_promote_argument(Checker *c, Expr *value);
Expr *expr_cast(Checker *c, Location location, Expr *value, const Type *type);
Expr *expr_convert_for(Checker *c, Expr *value, const Type *type, Purpose purpose);

/* ---- advice.c ---- */

/* What to write instead, for a plural value where a singular one is needed. */
const char *plural_advice(Checker *c, Location location, const Type *type, const Symbol *callee);

/* The end of the library's names for this type: "32", "8u", "f". */
const char *plural_suffix(Checker *c, const Type *type);

/* The library's routine that does for plural values of `type` what `name` suggests, or NULL. The
   name may be C's, a family's without its suffix, or that of the routine for another type. */
const char *plural_twin(Checker *c, const char *name, const Type *type);

/* ---- slips.c ---- */

void slips_in_binary(Checker *c, const AstExpr *ast, const Expr *left, const Expr *right);
void slips_in_if(Checker *c, const AstStmt *ast);
void slips_in_return(Checker *c, const Expr *value);
void slips_in_library_argument(Checker *c, const Symbol *callee, const Expr *argument,
                               const Type *parameter, size_t index);

/* ---- access.c: lvalues ---- */

/* The object that holds a member, however deeply. */
const Expr *expr_whole_object(const Expr *expr);
bool expr_is_lvalue(const Expr *expr);
const Member *expr_bit_field(const Expr *expr);
Expr *expr_address(Checker *c, Location location, Expr *lvalue);
Expr *expr_decay(Checker *c, Expr *array);
Expr *expr_deref(Checker *c, Location location, Expr *pointer);

/* For `((char *)p)++`, gives the pointer as an lvalue of the cast's type. Leaves all else alone. */
Expr *expr_undo_cast(Checker *c, Expr *target);
Expr *expr_subscript(Checker *c, Location location, Expr *left, Expr *right);
Expr *expr_member(Checker *c, Expr *record, AstName name);

/* Reports a name that the record lacks. The result may be an anonymous member that holds it. */
const Member *member_find(Checker *c, const Type *type, AstName name);

/* ---- operator.c: these take values ---- */

Expr *expr_test(Checker *c, Expr *value);
Expr *expr_unary(Checker *c, Location location, Operator op, Expr *operand);
Expr *expr_binary(Checker *c, Location location, Operator op, Expr *left, Expr *right);
Expr *expr_conditional(Checker *c, Location location, Expr *test, Expr *then, Expr *otherwise);
Expr *expr_comma(Checker *c, Location location, Expr *left, Expr *right);
Expr *expr_assign(Checker *c, Location location, Expr *target, Expr *value);
Expr *expr_update(Checker *c, Location location, Operator op, Expr *target, Expr *value);

/* ---- literal.c ---- */

typedef struct String {
    const Type *element;
    unsigned char *bytes;
    int64_t length; /* in elements, with the final zero */
} String;

Expr *check_number(Checker *c, const AstExpr *ast);
Expr *check_character(Checker *c, const AstExpr *ast);
String string_decode(Checker *c, Location location, AstStrings pieces);

/* The text of a narrow string literal that has become a pointer, or NULL. */
const char *expr_string_text(const Expr *pointer);

/* The caller adds it to the unit's globals if code refers to it. */
Symbol *string_symbol(Checker *c, Location location, String string);

/* ---- expr.c, remote.c, call.c, builtin.c, on.c ---- */

Expr *check_expr(Checker *c, const AstExpr *ast);
Expr *check_value(Checker *c, const AstExpr *ast);
Expr *check_unevaluated(Checker *c, const AstExpr *ast);

/* A branch that is not chosen: it must be valid, but may use what mplc does not support. */
void check_discarded(Checker *c, const AstExpr *ast);

/* An EXPR_INTEGER, or poison. `what` begins the message: "a case label". */
Expr *check_integer_constant(Checker *c, const AstExpr *ast, const char *what);

Expr *check_remote(Checker *c, const AstExpr *ast);

/* The same construct around another operand. */
Expr *remote_with_operand(Checker *c, const Expr *remote, Expr *operand);

/* A read-only, local copy of a remote array, for a subscript that is the fetching PE's own. */
Expr *remote_fetch_array(Checker *c, Expr *remote);

/* The function that a call names outright, or NULL. */
Symbol *expr_named_callee(const Expr *callee);
Expr *check_call(Checker *c, const AstExpr *ast);
Expr *expr_call(Checker *c, Location location, Expr *callee, ExprList arguments);

/* Matches calls made without a prototype to the definitions in this file. */
void calls_match_definitions(Checker *c);

/* Reports a type that cannot be passed or returned. */
bool type_check_passable(Checker *c, Location location, const Type *type, const char *role);

/* Returns NULL if the call is not to a builtin. */
Expr *check_builtin_call(Checker *c, const char *name, const AstExpr *call);
Expr *check_on(Checker *c, const AstExpr *ast);
Expr *check_va_arg(Checker *c, const AstExpr *ast, const Type *type);

/* ---- libc.c ---- */

/* The prototype of a well-known function of the C library, or NULL. */
const Type *libc_prototype(Checker *c, const char *name);
bool libc_never_returns(const char *name);

/* The header that declares a well-known name, or NULL. */
const char *libc_header(const char *name);

/* ---- format.c ---- */

/* Warns of arguments that do not suit a literal format, if the callee is of printf's or scanf's
 * kin. */
void format_check(Checker *c, const Symbol *callee, ExprList arguments);

#endif
