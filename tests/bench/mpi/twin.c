/* Rank 0 runs harness.c, and tells the others what it is asked to do. */
#include "twin.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SET_UP, RUN, VALUE, STOP };
enum { LINE = 64, HUGE_PAGE = 2 << 20, STAGGER = 21 * LINE };

typedef struct Command {
    int kind, a, b;
} Command;

extern int array_width, array_height;
Strip strip;
static int rank, ranks;
static MPI_Request requests[4];

void *strip_alloc(size_t cell_size)
{
    static size_t made;
    strip.pitch = strip.width + (int)(LINE / cell_size);
    size_t row = strip.pitch * cell_size, start = ++made * STAGGER + row;
    size_t bytes = (start + (strip.height + 1) * row + HUGE_PAGE) / HUGE_PAGE * HUGE_PAGE;
    char *block = aligned_alloc(HUGE_PAGE, bytes);

    if (!block)
        exit(EXIT_FAILURE);
    madvise(block, bytes, MADV_HUGEPAGE);
    return (char *)memset(block, 0, bytes) + start;
}

void strip_exchange(void *grid, size_t cell_size)
{
    int above = (rank + ranks - 1) % ranks, below = (rank + 1) % ranks;
    int bytes = strip.width * (int)cell_size;
    ptrdiff_t row = strip.pitch * (ptrdiff_t)cell_size;
    char *first = grid, *last = first + (strip.height - 1) * row;

    MPI_Irecv(first - row, bytes, MPI_BYTE, above, 0, MPI_COMM_WORLD, &requests[0]);
    MPI_Irecv(last + row, bytes, MPI_BYTE, below, 1, MPI_COMM_WORLD, &requests[1]);
    MPI_Isend(last, bytes, MPI_BYTE, below, 0, MPI_COMM_WORLD, &requests[2]);
    MPI_Isend(first, bytes, MPI_BYTE, above, 1, MPI_COMM_WORLD, &requests[3]);
}

void strip_wait(void)
{
    /* NOLINTNEXTLINE(clang-analyzer-optin.mpi.MPI-Checker): strip_exchange has started them */
    MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);
}

/* Between its turns a rank sleeps, so as not to disturb the other versions. */
static double follow(Command command)
{
    const double patience = 0.005;
    MPI_Request request;
    int is_done = 0;
    double value = 0, start = MPI_Wtime();

    MPI_Ibcast(&command, sizeof command, MPI_BYTE, 0, MPI_COMM_WORLD, &request);
    while (MPI_Test(&request, &is_done, MPI_STATUS_IGNORE), !is_done)
        if (MPI_Wtime() > start + patience)
            usleep(2000);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    if (command.kind == SET_UP) {
        strip = (Strip){command.a, command.b / ranks, 0, command.b / ranks * rank};
        twin_setup();
    } else if (command.kind == RUN) {
        twin_run();
    } else if (command.kind == VALUE) {
        int owner = command.b / strip.height;
        value = owner == rank ? twin_value(command.a, command.b - strip.first_row) : 0;
        MPI_Bcast(&value, 1, MPI_DOUBLE, owner, MPI_COMM_WORLD);
    } else {
        MPI_Finalize();
        _exit(EXIT_SUCCESS);
    }
    return value;
}

static void stop(void)
{
    follow((Command){STOP, 0, 0});
}

__attribute__((constructor)) static void start(void)
{
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    while (rank) /* NOLINT(bugprone-infinite-loop): the last command exits */
        follow((Command){0});
    atexit(stop);
}

void job_setup(void)
{
    follow((Command){SET_UP, array_width, array_height});
}

void job_run(void)
{
    follow((Command){RUN, 0, 0});
}

double job_value(int pe)
{
    return follow((Command){VALUE, pe % array_width, pe / array_width});
}
