/* The driver's own messages, which have no place in a source file. */
#ifndef MPLC_DRIVER_REPORT_H
#define MPLC_DRIVER_REPORT_H

#include <stdbool.h>

/* Returns false, for the caller to return. */
bool report_error(const char *format, ...) __attribute__((format(printf, 1, 2)));

void report_warning(const char *format, ...) __attribute__((format(printf, 1, 2)));
void report_note(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
