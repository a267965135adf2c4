/* The command line, parsed. */
#ifndef MPLC_DRIVER_OPTIONS_H
#define MPLC_DRIVER_OPTIONS_H

#include "passes/passes.h"
#include "support/vec.h"
#include "support/visibility.h"
#include "llvm/codegen.h"

typedef VEC(const char *) Words;

/* How far to go. As with cc, the earliest stop that is asked for wins. */
typedef enum Goal {
    GOAL_LINK,
    GOAL_OBJECT,
    GOAL_ASSEMBLY,
    GOAL_CHECK,
    GOAL_HEADER,
    GOAL_PREPROCESS,
    GOAL_RUNTIME_FOLDER, /* this goal and the later ones take no input */
    GOAL_VERSION,
    GOAL_HELP,
} Goal;

typedef enum Stage {
    STAGE_NONE,
    STAGE_AST,
    STAGE_IR,
    STAGE_LLVM,
    STAGE_OPENCL,
    STAGE_SIGNATURES
} Stage;

typedef enum InputKind {
    INPUT_MPL,
    INPUT_C,
    INPUT_FOREIGN, /* source in some other language that cc knows */
    INPUT_BINARY,  /* an object file or a library */
    INPUT_FLAG,    /* a word for the linker whose place among the files matters, such as -lz */
} InputKind;

typedef struct Input {
    InputKind kind;
    const char *text;
} Input;

/* A make rule as a by-product: -MD and its kin. */
typedef struct DependencyOptions {
    const char *flag; /* "-MD", "-MMD" or NULL */
    const char *path; /* -MF */
    bool has_target;  /* -MT or -MQ */
    bool is_only;     /* -M or -MM: the rule is the output */
} DependencyOptions;

typedef enum Color { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER } Color;

typedef struct Options {
    Goal goal;
    Stage emit;
    VEC(Input) inputs;
    const char *output;
    bool is_run;
    char **run_arguments; /* those after the file, ending in NULL */
    bool is_shared, is_verbose, is_c89;
    bool signed_wraps;
    bool has_side_files; /* cc puts files beside each object, such as x.gcno or x.dwo */
    Visibility visibility;
    Words library_folders;
    bool is_profiled, is_checked;
    MplBackendKind backend;
    bool has_debug_info;
    bool no_warnings, all_warnings, warnings_are_errors, allows_inactive_fetch;
    Color color;
    int width, height; /* --shape, or 0 */
    DependencyOptions dependencies;
    PassOptions passes;
    const char *pass_names; /* --passes, or NULL for the whole pipeline */
    CodegenOptions codegen;

    /* The flags to hand on to cc, when it preprocesses MPL, compiles C and links. */
    Words cpp_flags, c_flags, link_flags;
    Words text_flags, foreign_flags; /* only for the goal -E; only for other languages */

    Words warnings;        /* about the command line, to be shown */
    const char *misplaced; /* an option of mplc's among run_arguments, or NULL */
} Options;

/* Takes the words after the program's name, ending in NULL. Returns NULL, or what is wrong. */
const char *options_parse(Arena *arena, char **words, Options *options);

size_t options_count_inputs(const Options *options, InputKind kind);

/* Whether each source is compiled by itself, to an output of its own. */
bool options_separates_sources(const Options *options);

/* What a module that holds all the command's MPL must expect to be linked with. */
World options_world(const Options *options);

/* Whether it is the text that --emit=ir writes, which stands in for MPL source. */
bool input_is_ir(const Input *input);

static inline bool input_is_source(const Input *input)
{
    return input->kind <= INPUT_FOREIGN;
}

#endif
