/* The file positions that pp_lseek gives each PE. They last until the file is closed. */
#ifndef MPL_LIBRARY_IO_POSITIONS_H
#define MPL_LIBRARY_IO_POSITIONS_H

#include <stdint.h>

/* Each PE's position in this file, or NULL if they have none. */
int64_t *mpl_positions_find(int fd);

/* The same, but PEs that have none start at the descriptor's. NULL if the file cannot seek. */
int64_t *mpl_positions_make(int fd);

#endif
