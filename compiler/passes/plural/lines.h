/* A line is a value for each row, or for each column. It lies on the first PEs of a plural
   variable, where the ACU puts it, and kernels fetch it by one of their coordinates. */
#ifndef MPLC_PASSES_PLURAL_LINES_H
#define MPLC_PASSES_PLURAL_LINES_H

#include "passes/plural/slices.h"
#include "passes/steps.h"

/* The rows, or the columns. */
typedef struct Axis {
    IrMachine number, count; /* which one a PE is in, and how many there are */
    IrMachine place, length; /* where the PE is in it, and how many are */
} Axis;

extern const Axis lines_rows, lines_columns;

/* The `if` in which the receivers of a broadcast fetch its lines, and store them. */
typedef struct Delivery {
    IrInst *branch;
    const Axis *axis;
    bool is_whole; /* to all the PEs of each row or column that has a sender */
} Delivery;

typedef VEC(Delivery) DeliveryList;

/* broadcasts.c. Returns whether it rewrote any; another call may find more. */
bool broadcasts_rewrite(Pass *pass, IrFunction *function, DeliveryList *deliveries);

/* lines.c */
void lines_put(IrBuilder *builder, IrValue *line, IrValue *number, IrValue *value);
IrValue *lines_fetch(IrBuilder *builder, IrValue *line, const Axis *axis);

/* The slice at a place in one row or column. */
IrValue *lines_slice(IrBuilder *builder, const Slice *slice, const Axis *axis, IrValue *number,
                     IrValue *place);

/* deliveries.c. Lets the statements that follow a delivery read its lines themselves. */
void deliveries_forward(Pass *pass, IrFunction *function, const DeliveryList *deliveries);

/* The line that a move in a delivery takes its value from, or NULL. */
IrValue *deliveries_line_of(const IrInst *move);

/* Whether it does nothing but move lines to variables. */
bool deliveries_is_plain(const Delivery *delivery);

/* line_loops.c. Emits an ACU loop over the rows or columns. Returns the builder for its body. */
IrBuilder lines_loop_between(IrBuilder *builder, IrValue *first, IrValue *end, IrValue **number);
IrBuilder lines_loop(IrBuilder *builder, const Axis *axis, IrValue **number);

#endif
