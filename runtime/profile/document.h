/* A profile as JSON. docs/profile.md describes the format, and page.js reads it. */
#ifndef MPL_PROFILE_DOCUMENT_H
#define MPL_PROFILE_DOCUMENT_H

#include "profile/bill.h"

#include <stdio.h>

void mpl_document_write(FILE *out, const MplBill *bill);

#endif
