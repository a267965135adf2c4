/* How an array's PE memory is dealt out. In one PE's share of it, by rising offset:

       null and a margin | everyone | pinned | stack -> ...free, all zero... <- heap | a margin

   The share is what the back end can really supply, so running out is an error and not a kill. */
#ifndef MPL_ARRAY_ARENA_H
#define MPL_ARRAY_ARENA_H

#include "array/backend.h"

/* Has the back end supply an empty arena for the array's shape. False if there is no room. */
bool mpl_arena_create(MplArray *array);

/* Lasting memory below the stack, which must be out of use. The same requests give the same offsets
   on every array. It is an error if there is no room. */
int64_t mpl_arena_pin(MplArray *array, int64_t bytes, int64_t align);

/* Uninitialised room for `bytes` a PE at `*top`, which is raised past it. It lies above the stack's
   top, so it lasts until the runtime returns to the program. */
int64_t mpl_arena_scratch(MplArray *array, int64_t *top, int64_t bytes);

/* Frees what calls that have returned left on the stack, scratch included. */
void mpl_arena_trim_stack(MplArray *array);

/* Ends a message about lack of room: names what set the arena's size, if that is unusual. */
const char *mpl_arena_limit_note(const MplArray *array);

/* Says what needed how many more bytes on each PE, and how many there are. */
_Noreturn void mpl_arena_exhausted(const MplArray *array, const MplSite *site, const char *what,
                                   int64_t bytes);

#endif
