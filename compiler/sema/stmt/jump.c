/* Labels and jumps. The ACU has one program counter, so a `goto` cannot cross the edge of a region
   that has an active set of its own. Which regions those are is known only at the function's end:
   a later `break` under a plural `if` makes a whole loop one. */
#include "sema/expr/expr.h"
#include "sema/stmt/stmt.h"

/* LLVM's time grows faster than the depth of loops and masks. `else if` does not count. */
enum { MAX_CONTROL_DEPTH = 256 };

struct Label {
    AstName name;
    int id;
    Region *region; /* NULL until it is defined */
    bool is_used, is_value;
};

typedef enum JumpKind { JUMP_BREAK, JUMP_CONTINUE, JUMP_GOTO, JUMP_CASE, JUMP_RETURN } JumpKind;

struct Jump {
    JumpKind kind;
    Location location;
    Region *from;
    Region *to;   /* the loop or switch that is left, or where a case label stands */
    Label *label; /* a goto's */
};

Region *region_open(Checker *c, RegionKind kind, Location location, bool is_plural)
{
    Function *function = c->function;
    if (!function)
        return NULL;
    Region *region = ARENA_NEW(c->arena, Region);
    *region = (Region){kind,     location,  function->region,
                       c->scope, is_plural, .first = function->regions.count};
    bool nests = kind == REGION_THEN || kind == REGION_LOOP || kind == REGION_SWITCH ||
                 kind == REGION_REMOTE;
    region->depth = (region->parent ? region->parent->depth : 0) + nests;
    if (nests && region->depth == MAX_CONTROL_DEPTH + 1)
        sema_error(c, location, "control statements and communication are nested more than %d deep",
                   MAX_CONTROL_DEPTH);
    VEC_PUSH(c->arena, function->regions, region);
    function->region = region;
    return region;
}

void region_close(Checker *c)
{
    Function *function = c->function;
    if (!function)
        return;
    function->region->last = function->regions.count - 1;
    function->region = function->region->parent;
}

static void add_jump(Checker *c, Jump jump)
{
    Jump *copy = ARENA_NEW(c->arena, Jump);
    *copy = jump;
    VEC_PUSH(c->arena, c->function->jumps, copy);
}

static Label *new_label(Checker *c, AstName name)
{
    Label *label = ARENA_NEW(c->arena, Label);
    *label = (Label){name, .id = c->function->symbol->label_count++};
    VEC_PUSH(c->arena, c->function->named_labels, label);
    return label;
}

void declare_local_label(Checker *c, AstName name)
{
    scope_bind(c, (Binding){BINDING_LABEL, name, .label = new_label(c, name)});
}

static Label *find_label(Checker *c, AstName name)
{
    const Binding *local = scope_find(c, SPACE_LABEL, name.text);
    Label *label = local ? local->label : map_get(&c->function->labels, name.text);
    if (!label) {
        label = new_label(c, name);
        map_put(c->arena, &c->function->labels, name.text, label);
    }
    return label;
}

static Stmt *label_stmt(Checker *c, StmtKind kind, Location location, int id)
{
    Stmt *stmt = stmt_new(c, kind, location);
    stmt->label.id = id;
    return stmt;
}

static Stmt *jump_to_label(Checker *c, Location location, Label *label)
{
    label->is_used = true;
    add_jump(c, (Jump){JUMP_GOTO, location, c->function->region, .label = label});
    return label_stmt(c, STMT_GOTO, location, label->id);
}

Stmt *check_label(Checker *c, const AstStmt *ast)
{
    Label *label = find_label(c, ast->name);
    if (label->region) {
        sema_error(c, ast->location, "redefinition of the label '%s'", ast->name.text);
        sema_note(c, label->name.location, "the earlier one is here");
    }
    label->name = ast->name;
    label->region = c->function->region;
    return label_stmt(c, STMT_LABEL, ast->location, label->id);
}

Stmt *check_goto(Checker *c, const AstStmt *ast)
{
    return jump_to_label(c, ast->location, find_label(c, ast->name));
}

/* A label's address is its number plus one, and all of a function's computed gotos share one switch
   on that. LLVM threads the jumps through it. */
Expr *check_label_address(Checker *c, const AstExpr *ast)
{
    if (!c->function)
        return sema_fail(c, ast->location, "a label's address can be taken only in a function");
    Label *label = find_label(c, (AstName){ast->text, ast->location});
    label->is_value = true;
    return expr_integer(c, ast->location, type_pointer(c->arena, type_basic(TYPE_VOID)),
                        (uint64_t)label->id + 1);
}

Stmt *check_computed_goto(Checker *c, const AstStmt *ast)
{
    Function *function = c->function;
    Location at = ast->location;
    if (!function->dispatch) {
        function->dispatch = new_label(c, (AstName){"", at});
        function->destination = symbol_new_automatic(c, (AstName){NULL, at}, type_basic(TYPE_LONG));
    }
    Expr *address = check_value(c, ast->expr);
    if (!expr_is_poison(address) &&
        (address->type->kind != TYPE_POINTER || expr_is_plural(address)))
        address = sema_fail(c, at, "'goto *' needs a singular pointer, not '%s'",
                            sema_spell(c, address->type));
    Expr *choice = expr_assign(c, at, expr_symbol(c, at, function->destination),
                               expr_convert(c, address, function->destination->type));
    Stmt *stmt = stmt_new(c, STMT_BLOCK, at);
    VEC_PUSH(c->arena, stmt->block, stmt_expr(c, choice));
    VEC_PUSH(c->arena, stmt->block, jump_to_label(c, at, function->dispatch));
    return stmt;
}

void jumps_add_dispatch(Checker *c, StmtList *body)
{
    Function *function = c->function;
    Stmt *choice = stmt_new(c, STMT_SWITCH, function->symbol->location);
    Stmt *cases = choice->choice.body = stmt_new(c, STMT_BLOCK, choice->location);
    VEC_EACH (it, function->named_labels) {
        Label *label = *it;
        if (!label->is_value)
            continue;
        Stmt *entry = label_stmt(c, STMT_CASE, choice->location, function->symbol->label_count++);
        entry->label.low = entry->label.high = (uint64_t)label->id + 1;
        VEC_PUSH(c->arena, choice->choice.cases, entry);
        VEC_PUSH(c->arena, cases->block, entry);
        VEC_PUSH(c->arena, cases->block, jump_to_label(c, label->name.location, label));
    }
    if (!function->dispatch)
        return;
    function->dispatch->region = function->region;
    choice->choice.value = expr_symbol(c, choice->location, function->destination);
    int end = function->symbol->label_count++;
    VEC_PUSH(c->arena, *body, label_stmt(c, STMT_GOTO, choice->location, end));
    VEC_PUSH(c->arena, *body, label_stmt(c, STMT_LABEL, choice->location, function->dispatch->id));
    VEC_PUSH(c->arena, *body, choice);
    VEC_PUSH(c->arena, *body, label_stmt(c, STMT_LABEL, choice->location, end));
}

Stmt *check_break_or_continue(Checker *c, const AstStmt *ast)
{
    bool is_break = ast->kind == AST_BREAK;
    const char *keyword = is_break ? "break" : "continue";
    Region *target = c->function->region;
    while (target && target->kind != REGION_LOOP && target->kind != REGION_LOOP_HEADER &&
           target->kind != REGION_REMOTE && !(is_break && target->kind == REGION_SWITCH))
        target = target->parent;

    if (!target) {
        sema_error(c, ast->location, "'%s' is not inside a loop%s", keyword,
                   is_break ? " or a switch" : "");
    } else if (target->kind == REGION_LOOP_HEADER || target->kind == REGION_REMOTE) {
        sema_error(c, ast->location, "'%s' cannot leave %s", keyword,
                   target->kind == REGION_REMOTE ? "a remote expression" : "a loop's test or step");
    } else {
        target->has_break |= is_break;
        add_jump(c, (Jump){is_break ? JUMP_BREAK : JUMP_CONTINUE, ast->location,
                           c->function->region, target, NULL});
    }
    return stmt_new(c, is_break ? STMT_BREAK : STMT_CONTINUE, ast->location);
}

Stmt *jump_to_case(Checker *c, const AstStmt *ast)
{
    const char *keyword = ast->kind == AST_CASE ? "case" : "default";
    Region *here = c->function->region;
    Region *owner = here;
    while (owner && owner->kind != REGION_SWITCH)
        owner = owner->parent;
    if (!owner) {
        sema_error(c, ast->location, "'%s' is not inside a switch", keyword);
        return NULL;
    }

    if (!owner->is_plural || here->kind == REGION_VARIABLE_SIZE) {
        add_jump(c, (Jump){JUMP_CASE, ast->location, owner, here, NULL});
    } else if (here->kind == REGION_SECTION) {
        region_close(c);
        region_open(c, REGION_SECTION, ast->location, true);
    } else {
        sema_error(c, ast->location,
                   "a '%s' label of a plural switch cannot be inside a nested statement", keyword);
    }
    return owner->choice;
}

void jump_note_return(Checker *c, const Stmt *stmt)
{
    for (const Region *region = c->function->region; region; region = region->parent) {
        if (region->kind == REGION_REMOTE) {
            sema_error(c, stmt->location, "'return' cannot leave a remote expression");
            return;
        }
    }
    if (stmt->expr && !expr_is_plural(stmt->expr) && !expr_is_poison(stmt->expr))
        add_jump(c, (Jump){JUMP_RETURN, stmt->location, c->function->region, NULL, NULL});
}

/* A break or continue that only some PEs take parks them, so its target needs an active set. So
   does a switch that a parking continue passes, if the remaining PEs can break from it. */
static void mark_parking(const Jump *jump)
{
    bool parks = false;
    for (Region *region = jump->from; region != jump->to; region = region->parent) {
        region->is_plural |= parks && region->kind == REGION_SWITCH && region->has_break;
        parks |= region->is_plural;
    }
    jump->to->is_plural |= parks;
}

static void find_enclosing(Function *function)
{
    VEC_EACH (it, function->regions) {
        Region *region = *it;
        const Region *parent = region->parent;
        bool bars_entry =
            region->kind == REGION_STATEMENT_EXPR || region->kind == REGION_VARIABLE_SIZE;
        region->control = region->is_plural ? region : parent ? parent->control : NULL;
        region->no_entry = bars_entry ? region : parent ? parent->no_entry : NULL;
    }
}

static bool contains(const Region *outer, const Region *inner)
{
    return outer->first <= inner->first && inner->first <= outer->last;
}

static const char *describe(const Region *region)
{
    switch (region->kind) {
    case REGION_THEN:
    case REGION_ELSE: return "a branch of a plural 'if'";
    case REGION_LOOP: return "a loop that PEs leave at different times";
    case REGION_SWITCH: return "a switch that PEs leave at different times";
    case REGION_SECTION: return "a case of a plural 'switch'";
    case REGION_ALL: return "an 'all' statement";
    case REGION_REMOTE: return "a remote expression";
    case REGION_STATEMENT_EXPR: return "a statement expression";
    case REGION_VARIABLE_SIZE: return "the scope of an array of run-time size";
    default: return "an operand that depends on a plural test";
    }
}

static void check_crossing(Checker *c, const Jump *jump, const Region *to)
{
    const char *what = jump->kind == JUMP_GOTO ? "'goto'" : "a switch";
    const Region *from = jump->from;
    const Region *crossed = to->no_entry;
    if (crossed && !contains(crossed, from)) {
        sema_error(c, jump->location, "%s cannot jump into %s", what, describe(crossed));
    } else if (from->control != to->control) {
        bool leaves = from->control && !contains(from->control, to);
        crossed = leaves ? from->control : to->control;
        sema_error(c, jump->location, "%s cannot %s a plurally controlled statement: %s%s", what,
                   leaves ? "leave" : "enter", describe(crossed),
                   leaves ? "; use 'break', 'continue' or 'return', or a test made singular with "
                            "'globalor'"
                          : "");
    } else {
        return;
    }
    sema_note(c, crossed->location, "it begins here");
}

static void report_missing_label(Checker *c, const Jump *jump)
{
    const char *name = jump->label->name.text;
    if (map_get(&c->ast->damaged_names, name) || c->diagnostics->error_count > DIAG_MAX_ERRORS)
        return;
    Speller speller = {.typo = name};
    VEC_EACH (label, c->function->named_labels)
        if ((*label)->region)
            speller_offer(&speller, (*label)->name.text);
    sema_error(c, jump->location, "the label '%s' is not defined%s", name,
               speller_hint(c->arena, &speller));
}

static void check_singular_return(Checker *c, const Jump *jump)
{
    const Region *control = jump->from->control;
    while (control && control->kind == REGION_ALL)
        control = control->parent->control;
    if (control)
        sema_warning(c, jump->location,
                     "a singular value is returned under a plural condition, so the last 'return' "
                     "executed gives the result; should the result be plural?");
}

void jumps_check(Checker *c)
{
    Function *function = c->function;
    /* Breaks first: they decide which switches a continue finds plural on its way out. */
    for (JumpKind kind = JUMP_BREAK; kind <= JUMP_CONTINUE; kind++)
        VEC_EACH (jump, function->jumps)
            if ((*jump)->kind == kind)
                mark_parking(*jump);
    find_enclosing(function);

    VEC_EACH (it, function->jumps) {
        const Jump *jump = *it;
        if (jump->kind == JUMP_RETURN)
            check_singular_return(c, jump);
        else if (jump->kind == JUMP_CASE)
            check_crossing(c, jump, jump->to);
        else if (jump->kind == JUMP_GOTO && jump->label->region)
            check_crossing(c, jump, jump->label->region);
        else if (jump->kind == JUMP_GOTO)
            report_missing_label(c, jump);
    }
    VEC_EACH (label, function->named_labels)
        if (!(*label)->is_used && !c->diagnostics->error_count)
            sema_advice(c, (*label)->name.location, "the label '%s' is not used",
                        (*label)->name.text);
}
