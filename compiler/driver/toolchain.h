/* The system's C compiler, which preprocesses MPL, compiles the other sources and links. */
#ifndef MPLC_DRIVER_TOOLCHAIN_H
#define MPLC_DRIVER_TOOLCHAIN_H

#include "driver/options.h"

typedef struct Toolchain {
    Arena *arena;
    const Options *options;
    const char *cc;
    const char *library_folder, *include_folder; /* mplc's own */
} Toolchain;

/* Where cc is to write a make rule as it reads a source. A zeroed one asks for none. */
typedef struct RuleRequest {
    const char *path, *target;
} RuleRequest;

/* Finds mplc's files from its executable. Like the functions below, it reports a failure. */
bool toolchain_find(Arena *arena, const Options *options, Toolchain *toolchain);

/* Runs cc over one source. `stop` is "-E", "-S", "-c" or "-fsyntax-only"; for MPL, only "-E". */
bool toolchain_translate(const Toolchain *toolchain, const Input *source, const char *stop,
                         RuleRequest rule, const char *output);

/* Links object files, libraries and the flags between them with the runtime. */
bool toolchain_link(const Toolchain *toolchain, Words inputs, const char *output);

#endif
