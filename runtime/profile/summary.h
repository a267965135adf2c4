/* A profile in a few lines of text. */
#ifndef MPL_PROFILE_SUMMARY_H
#define MPL_PROFILE_SUMMARY_H

#include "profile/bill.h"

#include <stdio.h>

void mpl_summary_write(FILE *out, const MplBill *bill);

#endif
