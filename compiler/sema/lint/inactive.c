/* The warning about `if (interior) laplace(u)`: a parameter or local is zero on the PEs that were
   inactive at the call, so the PEs at the edge of the set fetch zeros.

   A set that changes along an axis has an edge across it. So it is enough to know along which axes
   a test can change, and along which a function fetches with all of its callers. */
#include "sema/expr/expr.h"
#include "sema/lint/usage.h"
#include "sema/visit.h"

/* How a value, or a set of PEs, differs over the array. */
typedef unsigned Spread;
enum {
    ALONG_X = 1,
    ALONG_Y = 2,
    BOTH_AXES = ALONG_X | ALONG_Y,
    PATTERNED =
        4, /* perhaps in stripes or diagonals, which only a straight step is sure to leave */
    ANYHOW = BOTH_AXES | PATTERNED,
    TESTED = 8, /* a set: some plural test has chosen it */
};

/* Facts only grow from round to round, so stopping early can lose a warning but not make one. */
enum { MAX_ROUNDS = 8 };

typedef struct Facts {
    Spread spread; /* of a variable, or of a function's result */
    /* A function's fetches: by their axes, plus PATTERNED unless they go one straight step. */
    const Expr *fetches[ANYHOW + 1];
} Facts;

typedef struct Active {
    Spread tests;
    Spread parked, returned; /* the sets that have left the loop, and the function */
    bool is_all;
} Active;

typedef struct Study {
    Visitor visitor;
    Checker *checker;
    Facts *facts; /* by symbol */
    const Symbol *function;
    Active active;
    Spread seen; /* in the expressions visited */
    bool has_learnt, is_reporting;
} Study;

static Spread active_spread(const Study *study)
{
    return study->active.tests | study->active.parked | study->active.returned;
}

static void learn(Study *study, const Symbol *symbol, Spread spread)
{
    Spread *known = &study->facts[symbol->id].spread;
    study->has_learnt |= (spread & ANYHOW & ~*known) != 0;
    *known |= spread & ANYHOW;
}

static void learn_fetch(Study *study, Spread way, const Expr *fetch)
{
    const Expr **known = &study->facts[study->function->id].fetches[way];
    if (!*known && !active_spread(study) && !study->active.is_all) {
        *known = fetch;
        study->has_learnt = true;
    }
}

static Spread measure(Study *study, Expr *expr)
{
    Spread outer = study->seen;
    study->seen = 0;
    visit_expr(&study->visitor, expr);
    Spread spread = study->seen;
    study->seen = outer;
    return spread;
}

/* Narrows the active set by a test, and returns the tests to go back to. */
static Spread narrow(Study *study, Expr *test)
{
    Spread outer = study->active.tests, spread = measure(study, test);
    if (test && expr_is_plural(test))
        study->active.tests |= spread | TESTED;
    study->seen |= spread;
    return outer;
}

static bool is_machine(const Expr *expr, MachineValue which)
{
    while (expr->kind == EXPR_CONVERT)
        expr = expr->operand;
    return expr->kind == EXPR_MACHINE && expr->machine == which;
}

static Spread study_binary(Study *study, const Expr *expr)
{
    Expr *left = expr->binary.left, *right = expr->binary.right;
    Operator op = expr->binary.op;
    if (is_machine(left, MACHINE_IPROC) &&
        is_machine(right, op == OP_SHR ? MACHINE_LXPROC : MACHINE_NXPROC)) {
        if (op == OP_REM)
            return ALONG_X;
        if (op == OP_DIV || op == OP_SHR || op == OP_LT || op == OP_GE)
            return ALONG_Y;
    }
    Spread spread = measure(study, left);
    spread |= measure(study, right);
    bool is_smooth = op == OP_ADD || op == OP_SUB || op >= OP_EQ;
    return spread && (!is_smooth || spread == BOTH_AXES) ? spread | PATTERNED : spread;
}

static Spread study_remote(Study *study, const Expr *expr)
{
    const Expr *index = expr->remote.index;
    Spread way = (expr->remote.east ? ALONG_X : 0) | (expr->remote.south ? ALONG_Y : 0);
    bool is_step =
        index->kind == EXPR_INTEGER && (index->integer == 1 || index->integer == UINT64_MAX);
    if (way && expr->remote.partial && !expr_is_null(index))
        learn_fetch(study, is_step && way != BOTH_AXES ? way : way | PATTERNED, expr);
    measure(study, expr->remote.row);
    measure(study, expr->remote.index);

    Active outer = study->active;
    study->active.tests |= TESTED;
    Spread spread = measure(study, expr->remote.operand);
    study->active = outer;
    return way ? spread : ANYHOW;
}

static void report(Study *study, const Expr *call, const Symbol *callee, const Expr *fetch)
{
    const char *name = fetch->remote.partial->name;
    sema_warning(study->checker, call->location,
                 "'%s' fetches '%s' from PEs that are inactive at this call, where it is zero "
                 "[-Winactive-fetch]",
                 callee->name, name);
    sema_note(study->checker, fetch->location,
              "'%s' is fetched here; make the call with all PEs active, or fetch the caller's data "
              "through a pointer",
              name);
}

static Spread study_call(Study *study, const Expr *call)
{
    const Symbol *callee = expr_named_callee(call->call.callee);
    bool is_known = callee && callee->body;
    measure(study, call->call.callee);
    for (size_t i = 0; i < call->call.arguments.count; i++) {
        Spread spread = measure(study, call->call.arguments.items[i]);
        if (is_known && i < callee->parameters.count)
            learn(study, callee->parameters.items[i], spread);
    }
    if (!is_known)
        return ANYHOW;

    const Facts *facts = &study->facts[callee->id];
    const Expr *stray = NULL;
    Spread set = active_spread(study);
    for (Spread way = ALONG_X; way <= ANYHOW; way++) {
        if (facts->fetches[way])
            learn_fetch(study, way, facts->fetches[way]);
        if (!stray && way & set & BOTH_AXES && !(way & set & PATTERNED))
            stray = facts->fetches[way];
    }
    if (stray && study->is_reporting)
        report(study, call, callee, stray);
    return facts->spread;
}

static Spread study_store(Study *study, const Expr *expr)
{
    Expr *target = expr->assign.target;
    Spread spread = measure(study, expr->assign.value), old = measure(study, target);
    const Symbol *variable = usage_variable(target);
    if (variable)
        learn(study, variable,
              target->kind == EXPR_REMOTE ? ANYHOW : spread | active_spread(study));
    return expr->kind == EXPR_UPDATE ? spread | old : spread;
}

static Spread study_parts(Study *study, Expr *expr)
{
    Spread outer = study->active.tests;
    if (expr->kind == EXPR_LOGICAL) {
        narrow(study, expr->binary.left);
        visit_expr(&study->visitor, expr->binary.right);
    } else if (expr->kind == EXPR_CONDITIONAL) {
        narrow(study, expr->conditional.test);
        visit_expr(&study->visitor, expr->conditional.then);
        visit_expr(&study->visitor, expr->conditional.otherwise);
    } else {
        visit_expr_parts(&study->visitor, expr);
    }
    study->active.tests = outer;
    return expr->kind == EXPR_DEREF ? ANYHOW : study->seen;
}

static Spread spread_of(Study *study, Expr *expr)
{
    switch (expr->kind) {
    case EXPR_MACHINE:
        return (expr->machine == MACHINE_IYPROC ? 0 : ALONG_X) |
               (expr->machine == MACHINE_IXPROC ? 0 : ALONG_Y);
    case EXPR_SYMBOL:
        return expr->symbol->is_addressed ||
                       !(expr->symbol->is_automatic || expr->symbol->is_defined)
                   ? ANYHOW
                   : study->facts[expr->symbol->id].spread;
    case EXPR_BINARY: return study_binary(study, expr);
    case EXPR_REMOTE: return study_remote(study, expr);
    case EXPR_CALL: return study_call(study, expr);
    case EXPR_ASSIGN:
    case EXPR_UPDATE: return study_store(study, expr);
    default: return study_parts(study, expr);
    }
}

static void study_expr(Visitor *visitor, Expr *expr)
{
    Study *study = (Study *)visitor;
    Spread outer = study->seen;
    study->seen = 0;
    Spread spread = spread_of(study, expr);
    study->seen = outer | (expr_is_plural(expr) ? spread : 0);
}

/* The first turn of a `do` has all the PEs that came to it, but the later ones have not. */
static void study_loop(Study *study, const Stmt *loop)
{
    Spread parked = study->active.parked;
    narrow(study, loop->loop.test);
    visit_stmt(&study->visitor, loop->loop.body);
    visit_expr(&study->visitor, loop->loop.step);
    study->active.parked = parked;
}

static void study_stmt(Visitor *visitor, Stmt *stmt)
{
    Study *study = (Study *)visitor;
    Active outer = study->active;
    switch (stmt->kind) {
    case STMT_DECLARE:
        VEC_EACH (piece, stmt->declare.initializer)
            learn(study, stmt->declare.symbol, measure(study, piece->value));
        break;
    case STMT_IF:
        narrow(study, stmt->branch.test);
        visit_stmt(visitor, stmt->branch.then);
        visit_stmt(visitor, stmt->branch.otherwise);
        break;
    case STMT_LOOP: study_loop(study, stmt); break;
    case STMT_SWITCH:
        narrow(study, stmt->choice.value);
        visit_stmt(visitor, stmt->choice.body);
        study->active.parked = outer.parked | (study->active.parked & TESTED);
        break;
    case STMT_ALL:
        study->active = (Active){.is_all = true};
        visit_stmt(visitor, stmt->body);
        study->active = outer;
        break;
    case STMT_RETURN:
        learn(study, study->function, measure(study, stmt->expr) | active_spread(study));
        study->active.returned |= active_spread(study);
        break;
    case STMT_BREAK:
    case STMT_CONTINUE: study->active.parked |= outer.tests; break;
    case STMT_GOTO: study->active.returned |= outer.tests & TESTED; break;
    default: visit_stmt_parts(visitor, stmt);
    }
    study->active.tests = outer.tests;
}

static void study_unit(Study *study)
{
    study->has_learnt = false;
    VEC_EACH (symbol, study->checker->unit->globals) {
        study->function = *symbol;
        study->active = (Active){0};
        if (!study->function->is_used)
            VEC_EACH (parameter, study->function->parameters)
                learn(study, *parameter, ANYHOW);
        visit_stmt(&study->visitor, study->function->body);
    }
}

void inactive_warn_of_calls(Checker *c)
{
    if (!c->has_partial_fetch)
        return;
    Study study = {{study_expr, study_stmt},
                   c,
                   ARENA_ARRAY(c->arena, Facts, c->unit->symbol_count),
                   .has_learnt = true};
    for (int round = 0; round < MAX_ROUNDS && study.has_learnt; round++)
        study_unit(&study);
    study.is_reporting = true;
    study_unit(&study);
}
