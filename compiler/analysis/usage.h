/* How the module uses each object: where it loads and stores, and whether the address gets away. */
#ifndef MPLC_ANALYSIS_USAGE_H
#define MPLC_ANALYSIS_USAGE_H

#include "ir/ir.h"

/* The scalar at `offset`, plus any multiple of the object's stride. */
typedef struct Piece {
    int64_t offset;
    IrType type;
} Piece;

typedef struct Usage {
    bool escapes;
    bool is_lent;      /* to library functions, for the length of a call */
    bool is_pinned;    /* it must stay in memory, though its layout is free */
    bool has_overlaps; /* some pieces share bytes */
    bool has_puns;     /* or are the same bytes with another type */
    int64_t stride;    /* 0 if all offsets are constants */
    VEC(Piece) pieces; /* in order, each once */
} Usage;

/* By object id. */
Usage *usage_collect(Arena *arena, const IrModule *module);

/* The index of the piece at a constant offset. */
size_t usage_find_piece(const Usage *usage, int64_t offset);

#endif
