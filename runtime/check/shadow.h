/* Which object each granule of PE memory belongs to. */
#ifndef MPL_CHECK_SHADOW_H
#define MPL_CHECK_SHADOW_H

#include "check/state.h"

#include <stdbool.h>

typedef enum MplShadowKind {
    MPL_SHADOW_NONE,
    MPL_SHADOW_NULL,
    MPL_SHADOW_GUARD,
    MPL_SHADOW_FOREIGN, /* the frames of callers on other arrays */
    MPL_SHADOW_OPEN,    /* objects that unchecked code has laid out */
    MPL_SHADOW_VARIABLE,
    MPL_SHADOW_ALLOCATED, /* `site` is where it was allocated */
    MPL_SHADOW_FREED,     /* `site` is where it was freed */
} MplShadowKind;

/* Makes the current array's shadow, in which all of the heap that is in use is open. */
void mpl_shadow_create(void);

/* Any address has an entry. */
MplShadow *mpl_shadow_at(uint64_t address);

/* Describes an object that has mpl_watched_size(size) bytes of room. */
void mpl_shadow_paint(int64_t offset, int64_t size, MplShadowKind kind, const char *name,
                      const MplSite *site);

void mpl_shadow_open(int64_t offset, int64_t size);
void mpl_shadow_clear(int64_t begin, int64_t end);

/* The test that compiled code makes, for a pointer that is not offset. */
bool mpl_shadow_allows(uint64_t pointer, uint64_t bytes);

#endif
