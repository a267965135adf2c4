/* Built programs, kept in files between runs. A file that is missing, damaged or unwritable only
   costs a build. */
#ifndef MPL_BACKENDS_OPENCL_CACHE_H
#define MPL_BACKENDS_OPENCL_CACHE_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct MplCacheEntry {
    char path[PATH_MAX];
} MplCacheEntry;

/* The entry for all that a build depends on. False if there is to be no cache. */
bool mpl_cache_find(MplCacheEntry *entry, const char *const *texts, size_t count);

/* For the caller to free, or NULL. */
char *mpl_cache_load(const MplCacheEntry *entry, size_t *size);
void mpl_cache_save(const MplCacheEntry *entry, const char *bytes, size_t size);

#endif
