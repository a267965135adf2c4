#include "library/io/positions.h"

#include "array/arena.h"
#include "array/backend.h"
#include "array/heap.h"
#include "host/fault.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

/* Nothing tells the library when a descriptor is closed and its number used again. So it marks the
   open file, by naming the signal for asynchronous I/O, which is this one by default anyway. */
enum { MARK = SIGIO };

typedef struct Positions {
    struct Positions *next;
    int fd;
    int64_t plane;
} Positions;

static void release(void *holding)
{
    for (Positions *file = *(Positions **)holding, *next; file; file = next) {
        next = file->next;
        free(file);
    }
}

/* The current array's list. */
static Positions **files(void)
{
    return (Positions **)mpl_holding(mpl_current, MPL_HOLDING_POSITIONS, sizeof(Positions *),
                                     release);
}

int64_t mpl_positions_find(int fd)
{
    Positions **link = files();
    while (*link && (*link)->fd != fd)
        link = &(*link)->next;

    Positions *file = *link;
    if (!file)
        return 0;
    if (fcntl(fd, F_GETSIG) == MARK)
        return file->plane;
    *link = file->next;
    mpl_heap_free(mpl_current, file->plane);
    free(file);
    return 0;
}

int64_t mpl_positions_make(int fd)
{
    int64_t plane = mpl_positions_find(fd);
    if (plane)
        return plane;
    int64_t start = lseek(fd, 0, SEEK_CUR);
    if (start < 0 || fcntl(fd, F_SETSIG, MARK) != 0)
        return 0;

    plane = mpl_heap_allocate(mpl_current, sizeof start);
    if (!plane)
        mpl_arena_exhausted(mpl_current, mpl_call_site(), "a file's position", sizeof start);
    MPL_ON_PES(fill, plane, &start, sizeof start);
    Positions *file = mpl_resize(NULL, sizeof *file);
    *file = (Positions){*files(), fd, plane};
    *files() = file;
    return plane;
}
