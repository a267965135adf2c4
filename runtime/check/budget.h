/* Holds a program to the PE memory size in MPL_PE_MEMORY. What counts is the data that the source
   declares and allocates, so the verdict does not depend on how it was compiled. */
#ifndef MPL_CHECK_BUDGET_H
#define MPL_CHECK_BUDGET_H

#include "abi/abi.h"

/* Starts with nothing in use. */
void mpl_budget_reset(void);

/* Counts static or allocated bytes, or gives them back if negative. */
void mpl_budget_spend(const MplSite *site, const char *what, int64_t bytes);

_Noreturn void mpl_budget_fail(const MplSite *site, int64_t pe, int64_t automatic,
                               const char *what);

#endif
