#include "backends/mpi/orders.h"

#include "backends/mpi/names.h"
#include "backends/mpi/traffic.h"
#include "host/attempt.h"
#include "host/escape.h"
#include "host/fault.h"
#include "host/numbers.h"
#include "host/signals.h"

#include <dlfcn.h>
#include <errno.h>
#include <fenv.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/syscall.h>
#include <unistd.h>

/* A longer message comes in two parts. */
enum { FIRST_PART = 32 << 10 };

/* Its arguments follow. */
typedef struct Message {
    _Alignas(16) MplName order;
    int64_t bytes; /* in all */
    int64_t slot;  /* the array's */
    int64_t active, stack_top, heap_floor;
    femode_t rounding;
} Message;

static struct {
    pthread_mutex_t lock; /* for the ACU's threads */
    bool is_open;         /* MPI is running, in this process */
    pid_t acu;
    Message *message;
    int64_t capacity;
    MplShare **shares; /* by slot; the first is never used */
    int64_t slot_count;
} desk = {.lock = PTHREAD_MUTEX_INITIALIZER};

static _Thread_local bool is_in_order;

static Message *make_room(int64_t bytes)
{
    if (bytes > desk.capacity) {
        desk.capacity = bytes;
        desk.message = mpl_resize(desk.message, bytes);
    }
    return desk.message;
}

/* ---- On all ranks ---- */

static void pass_on(const Message *message)
{
    int heads = mpl_link_descendants_end() - mpl_world.rank;

    for (int step = heads > 1 ? 1 << (31 - __builtin_clz(heads - 1)) : 0; step; step /= 2) {
        int child = mpl_world.rank + step;
        mpl_link_send(child, MPL_TRAFFIC_COMMANDS, message, mpl_min(message->bytes, FIRST_PART));
        if (message->bytes > FIRST_PART)
            mpl_link_send(child, MPL_TRAFFIC_COMMANDS, (const char *)message + FIRST_PART,
                          message->bytes - FIRST_PART);
    }
    mpl_link_wait();
}

static void obey(void *context)
{
    const Message *message = context;
    MplShare *share = message->slot ? desk.shares[message->slot] : NULL;
    MplArray *caller = mpl_current;

    pass_on(message);
    if (share) {
        share->array.machine.active = message->active;
        share->array.machine.stack_top = message->stack_top;
        share->array.arena.heap_floor = message->heap_floor;
        mpl_current = &share->array;
    }
    ((MplOrder *)mpl_named(message->order))(share, message + 1);
    mpl_current = caller;
}

typedef struct Opening {
    MplMachine shape;
    int64_t *slot;
    const MplShare **share;
} Opening;

static void open_share(MplShare *none __attribute__((unused)), const void *arguments)
{
    const Opening *opening = arguments;
    int64_t slot = 1;

    while (slot < desk.slot_count && desk.shares[slot])
        slot++;
    if (slot >= desk.slot_count) {
        desk.slot_count = slot + 1;
        desk.shares = (MplShare **)mpl_resize((void *)desk.shares, (slot + 1) * sizeof(MplShare *));
    }
    desk.shares[slot] = mpl_share_create(&opening->shape);
    if (mpl_world.rank == 0) {
        *opening->share = desk.shares[slot];
        *opening->slot = desk.shares[slot] ? slot : 0;
    }
}

static void close_share(MplShare *share, const void *arguments __attribute__((unused)))
{
    desk.shares[desk.message->slot] = NULL;
    mpl_share_destroy(share);
}

static void stop(MplShare *none __attribute__((unused)), const void *reports)
{
    if (*(const bool *)reports)
        mpl_traffic_report();
    mpl_link_close();
    desk.is_open = false;
}

/* ---- On the ACU ---- */

static void refuse_escape(void *unused __attribute__((unused)))
{
    mpl_fail(NULL,
             "a signal handler jumped out of plural work, which the other ranks cannot follow");
}

/* No rank can give up halfway, so mpl_try and mpl_interrupt wait for the order's end. */
static void give_holding_lock(Message header, MplOrder *order, const void *arguments, int64_t bytes)
{
    MplEscape escape;

    header.order = mpl_name_of((const void *)order);
    header.bytes = (int64_t)sizeof header + bytes;
    fegetmode(&header.rounding);
    is_in_order = true;
    mpl_escape_watch(&escape, refuse_escape, NULL);
    *make_room(header.bytes) = header;
    memcpy(desk.message + 1, arguments, bytes);
    mpl_attempt_run((MplAttempt){0}, obey, desk.message);
    mpl_escape_forget(&escape);
    is_in_order = false;
}

static void give(Message header, MplOrder *order, const void *arguments, int64_t bytes)
{
    int saved_errno = errno, cancelling;
    sigset_t saved;

    if (!desk.is_open && getpid() != desk.acu)
        mpl_fail(NULL, "with --mpi, a child of fork cannot use the PEs");
    mpl_signals_hold(&saved);
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancelling);
    pthread_mutex_lock(&desk.lock);
    give_holding_lock(header, order, arguments, bytes);
    pthread_mutex_unlock(&desk.lock);
    pthread_setcancelstate(cancelling, NULL);
    errno = saved_errno;
    pthread_sigmask(SIG_SETMASK, &saved, NULL);
}

static void release(void *holding)
{
    int64_t *slot = holding;

    if (*slot && desk.is_open)
        give((Message){.slot = *slot}, close_share, "", 0);
    *slot = 0;
}

static int64_t *slot_of(MplArray *array)
{
    return mpl_holding(array, MPL_HOLDING_BACKEND, sizeof(int64_t), release);
}

void mpl_order(MplArray *array, MplOrder *order, const void *arguments, int64_t bytes)
{
    give((Message){.slot = *slot_of(array),
                   .active = array->machine.active,
                   .stack_top = array->machine.stack_top,
                   .heap_floor = array->arena.heap_floor},
         order, arguments, bytes);
}

const MplShare *mpl_order_shares(MplArray *array)
{
    const MplShare *share = NULL;

    release(slot_of(array));
    give((Message){0}, open_share, &(Opening){array->machine, slot_of(array), &share},
         sizeof(Opening));
    return share;
}

/* ---- The start and the end ---- */

static _Noreturn void serve(void)
{
    while (desk.is_open) {
        mpl_link_receive(mpl_link_parent(), make_room(FIRST_PART), FIRST_PART);
        mpl_link_wait();
        int64_t bytes = desk.message->bytes;
        if (bytes > FIRST_PART) {
            mpl_link_receive(mpl_link_parent(), (char *)make_room(bytes) + FIRST_PART,
                             bytes - FIRST_PART);
            mpl_link_wait();
        }
        fesetmode(&desk.message->rounding);
        obey(desk.message);
    }
    _exit(EXIT_SUCCESS);
}

/* In the middle of an order there is no way to tell the others, and the launcher ends them. */
static void dismiss(void)
{
    enum { PATIENCE_S = 2 };
    struct timespec deadline;

    if (!desk.is_open || is_in_order || getpid() != desk.acu)
        return;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += PATIENCE_S;
    if (pthread_mutex_timedlock(&desk.lock, &deadline) != 0)
        return;
    bool reports = mpl_traffic_is_wanted();
    give_holding_lock((Message){0}, stop, &reports, sizeof reports);
    /* The lock stays taken, so that other threads wait for the end. */
}

/* A launcher takes a rank that ends without MPI_Finalize to have crashed. So these stand in front
   of the C library's. Faults end here too. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
void _exit(int status)
{
    dismiss();
    for (;;)
        syscall(SYS_exit_group, status);
}

void _Exit(int status)
{
    _exit(status);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void forget_mpi(void)
{
    desk.is_open = false;
}

/* A library's names become global only after its constructors, unless the program came with it. */
static bool came_by_dlopen(void)
{
    Dl_info own, executable;
    return dladdr(&desk, &own) && dladdr((void *)getauxval(AT_PHDR), &executable) &&
           own.dli_fbase != executable.dli_fbase &&
           !dlsym(dlopen(NULL, RTLD_LAZY), "mpl_linked_backend");
}

/* Before mpl_start, and after the tests of the ABI and the processor. */
__attribute__((constructor(101))) static void join(void)
{
    int saved = errno;

    if (came_by_dlopen())
        mpl_fail(NULL, "a library that was built with --mpi cannot be loaded by dlopen; link the "
                       "program with it");
    int64_t signature = mpl_names_start();
    mpl_link_open();
    if (mpl_link_least(signature) != signature)
        mpl_fail(NULL, "rank %d does not run the same program and libraries as the others",
                 mpl_world.rank);
    desk.is_open = true;
    if (mpl_world.rank)
        serve();
    pthread_atfork(NULL, NULL, forget_mpi);
    desk.acu = getpid();
    at_quick_exit(dismiss);
    errno = saved;
}

/* After the program's own destructors, which may use the PEs. */
__attribute__((destructor(101))) static void leave(void)
{
    dismiss();
}
