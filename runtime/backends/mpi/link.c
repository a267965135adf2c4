#include "backends/mpi/link.h"

#include "host/fault.h"
#include "host/host.h"
#include "host/numbers.h"

#include <mpi.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* A waiting rank polls, and then sleeps between polls for a small part of the time that it has
   waited. Where ranks outnumber processors, it yields between polls from the start. In nanoseconds:
 */
enum { POLLING = 4000000, POLLING_IN_A_CROWD = 100000, NAPS_A_WAIT = 32, LONGEST_NAP = 2000000 };

/* Now and then a send waits for its receiver, or MPI would buffer all that a slow rank lags by. */
enum { LONGEST_LEAD = 64, LONGEST_PIECE = 1 << 30 };

_Static_assert(sizeof(MPI_Aint) == sizeof(intptr_t), "the starts of pieces go to MPI as they are");

MplWorld mpl_world;

static struct {
    MPI_Request *requests;
    int count, capacity;
    uint8_t *leads; /* by rank: the messages since one that waited */
} started;

/* ---- Waiting ---- */

static void be_patient(int64_t waited)
{
    if (waited > (mpl_world.processors ? POLLING : POLLING_IN_A_CROWD))
        nanosleep(&(struct timespec){.tv_nsec = mpl_min(waited / NAPS_A_WAIT, LONGEST_NAP)}, NULL);
    else if (!mpl_world.processors)
        sched_yield();
}

static MPI_Request *next_request(void)
{
    if (started.count == started.capacity) {
        started.capacity = 2 * started.capacity + 8;
        started.requests = (MPI_Request *)mpl_resize((void *)started.requests,
                                                     started.capacity * sizeof(MPI_Request));
    }
    return &started.requests[started.count++];
}

void mpl_link_wait(void)
{
    for (; started.count; started.count--) {
        int is_done = 0;
        for (int64_t start = 0, now;; be_patient(now - start)) {
            PMPI_Test(&started.requests[started.count - 1], &is_done, MPI_STATUS_IGNORE);
            if (is_done)
                break;
            now = mpl_host_nanoseconds();
            start = start ? start : now;
        }
    }
}

/* ---- Between two ranks ---- */

static void count_sent(MplTraffic traffic, int distance, int64_t bytes)
{
    MplSent *sent = &mpl_world.sent[traffic];

    sent->messages++;
    sent->bytes += bytes;
    sent->furthest = mpl_max(sent->furthest, mpl_min(distance, mpl_world.size - distance));
}

void mpl_link_send(int to, MplTraffic traffic, const void *data, int64_t bytes)
{
    count_sent(traffic, abs(to - mpl_world.rank), bytes);
    (++started.leads[to] % LONGEST_LEAD ? PMPI_Isend : PMPI_Issend)(
        data, (int)bytes, MPI_BYTE, to, 0, MPI_COMM_WORLD, next_request());
}

void mpl_link_receive(int from, void *data, int64_t bytes)
{
    PMPI_Irecv(data, (int)bytes, MPI_BYTE, from, 0, MPI_COMM_WORLD, next_request());
}

void mpl_pieces_add(MplPieces *pieces, const void *start, int64_t bytes)
{
    for (int64_t done = 0; done < bytes; done += LONGEST_PIECE) {
        if (pieces->count == pieces->capacity) {
            pieces->capacity = 2 * pieces->capacity + 16;
            pieces->starts = mpl_resize(pieces->starts, pieces->capacity * sizeof(intptr_t));
            pieces->lengths = mpl_resize(pieces->lengths, pieces->capacity * sizeof(int));
        }
        pieces->starts[pieces->count] = (intptr_t)start + done;
        pieces->lengths[pieces->count++] = (int)mpl_min(bytes - done, LONGEST_PIECE);
    }
}

static MPI_Datatype take_type(MplPieces *pieces)
{
    MPI_Datatype type;

    PMPI_Type_create_hindexed(pieces->count, pieces->lengths, (MPI_Aint *)pieces->starts, MPI_BYTE,
                              &type);
    PMPI_Type_commit(&type);
    pieces->count = 0;
    return type;
}

void mpl_link_send_pieces(int to, MplTraffic traffic, MplPieces *pieces)
{
    int64_t bytes = 0;
    for (int i = 0; i < pieces->count; i++)
        bytes += pieces->lengths[i];
    if (!bytes)
        return;
    count_sent(traffic, abs(to - mpl_world.rank), bytes);
    MPI_Datatype type = take_type(pieces);
    PMPI_Isend(MPI_BOTTOM, 1, type, to, 0, MPI_COMM_WORLD, next_request());
    PMPI_Type_free(&type);
}

void mpl_link_receive_pieces(int from, MplPieces *pieces)
{
    if (!pieces->count)
        return;
    MPI_Datatype type = take_type(pieces);
    PMPI_Irecv(MPI_BOTTOM, 1, type, from, 0, MPI_COMM_WORLD, next_request());
    PMPI_Type_free(&type);
}

/* ---- Among all ---- */

int mpl_link_parent(void)
{
    return mpl_world.rank & (mpl_world.rank - 1);
}

int mpl_link_descendants_end(void)
{
    int rank = mpl_world.rank;
    return rank ? (int)mpl_min(rank + (rank & -rank), mpl_world.size) : mpl_world.size;
}

/* MPI chooses its own messages for a collective, which counts as one from each rank. */
static void finish_collective(MplTraffic traffic, int64_t bytes)
{
    if (mpl_world.size > 1)
        count_sent(traffic, mpl_world.size / 2, bytes);
    mpl_link_wait();
}

void mpl_link_gather_all(const void *own, int64_t bytes, void *all)
{
    PMPI_Iallgather(own, (int)bytes, MPI_BYTE, all, (int)bytes, MPI_BYTE, MPI_COMM_WORLD,
                    next_request());
    finish_collective(MPL_TRAFFIC_RESULTS, bytes);
}

void mpl_link_transpose(const int32_t *to_each, int32_t *from_each)
{
    PMPI_Ialltoall(to_each, 1, MPI_INT32_T, from_each, 1, MPI_INT32_T, MPI_COMM_WORLD,
                   next_request());
    finish_collective(MPL_TRAFFIC_ROUTER, mpl_world.size * (int64_t)sizeof *to_each);
}

void mpl_link_sum(const int32_t *own, int count, int32_t *of_lower_ranks, int32_t *of_all)
{
    PMPI_Iscan(own, of_lower_ranks, count, MPI_INT32_T, MPI_SUM, MPI_COMM_WORLD, next_request());
    PMPI_Iallreduce(own, of_all, count, MPI_INT32_T, MPI_SUM, MPI_COMM_WORLD, next_request());
    finish_collective(MPL_TRAFFIC_RESULTS, count * (int64_t)sizeof *own);
    for (int i = 0; i < count; i++)
        of_lower_ranks[i] -= own[i];
}

int64_t mpl_link_least(int64_t own)
{
    int64_t least;

    PMPI_Iallreduce(&own, &least, 1, MPI_INT64_T, MPI_MIN, MPI_COMM_WORLD, next_request());
    finish_collective(MPL_TRAFFIC_RESULTS, sizeof own);
    return least;
}

/* ---- The start and the end ---- */

static _Noreturn void refuse_host(void)
{
    mpl_fail(NULL, "this program calls MPI_Init, but it was built with --mpi, which starts MPI "
                   "itself and runs main on rank 0 alone; remove the call, or build without --mpi "
                   "for an array on each rank");
}

/* These two stand in front of MPI's own. */
int MPI_Init(int *argc __attribute__((unused)), char ***argv __attribute__((unused)))
{
    refuse_host();
}

int MPI_Init_thread(int *argc __attribute__((unused)), char ***argv __attribute__((unused)),
                    int required __attribute__((unused)), int *provided __attribute__((unused)))
{
    refuse_host();
}

/* The program must not notice: its signals stay its own, and rand starts where it would have. */
static void start_mpi(void)
{
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGABRT, SIGILL};
    enum { CRASHES = sizeof crashes / sizeof *crashes };
    struct sigaction actions[CRASHES];
    sigset_t all, saved;
    int32_t spare[32];
    int provided;

    for (int i = 0; i < CRASHES; i++)
        sigaction(crashes[i], NULL, &actions[i]);
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &saved);
    char *state = initstate(1, (char *)spare, sizeof spare);
    PMPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &provided);
    setstate(state);
    pthread_sigmask(SIG_SETMASK, &saved, NULL);
    for (int i = 0; i < CRASHES; i++)
        sigaction(crashes[i], &actions[i], NULL);
}

/* Ranks that the launcher has not bound apart divide their processors. */
static void survey_host(void)
{
    MPI_Comm host;
    cpu_set_t own, common;
    int rivals = 0;

    PMPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
    PMPI_Comm_size(host, &mpl_world.on_host);
    if (sched_getaffinity(0, sizeof own, &own) != 0)
        memset(&own, 0xff, sizeof own);
    cpu_set_t *all = mpl_resize(NULL, mpl_world.on_host * sizeof own);
    PMPI_Iallgather(&own, sizeof own, MPI_BYTE, all, sizeof own, MPI_BYTE, host, next_request());
    mpl_link_wait();
    for (int i = 0; i < mpl_world.on_host; i++) {
        CPU_AND(&common, &own, &all[i]);
        rivals += CPU_COUNT(&common) > 0;
    }
    mpl_world.processors = mpl_host_processors() / (int)mpl_max(rivals, 1);
    free(all);
    PMPI_Comm_free(&host);
}

void mpl_link_open(void)
{
    int is_started;

    PMPI_Initialized(&is_started);
    if (is_started)
        refuse_host();
    start_mpi();
    PMPI_Comm_rank(MPI_COMM_WORLD, &mpl_world.rank);
    PMPI_Comm_size(MPI_COMM_WORLD, &mpl_world.size);
    started.leads = memset(mpl_resize(NULL, mpl_world.size), 0, mpl_world.size);
    survey_host();
}

void mpl_link_close(void)
{
    PMPI_Finalize();
}
