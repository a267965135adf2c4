/* Bump allocation: everything a compilation builds is freed at once. */
#ifndef MPLC_SUPPORT_ARENA_H
#define MPLC_SUPPORT_ARENA_H

#include <stddef.h>

typedef struct ArenaChunk ArenaChunk;

/* A zeroed Arena is empty and ready for use. */
typedef struct Arena {
    ArenaChunk *chunks;
    size_t used;
} Arena;

/* Returns zeroed memory, aligned for any type. Ends the process if there is none. */
void *arena_alloc(Arena *arena, size_t size) __attribute__((returns_nonnull));
char *arena_strndup(Arena *arena, const char *text, size_t length);
char *arena_printf(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));
void arena_free(Arena *arena);

#define ARENA_NEW(arena, T) ((T *)arena_alloc(arena, sizeof(T)))
#define ARENA_ARRAY(arena, T, count) ((T *)arena_alloc(arena, sizeof(T) * (size_t)(count)))

#endif
