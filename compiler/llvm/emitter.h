/* What the files of the LLVM back end share. ACU code and kernels go through the same functions:
   in a kernel, a plural value is a vector with one lane for each of a few neighbouring PEs. */
#ifndef MPLC_LLVM_EMITTER_H
#define MPLC_LLVM_EMITTER_H

#include "ir/kernel.h"
#include "llvm/target.h"

#include <llvm-c/Core.h>

typedef struct Debug Debug;
typedef struct Kernel Kernel;

/* A tile is a few vectors, whose instructions are interleaved to hide their latency. */
enum { MAX_PARTS = 4 };

/* The LLVM side of an IR temp, variable or object. */
typedef struct Binding {
    LLVMValueRef on_acu;
    LLVMValueRef in_prologue;        /* of the kernel numbered `kernel` */
    LLVMValueRef in_tile[MAX_PARTS]; /* of the tile body numbered `body` */
    int kernel, body;

} Binding;

typedef struct Emitter {
    IrModule *ir;
    Arena *arena;
    const CodegenOptions *options;
    const Target *target;
    LLVMContextRef context;
    LLVMModuleRef module;
    LLVMTypeRef void_type, i1, i8, i32, i64, ptr;
    Binding *objects;
    LLVMValueRef *alias_tags, *images; /* by object */
    Map sites;
    LLVMValueRef members_table; /* of scan.c */
    VEC(LLVMValueRef) kept;
    Debug *debug;
    int serial; /* numbers kernels and tile bodies */
} Emitter;

/* An LLVM function under construction: the code of an IR function, or of one of its kernels. */
typedef struct Code {
    Emitter *emitter;
    IrFunction *source;
    LLVMValueRef function;
    LLVMBuilderRef builder;
    LLVMBuilderRef prologue; /* at the end of the entry block */
    Binding *temps, *variables;
    LLVMBasicBlockRef *blocks; /* by instruction: where jumps to it go */
    Location location;
    Kernel *kernel; /* NULL on the ACU */

    /* ACU only. */
    LLVMValueRef frame;               /* the offset of its part of the PE stack */
    LLVMValueRef mailbox, exports;    /* what its kernels capture, and export */
    LLVMValueRef results;             /* of their reductions */
    const IrInst **loops_by_variable; /* for tiling.c */
} Code;

/* The place in the array of one vector's first PE, as 64-bit numbers. */
typedef struct Position {
    LLVMValueRef pe, x, y;
    LLVMValueRef numbers; /* iproc, if the loop keeps count of it */
} Position;

typedef struct Reduction {
    const IrInst *inst;
    LLVMValueRef accumulator;
} Reduction;

struct Kernel {
    Code *acu;
    IrInst *inst;
    const IrKernel *record;
    int number;
    int size; /* in plural instructions */
    int lanes, parts;
    uint32_t cost;
    uint16_t flags;
    int64_t capture_bytes;
    int east_reach; /* of its fetches by short constant steps */
    LLVMValueRef frame, tile_memory;
    VEC(Reduction) reductions, totals; /* the latter of scans */
    LLVMValueRef *exports;             /* allocas, for the values that it exports */

    /* The tile body under construction. A kernel may have three. */
    int body;
    bool is_in_row;   /* the tile lies within one row */
    bool is_interior; /* and far enough from its ends, but not aligned with it */
    LLVMBuilderRef tile_start;
    Position positions[MAX_PARTS];
    int part;
    LLVMValueRef realigned; /* the memory for the access whose parts are being emitted */
};

/* helpers.c */
LLVMTypeRef emit_scalar_type(const Emitter *emitter, IrType type);
LLVMTypeRef emit_type(const Code *code, IrType type, bool is_plural);
bool emit_is_vector(LLVMValueRef value);
LLVMTypeRef emit_type_like(LLVMValueRef model, LLVMTypeRef element);
LLVMValueRef emit_i32(const Emitter *emitter, int64_t value);
LLVMValueRef emit_i64(const Emitter *emitter, int64_t value);

/* An integer constant of the type, scalar or vector. */
LLVMValueRef emit_integer(LLVMTypeRef type, int64_t value);
LLVMValueRef emit_real(LLVMTypeRef type, double value);

/* first, first + 1, ... as a vector. */
LLVMValueRef emit_iota(LLVMTypeRef element, int count, int first);
LLVMValueRef emit_splat_to(const Code *code, LLVMValueRef value, int count);
LLVMValueRef emit_splat(const Code *code, LLVMValueRef value);
LLVMValueRef emit_slice(const Code *code, LLVMValueRef vector, int first, int count);
LLVMValueRef emit_binary_constant(const Code *code, LLVMOpcode op, LLVMValueRef a, int64_t b);
LLVMValueRef emit_byte_offset(const Code *code, LLVMValueRef pointer, LLVMValueRef bytes);
LLVMValueRef emit_any(const Code *code, LLVMValueRef set);
/* The same pointer or x86 vector, of which LLVM then knows nothing. */
LLVMValueRef emit_opaque(const Code *code, LLVMValueRef value);
LLVMValueRef emit_alloca(const Code *code, LLVMTypeRef type, int64_t align);
LLVMValueRef emit_load_aligned(const Code *code, LLVMTypeRef type, LLVMValueRef pointer,
                               int64_t align);
LLVMValueRef emit_store_aligned(const Code *code, LLVMValueRef value, LLVMValueRef pointer,
                                int64_t align);
LLVMValueRef emit_masked_store(const Code *code, LLVMValueRef value, LLVMValueRef pointer,
                               int64_t align, LLVMValueRef mask);
LLVMValueRef emit_intrinsic(const Code *code, const char *name, LLVMTypeRef *overloads,
                            size_t overload_count, LLVMValueRef *arguments, size_t count);

/* Calls a function of the runtime or a library, declaring it from the arguments. */
LLVMValueRef emit_external_call(const Code *code, const char *name, LLVMTypeRef result,
                                LLVMValueRef *arguments, size_t count);
void emit_mark_pure(const Code *code, LLVMValueRef call);
LLVMAttributeRef emit_attribute(const Emitter *emitter, const char *name, uint64_t value);
void emit_add_attribute(const Emitter *emitter, LLVMValueRef function, const char *name,
                        uint64_t value);
/* A note on a function, which outlasts LLVM's optimiser. */
void emit_mark(LLVMValueRef function, const char *mark);
bool emit_has_mark(LLVMValueRef function, const char *mark);
LLVMValueRef emit_private_constant(const Emitter *emitter, LLVMValueRef value);
LLVMBasicBlockRef emit_block(const Code *code);

/* Falls through to `block`, and goes on there. */
void emit_enter(const Code *code, LLVMBasicBlockRef block);

void emit_rarely_taken(const Code *code, LLVMValueRef branch);

/* Code that seldom runs: what is emitted between the two calls runs only if `test` holds. */
typedef struct Detour {
    LLVMBasicBlockRef from, last, join;
} Detour;
Detour emit_detour(const Code *code, LLVMValueRef test);
void emit_detour_end(const Code *code, Detour *detour);
/* In place of emit_detour_end: what is emitted between these two runs only if `test` fails. */
void emit_detour_otherwise(const Code *code, Detour *detour);
void emit_detour_rejoin(const Code *code, Detour *detour);
LLVMValueRef emit_detour_value(const Code *code, const Detour *detour, LLVMValueRef usual,
                               LLVMValueRef taken);

/* masked.c: calls an llvm.masked intrinsic, given its operands as LLVM 19 has them. */
LLVMValueRef emit_masked(const Code *code, const char *name, LLVMTypeRef overloads[2],
                         LLVMValueRef operands[4]);

/* values.c */
LLVMValueRef emit_value(Code *code, const IrValue *value);
LLVMValueRef emit_vector(Code *code, const IrValue *value);
void emit_set(Code *code, const IrValue *dst, LLVMValueRef value);
LLVMValueRef emit_variable(Code *code, const IrValue *variable); /* its alloca */

/* The instruction's active PEs: unlike its mask, never more than the array has. */
LLVMValueRef emit_active(Code *code, const IrInst *inst);

/* An address in either memory. For a local plane that is swapped, the cell is an alloca. */
LLVMValueRef emit_object(Code *code, const IrObject *object);
LLVMValueRef emit_tile_memory(Code *code, const IrObject *object);
LLVMValueRef emit_plane_cell(Code *code, const IrObject *plane);

/* A copy of `code` that writes to its prologue. */
Code emit_in_prologue(const Code *code);

/* machine.c */
LLVMValueRef emit_machine_field(const Code *code, size_t offset);
LLVMValueRef emit_machine_load(const Code *code, size_t offset, LLVMTypeRef type);
LLVMValueRef emit_machine(Code *code, IrMachine which);
LLVMValueRef emit_machine_wide(Code *code, IrMachine which);
LLVMValueRef emit_site(const Code *code);
void emit_fault(const Code *code, MplFault fault, LLVMValueRef pe, LLVMValueRef value);
void emit_check(Code *code, const IrInst *inst);

/* How many rows below lane 0's row each lane is, when lane 0 is in column `x`. */
LLVMValueRef emit_rows_down(Code *code, LLVMValueRef x);
LLVMValueRef emit_counting_from(Code *code, LLVMValueRef first);
LLVMValueRef emit_columns(Code *code, LLVMValueRef x);

/* globals.c */
void emit_declare_globals(Emitter *emitter);
void emit_define_globals(Emitter *emitter);
LLVMValueRef emit_global(Emitter *emitter, const IrObject *object);
LLVMValueRef emit_declare_function(Emitter *emitter, const IrObject *object, LLVMTypeRef type);

/* Where a static object's first value is: for a plural one, a constant apart from its cell. */
LLVMValueRef emit_image(const Emitter *emitter, const IrObject *object);

/* startup.c */
void emit_startup(Emitter *emitter);

/* Puts a constant in a section, where it stays though nothing refers to it. */
void emit_in_section(Emitter *emitter, const char *section, LLVMValueRef value);

/* link_records.c */
void emit_link_records(Emitter *emitter);

/* function.c */
Code emit_code_begin(Emitter *emitter, LLVMValueRef function);
void emit_code_end(Code *code);
void emit_function(Emitter *emitter, IrFunction *function);
void emit_reserve_pe_stack(Code *code, LLVMValueRef top);
void emit_busy(const Code *code, bool is_busy);

/* control.c */
void emit_list(Code *code, const IrList *list);
void emit_forget_targets(Code *code, IrList *list);

/* arith.c */
LLVMValueRef emit_pure(Code *code, const IrInst *inst);

/* math.c */
LLVMValueRef emit_math(Code *code, const IrMath *math, LLVMValueRef *operands);

/* planes.c: scalars that lie side by side, one for each PE. */
typedef struct Plane {
    LLVMValueRef offset; /* 64-bit; a vector if the PEs differ */
    const IrRemote *remote;
    const IrInst *inst; /* whose mask applies, or NULL */
    LLVMValueRef only;  /* a further condition, or NULL */
    LLVMValueRef tag;
    LLVMValueRef memory; /* where offset 0 is, if not at the start of PE memory */
    bool is_in_tile, is_aligned;
} Plane;
Plane emit_plane_of(Code *code, const IrObject *object);
LLVMValueRef emit_plane_start(Code *code, LLVMValueRef offset);
LLVMValueRef emit_plane_load(Code *code, const Plane *plane, IrType type);
void emit_plane_store(Code *code, const Plane *plane, IrType type, LLVMValueRef value);
LLVMValueRef emit_vector_load(Code *code, LLVMValueRef start, IrType type, LLVMValueRef pe,
                              bool is_aligned, LLVMValueRef tag);
LLVMValueRef emit_mask_from_bits(const Code *code, LLVMValueRef bits);
LLVMValueRef emit_bits_load(Code *code, LLVMValueRef start, LLVMValueRef tag);

/* A type that a vector of `type` has in memory, and the conversions to and from it. */
LLVMTypeRef emit_stored_type(const Code *code, IrType type, bool is_plural);
LLVMValueRef emit_from_stored(const Code *code, LLVMValueRef vector, IrType type);
LLVMValueRef emit_to_stored(const Code *code, LLVMValueRef vector, IrType type);
LLVMValueRef emit_from_bits(const Code *code, LLVMValueRef bits, IrType type);
LLVMValueRef emit_to_bits(const Code *code, LLVMValueRef value, IrType type);

/* scatter.c */
typedef struct Scattered {
    LLVMValueRef start, indices; /* without a start, the indices are pointers */
    int64_t size;
} Scattered;
LLVMValueRef emit_gather(Code *code, IrType type, Scattered places, LLVMValueRef mask,
                         LLVMValueRef tag);

/* Of lanes with one address, the highest stores last. */
void emit_scatter(Code *code, IrType type, LLVMValueRef value, Scattered places, LLVMValueRef mask,
                  LLVMValueRef tag);

/* permute.c */

/* The lanes from `first` on of two vectors laid end to end. */
LLVMValueRef emit_window(Code *code, LLVMValueRef low, LLVMValueRef high, int first);
LLVMValueRef emit_table_load(Code *code, const IrInst *load);
LLVMValueRef emit_route_load(Code *code, LLVMValueRef start, IrType type, const Plane *plane);

/* scan.c */
void emit_scan(Code *code, const IrInst *inst);
bool emit_can_pack(const Code *code, const Plane *plane, IrType type);
void emit_packed_store(Code *code, const Plane *plane, LLVMValueRef start, IrType type,
                       LLVMValueRef value);

/* alias.c: what LLVM may assume about the memory that a kernel touches. */
LLVMValueRef emit_pe_tag(const Code *code, const IrObject *object);
LLVMValueRef emit_tag(const Code *code, const char *name);
LLVMValueRef emit_tagged(const Code *code, LLVMValueRef access, LLVMValueRef tag);
bool emit_is_tagged(const Emitter *emitter, LLVMValueRef inst);

/* xnet.c */
LLVMValueRef emit_xnet_load(Code *code, LLVMValueRef start, IrType type, const IrRemote *remote);

LLVMValueRef emit_wrap(const Code *code, LLVMValueRef distance, LLVMValueRef size);

/* words.c */
LLVMValueRef emit_words_load(Code *code, const Plane *place, IrType type);
void emit_words_store(Code *code, const Plane *place, IrType type, LLVMValueRef value);

/* realign.c */
bool emit_can_realign(const Code *code, const Plane *place);
LLVMValueRef emit_realigned_load(Code *code, const Plane *place, IrType type);
void emit_realigned_store(Code *code, const Plane *place, IrType type, LLVMValueRef value);

/* memory.c: the operations that move data. */
void emit_memory(Code *code, const IrInst *inst);
bool emit_is_one_plane(const IrInst *access, IrType type);

/* call.c */
void emit_call(Code *code, const IrInst *inst);
LLVMValueRef emit_set_address(Code *code, const IrValue *set); /* of its bits */

/* kernel.c */
void emit_kernel(Code *acu, IrInst *inst);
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

/* tiling.c */
void emit_plan_kernel(const Emitter *emitter, Kernel *kernel);

/* tile_loop.c */
void emit_tile_loops(Code *code, LLVMValueRef begin, LLVMValueRef end);

/* Tells LLVM to unroll the loop that `back_edge` closes fully, or not at all. */
void emit_unrolling(const Code *code, LLVMValueRef back_edge, bool is_full);

/* reduce.c */
void emit_reduce(Code *code, const IrInst *inst);
void emit_reductions_finish(Code *code, LLVMValueRef results);
void emit_reductions_receive(Code *acu, const Kernel *kernel, LLVMValueRef results);
MplResult emit_reduction_kind(const IrInst *inst);
LLVMValueRef emit_identity(const IrInst *inst, LLVMTypeRef type);
LLVMValueRef emit_combine(const Code *code, const IrInst *inst, LLVMValueRef a, LLVMValueRef b);

/* blend_fence.c */
void emit_fence_blends(Emitter *emitter);

/* prefetch.c */
void emit_mark_for_prefetch(LLVMValueRef kernel);
void emit_prefetches(Emitter *emitter);

/* optimize.c */
void emit_optimize(const Emitter *emitter);

/* debug.c and debug_variables.c: these do nothing without -g. */
void emit_debug_begin(Emitter *emitter);
void emit_debug_function(Code *code, const char *name, Location location);
void emit_locate(Code *code, Location location);
void emit_debug_statement(Code *code, const IrInst *mark);
void emit_debug_variables(Code *code); /* after the function's code */
void emit_debug_end(Emitter *emitter);

#endif
