/* The callee's side of the plural calling convention, for library routines written in C. */
#ifndef MPL_LIBRARY_CALL_H
#define MPL_LIBRARY_CALL_H

#include "array/active.h"
#include "backends/threads/words.h"
#include "check/failure.h"
#include "host/fault.h"
#include "schedule/launch.h"

/* A program may define any of the library's names for itself. */
#define MPL_ROUTINE __attribute__((weak))

enum {
    MPL_SINGULAR = 0,
    MPL_POINTER = sizeof(void *),
    MPL_MAX_PARAMETERS = 5,
};

typedef struct MplCall {
    const char *name;
    void *result;                       /* typed planes, or NULL for what is singular */
    void *argument[MPL_MAX_PARAMETERS]; /* by position */
    int64_t top;                        /* the first offset that the call does not use */
} MplCall;

/* Opens a call, given the sizes of the result and then of each parameter: MPL_SINGULAR for one that
   is singular or void. It is an error if the caller passed anything else. */
#define MPL_CALL(...) mpl_call_open(__func__, (const int[MPL_MAX_PARAMETERS + 1]){__VA_ARGS__})
MplCall mpl_call_open(const char *name, const int *sizes);

/* Faults unless the caller's signature is this one. */
void mpl_call_check(const char *name, uint64_t signature);

/* Uninitialised room for `bytes` a PE, in one piece, until the routine returns. */
int64_t mpl_call_scratch(MplCall *call, int64_t bytes);

/* A read-only parameter may point into ACU memory. The compiler marks such a pointer, but one that
   has been through a cast is still known by its size, as no offset is that large. */
static inline bool mpl_is_acu(uint64_t pointer)
{
    return pointer > INT32_MAX;
}

static inline char *mpl_acu(uint64_t pointer)
{
    return (char *)(pointer & ~MPL_ACU_POINTER);
}

static inline bool mpl_is_in_arena(uint64_t offset, uint64_t bytes)
{
    uint64_t top = mpl_arena.heap_top + MPL_ARENA_MARGIN;
    return offset >= MPL_STACK_BASE && offset <= top && bytes <= top - offset;
}

/* These fault unless `bytes` can be written, or read, through a PE's pointer. */
static inline void mpl_check_target(const char *name, int64_t pe, uint64_t pointer, uint64_t bytes)
{
    if (bytes && !mpl_is_in_arena(pointer, bytes))
        mpl_bad_pointer(mpl_call_site, name, pe, pointer, bytes);
    if (bytes && mpl_checker.shadow)
        mpl_checker_library_access(name, pe, pointer, bytes);
}

static inline void mpl_check_source(const char *name, int64_t pe, uint64_t pointer, uint64_t bytes)
{
    if (!mpl_is_acu(pointer) || !mpl_acu(pointer))
        mpl_check_target(name, pe, pointer, bytes);
}

/* Faults unless every active PE's index names a PE. */
void mpl_check_routes(const int32_t *indices);

/* Fills a patch from a checked source: the same offset on as many PEs, or one place on the ACU. */
void mpl_copy_from(MplPatch to, int64_t from_pe, uint64_t from);

/* Packs a patch, whose offset is a checked source, into a buffer. */
void mpl_load_from(MplPatch from, char *buffer);

/* strnlen on a source. */
uint64_t mpl_text_length(const char *name, int64_t pe, uint64_t text, uint64_t limit);

/* A copy of at most `limit` characters of a source, terminated, for the caller to free. */
char *mpl_text_copy(const char *name, int64_t pe, uint64_t text, uint64_t limit);

#endif
