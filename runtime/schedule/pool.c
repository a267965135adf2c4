#include "schedule/pool.h"

#include "array/array.h"
#include "host/attempt.h"
#include "host/escape.h"
#include "host/host.h"
#include "host/numbers.h"

#include <errno.h>
#include <fenv.h>
#include <linux/futex.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Waking a thread costs tens of microseconds, so it spins for about as long first. */
enum { SPIN_NS = 200000, SPINS_A_LOOK = 128 };

/* A worker reads its job only while it is WORKING or AWAITED, and the caller writes it only when it
   is not.

       IDLE    -> ASLEEP    by the worker, tired of spinning
       IDLE, ASLEEP -> OFFERED   by the caller, or straight to WORKING for a patient job
       OFFERED -> WORKING   by the worker, or back to IDLE by a caller that has finished alone
       WORKING -> AWAITED   by the caller, tired of spinning
       WORKING, AWAITED -> IDLE  by the worker */
typedef enum State { IDLE, ASLEEP, OFFERED, WORKING, AWAITED } State;

/* One thread's place. All that a hand-over needs is in its first cache line. */
typedef struct Seat {
    _Alignas(128) atomic_int state;
    atomic_int next; /* the first unclaimed PE of the share */
    int end, chunk;
    short threads;
    bool steals, has_results, is_patient;
    short caller_cpu;
    femode_t rounding;
    __typeof__(((MplKernel *)0)->run) run;
    MplArray *array;
    const MplKernel *kernel;
    const void *captures;
    MplTotals totals;
} Seat;

static Seat seats[MPL_MAX_THREADS]; /* the first is the caller's */
static int seated = 1;
static atomic_flag is_taken = ATOMIC_FLAG_INIT; /* its holder may use all the rest */
static MplAttempt attempt;                      /* the caller's */
static bool is_full;                            /* the host has refused a thread */

static void futex(atomic_int *word, int operation, int value)
{
    int saved = errno;
    syscall(SYS_futex, word, operation, value, NULL, NULL, 0);
    errno = saved;
}

static bool change(Seat *seat, int from, State to)
{
    return atomic_compare_exchange_strong(&seat->state, &from, to);
}

static void relax(void)
{
#if defined __x86_64__
    __builtin_ia32_pause();
#elif defined __aarch64__
    __asm__ volatile("isb");
#endif
}

/* Returns once the state is no longer `busy`, which becomes `sleeping` if that takes long, with the
 time slept. Patient jobs often have more threads than there are processors, so they do not spin. */
static int64_t wait_while(Seat *seat, State busy, State sleeping, bool is_patient)
{
    for (int64_t deadline = 0; !is_patient;) {
        for (int i = 0; i < SPINS_A_LOOK; i++) {
            if (atomic_load_explicit(&seat->state, memory_order_acquire) != (int)busy)
                return 0;
            relax();
        }
        int64_t now = mpl_host_nanoseconds();
        if (!deadline)
            deadline = now + SPIN_NS;
        if (now > deadline)
            break;
    }
    int64_t start = mpl_host_nanoseconds();
    if (change(seat, busy, sleeping))
        while (atomic_load(&seat->state) == (int)sleeping)
            futex(&seat->state, FUTEX_WAIT_PRIVATE, sleeping);
    return mpl_host_nanoseconds() - start;
}

/* Runs the chunks that are left of one share, and returns how many PEs that was. */
static int64_t drain(Seat *self, Seat *owner)
{
    int64_t done = 0;

    while (atomic_load_explicit(&owner->next, memory_order_relaxed) < owner->end) {
        int64_t begin = atomic_fetch_add_explicit(&owner->next, self->chunk, memory_order_relaxed);
        int64_t end = mpl_min(begin + self->chunk, owner->end);
        if (begin >= end)
            break;
        uint64_t results[MPL_MAX_RESULTS];
        self->run(self->array, self->captures, begin, end, results);
        if (self->has_results)
            mpl_combine(self->kernel, &self->totals, results);
        done += end - begin;
    }
    return done;
}

static int64_t work(Seat *self)
{
    int64_t done = drain(self, self);
    for (int i = 1; self->steals && i < self->threads; i++)
        done += drain(self, &seats[(self - seats + i) % self->threads]);
    return done;
}

static void work_at(void *seat)
{
    work(seat);
}

/* The scheduler often wakes a thread on the processor of the one that woke it, and may leave the
   two there for many milliseconds. */
static void leave_processor(int cpu)
{
    cpu_set_t allowed, others;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return;
    others = allowed;
    CPU_CLR(cpu, &others);
    if (sched_setaffinity(0, sizeof others, &others) == 0)
        sched_setaffinity(0, sizeof allowed, &allowed);
}

static void *worker_main(void *argument)
{
    Seat *self = argument;
    femode_t rounding = {0};

    for (bool is_patient = false;;) {
        wait_while(self, IDLE, ASLEEP, is_patient);
        if (!change(self, OFFERED, WORKING) && atomic_load(&self->state) < WORKING)
            continue;
        is_patient = self->is_patient;
        if (!is_patient && self->caller_cpu >= 0 && sched_getcpu() == self->caller_cpu)
            leave_processor(self->caller_cpu);
        if (memcmp(&rounding, &self->rounding, sizeof rounding) != 0) {
            rounding = self->rounding;
            fesetmode(&rounding);
        }
        mpl_current = self->array;
        if (attempt.alarm)
            mpl_attempt_run(attempt, work_at, self);
        else
            work(self);
        if (atomic_exchange(&self->state, IDLE) == AWAITED)
            futex(&self->state, FUTEX_WAKE_PRIVATE, 1);
    }
    return NULL;
}

/* A child of fork has none of the workers. It starts its own when it needs them. */
static void forget_workers(void)
{
    for (; seated > 1; seated--)
        atomic_store(&seats[seated - 1].state, IDLE);
    atomic_flag_clear(&is_taken);
}

static void watch_forks(void)
{
    pthread_atfork(NULL, NULL, forget_workers);
}

static void start_workers(int threads)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_forks);

    /* The program's handlers run on its own threads, except for a kernel's own faults. */
    sigset_t blocked, saved;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    sigdelset(&blocked, SIGFPE);
    pthread_sigmask(SIG_SETMASK, &blocked, &saved);

    while (seated < threads && !is_full) {
        pthread_t thread;
        is_full = pthread_create(&thread, NULL, worker_main, &seats[seated]) != 0;
        if (!is_full) {
            pthread_detach(thread);
            seated++;
        }
    }
    pthread_sigmask(SIG_SETMASK, &saved, NULL);
}

static int64_t share_start(const MplJob *job, int index, int threads)
{
    return mpl_clamp(mpl_round_up(job->end * index / threads, job->unit), job->begin, job->end);
}

static void lay_seats(const MplJob *job, int threads)
{
    femode_t rounding = {0};
    fegetmode(&rounding);
    int cpu = sched_getcpu();

    /* While it stays the same, it stays in the workers' caches. */
    MplAttempt own = mpl_attempt_current();
    if (attempt.alarm != own.alarm || attempt.failure != own.failure)
        attempt = own;

    for (int i = 0; i < threads; i++) {
        Seat *seat = &seats[i];
        atomic_store_explicit(&seat->next, share_start(job, i, threads), memory_order_relaxed);
        seat->end = share_start(job, i + 1, threads);
        seat->chunk = job->chunk;
        seat->threads = threads;
        /* If a share is one chunk, only the caller can find another's untouched. */
        seat->steals = !job->is_patient && (i == 0 || job->chunk * threads < job->end);
        seat->has_results = job->kernel->result_count > 0;
        seat->is_patient = job->is_patient;
        seat->caller_cpu = cpu;
        seat->rounding = rounding;
        seat->run = job->kernel->run;
        seat->array = job->array;
        seat->kernel = job->kernel;
        seat->captures = job->captures;
        seat->totals.is_set = false;
    }
}

/* Returns the time slept. */
static int64_t dismiss(Seat *seat)
{
    if (atomic_load(&seat->state) == OFFERED && change(seat, OFFERED, IDLE))
        return 0;
    return wait_while(seat, WORKING, AWAITED, seat->is_patient);
}

/* A fault or a signal handler has jumped out of the caller's share. The workers must not outlive
 * the job. */
static void call_off(void *argument)
{
    int threads = *(const int *)argument;

    for (int i = 0; i < threads; i++)
        atomic_store(&seats[i].next, seats[i].end);
    for (int i = 1; i < threads; i++) {
        change(&seats[i], AWAITED, WORKING);
        futex(&seats[i].state, FUTEX_WAKE_PRIVATE, 1); /* the jump may have cut off its call */
        dismiss(&seats[i]);
    }
    atomic_flag_clear_explicit(&is_taken, memory_order_release);
}

static int64_t run_unaided(const MplJob *job, MplTotals *totals)
{
    int64_t start = mpl_host_nanoseconds();
    uint64_t results[MPL_MAX_RESULTS];

    job->kernel->run(job->array, job->captures, job->begin, job->end, results);
    if (job->kernel->result_count)
        mpl_combine(job->kernel, totals, results);
    return (int64_t)((double)(mpl_host_nanoseconds() - start) * job->end / (job->end - job->begin));
}

int64_t mpl_pool_run(const MplJob *job, MplTotals *totals)
{
    if (atomic_flag_test_and_set_explicit(&is_taken, memory_order_acquire))
        return run_unaided(job, totals);
    if (seated < job->threads && !is_full)
        start_workers(job->threads);
    int threads = mpl_min(job->threads, seated);

    bool was_busy = job->array->machine.is_busy;
    job->array->machine.is_busy = true;
    lay_seats(job, threads);
    MplEscape escape;
    mpl_escape_watch(&escape, call_off, &threads);
    for (int i = 1; i < threads; i++)
        if (atomic_exchange(&seats[i].state, job->is_patient ? WORKING : OFFERED) == ASLEEP)
            futex(&seats[i].state, FUTEX_WAKE_PRIVATE, 1);

    int64_t start = job->is_timed ? mpl_host_nanoseconds() : 0;
    int64_t done = work(&seats[0]);
    int64_t elapsed = job->is_timed ? mpl_host_nanoseconds() - start : 0;

    for (int i = 0; i < threads; i++) {
        if (i > 0)
            *job->stalled += dismiss(&seats[i]);
        if (seats[i].totals.is_set)
            mpl_combine(job->kernel, totals, seats[i].totals.values);
    }
    mpl_escape_forget(&escape);
    bool has_failed = attempt.alarm && atomic_load(attempt.alarm) & MPL_ALARM_FAILED;
    atomic_flag_clear_explicit(&is_taken, memory_order_release);
    job->array->machine.is_busy = was_busy;
    if (has_failed)
        mpl_attempt_give_up();
    return done ? (int64_t)((double)elapsed * job->end / done) : 0;
}
