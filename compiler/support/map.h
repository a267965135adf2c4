/* Hash tables from strings to pointers, in an arena. A zeroed one is empty. */
#ifndef MPLC_SUPPORT_MAP_H
#define MPLC_SUPPORT_MAP_H

#include "support/arena.h"

typedef struct MapEntry {
    const char *key;
    void *value;
} MapEntry;

typedef struct Map {
    MapEntry *entries;
    size_t count, capacity;
} Map;

/* Returns NULL for a key that is absent. */
void *map_get(const Map *map, const char *key);

/* Adds or replaces. The table keeps `key` itself, not a copy. */
void map_put(Arena *arena, Map *map, const char *key, void *value);

#endif
