/* Names for addresses in the program's own files, which each rank loads at other places. */
#ifndef MPL_BACKENDS_MPI_NAMES_H
#define MPL_BACKENDS_MPI_NAMES_H

#include <stdint.h>

typedef uint64_t MplName;

/* Lists the files that are loaded. Returns a number that is the same on ranks that agree. */
int64_t mpl_names_start(void);

/* It is a fault if the address lies in a file that came later. */
MplName mpl_name_of(const void *address);
const void *mpl_named(MplName name);

#endif
