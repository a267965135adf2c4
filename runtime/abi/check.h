/* The contract between code compiled with --check and the runtime. The compiler includes it too.

   Pointers stay plain offsets, so checked and unchecked code mix. What a pointer may reach is kept
   beside PE memory, in a shadow that serves all PEs, since they lay out their objects alike. */
#ifndef MPL_ABI_CHECK_H
#define MPL_ABI_CHECK_H

#include "runtime/abi/abi.h"

enum {
    MPL_GRANULE = 16, /* the bytes of PE memory that one entry of the shadow describes */
    MPL_GUARD = 32,
};

/* The room that a watched object takes, from the start of a granule: its bytes, the place just past
   them where a pointer may rest, and a guard that belongs to no object. */
static inline int64_t mpl_watched_size(int64_t bytes)
{
    return (bytes / MPL_GRANULE + 1) * MPL_GRANULE + MPL_GUARD;
}

/* A pointer into the granule may reach the bytes from `low` up to `high`. If `low` is zero it
   belongs to no object, and the entry of the address that is reached decides. If `high` is zero
   too, the granule is open while it lies below the top of the PE stack: unchecked code has its
   frames there. */
typedef struct MplShadow {
    int32_t low, high;
    int32_t size;
    int32_t kind;
    const char *name;
    const MplSite *site;
} MplShadow;

/* What a check or a declaration is about. */
typedef struct MplSubject {
    MplSite site;
    const char *name; /* or NULL */
    int64_t size;
    int64_t failure; /* MplViolation, for a check */
} MplSubject;

typedef enum MplViolation {
    MPL_FAILS_SUBSCRIPT, /* the value is one of an array of `size` elements, or -1 if that varies */
    MPL_FAILS_POINTER,   /* to `size` bytes; see MPL_ORIGIN_SHIFT */
    MPL_FAILS_NULL,      /* a pointer to singular data */
    MPL_FAILS_MEMORY,    /* the value is MplChecker.automatic */

    /* The library's routines in MPL test their pointers with or without --check. The subject
       names the routine, unless that is running in libmpl. The value is a count of bytes in the
       high half and a pointer in the low one, or for _SIZE a count that needs more room. */
    MPL_FAILS_ROUTINE_POINTER,
    MPL_FAILS_ROUTINE_SIZE,
    MPL_FAILS_ROUTINE_OBJECT, /* the bytes are in PE memory, but the shadow forbids them */
} MplViolation;

/* A pointer failure's value is the address, taken as signed and cut to this many bits, below the
   index of the entry that forbade it. */
enum { MPL_ORIGIN_SHIFT = 36 };

_Noreturn void mpl_checker_fail(const MplSubject *subject, int64_t pe, int64_t value);

/* The list that MplModule.observed holds. */
typedef struct MplWatchedStatic {
    MplSubject subject;
    const int64_t *symbol;
    const struct MplWatchedStatic *next;
} MplWatchedStatic;

/* A checked module's MplModule.observer. */
void mpl_checker_start(const MplModule *module, _Bool is_new);

/* An automatic object begins, with no pointer leading to the MPL_GUARD bytes below it; all those
   from `offset` upward end. */
void mpl_checker_declare(const MplSubject *subject, int64_t offset, int64_t size);
void mpl_checker_release(int64_t offset);

/* These warn once for each call site. `plane` is the offset of the int32_t destinations. */
void mpl_checker_router_store(int64_t plane);
void mpl_checker_pipeline(int32_t east, int32_t south, int64_t distance);

/* The active PEs fetch the variable from the PEs in `plane`, which were inactive at the call. */
void mpl_checker_inactive_fetch(const MplSubject *variable, int64_t plane);

/* The active PEs are about to store values of `size` bytes to ACU memory. Both planes are typed.
   `accumulates` says that each has worked its value out from the old one, as by `+=`. */
void mpl_checker_shared_store(int64_t addresses, int64_t values, int64_t size, int32_t accumulates);

#endif
