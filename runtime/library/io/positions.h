/* The file positions that pp_lseek gives each PE. They last until the file is closed. */
#ifndef MPL_LIBRARY_IO_POSITIONS_H
#define MPL_LIBRARY_IO_POSITIONS_H

#include <stdint.h>

/* The typed plane of each PE's int64_t position in this file, or 0 if they have none. */
int64_t mpl_positions_find(int fd);

/* The same, but PEs that have none start at the descriptor's. 0 if the file cannot seek. */
int64_t mpl_positions_make(int fd);

#endif
