#include "library/io/positions.h"

#include "array/array.h"
#include "host/fault.h"
#include "host/vector.h"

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
    int64_t each[];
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

int64_t *mpl_positions_find(int fd)
{
    Positions **link = files();
    while (*link && (*link)->fd != fd)
        link = &(*link)->next;

    Positions *file = *link;
    if (!file)
        return NULL;
    if (fcntl(fd, F_GETSIG) == MARK)
        return file->each;
    *link = file->next;
    free(file);
    return NULL;
}

int64_t *mpl_positions_make(int fd)
{
    int64_t *known = mpl_positions_find(fd);
    if (known)
        return known;
    int64_t start = lseek(fd, 0, SEEK_CUR);
    if (start < 0 || fcntl(fd, F_SETSIG, MARK) != 0)
        return NULL;

    Positions *file = mpl_resize(NULL, sizeof *file + mpl_machine()->nproc * sizeof start);
    *file = (Positions){*files(), fd};
    mpl_fill(file->each, &start, sizeof start, mpl_machine()->nproc);
    *files() = file;
    return file->each;
}
