/* The callee's side of the plural calling convention, for library routines written in C. */
#ifndef MPL_LIBRARY_CALL_H
#define MPL_LIBRARY_CALL_H

#include "array/arena.h"
#include "array/pieces.h"
#include "check/failure.h"
#include "host/fault.h"

/* A program may define any of the library's names for itself. */
#define MPL_ROUTINE __attribute__((weak))

enum {
    MPL_SINGULAR = 0,
    MPL_POINTER = sizeof(void *),
    MPL_MAX_PARAMETERS = 5,
};

typedef struct MplCall {
    const char *name;
    const int *sizes;
    int64_t result; /* the offsets of typed planes, or 0 for what is singular */
    int64_t argument[MPL_MAX_PARAMETERS]; /* by position */
    int64_t top;                          /* the first offset that the call does not use */
} MplCall;

/* Opens a call, given the sizes of the result and then of each parameter: MPL_SINGULAR for one that
   is singular or void. It is an error if the caller passed anything else. */
#define MPL_CALL(...) mpl_call_open(__func__, (const int[MPL_MAX_PARAMETERS + 1]){__VA_ARGS__})
MplCall mpl_call_open(const char *name, const int *sizes);

/* Faults unless the caller's signature is this one. */
void mpl_call_check(const char *name, uint64_t signature);

/* Each PE's value of a plural argument. */
static inline const void *mpl_call_view(const MplCall *call, int position, MplPiece piece)
{
    return mpl_piece_view(piece.pes, call->argument[position], call->sizes[position + 1]);
}

/* Where to write each PE's result. */
static inline void *mpl_call_results(const MplCall *call, MplPiece piece)
{
    return mpl_piece_edit(piece.pes, call->result, call->sizes[0]);
}

/* The same for the whole array at once, which only the profile may ask for. */
static inline const void *mpl_call_view_all(const MplCall *call, int position)
{
    return MPL_ON_PES(view, call->argument[position], call->sizes[position + 1]);
}

static inline MplOperands mpl_call_operands(const MplCall *call)
{
    return (MplOperands){call->result, call->argument[0], call->argument[1], call->top};
}

/* Uninitialised room for `bytes` a PE, in one piece, until the routine returns. */
static inline int64_t mpl_call_scratch(MplCall *call, int64_t bytes)
{
    return mpl_arena_scratch(mpl_current, &call->top, bytes);
}

static inline bool mpl_is_in_arena(uint64_t offset, uint64_t bytes)
{
    uint64_t top = mpl_machine()->memory_end;
    return offset >= MPL_FIRST_OBJECT && offset <= top && bytes <= top - offset;
}

/* The offset that C's pointer to plural data stands for, or 0 if it is no such pointer. */
int64_t mpl_offset_of(const void *pointer);

/* These fault unless `bytes` can be written, or read, through a PE's pointer. */
static inline void mpl_check_target(const char *name, int64_t pe, uint64_t pointer, uint64_t bytes)
{
    if (bytes && !mpl_is_in_arena(pointer, bytes))
        mpl_bad_pointer(mpl_call_site(), name, pe, pointer, bytes);
    if (bytes && mpl_checker()->shadow)
        mpl_checker_library_access(name, pe, pointer, bytes);
}

static inline void mpl_check_source(const char *name, int64_t pe, uint64_t pointer, uint64_t bytes)
{
    if (!mpl_is_acu(pointer) || !mpl_acu(pointer))
        mpl_check_target(name, pe, pointer, bytes);
}

/* Faults unless every active PE's index, in a plane of int32_t, names a PE. Returns one more than
   the greatest. */
int64_t mpl_check_routes(int64_t plane);

/* Packs a strip, whose offset is a checked source, into a buffer. */
void mpl_load_from(MplStrip from, char *buffer);

/* strnlen on a source. */
uint64_t mpl_text_length(const char *name, int64_t pe, uint64_t text, uint64_t limit);

/* A copy of at most `limit` characters of a source, terminated, for the caller to free. */
char *mpl_text_copy(const char *name, int64_t pe, uint64_t text, uint64_t limit);

#endif
