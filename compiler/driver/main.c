/* The command mplc, and under other names those of old makefiles. */
#include "driver/build.h"
#include "driver/files/path.h"
#include "driver/help.h"
#include "driver/old_tools.h"
#include "driver/report.h"
#include "driver/toolchain.h"

#include <errno.h>
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#define MPLC_VERSION "0.1.0"

/* The phases recurse as deep as the source nests. Only the pages that they touch cost memory. */
enum { COMPILER_STACK_SIZE = 256 << 20 };

typedef struct Job {
    Arena *arena;
    const Options *options;
    sigset_t signal_mask;
    bool ok;
} Job;

static void *job_run(void *argument)
{
    Job *job = argument;
    pthread_sigmask(SIG_SETMASK, &job->signal_mask, NULL);
    job->ok = build_run(job->arena, job->options);
    return NULL;
}

static bool build_on_large_stack(Arena *arena, const Options *options)
{
    /* A heap for the second thread would only waste address space. */
    mallopt(M_ARENA_MAX, 1);

    /* Signals go to the thread that makes the files, so that it stops before they are removed. */
    Job job = {.arena = arena, .options = options};
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &job.signal_mask);

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, COMPILER_STACK_SIZE);
    pthread_t thread;
    int error = pthread_create(&thread, &attributes, job_run, &job);
    pthread_attr_destroy(&attributes);
    if (error)
        return report_error("cannot reserve a stack of %d MiB: %s", COMPILER_STACK_SIZE >> 20,
                            strerror(error));
    pthread_join(thread, NULL);
    return job.ok;
}

static bool print_runtime_folder(Arena *arena, const Options *options)
{
    Toolchain toolchain;
    return toolchain_find(arena, options, &toolchain) && puts(toolchain.library_folder) >= 0;
}

static bool mplc_run(Arena *arena, char **words)
{
    Options options;
    const char *error = options_parse(arena, words, &options);
    if (error)
        return report_error("%s", error);
    const char *cpu = getenv("MPLC_MARCH");
    if (!options.codegen.cpu && cpu && *cpu)
        options.codegen.cpu = cpu;

    VEC_EACH (warning, options.warnings)
        report_warning("%s", *warning);
    if (options.misplaced)
        report_note("'%s' goes to the program; mplc's own options come before the file",
                    options.misplaced);

    bool ok = true;
    if (options.goal == GOAL_HELP)
        help_print(stdout);
    else if (options.goal == GOAL_VERSION)
        puts("mplc " MPLC_VERSION);
    else if (options.goal == GOAL_RUNTIME_FOLDER)
        ok = print_runtime_folder(arena, &options);
    else
        ok = build_on_large_stack(arena, &options);
    return fflush(stdout) == 0
               ? ok
               : report_error("cannot write 'standard output': %s", strerror(errno));
}

static bool command_run(Arena *arena, const char *name, char **words)
{
    if (strcmp(name, "mplimit") == 0)
        return old_tools_limit(words);
    if (strcmp(name, "mpar") == 0 || strcmp(name, "mpranlib") == 0)
        return old_tools_become(name + strlen("mp"), words);
    return mplc_run(arena, words);
}

int main(int argc, char **argv)
{
    if (argc < 1)
        return EXIT_FAILURE;
    Arena arena = {0};
    bool ok = command_run(&arena, path_name(argv[0]), argv + 1);
    arena_free(&arena);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
