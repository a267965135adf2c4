#include "host/fault.h"

#include "host/attempt.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <unistd.h>

/* The first of glibc's open streams. */
extern FILE *const first_stream __asm__("_IO_list_all");

/* fflush(NULL) would wait for ever on a stream that another thread holds, as one that awaits input
   does. A thread that is merely writing gets a moment to finish. */
static void flush_streams(void)
{
    enum { PATIENCE_MS = 100 };

    for (FILE *stream = first_stream; stream; stream = stream->_chain) {
        if (stream != stderr && !__fpending(stream))
            continue;
        for (int waited = 0; ftrylockfile(stream) != 0 && waited < PATIENCE_MS; waited++)
            usleep(1000);
        __fsetlocking(stream, FSETLOCKING_BYCALLER);
        fflush_unlocked(stream);
    }
}

static _Noreturn void end_program(const MplSite *site, const char *format, va_list arguments)
{
    /* Several threads may fault at once. The first speaks, and the others wait for the end. */
    static atomic_flag is_failing = ATOMIC_FLAG_INIT;
    if (atomic_flag_test_and_set(&is_failing))
        for (;;)
            pause();

    flush_streams();
    if (site)
        fprintf(stderr, "%s:%" PRId64 ": error: ", site->file, site->line);
    else
        fprintf(stderr, "%s: error: ", program_invocation_short_name);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    fflush(stderr);

    /* Exit handlers could run MPL code in the middle of a kernel. */
    _exit(EXIT_FAILURE);
}

static _Thread_local int64_t faulting_pe = -1;

/* Every fault comes this way, so that one breakpoint finds them all. */
__attribute__((noinline)) void mpl_fail(const MplSite *site, const char *format, ...)
{
    MplAttempt attempt = mpl_attempt_current();
    va_list arguments;

    va_start(arguments, format);
    if (!attempt.alarm)
        end_program(site, format, arguments);
    if (!(atomic_fetch_or(attempt.alarm, MPL_ALARM_FAILED) & MPL_ALARM_FAILED)) {
        vsnprintf(attempt.failure->message, sizeof attempt.failure->message, format, arguments);
        attempt.failure->file = site ? site->file : NULL;
        attempt.failure->line = site ? (int)site->line : 0;
        attempt.failure->pe = (int)faulting_pe;
    }
    va_end(arguments);
    faulting_pe = -1;
    mpl_attempt_give_up();
}

void mpl_fail_on(const MplSite *site, int64_t pe, const char *format, ...)
{
    char message[4096];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    faulting_pe = pe;
    mpl_fail(site, "%s", message);
}

void mpl_interrupted(void)
{
    mpl_fail(NULL, "interrupted");
}

void *mpl_resize(void *memory, size_t bytes)
{
    void *resized = realloc(memory, bytes ? bytes : 1);
    if (!resized)
        mpl_fail(NULL, "out of memory: cannot allocate %zu bytes", bytes);
    return resized;
}
