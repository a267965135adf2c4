/* Questions about a plane that need not bring it to the ACU. */
#include "backends/opencl/collectives.h"
#include "host/numbers.h"

MPL_OWN_PROGRAM(survey);

enum { OF_VALUES, OF_ACTIVE, OF_NONZERO };
enum { MOST_GROUPS = 512, PES_AN_ITEM = 4, SMALL_WINDOW = 64 << 10, LARGEST_WINDOW = 1 << 30 };

static MplBounds survey(MplArray *array, int64_t plane, int64_t size, int subject)
{
    int64_t groups =
        mpl_min(mpl_pieces(array->machine.nproc, PES_AN_ITEM * mpl_device.group), MOST_GROUPS);
    int64_t items = groups * mpl_device.group;
    MplBounds bounds = {UINT64_MAX, 0};

    mpl_mail_reserve(array, 2 * groups);
    MPL_ON_DEVICE(array, bounds, items, plane, size, subject, items);
    const uint64_t *posts = mpl_mail_read(array, 2 * groups, NULL);
    for (int64_t i = 0; i < groups; i++) {
        bounds.low = MPL_MIN(bounds.low, posts[2 * i]);
        bounds.high = MPL_MAX(bounds.high, posts[2 * i + 1]);
    }
    return bounds;
}

MplBounds mpl_device_bounds(MplArray *array, int64_t plane, int64_t size)
{
    return survey(array, plane, size, OF_VALUES);
}

MplBounds mpl_device_find_ends(MplArray *array, int64_t plane)
{
    return survey(array, plane, sizeof(int32_t), OF_NONZERO);
}

int64_t mpl_device_first_active(MplArray *array)
{
    if (array->machine.active == MPL_EVERYONE)
        return 0;
    uint64_t first = survey(array, 0, 0, OF_ACTIVE).low;
    return (int64_t)MPL_MIN(first, (uint64_t)array->machine.nproc);
}

/* If the addresses lie close together, all that is between them goes to the device. That is less
   than they and their values would be. */
bool mpl_device_gather(MplArray *array, int64_t values, int64_t addresses, int64_t size)
{
    MplBounds bounds = mpl_device_bounds(array, addresses, sizeof(void *));
    uint64_t most = mpl_clamp(array->machine.nproc * (size + 8), SMALL_WINDOW, LARGEST_WINDOW);

    if (bounds.low > bounds.high)
        return true;
    if (bounds.high - bounds.low > most)
        return false;
    int64_t length = (int64_t)(bounds.high - bounds.low) + size;
    if (!mpl_is_readable((const void *)bounds.low, length))
        return false;
    MplBuffer *scratch = &mpl_on_device(array)->scratch;
    mpl_buffer_reserve(scratch, length);
    mpl_buffer_write(*scratch, 0, length, (const void *)bounds.low);
    MPL_ON_DEVICE(array, gather, array->machine.nproc, values, addresses, size, bounds.low, length);
    return true;
}
