/* Misaligned scalars in PE memory. Compiled code knows only aligned ones, so it gets copies. */
#include "backends/threads/planes.h"
#include "host/numbers.h"

/* The end of the margin above the null pointer. */
enum { COPIES = MPL_MARGIN - 16 };

static int64_t aligned(int64_t offset, int64_t size)
{
    return offset & -mpl_min(size, 4);
}

static void copy_scalar(int64_t to_pe, int64_t to, int64_t from_pe, int64_t from, int64_t size)
{
    for (int64_t i = 0; i < size; i++)
        *mpl_byte(mpl_current, to_pe, to + i) = *mpl_byte(mpl_current, from_pe, from + i);
}

char *mpl_realign(int64_t offset, int64_t size, int64_t first, int64_t count, int64_t east,
                  int64_t south)
{
    int64_t width = mpl_machine()->nxproc, place = aligned(offset, size);

    for (int64_t pe = first; pe < mpl_min(first + count, mpl_machine()->nproc); pe++) {
        int64_t source =
            mpl_wrap(pe / width + south % mpl_machine()->nyproc, mpl_machine()->nyproc) * width +
            mpl_wrap(pe % width + east % width, width);
        copy_scalar(pe, COPIES + (place & 3), source, offset, size);
    }
    return mpl_plane(mpl_current, COPIES - (place & -4));
}

void mpl_realign_back(int64_t offset, int64_t size, int64_t first, int64_t count)
{
    for (int64_t pe = first; pe < mpl_min(first + count, mpl_machine()->nproc); pe++)
        copy_scalar(pe, offset, pe, COPIES + (aligned(offset, size) & 3), size);
}
