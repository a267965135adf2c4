/* The entries to mpl/ctype.m. A program links only the families that it uses. */
#include "library/entry.h"

MPL_CTYPE_ROUTINES(MPL_DEFINE_ENTRY)
