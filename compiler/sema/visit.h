/* Walks over the checked tree. */
#ifndef MPLC_SEMA_VISIT_H
#define MPLC_SEMA_VISIT_H

#include "sema/tree.h"

/* The first member of a walk's state. Each function visits the parts of its node, or has the
   functions below do so. */
typedef struct Visitor {
    void (*expr)(struct Visitor *visitor, Expr *expr);
    void (*stmt)(struct Visitor *visitor, Stmt *stmt);
} Visitor;

void visit_expr_parts(Visitor *visitor, Expr *expr);
void visit_stmt_parts(Visitor *visitor, Stmt *stmt);

/* These pass over NULL. */
void visit_expr(Visitor *visitor, Expr *expr);
void visit_stmt(Visitor *visitor, Stmt *stmt);

#endif
