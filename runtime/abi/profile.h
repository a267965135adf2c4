/* The contract between code compiled with --profile and the runtime. The compiler includes this
   file too.

   An item is one operation of the source. A batch is a run of items that execute together, on one
   active set. The optimiser decides how long batches are, but never which items run or in what
   order, so a profile is the same at every level. */
#ifndef MPL_ABI_PROFILE_H
#define MPL_ABI_PROFILE_H

#include <stdint.h>

/* X(constant, name in the report). docs/profile.md says what each stands for. */
#define MPL_OPERATIONS(X) \
    X(NONE, "none") \
    X(ADD, "add") \
    X(MULTIPLY, "multiply") \
    X(DIVIDE, "divide") \
    X(COMPARE, "compare") \
    X(LOGIC, "logic") \
    X(CONVERT, "convert") \
    X(SQRT, "sqrt") \
    X(MATHS, "maths") \
    X(RANDOM, "random") \
    X(LOAD, "load") \
    X(STORE, "store") \
    X(LOCAL_LOAD, "local load") \
    X(LOCAL_STORE, "local store") \
    X(INDEXED_LOAD, "indexed load") \
    X(INDEXED_STORE, "indexed store") \
    X(BRANCH, "branch") \
    X(CALL, "call") \
    X(PROC, "proc") \
    X(GLOBALOR, "globalor") \
    X(TABLE, "table") \
    X(XNET, "xnet") \
    X(XNETP, "xnetp") \
    X(XNETC, "xnetc") \
    X(NEWS, "news") \
    X(NEWS_XNET, "xnet for news") \
    X(ROUTER, "router") \
    X(CONNECT, "connect") \
    X(REDUCE, "reduce") \
    X(SCAN, "scan") \
    X(SORT, "sort") \
    X(ALLOCATE, "allocate") \
    X(IO, "io")

typedef enum MplOperation {
#define X(constant, name) MPL_OP_##constant,
    MPL_OPERATIONS(X)
#undef X
        MPL_OPERATION_COUNT
} MplOperation;

typedef struct MplWork {
    uint8_t operation; /* MplOperation */
    uint8_t is_plural, is_floating, is_diagonal;
    int32_t bytes;    /* of the operand, on one PE */
    int32_t distance; /* on the xnet */
} MplWork;

typedef struct MplItem {
    MplWork work;
    int32_t file, line;
    int32_t stack;  /* bytes of plural variables that come into being here, or go if negative */
    int64_t clocks; /* the runtime's */
} MplItem;

typedef struct MplBatch {
    int64_t runs; /* compiled code steps this itself if no item is plural */
    int32_t first, count;

    /* The runtime's; zero at first. */
    int64_t active; /* summed over the runs */
    int64_t weighed_for, clocks, stack_change, stack_peak;
} MplBatch;

typedef struct MplSource {
    const char *path, *text;
} MplSource;

typedef struct MplVariable {
    const char *name; /* NULL unless object files may share the variable */
    int64_t bytes;
} MplVariable;

/* What one object file counts. */
typedef struct MplUnit {
    struct MplUnit *next; /* the runtime's */
    MplItem *items;
    const int32_t *order; /* item numbers; each batch is a stretch of these */
    MplBatch *batches;
    const MplSource *sources;
    const MplVariable *statics; /* the plural ones */
    int64_t batch_count, static_count;
} MplUnit;

/* At load. The report is written at exit. */
void mpl_profile_register(MplUnit *unit);

/* The batch of this number runs now, on the active PEs. */
void mpl_profile_run(MplUnit *unit, int64_t number);

/* A loop has gone round `count` batches from `first` on, for `steps` batches in all. */
void mpl_profile_repeat(MplUnit *unit, int64_t first, int64_t count, int64_t steps);

/* The same for a loop that PEs have left at different times: `steps` is a plural int64_t. */
void mpl_profile_replay(MplUnit *unit, int64_t first, int64_t count);

/* An item runs whose size is known only now. `amount` is its distance on the xnet, or for a table
   the number of elements from the lowest that is wanted to the highest. */
void mpl_profile_sized(MplUnit *unit, int64_t number, int64_t bytes, int64_t amount);

/* The same for the router. A fourth argument, a plural int, is each PE's partner. */
void mpl_profile_routed(MplUnit *unit, int64_t number, int64_t bytes);

/* The bytes of automatic plural variables, for setjmp and for arrays of run-time size. */
int64_t mpl_profile_get_stack(void);
void mpl_profile_set_stack(int64_t bytes);

#endif
