/* The entries to mpl/string.m. A program links only the families that it uses. */
#include "library/entry.h"

MPL_STRING_ROUTINES(MPL_DEFINE_ENTRY)
