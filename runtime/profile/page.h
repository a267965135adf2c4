/* A profile as one HTML page, which holds its own style, script and data. */
#ifndef MPL_PROFILE_PAGE_H
#define MPL_PROFILE_PAGE_H

#include "profile/bill.h"

#include <stdio.h>

void mpl_page_write(FILE *out, const MplBill *bill);

#endif
