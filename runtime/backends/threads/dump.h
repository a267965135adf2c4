/* Keeps the unused middle of the arena out of core files, which would otherwise be as large as the
   host's memory. */
#ifndef MPL_BACKENDS_THREADS_DUMP_H
#define MPL_BACKENDS_THREADS_DUMP_H

/* Call it when the arena is new, and when its stack or its heap has grown. */
void mpl_dump_update(void);

#endif
