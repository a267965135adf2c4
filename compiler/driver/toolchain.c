#include "driver/toolchain.h"

#include "driver/binary.h"
#include "driver/files/file.h"
#include "driver/files/path.h"
#include "driver/files/scratch.h"
#include "driver/report.h"
#include "driver/response.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* In bytes. The system limits a command line, and cc must fit one of its own too. */
enum { LONG_COMMAND = 64 * 1024 };

typedef struct Command {
    Arena *arena;
    Words words;
} Command;

static void command_add_all(Command *command, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(command->arena, command->words, words[i]);
}

#define COMMAND_ADD(command, ...) \
    command_add_all(command, (const char *[]){__VA_ARGS__}, \
                    sizeof((const char *[]){__VA_ARGS__}) / sizeof(const char *))

static Command command_start(const Toolchain *toolchain)
{
    Command command = {.arena = toolchain->arena};
    COMMAND_ADD(&command, toolchain->cc);
    return command;
}

/* Ends the words with NULL, and moves those of a long command to a response file. */
static bool command_finish(Command *command)
{
    size_t length = 0;
    VEC_EACH (word, command->words)
        length += strlen(*word) + 1;
    COMMAND_ADD(command, NULL);
    if (length < LONG_COMMAND)
        return true;
    const char *path = scratch_path(command->arena, "words", "");
    const char *text = response_format(command->arena, command->words.items + 1);
    command->words.count = 1;
    COMMAND_ADD(command, arena_printf(command->arena, "@%s", path), NULL);
    return file_write(command->arena, path, (Bytes){text, strlen(text)}, DEFFILEMODE);
}

static bool command_run(const Toolchain *toolchain, Command *command)
{
    if (toolchain->options->is_verbose)
        for (size_t i = 0; i < command->words.count; i++)
            fprintf(stderr, "%s%c", command->words.items[i],
                    i + 1 < command->words.count ? ' ' : '\n');

    if (!command_finish(command))
        return false;
    int status = 0, error = scratch_run(command->words.items, &status);
    if (error == ENOENT)
        return report_error("cannot find the C compiler '%s', which mplc needs to preprocess and "
                            "link; install gcc, or name another in MPLC_CC",
                            toolchain->cc);
    if (error)
        return report_error("cannot run the C compiler '%s': %s", toolchain->cc, strerror(error));
    if (WIFSIGNALED(status))
        return report_error("the C compiler '%s' ended on a signal: %s", toolchain->cc,
                            strsignal(WTERMSIG(status)));
    if (status != 0)
        scratch_report_if_full();
    return status == 0;
}

bool toolchain_find(Arena *arena, const Options *options, Toolchain *toolchain)
{
    char self[PATH_MAX], folder[PATH_MAX];
    if (!realpath("/proc/self/exe", self))
        return report_error("cannot find mplc's own executable: %s", strerror(errno));
    const char *expected = path_beside(arena, self, "../lib/mplc");
    if (!realpath(expected, folder))
        return report_error("cannot find mplc's runtime in '%s': %s", expected, strerror(errno));

    /* Not CC, which a makefile may well set to mplc itself. */
    const char *cc = getenv("MPLC_CC");
    *toolchain = (Toolchain){
        .arena = arena,
        .options = options,
        .cc = cc && *cc         ? cc
              : TARGET_IS_CROSS ? "aarch64-linux-gnu-gcc"
                                : "cc",
        .library_folder = arena_printf(arena, "%s", folder),
        .include_folder = arena_printf(arena, "%s/include", folder),
    };
    return true;
}

/* The defaults for a front end in C. The user's own flags come later, and so win. */
static void add_c_dialect(Command *command, const Options *options)
{
    COMMAND_ADD(command, "-std=gnu17", "-fcommon", "-fno-strict-aliasing");
    if (!options->warnings_are_errors)
        COMMAND_ADD(command, "-Wno-error=implicit-int", "-Wno-error=implicit-function-declaration",
                    "-Wno-error=int-conversion", "-Wno-error=incompatible-pointer-types",
                    "-Wno-error=return-type");
    if (!options->codegen.fast_math)
        COMMAND_ADD(command, "-ffp-contract=off");
    if (!TARGET_IS_AARCH64)
        COMMAND_ADD(command, arena_printf(command->arena, "-march=%s",
                                          options->codegen.cpu ? options->codegen.cpu : "native"));
}

/* A flag sets a macro only where MPL does what the macro promises. __OPTIMIZE__ and those of -march
   would lead headers to builtins and intrinsics that mplc refuses. */
static void add_mpl_dialect(Command *command, const Options *options)
{
    COMMAND_ADD(command, "-std=gnu11", "-D_MPL=1", "-D__STDMPL__=1", "-include", "mpl/library.h");
    /* Portable programs ask before they use what mplc refuses. */
    COMMAND_ADD(command, "-U__SIZEOF_INT128__", "-D__STDC_NO_ATOMICS__=1",
                "-D__STDC_NO_COMPLEX__=1");
    if (options->backend == MPL_ON_OPENCL)
        COMMAND_ADD(command, "-D_MPL_GPU=1");
    if (options->is_profiled)
        COMMAND_ADD(command, "-D_MPL_PROFILE=1");
    if (options->codegen.fast_math)
        COMMAND_ADD(command, "-ffast-math", "-U__FINITE_MATH_ONLY__", "-D__FINITE_MATH_ONLY__=0");
}

bool toolchain_translate(const Toolchain *toolchain, const Input *source, const char *stop,
                         RuleRequest rule, const char *output)
{
    const Options *options = toolchain->options;
    Command command = command_start(toolchain);
    COMMAND_ADD(&command, stop, "-isystem", toolchain->include_folder);
    if (source->kind == INPUT_MPL)
        add_mpl_dialect(&command, options);
    else if (source->kind == INPUT_C)
        add_c_dialect(&command, options);
    if (options->is_shared)
        COMMAND_ADD(&command, "-fPIC");
    const Words *flags = source->kind == INPUT_MPL ? &options->cpp_flags : &options->c_flags;
    command_add_all(&command, flags->items, flags->count);
    if (source->kind == INPUT_FOREIGN)
        command_add_all(&command, options->foreign_flags.items, options->foreign_flags.count);
    if (options->goal == GOAL_PREPROCESS)
        command_add_all(&command, options->text_flags.items, options->text_flags.count);

    if (rule.path) {
        COMMAND_ADD(&command, options->dependencies.flag, "-MF", rule.path);
        if (!options->dependencies.has_target)
            COMMAND_ADD(&command, "-MQ", rule.target);
    }
    if (source->kind != INPUT_FOREIGN)
        COMMAND_ADD(&command, "-x", "c");
    COMMAND_ADD(&command, source->text, "-o", output);
    return command_run(toolchain, &command);
}

/* The build has left the flags of the MPI that it used. Even a program with no plural work needs
   the back end, which keeps the other ranks out of main. */
static bool add_mpi(Command *command, const char *folder)
{
    const char *flags = arena_printf(command->arena, "%s/libmpl-mpi.flags", folder);
    if (access(flags, R_OK) != 0)
        return report_error("this mplc was built without MPI; install one (on Debian, apt install "
                            "libopenmpi-dev, or libmpich-dev), and build and install mplc again");
    COMMAND_ADD(command, "-u", "mpl_linked_backend", arena_printf(command->arena, "@%s", flags));
    return true;
}

static bool link_with_runtime(const Toolchain *toolchain, Words inputs, bool shares_runtime,
                              const char *output)
{
    const Words *flags = &toolchain->options->link_flags;
#define X(constant, flag, library) library,
    static const char *const libraries[] = {MPL_BACKENDS(X)};
#undef X
    const char *folder = toolchain->library_folder,
               *library = libraries[toolchain->options->backend];
    Command command = command_start(toolchain);
    command_add_all(&command, flags->items, flags->count);
    command_add_all(&command, inputs.items, inputs.count);
    /* Object files refer weakly to the check of the processor, which alone brings in nothing. */
    if (shares_runtime)
        COMMAND_ADD(&command, "-Wl,--no-as-needed",
                    arena_printf(command.arena, "%s/%s.so", folder, library), "-Xlinker", "-rpath",
                    "-Xlinker", folder);
    else
        COMMAND_ADD(&command, "-u", "mpl_require_extensions",
                    arena_printf(command.arena, "%s/%s.a", folder, library));
    if (toolchain->options->backend == MPL_ON_MPI && !add_mpi(&command, folder))
        return false;
    COMMAND_ADD(&command, "-lpthread", "-Wl,--as-needed", "-lsleef", "-lpng", "-lm", "-o", output);
    return command_run(toolchain, &command);
}

/* An executable exports the runtime's symbols when one of its shared libraries uses them, or
   when -rdynamic makes ready for one that might. */
static bool exports_runtime(Bytes image)
{
    return binary_mention(image, "mpl_require_abi") == MENTION_DEFINITION;
}

/* A process must have one runtime. A lone executable carries its own, but only the linker can
   tell whether the executable is alone, so one that proves not to be is linked again. */
bool toolchain_link(const Toolchain *toolchain, Words inputs, const char *output)
{
    if (!toolchain->options->is_shared) {
        Bytes image;
        if (!link_with_runtime(toolchain, inputs, false, output) ||
            !file_read(toolchain->arena, output, &image))
            return false;
        if (!exports_runtime(image))
            return true;
    }
    return link_with_runtime(toolchain, inputs, true, output);
}
