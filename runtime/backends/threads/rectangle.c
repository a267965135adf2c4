/* Copies between a rectangle of PEs and a packed buffer. */
#include "backends/threads/operations.h"
#include "host/numbers.h"

typedef struct Transfer {
    MplArray *array;
    MplRectangle area;
    char *buffer;
    bool fills_pes;
} Transfer;

static void transfer_range(const Transfer *transfer, int64_t begin, int64_t end)
{
    MplRectangle area = transfer->area;
    int64_t nxproc = transfer->array->machine.nxproc;

    for (int64_t y = mpl_max(area.y, begin / nxproc); y < area.y + area.height; y++) {
        int64_t row = y * nxproc + area.x, first = mpl_max(row, begin);
        if (row >= end)
            break;
        MplStrip strip = {first, mpl_min(row + area.width, end) - first, area.offset, area.bytes};
        char *data = transfer->buffer + ((y - area.y) * area.width + first - row) * area.bytes;
        if (transfer->fills_pes)
            mpl_words_put(transfer->array, strip, data, area.bytes);
        else
            mpl_words_get(transfer->array, strip, data, area.bytes);
    }
}

MPL_KERNEL(transfer_all, Transfer, transfer_range, MPL_KERNEL_UNEVEN)

void mpl_rectangle_get(MplArray *array, MplRectangle from, void *buffer)
{
    transfer_all(array, &(Transfer){array, from, buffer, false});
}

void mpl_rectangle_put(MplArray *array, MplRectangle to, const void *buffer)
{
    transfer_all(array, &(Transfer){array, to, (char *)buffer, true});
}
