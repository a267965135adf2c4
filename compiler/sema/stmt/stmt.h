/* Checking statements, and the jumps between them. */
#ifndef MPLC_SEMA_STMT_STMT_H
#define MPLC_SEMA_STMT_STMT_H

#include "sema/checker.h"

/* ---- stmt.c ---- */

/* Checks the items in the current scope, and adds them to `block`. */
void check_block_items(Checker *c, AstStmts items, StmtList *block);

/* Ends the current scope, with the regions that its declarations opened. */
void block_close(Checker *c);

Expr *check_statement_expr(Checker *c, const AstExpr *ast);

/* Whether control plainly can reach the statement's end. In doubt, it says no. (flow.c) */
bool stmt_surely_continues(const Stmt *stmt);

/* ---- jump.c ---- */

/* A part of a function that matters to a jump into or out of it. */
typedef enum RegionKind {
    REGION_FUNCTION,
    REGION_THEN,
    REGION_ELSE,
    REGION_LOOP,
    REGION_LOOP_HEADER, /* its test and step */
    REGION_SWITCH,
    REGION_SECTION, /* of a plural switch: from one label to the next */
    REGION_ALL,
    REGION_OPERAND, /* of a plural `&&`, `||` or `?:` */
    REGION_REMOTE,
    REGION_STATEMENT_EXPR,
    REGION_VARIABLE_SIZE, /* the scope of a name whose type has a run-time size */
} RegionKind;

struct Region {
    RegionKind kind;
    Location location;
    Region *parent;
    const Scope *scope;
    bool is_plural; /* it has an active set of its own */
    Stmt *choice;   /* a switch's */
    bool has_break;
    int depth;
    size_t first, last;     /* its own number, and that of its last descendant */
    const Region *control;  /* the nearest that is plural, itself included */
    const Region *no_entry; /* the nearest that no jump may enter */
};

/* Outside a function these do nothing, and the first returns NULL. */
Region *region_open(Checker *c, RegionKind kind, Location location, bool is_plural);
void region_close(Checker *c);

Stmt *check_label(Checker *c, const AstStmt *ast);
Stmt *check_goto(Checker *c, const AstStmt *ast);
Stmt *check_break_or_continue(Checker *c, const AstStmt *ast);
void declare_local_label(Checker *c, AstName name);

/* GNU's labels as values. The last adds to the function's body what the jumps go through. */
Expr *check_label_address(Checker *c, const AstExpr *ast);
Stmt *check_computed_goto(Checker *c, const AstStmt *ast);
void jumps_add_dispatch(Checker *c, StmtList *body);

/* Notes a case label here. Returns its switch, or NULL after an error. */
Stmt *jump_to_case(Checker *c, const AstStmt *ast);
void jump_note_return(Checker *c, const Stmt *stmt);

/* Once a function's regions are all closed, applies the rules for plural control. */
void jumps_check(Checker *c);

#endif
