/* What the files of the lowering share. Every variable starts out as memory, and control stays
   plural; the passes do the rest. */
#ifndef MPLC_LOWER_LOWERING_H
#define MPLC_LOWER_LOWERING_H

#include "ir/build.h"
#include "ir/outline.h"
#include "runtime/abi/check.h"
#include "sema/tree.h"

typedef struct Hop Hop;

/* Where an lvalue or a struct value is. */
typedef struct Place {
    IrValue *address;
    int64_t offset; /* to be added */
    bool on_pe, is_volatile;
    bool is_new; /* stores go to every PE */
    IrRemote remote;
    const Member *bit_field; /* `offset` includes its offset */
    const Hop *hop;          /* if set, the place is on its far side, and the rest is unused */
} Place;

/* A network step to a place that only the addressed PEs themselves can work out. */
struct Hop {
    IrRemote remote;
    const Expr *copy;   /* the construct, if it is an xnetc that is stored to */
    IrValue *distance;  /* of that */
    IrValue *receivers; /* of that */
    Place far;          /* its values are variables, valid on the addressed PEs */
};

/* A scalar inside a place. */
typedef struct Leaf {
    IrValue *offset;
    IrType type;
    IrValue *value;
} Leaf;

/* An argument, evaluated: a scalar, or a struct's place. */
typedef struct Actual {
    const Type *type;
    IrValue *value;
    Place place;
} Actual;

/* A compound assignment under way. */
typedef struct Update {
    Place place;
    const Type *type;
    const Expr *value;
    IrValue *old;
} Update;

/* An automatic object whose scope is open. */
typedef struct Declared {
    const Symbol *symbol;
    IrValue *stack_mark; /* for an array of run-time size: the top of its stack, just after it */
    bool is_zeroed_early;
} Declared;

/* What --check keeps while it lowers. */
typedef struct Watch {
    Map texts;            /* the constant that holds each name */
    IrValue *fixed_bytes; /* MplChecker.automatic, less this call's arrays of run-time size */
    IrValue *callers;     /* the address of a plane that marks them, once a fetch needs it */
    Map companions;       /* of pointer variables, by their objects' ids */
} Watch;

typedef struct Lowering {
    IrBuilder builder;
    Arena *arena;
    IrValue **addresses;         /* by symbol */
    VEC(const Symbol *) pending; /* the functions and static objects met so far */
    const Symbol *conflict;

    const Symbol *function;
    IrList prologue;
    IrInst **labels;
    IrInst *break_block, *continue_block, *return_block;
    VEC(Declared) declared;
    size_t switch_base;      /* how many of those were declared outside the nearest switch */
    IrValue *entry_marks[2]; /* the tops of the ACU's and the PEs' stack at entry */
    int all_depth;
    IrScope *scope; /* with -g, inside a function */

    /* Inside a communication construct that needs no help from the addressed PEs, each PE works
       out the operand itself, reading plural data through this view. */
    IrRemote view;
    Update *update;
    ExprList updated_remotes; /* for --profile: such targets that are still to be lowered */
    Watch watch;
} Lowering;

/* lower.c */
IrValue *lower_symbol_address(Lowering *lowering, const Symbol *symbol);
const char *lower_link_name(const Symbol *symbol);
bool lower_is_exported(const Symbol *symbol);

/* lower_link.c. Without a call, the record is of the symbol's own declaration or definition. */
void lower_link_record(Lowering *lowering, const Symbol *symbol, const Expr *call,
                       uint64_t signature);

/* lower_type.c */
IrType lower_type(const Type *type);
const IrAggregate *lower_aggregate_type(Lowering *lowering, const Type *type);

/* lower_function.c */
void lower_function(Lowering *lowering, const Symbol *symbol, IrObject *object);
void lower_return(Lowering *lowering, const Expr *value);
IrObject *lower_slot(Lowering *lowering, IrObjectList *slots, IrStorage storage, const Type *type);

/* lower_stmt.c */
typedef struct OpenBlock {
    size_t declared;
    IrScope *scope;
} OpenBlock;
OpenBlock lower_block_open(Lowering *lowering, Location location);
void lower_block_close(Lowering *lowering, OpenBlock block);
void lower_stmt(Lowering *lowering, const Stmt *stmt);
IrInst *lower_emit(Lowering *lowering, IrInst model);

/* Sends new instructions to the end of `list`; returns the list to come back to. */
IrList *lower_into(Lowering *lowering, IrList *list);

/* lower_switch.c */
void lower_switch(Lowering *lowering, const Stmt *stmt);
IrInst *lower_label(Lowering *lowering, int id);

/* lower_local.c */
Place lower_allocate(Lowering *lowering, const Symbol *symbol);
void lower_declare(Lowering *lowering, const Stmt *stmt);
void lower_initialize(Lowering *lowering, Place place, const Type *type, const Initializer *pieces);
void lower_zero_skipped(Lowering *lowering, size_t first_declared);
IrValue *lower_alloca(Lowering *lowering, IrValue *size);

/* lower_expr.c */
IrValue *lower_value(Lowering *lowering, const Expr *expr); /* of a scalar or void type */
IrValue *lower_test(Lowering *lowering, const Expr *expr);
Place lower_place(Lowering *lowering, const Expr *expr); /* of an lvalue or a struct */
void lower_effects(Lowering *lowering, const Expr *expr);

/* Evaluates `value` and stores it. */
void lower_store_expr(Lowering *lowering, Place place, const Expr *value);

/* Whether it names memory at hand, as opposed to a struct value or a part of one. */
bool lower_is_object(const Expr *expr);

/* Whether values of the type differ between PEs here: under `proc` none do. */
bool lower_is_plural(const Lowering *lowering, const Type *type);

/* lower_arith.c */
IrValue *lower_convert(Lowering *lowering, IrValue *value, const Type *from, const Type *to);
IrValue *lower_nonzero(Lowering *lowering, IrValue *value);
IrValue *lower_unary(Lowering *lowering, const Expr *expr);
IrValue *lower_binary(Lowering *lowering, const Expr *expr);
IrValue *lower_pointer_arithmetic(Lowering *lowering, const Expr *expr);

/* lower_place.c */
Place place_at(Lowering *lowering, IrValue *address, const Type *type);
Place place_of_object(Lowering *lowering, IrObject *object);
Place place_typed_plane(Lowering *lowering, IrType type); /* to hand to the runtime */
Place place_in_record(Lowering *lowering, Place record, const Expr *member);
Place place_temporary(Lowering *lowering, const Type *type);
Place place_member(Lowering *lowering, Place place, int64_t offset, const Member *bit_field);
IrValue *place_address(Lowering *lowering, Place place);
IrValue *place_decay(Lowering *lowering, Place place, const Expr *object); /* its address */
void place_read(Lowering *lowering, Place place, Leaf *leaves, size_t count);
void place_write(Lowering *lowering, Place place, const Leaf *leaves, size_t count);
IrValue *place_load(Lowering *lowering, Place place, const Type *type);

/* Returns the value as the place now holds it, which differs for a bit-field. */
IrValue *place_store(Lowering *lowering, Place place, IrValue *value);

/* lower_aggregate.c */
bool place_is_singular(Place place); /* plain ACU memory, at one address */
void place_copy(Lowering *lowering, Place to, Place from, const Type *type);

/* Zeroes a new object, on every PE if it is plural. */
void place_zero(Lowering *lowering, Place place, const Type *type);

/* lower_view.c */
bool view_suffices(const Lowering *lowering, const Expr *construct);
IrRemote view_compose(Lowering *lowering, IrRemote step);
IrRemote view_by_number(Lowering *lowering, IrRemote view);
IrValue *view_machine_value(Lowering *lowering, MachineValue which);

/* lower_singular.c: whether a call is known to do nothing that depends on the active set. */
bool lower_ignores_pes(const Expr *call);

/* lower_remote.c */
IrValue *lower_remote_value(Lowering *lowering, const Expr *expr);
Place lower_remote_place(Lowering *lowering, const Expr *expr, bool is_target);
void hop_read(Lowering *lowering, const Hop *hop, Leaf *leaves, size_t count);
void hop_write(Lowering *lowering, const Hop *hop, const Leaf *leaves, size_t count);

/* lower_call.c. A struct result is left in `*result`. */
IrValue *lower_call(Lowering *lowering, const Expr *expr, Place *result);
const Symbol *lower_direct_callee(const Expr *call);

/* lower_profile.c. These do nothing without --profile. */
void lower_profile_expr(Lowering *lowering, const Expr *expr);
void lower_profile_hop(Lowering *lowering, const Expr *expr, const Hop *hop);
void lower_profile_arguments(Lowering *lowering, const Expr *call, const Actual *actuals);

/* lower_bins.c: `combination` ends the routine's name. */
IrValue *lower_bins(Lowering *lowering, const Expr *call, const char *combination);

/* lower_builtin.c */
IrValue *lower_builtin(Lowering *lowering, const Expr *expr, Place *result);

/* The value of a call to a library function that compiles to operations, or NULL. */
IrValue *lower_intrinsic(Lowering *lowering, const Expr *call);
bool lower_is_pure_intrinsic(const Expr *call);

/* lower_outline.c: without -g, these only move the builder's location. */
void outline_function(Lowering *lowering);
void outline_function_end(Lowering *lowering);
IrScope *outline_scope(Lowering *lowering, Location location); /* returns the one to go back to */
void outline_variable(Lowering *lowering, const Symbol *symbol, int parameter);
void outline_point(Lowering *lowering, Location location);
void outline_statement(Lowering *lowering, const Stmt *stmt);

/* lower_check.c */
bool check_applies(const Lowering *lowering, const Expr *expr);
Place check_access(Lowering *lowering, const Expr *expr);
void check_store(Lowering *lowering, Place place, IrValue *address, IrValue *value); /* before it */
void check_fail_if(Lowering *lowering, IrValue *fails, IrValue *value, MplViolation failure,
                   const char *name, int64_t size);

/* Whether a dereference or a construct has a check that would name the wrong PE through a view. */
bool check_needs_addressed_pes(const Lowering *lowering, const Expr *expr);

/* lower_warn.c */
void check_network(Lowering *lowering, const Expr *construct, const Hop *hop, bool is_target);
void check_shared_store(Lowering *lowering, Place place, IrValue *address, IrValue *value);

/* lower_watch.c: all but the first two do nothing without --check. */
IrObject *watch_subject(Lowering *lowering, const char *name, int64_t size, MplViolation failure);
IrValue *watch_load(Lowering *lowering, size_t offset, IrType type);
void watch_unit(Lowering *lowering);
void watch_static(Lowering *lowering, const Symbol *symbol, IrObject *object, int64_t size);
void watch_expose(Lowering *lowering, const IrValue *address); /* as a pointer */
IrValue *watch_array_room(Lowering *lowering, IrValue *bytes);
void watch_variable_array(Lowering *lowering, const Symbol *symbol);
void watch_frame(Lowering *lowering); /* after the function's body */

/* Before and after a call of setjmp, to forget the calls that a longjmp has left. */
IrValue *watch_automatic_bytes(Lowering *lowering);
void watch_landing(Lowering *lowering, IrValue *automatic_bytes);

#endif
