/* Gives the object files' plural statics their memory and their first values. */
#ifndef MPL_ARRAY_STATICS_H
#define MPL_ARRAY_STATICS_H

#include "abi/abi.h"

/* Starts the modules of the list that are not yet started. */
void mpl_statics_place(MplModule *modules);

/* Makes them all unstarted, for a new arena. */
void mpl_statics_forget(MplModule *modules);

/* C's address of a plural static is that of its cell. Returns the offset that an address in such a
   static stands for, or 0. */
int64_t mpl_statics_find(const MplModule *modules, const void *address);

#endif
