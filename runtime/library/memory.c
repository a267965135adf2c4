/* The entries to mpl/memory.m. A program links only the families that it uses. */
#include "library/entry.h"

MPL_MEMORY_ROUTINES(MPL_DEFINE_ENTRY)
