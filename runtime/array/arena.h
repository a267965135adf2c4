/* The mapping that holds all PE memory. In one PE's share of it, by rising offset:

       null and a margin | everyone | stack -> ...free, all zero... <- heap | a margin

   The share is what the host can really supply, so running out is an error and not a kill. */
#ifndef MPL_ARRAY_ARENA_H
#define MPL_ARRAY_ARENA_H

#include "abi/abi.h"

#include <stdbool.h>

enum { MPL_ARENA_MARGIN = MPL_MARGIN, MPL_STACK_BASE = MPL_ARENA_MARGIN + MPL_FRAME_ALIGN };

typedef struct MplArena {
    int64_t heap_floor, heap_top;
    int64_t allocated;  /* in the heap's blocks */
    int64_t slot_bytes; /* the most of any MplModule */
    int64_t epoch;      /* counts the arenas made so far; offsets of an earlier one are void */
    void (*release_held)(void); /* frees the blocks that --check holds back, or NULL */
} MplArena;

extern MplArena mpl_arena;

/* Replaces the arena with an empty one for this shape, and fills in mpl_machine. */
void mpl_arena_create(int width, int height);

void mpl_arena_zero(int64_t offset, int64_t bytes);

/* Frees what calls that have returned left on the stack, a library routine's scratch included. */
void mpl_arena_trim_stack(void);

/* Ends a message about lack of room: names address space if that set the arena's size. */
const char *mpl_arena_limit_note(void);

/* Says what needed how many more bytes on each PE, and how many there are. */
_Noreturn void mpl_arena_exhausted(const MplSite *site, const char *what, int64_t bytes);

/* Where the typed plane, or the first plane of words, at this offset starts. */
static inline void *mpl_plane(int64_t offset)
{
    return mpl_machine.memory + offset * mpl_machine.stride;
}

#endif
