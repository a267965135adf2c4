/* Turns the overflow of a thread's C stack into a fault with a message. */
#ifndef MPL_ARRAY_OVERFLOW_H
#define MPL_ARRAY_OVERFLOW_H

/* Covers the calling thread from now on, unless the program handles SIGSEGV itself. */
void mpl_overflow_watch(void);

#endif
