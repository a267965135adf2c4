/* Notice of a longjmp, or of a thread's end, that discards a stack frame. glibc runs these handlers
   for both, wherever the jump comes from; it exports the two functions, but does not declare them.
 */
#ifndef MPL_HOST_ESCAPE_H
#define MPL_HOST_ESCAPE_H

#include <pthread.h>

/* It must lie in the frame that it watches. */
typedef struct _pthread_cleanup_buffer MplEscape;

void mpl_escape_watch(MplEscape *escape, void (*handler)(void *),
                      void *argument) __asm__("_pthread_cleanup_push");
void mpl_escape_end(MplEscape *escape, int runs_handler) __asm__("_pthread_cleanup_pop");

static inline void mpl_escape_forget(MplEscape *escape)
{
    mpl_escape_end(escape, 0);
}

#endif
