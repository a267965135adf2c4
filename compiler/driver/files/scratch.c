#include "driver/files/scratch.h"

#include "driver/files/path.h"
#include "driver/report.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>

enum { HANDLER_STACK_SIZE = 128 * 1024, NEARLY_FULL = 1024 * 1024 };

/* Static, since a signal handler can reach nothing else. */
static struct {
    char folder[PATH_MAX], outsider[PATH_MAX];
    int path_count;
    volatile sig_atomic_t child;
    char handler_stack[HANDLER_STACK_SIZE];
} scratch;

/* NOLINTBEGIN(bugprone-signal-handler,cert-msc54-cpp,cert-sig30-c): bare system calls are safe. */

void scratch_close(void)
{
    if (scratch.outsider[0])
        unlink(scratch.outsider);
    int folder = open(scratch.folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return;
    alignas(struct dirent64) char entries[4096];
    for (ssize_t size; (size = getdents64(folder, entries, sizeof entries)) > 0;) {
        for (char *next = entries; next < entries + size;) {
            const struct dirent64 *entry = (const struct dirent64 *)next;
            unlinkat(folder, entry->d_name, 0);
            next += entry->d_reclen;
        }
    }
    close(folder);
    rmdir(scratch.folder);
    scratch.folder[0] = '\0';
}

/* Runs once: the signal then has its default action again. */
static void on_interrupt(int number)
{
    if (scratch.child) {
        kill(scratch.child, SIGTERM);
        waitpid(scratch.child, NULL, 0);
    }
    scratch_close();
    raise(number);
}

static void on_crash(int number)
{
    static const char message[] = "mplc: internal error: the compiler crashed; this is a bug\n";
    (void)!write(STDERR_FILENO, message, sizeof message - 1);
    on_interrupt(number);
}

/* NOLINTEND(bugprone-signal-handler,cert-msc54-cpp,cert-sig30-c) */

/* Leaves alone a signal that is ignored (as under nohup) or handled (as by a sanitizer). */
static void catch_signals(const int *numbers, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESETHAND | SA_ONSTACK};
    sigfillset(&action.sa_mask);
    for (; *numbers; numbers++) {
        struct sigaction current;
        if (sigaction(*numbers, NULL, &current) == 0 && current.sa_handler == SIG_DFL)
            sigaction(*numbers, &action, NULL);
    }
}

bool scratch_open(void)
{
    stack_t stack = {.ss_sp = scratch.handler_stack, .ss_size = sizeof scratch.handler_stack};
    sigaltstack(&stack, NULL);
    catch_signals((int[]){SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGALRM, SIGTERM, SIGXCPU, SIGXFSZ, 0},
                  on_interrupt);
    catch_signals((int[]){SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT, 0}, on_crash);
    atexit(scratch_close);
    /* If mplc's parent left it ignored, waitpid would never give cc's status. */
    signal(SIGCHLD, SIG_DFL);

    const char *parent = getenv("TMPDIR");
    if (!parent || !*parent)
        parent = P_tmpdir;
    snprintf(scratch.folder, sizeof scratch.folder, "%s/mplc-XXXXXX", parent);
    if (mkdtemp(scratch.folder))
        return true;
    scratch.folder[0] = '\0';
    return report_error("cannot make a temporary folder in '%s': %s; TMPDIR can name another place",
                        parent, strerror(errno));
}

const char *scratch_path(Arena *arena, const char *source, const char *suffix)
{
    const char *stem = path_with_suffix(arena, path_name(source), "");
    return arena_printf(arena, "%s/%d-%.64s%s", scratch.folder, ++scratch.path_count, stem, suffix);
}

const char *scratch_path_beside(Arena *arena, const char *path)
{
    /* The folder's name is already a unique one. */
    const char *beside =
        path_with_suffix(arena, path, arena_printf(arena, ".%s", path_name(scratch.folder)));
    snprintf(scratch.outsider, sizeof scratch.outsider, "%s", beside);
    return beside;
}

/* The environment, with TMPDIR naming the folder. */
static char **child_environment(Arena *arena)
{
    size_t count = 0;
    while (environ[count])
        count++;
    char **environment = ARENA_ARRAY(arena, char *, count + 2), **next = environment;
    *next++ = arena_printf(arena, "TMPDIR=%s", scratch.folder);
    for (char **entry = environ; *entry; entry++)
        if (strncmp(*entry, "TMPDIR=", strlen("TMPDIR=")) != 0)
            *next++ = *entry;
    return environment;
}

int scratch_run(const char *const *argv, int *status)
{
    /* Signals wait until the handler can know the child. */
    sigset_t all, previous;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &previous);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &previous);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

    Arena arena = {0};
    pid_t child = 0;
    int error = posix_spawnp(&child, argv[0], NULL, &attributes, (char *const *)argv,
                             child_environment(&arena));
    scratch.child = error ? 0 : child;
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    posix_spawnattr_destroy(&attributes);
    arena_free(&arena);

    if (!error && waitpid(child, status, 0) < 0)
        error = errno;
    scratch.child = 0;
    return error;
}

bool scratch_report_if_full(void)
{
    struct statvfs disk;
    if (statvfs(scratch.folder, &disk) != 0 || disk.f_blocks == 0 ||
        disk.f_bavail * disk.f_frsize >= NEARLY_FULL)
        return false;
    report_error("the disk that holds '%s' is full; TMPDIR can name another", scratch.folder);
    return true;
}
