/* A kernel under construction: its tiles, their places in the array, and its results. */
#ifndef MPLC_LLVM_KERNEL_KERNEL_H
#define MPLC_LLVM_KERNEL_KERNEL_H

#include "llvm/helpers.h"

/* The parameters of MplKernel.run. A helper that kernels call starts with the array too. */
enum { KERNEL_ARRAY, KERNEL_CAPTURES, KERNEL_BEGIN, KERNEL_END, KERNEL_RESULTS };

/* The place in the array of one vector's first PE, as 64-bit numbers. */
typedef struct Position {
    LLVMValueRef pe, x, y;
    LLVMValueRef numbers; /* iproc, if the loop keeps count of it */
} Position;

typedef struct Reduction {
    const IrInst *inst;
    LLVMValueRef accumulator;
} Reduction;

/* What a transposing fetch gives in each row of a band, for the columns of one tile. */
typedef struct Stage {
    const IrInst *inst;
    LLVMValueRef rows, is_empty;
} Stage;

/* All of a kernel, or one of the phases in MplPhased. */
typedef enum KernelRole { KERNEL_WHOLE, KERNEL_SENDS, KERNEL_TOTALS, KERNEL_REST } KernelRole;

typedef struct Interior Interior;
typedef struct Outbox Outbox;

/* The sizes of the kernels that are worth several bodies. */
enum { LARGEST_TWICE_EMITTED = 300, LARGEST_THRICE_EMITTED = 100, LARGEST_PEELED = 48 };

/* Where a butterfly's partners are. In the tile, they are in the same lane of another vector. */
typedef enum Partners {
    PARTNERS_ANYWHERE,
    PARTNERS_FAR,
    PARTNERS_IN_VECTOR,
    PARTNERS_IN_TILE
} Partners;

struct Kernel {
    Code *acu;
    IrInst *inst;
    const IrKernel *record;
    KernelRole role;
    int number;
    int size; /* in plural instructions */
    int lanes, parts;
    uint32_t cost;
    uint16_t flags;
    int64_t capture_bytes;
    int east_reach;           /* of its fetches by short constant steps */
    const IrValue *butterfly; /* see butterflies.h */
    const Interior *interior; /* or NULL */
    LLVMValueRef frame, tile_memory;
    LLVMValueRef domain; /* the offset of the set whose empty stretches it skips, or NULL */
    VEC(Outbox *) outboxes;
    VEC(Reduction) reductions, totals; /* the latter of scans */
    LLVMValueRef *exports;             /* allocas, for the values that it exports */

    /* The tile body under construction. A kernel may have several. */
    int body;
    bool is_in_row;              /* the tile lies within one row */
    bool is_interior;            /* and far enough from its ends, but not aligned with it */
    bool is_clear_of_west;       /* far enough from its west end */
    bool has_aligned_captures;   /* emit_misalignment has given zero */
    LLVMValueRef interior_start; /* if it lies in a stretch of the interior, the first column */
    VEC(Stage) stages;
    LLVMValueRef band_top;
    Partners partners;
    LLVMBuilderRef tile_start;
    Position positions[MAX_PARTS];
    int part;
    LLVMValueRef realigned; /* the memory for the access whose parts are being emitted */
};

/* kernel.c */
void emit_kernel(Code *acu, IrInst *inst);
LLVMValueRef emit_kernel_function(Code *acu, Kernel *kernel);
bool emit_is_kernel(LLVMValueRef function);

/* captures.c: the mailbox, in which a kernel's record says what to pass. */

/* Fills it on the ACU, and returns how many bytes that took. */
int64_t emit_post_captures(Code *acu, const IrKernel *record);
void emit_take_captures(Code *code);

/* The byte offset of a captured value, object or frame (if both are NULL). */
int64_t emit_capture_offset(const IrKernel *record, const IrValue *value, const IrObject *object);

/* From the kernel's allocas to the ACU's values. */
void emit_post_exports(Code *code);
void emit_take_exports(Code *acu, const IrKernel *record);

/* description.c: the kernel's MplKernel. */
LLVMValueRef emit_description(const Emitter *emitter, const Kernel *kernel, LLVMValueRef function);

/* tiling.c */
void emit_plan_kernel(const Emitter *emitter, Kernel *kernel);

/* tile_loop.c */
void emit_tile_loops(Code *code, LLVMValueRef begin, LLVMValueRef end);

/* Those for the present case of `partners`. */
void emit_case_loops(Code *code, LLVMValueRef begin, LLVMValueRef end);

/* row_loop.c. The body, at the present positions. */
void emit_tile(Code *code);

/* `row` is the first PE of row `y`. */
void emit_tile_in_row(Code *code, LLVMValueRef y, LLVMValueRef row, LLVMValueRef x);

/* The tiles of a row of whole ones, from column `x` up to `end_x`. */
void emit_row(Code *code, LLVMValueRef y, LLVMValueRef row, LLVMValueRef x, LLVMValueRef end_x);

/* Any tiles of the interior from `at` up to the PE `end`. Returns the position after them. */
Position emit_interior_from(Code *code, Position at, LLVMValueRef end);

/* coordinates.c */
LLVMValueRef emit_plural_machine(Code *code, IrMachine which);

/* How many rows below lane 0's row each lane is, when lane 0 is in column `x`. */
LLVMValueRef emit_rows_down(Code *code, LLVMValueRef x);
LLVMValueRef emit_counting_from(Code *code, LLVMValueRef first);
LLVMValueRef emit_columns(Code *code, LLVMValueRef x);

/* In a kernel on bytes or shorts, compares ixproc with a singular value at their width; or NULL. */
LLVMValueRef emit_column_test(Code *code, const IrInst *test);

/* maps.c. Whether it fetches along the columns of a source, and may take its tiles in any order. */
bool emit_transposes(const Kernel *kernel);
LLVMValueRef emit_band_height(Code *code);
void emit_stages(Code *code, LLVMValueRef x, LLVMValueRef top);

/* reduce.c */
void emit_reduce(Code *code, const IrInst *inst);
void emit_reductions_finish(Code *code, LLVMValueRef results);
void emit_reductions_receive(Code *acu, const IrKernel *record, LLVMValueRef results);
MplResult emit_reduction_kind(const IrInst *inst);
LLVMValueRef emit_identity(const IrInst *inst, LLVMTypeRef type);
LLVMValueRef emit_combine(const Code *code, const IrInst *inst, LLVMValueRef a, LLVMValueRef b);

/* prefetch.c */
void emit_prefetch(const Code *code, LLVMValueRef address);
void emit_mark_for_prefetch(LLVMValueRef kernel);
void emit_prefetches(Emitter *emitter);

#endif
