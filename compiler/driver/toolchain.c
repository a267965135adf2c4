#include "driver/toolchain.h"

#include "driver/file.h"
#include "driver/path.h"
#include "driver/report.h"
#include "driver/scratch.h"

#include <elf.h>
#include <errno.h>
#include <limits.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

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

static bool command_run(const Toolchain *toolchain, Command *command)
{
    if (toolchain->options->is_verbose)
        for (size_t i = 0; i < command->words.count; i++)
            fprintf(stderr, "%s%c", command->words.items[i],
                    i + 1 < command->words.count ? ' ' : '\n');

    COMMAND_ADD(command, NULL);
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

bool toolchain_translate(const Toolchain *toolchain, const Input *source, const char *stop,
                         RuleRequest rule, const char *output)
{
    const Options *options = toolchain->options;
    Command command = command_start(toolchain);
    COMMAND_ADD(&command, stop, "-isystem", toolchain->include_folder);
    if (source->kind == INPUT_MPL) {
        COMMAND_ADD(&command, "-std=gnu11", "-D_MPL=1", "-include", "mpl/library.h");
        /* Portable programs ask before they use what mplc refuses. */
        COMMAND_ADD(&command, "-U__SIZEOF_INT128__", "-D__STDC_NO_ATOMICS__=1",
                    "-D__STDC_NO_COMPLEX__=1");
        if (options->is_profiled)
            COMMAND_ADD(&command, "-D_MPL_PROFILE=1");
        command_add_all(&command, options->cpp_flags.items, options->cpp_flags.count);
    } else {
        if (source->kind == INPUT_C)
            add_c_dialect(&command, options);
        if (options->is_shared)
            COMMAND_ADD(&command, "-fPIC");
        command_add_all(&command, options->c_flags.items, options->c_flags.count);
    }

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

static bool link_with_runtime(const Toolchain *toolchain, Words inputs, bool shares_runtime,
                              const char *output)
{
    const Words *flags = &toolchain->options->link_flags;
    const char *folder = toolchain->library_folder;
    Command command = command_start(toolchain);
    command_add_all(&command, flags->items, flags->count);
    command_add_all(&command, inputs.items, inputs.count);
    /* Object files refer weakly to the check of the processor, which alone brings in nothing. */
    if (shares_runtime)
        COMMAND_ADD(&command, "-Wl,--no-as-needed",
                    arena_printf(command.arena, "%s/libmpl.so", folder), "-Xlinker", "-rpath",
                    "-Xlinker", folder);
    else
        COMMAND_ADD(&command, "-u", "mpl_require_extensions",
                    arena_printf(command.arena, "%s/libmpl.a", folder));
    COMMAND_ADD(&command, "-lpthread", "-Wl,--as-needed", "-lsleef", "-lpng", "-lm", "-o", output);
    return command_run(toolchain, &command);
}

/* An executable exports the runtime's symbols when one of its shared libraries uses them, or
   when -rdynamic makes ready for one that might. */
static bool exports_runtime(Bytes image)
{
    static const char name[] = "\0mpl_register";
    const ElfW(Ehdr) *header = (const void *)image.data;
    if (image.size < sizeof *header || memcmp(header->e_ident, ELFMAG, SELFMAG) != 0)
        return false;
    const ElfW(Shdr) *sections = (const void *)(image.data + header->e_shoff);
    for (int i = 0; i < header->e_shnum; i++) {
        if (sections[i].sh_type == SHT_DYNSYM) {
            const ElfW(Shdr) *names = &sections[sections[i].sh_link];
            return memmem(image.data + names->sh_offset, names->sh_size, name, sizeof name);
        }
    }
    return false;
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
