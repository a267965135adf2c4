/* The entries to mpl/maths.m. A program links only the families that it uses. */
#include "library/entry.h"

MPL_MATHS_ROUTINES(MPL_DEFINE_ENTRY)
