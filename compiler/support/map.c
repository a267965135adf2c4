#include "support/map.h"

#include <stdint.h>
#include <string.h>

/* FNV-1a. */
static uint64_t hash(const char *key)
{
    uint64_t value = 0xcbf29ce484222325U;
    for (; *key; key++)
        value = (value ^ (unsigned char)*key) * 0x100000001b3U;
    return value;
}

/* The entry that holds `key`, or the empty one where it belongs. */
static MapEntry *find(const Map *map, const char *key)
{
    size_t mask = map->capacity - 1;
    size_t i = hash(key) & mask;
    while (map->entries[i].key && strcmp(map->entries[i].key, key) != 0)
        i = (i + 1) & mask;
    return &map->entries[i];
}

static void grow(Arena *arena, Map *map)
{
    Map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : 8;
    map->entries = ARENA_ARRAY(arena, MapEntry, map->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key)
            *find(map, old.entries[i].key) = old.entries[i];
}

void *map_get(const Map *map, const char *key)
{
    return map->count ? find(map, key)->value : NULL;
}

void map_put(Arena *arena, Map *map, const char *key, void *value)
{
    if (2 * map->count >= map->capacity)
        grow(arena, map);
    MapEntry *entry = find(map, key);
    map->count += !entry->key;
    *entry = (MapEntry){key, value};
}
