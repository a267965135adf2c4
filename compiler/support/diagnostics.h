/* Errors and warnings, shown with the source line they are about. */
#ifndef MPLC_SUPPORT_DIAGNOSTICS_H
#define MPLC_SUPPORT_DIAGNOSTICS_H

#include "support/location.h"
#include "support/source.h"

#include <stdarg.h>
#include <stdio.h>

/* Errors after this many are counted but not shown. */
enum { DIAG_MAX_ERRORS = 100 };

typedef enum Severity {
    SEVERITY_NOTE,   /* adds to the diagnostic before it, and is shown only if that one was */
    SEVERITY_ADVICE, /* a warning that only -Wall shows */
    SEVERITY_WARNING,
    SEVERITY_ERROR,
} Severity;

/* Set the first group of fields and leave the rest zero. */
typedef struct Diagnostics {
    Arena *arena;
    FILE *stream;
    bool suppress_warnings;     /* -w */
    bool all_warnings;          /* -Wall */
    bool warnings_are_errors;   /* -Werror */
    bool allows_inactive_fetch; /* -Wno-inactive-fetch */
    bool use_color;

    int error_count;
    SourceCache sources;
    const SourceFile *last_file; /* its include stack has been shown */
    bool last_was_hidden;
} Diagnostics;

/* Warnings about system headers are dropped. A diagnostic that is nowhere begins with "mplc:". */
void diag_report(Diagnostics *diagnostics, Severity severity, Location location, const char *format,
                 ...) __attribute__((format(printf, 4, 5)));
void diag_vreport(Diagnostics *diagnostics, Severity severity, Location location,
                  const char *format, va_list arguments) __attribute__((format(printf, 4, 0)));

#endif
