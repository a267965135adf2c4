/* How --check speaks: every message names a PE, and a warning is given once for a line. */
#ifndef MPL_CHECK_REPORT_H
#define MPL_CHECK_REPORT_H

#include "array/active.h"

#include <stdbool.h>

typedef struct MplPhrase {
    char text[1024];
} MplPhrase;

MplPhrase mpl_phrase(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* "PE 9 (ixproc 1, iyproc 2)". */
MplPhrase mpl_pe_phrase(int64_t pe);

/* " at file:line", or nothing if there is no site. */
MplPhrase mpl_site_phrase(const MplSite *site);

/* One kind of warning: the lines that have had it. A zeroed one is new. */
typedef struct MplWarning {
    void *lines;
} MplWarning;

/* Both are about the line of the library call in hand. */
bool mpl_has_warned(const MplWarning *warning);
void mpl_warn_once(MplWarning *warning, MplPhrase message);

#endif
