/* Where a command's results go, and which files they must not replace. */
#ifndef MPLC_DRIVER_FILES_OUTPUT_H
#define MPLC_DRIVER_FILES_OUTPUT_H

#include "driver/options.h"

typedef struct Output {
    const char *path;      /* "-" for the standard output */
    const char *rule_path; /* of the make rules that are a by-product, or NULL */
} Output;

/* For the result that is made from `first` and any inputs after it. Reports a refusal. */
bool output_choose(Arena *arena, const Options *options, const Input *first, Output *output);

/* The path that cc's own output would have for `source`, after which it names the files beside
   that; or NULL if there is no such place. */
const char *output_side_path(Arena *arena, const Options *options, const Output *output,
                             const Input *source);

#endif
