#include "schedule/footprint.h"

#include "host/numbers.h"

#include <stdbool.h>
#include <string.h>

int64_t mpl_operand_value(const MplOperand *operand, const void *mailbox)
{
    const char *captures = mailbox;
    int32_t narrow = 0;
    int64_t wide = 0;

    if (operand->capture != MPL_NO_CAPTURE && operand->size == sizeof narrow)
        memcpy(&narrow, captures + operand->capture, sizeof narrow);
    else if (operand->capture != MPL_NO_CAPTURE)
        memcpy(&wide, captures + operand->capture, sizeof wide);
    return operand->constant + narrow + wide;
}

/* The shorter way round. */
static int64_t rows_away(int64_t south, int64_t height)
{
    if (south < -MPL_MAX_REACH || south > MPL_MAX_REACH) {
        south = mpl_wrap(south, height);
        return mpl_min(south, height - south);
    }
    return south < 0 ? -south : south;
}

MplFootprint mpl_footprint(const MplMachine *machine, const MplKernel *kernel, const void *captures)
{
    MplFootprint footprint = {0};
    int64_t covered = 0; /* the end of the bytes counted so far, from the same capture */

    for (int i = 0; i < kernel->access_count; i++) {
        const MplAccess *access = &kernel->accesses[i];
        if (access->flags & MPL_ACCESS_ON_ACU)
            continue;
        if (access->map == MPL_MAP_XNET || access->map == MPL_MAP_ROW)
            footprint.rows =
                mpl_max(footprint.rows,
                        rows_away(mpl_operand_value(&access->south, captures), machine->nyproc));
        else if (access->map == MPL_MAP_XOR)
            footprint.partners |= (uint32_t)mpl_operand_value(&access->by, captures);
        else if (access->map != MPL_MAP_OWN)
            footprint.rows = MPL_MAX_PES;

        int64_t start = access->base.constant, end = start + access->bytes;
        bool goes_on = i && access[-1].base.capture == access->base.capture &&
                       !(access->flags & MPL_ACCESS_UNPLACED);
        covered = goes_on ? mpl_max(covered, start) : start;
        *(access->flags & MPL_ACCESS_POINTED ? &footprint.pointed_bytes : &footprint.named_bytes) +=
            mpl_max(end - covered, 0);
        covered = mpl_max(covered, end);
    }
    return footprint;
}
