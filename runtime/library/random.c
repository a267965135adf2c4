/* The entries to mpl/random.m. A program links only the families that it uses. */
#include "library/entry.h"

MPL_RANDOM_ROUTINES(MPL_DEFINE_ENTRY)
