/* The buffer through which kernels answer: the prelude's MplMail, and then the posts. */
#include "abi/check.h"
#include "backends/opencl/state.h"
#include "host/fault.h"
#include "host/numbers.h"

enum { GATES = 64, LOG_LENGTH = 1024, LEAST_POSTS = 1024 };

typedef struct Failed {
    const MplDeviceKernel *kernel;
    int64_t value;
    uint32_t launch, check, pe, unused;
} Failed;

/* What is read every time. */
typedef struct Tail {
    uint32_t failures, unused;
    uint32_t tests[MPL_MAX_RESULTS];
} Tail;

typedef struct Mail {
    Failed log[LOG_LENGTH];
    uint32_t gates[GATES];
    Tail tail;
} Mail;

void mpl_mail_reserve(MplArray *array, int64_t posts)
{
    MplOnDevice *state = mpl_on_device(array);
    int64_t bytes = sizeof(Mail) + mpl_max(posts, LEAST_POSTS) * sizeof(uint64_t);

    if (bytes <= state->mail.bytes)
        return;
    mpl_mail_check(array);
    mpl_buffer_reserve(&state->mail, bytes);
    mpl_buffer_clear(state->mail, 0, bytes);
}

static bool comes_before(const Failed *a, const Failed *b)
{
    if (a->launch != b->launch)
        return a->launch < b->launch;
    return a->check != b->check ? a->check < b->check : a->pe < b->pe;
}

static _Noreturn void report(const MplOnDevice *state, uint32_t count)
{
    Failed log[LOG_LENGTH], first;

    count = mpl_min(count, LOG_LENGTH);
    mpl_buffer_read(state->mail, 0, count * sizeof *log, log);
    mpl_buffer_clear(state->mail, 0, sizeof(Mail));
    first = log[0];
    for (uint32_t i = 1; i < count; i++)
        first = comes_before(&log[i], &first) ? log[i] : first;
    const MplCheckSite *check = &first.kernel->checks[first.check];
    if (check->subject)
        mpl_checker_fail(check->subject, first.pe, first.value);
    mpl_fault(check->site, (MplFault)check->fault, first.pe, first.value);
}

const uint64_t *mpl_mail_read(MplArray *array, int64_t posts, const uint32_t **tests)
{
    MplOnDevice *state = mpl_on_device(array);
    int64_t bytes = sizeof(Tail) + posts * sizeof(uint64_t);

    if (bytes > state->posts_bytes)
        state->posts = mpl_resize(state->posts, state->posts_bytes = bytes);
    mpl_buffer_read(state->mail, offsetof(Mail, tail), bytes, state->posts);
    state->may_have_failed = false;
    const Tail *tail = (const Tail *)state->posts;
    if (tail->failures)
        report(state, tail->failures);
    if (tests)
        *tests = tail->tests;
    return (const uint64_t *)(tail + 1);
}

void mpl_mail_check(MplArray *array)
{
    if (mpl_on_device(array)->may_have_failed)
        mpl_mail_read(array, 0, NULL);
}
