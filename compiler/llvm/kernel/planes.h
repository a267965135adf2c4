/* How PE memory is read and written: planes, words, gathers and the networks. */
#ifndef MPLC_LLVM_KERNEL_PLANES_H
#define MPLC_LLVM_KERNEL_PLANES_H

#include "llvm/helpers.h"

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

/* gather.c */
LLVMValueRef emit_acu_gather(Code *code, const IrInst *load);
void emit_acu_scatter(Code *code, const IrInst *store, LLVMValueRef value);
LLVMValueRef emit_own_gather(Code *code, const Plane *plane, IrType type, LLVMValueRef addresses,
                             LLVMValueRef mask);

/* permute.c */

/* The lanes from `first` on of two vectors laid end to end. */
LLVMValueRef emit_window(Code *code, LLVMValueRef low, LLVMValueRef high, int first);
LLVMValueRef emit_table_load(Code *code, const IrInst *load);
LLVMValueRef emit_route_load(Code *code, LLVMValueRef start, IrType type, const Plane *plane);

/* maps.c */
LLVMValueRef emit_map_load(Code *code, LLVMValueRef start, IrType type, const Plane *plane);

/* scan.c */
void emit_scan(Code *code, const IrInst *inst);

/* alias.c: what LLVM may assume about the memory that a kernel touches. */
LLVMValueRef emit_pe_tag(const Code *code, const IrObject *object);
LLVMValueRef emit_tag(const Code *code, const char *name);
/* For what only the runtime and the swapping of planes change: the shape, and the statics' cells.
 */
LLVMValueRef emit_fixed_tag(const Code *code);
LLVMValueRef emit_tagged(const Code *code, LLVMValueRef access, LLVMValueRef tag);
bool emit_is_tagged(const Emitter *emitter, LLVMValueRef inst);

/* xnet.c */
LLVMValueRef emit_xnet_load(Code *code, LLVMValueRef start, IrType type, const IrRemote *remote);

LLVMValueRef emit_distance(Code *code, const IrValue *distance, IrMachine bound); /* wrapped */
LLVMValueRef emit_wrap(const Code *code, LLVMValueRef distance, LLVMValueRef size);

/* words.c */
LLVMValueRef emit_words_load(Code *code, const Plane *place, IrType type);
void emit_words_store(Code *code, const Plane *place, IrType type, LLVMValueRef value);

/* realign.c */
/* Nonzero if a pointer that the kernel captures is misaligned; NULL if none can be. */
LLVMValueRef emit_misalignment(Code *code);
bool emit_can_realign(const Code *code, const Plane *place);
LLVMValueRef emit_realigned_load(Code *code, const Plane *place, IrType type);
void emit_realigned_store(Code *code, const Plane *place, IrType type, LLVMValueRef value);

#endif
