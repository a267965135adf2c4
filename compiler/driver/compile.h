/* The compiler's phases in order, from preprocessed text to an object file. */
#ifndef MPLC_DRIVER_COMPILE_H
#define MPLC_DRIVER_COMPILE_H

#include "driver/options.h"
#include "sema/sema.h"

/* The MPL sources that become one module. Start from compile_begin. */
typedef struct Compilation {
    Arena *arena;
    const Options *options;
    const char *runtime_folder;
    Diagnostics diagnostics;
    VEC(const Unit *) units;
} Compilation;

Compilation compile_begin(Arena *arena, const Options *options);

/* Parses and checks one more source. With --emit=ast it prints the tree to `out` instead of
   checking it. Like compile_finish, it returns false after reporting errors. */
bool compile_add(Compilation *compilation, const ParseInput *input, FILE *out);

/* Writes what the options ask for: a header, the IR, LLVM's text, assembly or an object file. */
bool compile_finish(Compilation *compilation, FILE *out);

/* In place of those two: reads a file of IR, runs the passes that are named, and prints it. */
bool compile_ir(Compilation *compilation, const char *path, FILE *out);

/* Checks that the files which went into a linked file agree about what they pass. */
bool compile_check_link(Arena *arena, const Options *options, const char *path);

#endif
