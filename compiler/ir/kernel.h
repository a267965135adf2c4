/* A kernel's record: all that it takes, touches and gives back. analysis/effects.c fills it in, and
   the later passes, the back end and the runtime go by it. */
#ifndef MPLC_IR_KERNEL_H
#define MPLC_IR_KERNEL_H

#include "ir/ir.h"

/* The address is root + from_root. If `object` is known, it is also the object's address plus
   from_object plus some multiple of `stride`. */
typedef struct IrAddress {
    IrValue *root;
    int64_t from_root;
    IrObject *object;
    int64_t from_object, stride;
} IrAddress;

typedef struct IrAccess {
    IrInst *inst;
    IrValue *holder;   /* the plural value whose plane it is, or NULL for a load or a store */
    IrAddress address; /* for a holder, only the plane, once it has one */
    int64_t bytes;
    bool writes, on_pe;
    IrRemote map;       /* from a PE to the one whose data it means */
    const IrInst *loop; /* the kernel's outermost one around it */
} IrAccess;

/* What a kernel does with a variable. */
typedef struct IrUse {
    IrValue *variable;
    /* Two statements of one list, which no jump enters. `first` is NULL if only other PEs' values
       are meant, and `last_write` if the PE's own is only read. */
    IrInst *first, *last_write;
    bool is_remote; /* it is fetched or sent to */
    bool is_live_before, is_live_after;
} IrUse;

/* X(name, text) */
#define IR_TRAITS(X) \
    X(LOOPS, "loops") \
    X(SWITCHES, "switches") \
    X(SERIAL, "serial")   /* the tiles must run in order */ \
    X(WHOLE, "whole")     /* and in one piece, as a running total passes between them */ \
    X(ORDERED, "ordered") /* it has a reduction whose order shows */ \
    X(HEAVY, "heavy")     /* it has work that is worth sharing among threads */ \
    X(CALLS_MATHS, "calls-maths") \
    X(USES_XNET, "uses-xnet") \
    X(LOOPS_ON_XNET, "loops-on-xnet") \
    X(USES_COORDINATES, "uses-coordinates")

enum {
#define X(name, text) IR_TRAIT_BIT_##name,
    IR_TRAITS(X)
#undef X
};

typedef enum IrTrait {
#define X(name, text) IR_##name = 1 << IR_TRAIT_BIT_##name,
    IR_TRAITS(X)
#undef X
} IrTrait;

typedef VEC(IrInst *) IrInstList;

struct IrKernel {
    /* What it takes from the ACU: singular temps and variables, the addresses of objects that have
       no fixed one, and that of the function's frame. */
    IrValueList captures;
    IrObjectList objects;
    bool uses_frame;
    IrObjectList tables; /* of a closed kernel: those of the objects that it reads */

    /* What it gives back. Every tile computes the same exports, and any check may be a fault. */
    IrInstList reductions, checks;
    IrValueList exports;
    IrInstList carriers; /* of a phase: the scans and packed sends that start from a given total */

    /* A set from outside, or NULL for all PEs. Beyond it, nothing that the kernel does matters, but
       that the `subsets` which it makes are empty there, and that spare planes get old values. */
    IrValue *domain;
    IrValueList subsets;

    VEC(IrAccess) accesses;
    VEC(IrUse) uses;
    unsigned traits; /* IrTrait */

    /* What later passes choose for it. A deferred kernel with reductions does not wait itself, but
       ends the batch of those that do. */
    bool is_deferred, prefetches, is_sparse;
};

/* Whether it passes over the empty stretches of its domain. */
bool ir_kernel_skips(const IrKernel *kernel);

/* Whether it writes to spare planes. */
bool ir_kernel_swaps(const IrKernel *kernel);

/* Whether the value is set before the kernel and stays the same in it. The function is numbered. */
bool ir_precedes_kernel(const IrValue *value, const IrInst *kernel);

/* The members of an object need only its address captured. Returns what a singular value from
   outside is a constant offset of, and adds that constant to `*offset`. */
IrValue *ir_capture_root(IrValue *value, int64_t *offset);

/* Whether it is a load from an object in ACU memory that can be sent along with a closed kernel. */
bool ir_reads_table(const IrInst *access);

/* Where a kernel gets an object's address from. */
typedef enum IrWhereabouts { IR_FIXED, IR_IN_FRAME, IR_CAPTURED } IrWhereabouts;
IrWhereabouts ir_whereabouts(const IrObject *object);

/* Moves the statements of a use out of the block that they are in. */
void ir_use_lift(IrUse *use);

#endif
