/* Moves bytes in and out of the word layout, one plane of words at a time. A short strip goes
   through the cached runs, and a long one in bounded pieces of its own. */
#include "backends/remote/remote.h"
#include "host/fault.h"
#include "host/numbers.h"

#include <stdlib.h>
#include <string.h>

enum { WORD = 4, LONG_STRIP = 4 * MPL_RUN, PIECE = 1 << 20 };

/* One plane's part of a transfer: `bytes` from `skipped` on in each word. */
typedef struct Slice {
    int64_t plane, skipped, bytes;
    char *buffer;
    int64_t pitch;
    bool is_store;
} Slice;

static void exchange(const Slice *slice, char *words, char *buffer, int64_t count)
{
    char *to = slice->is_store ? words + slice->skipped : buffer;
    const char *from = slice->is_store ? buffer : words + slice->skipped;
    int64_t to_pitch = slice->is_store ? WORD : slice->pitch;
    int64_t from_pitch = slice->is_store ? slice->pitch : WORD;

    for (int64_t i = 0; i < count; i++, to += to_pitch, from += from_pitch)
        if (slice->bytes == WORD)
            memcpy(to, from, WORD);
        else
            for (int64_t byte = 0; byte < slice->bytes; byte++)
                to[byte] = from[byte];
}

static bool keeps_old_bytes(const Slice *slice)
{
    return !slice->is_store || slice->bytes < WORD;
}

static void through_runs(MplArray *array, const Slice *slice, MplStretch all)
{
    for (MplStretch pes = all; pes.begin < all.end; pes.begin = pes.end) {
        pes.end = mpl_min((pes.begin & -MPL_RUN) + MPL_RUN, all.end);
        if (slice->is_store && keeps_old_bytes(slice))
            mpl_run_reach(array, slice->plane, WORD, pes, false);
        exchange(slice, mpl_run_reach(array, slice->plane, WORD, pes, slice->is_store),
                 slice->buffer + (pes.begin - all.begin) * slice->pitch, pes.end - pes.begin);
    }
}

static void in_pieces(MplArray *array, const Slice *slice, MplStretch all)
{
    bool is_packed = slice->bytes == WORD && slice->pitch == WORD;
    char *spare = is_packed ? NULL : mpl_resize(NULL, mpl_min(all.end - all.begin, PIECE) * WORD);

    mpl_runs_drop(array, slice->plane, WORD);
    if (slice->is_store)
        mpl_views_outdate(array, slice->plane, WORD);
    for (MplStretch pes = all; pes.begin < all.end; pes.begin = pes.end) {
        pes.end = mpl_min(pes.begin + PIECE, all.end);
        char *buffer = slice->buffer + (pes.begin - all.begin) * slice->pitch;
        char *words = is_packed ? buffer : spare;
        if (keeps_old_bytes(slice))
            array->backend->read(array, slice->plane, WORD, pes, words);
        if (!is_packed)
            exchange(slice, words, buffer, pes.end - pes.begin);
        if (slice->is_store)
            array->backend->write(array, slice->plane, WORD, pes, words);
    }
    free(spare);
}

static void transfer(MplArray *array, MplStrip strip, char *buffer, int64_t pitch, bool is_store)
{
    Slice slice = {.pitch = pitch, .is_store = is_store};

    for (int64_t done = 0; done < strip.bytes; done += slice.bytes) {
        slice.plane = (strip.offset + done) & -WORD;
        slice.skipped = (strip.offset + done) % WORD;
        slice.bytes = mpl_min(WORD - slice.skipped, strip.bytes - done);
        slice.buffer = buffer + done;
        (strip.count < LONG_STRIP ? through_runs : in_pieces)(
            array, &slice, (MplStretch){strip.pe, strip.pe + strip.count});
    }
}

void mpl_remote_get(MplArray *array, MplStrip from, void *buffer, int64_t pitch)
{
    transfer(array, from, buffer, pitch, false);
}

void mpl_remote_put(MplArray *array, MplStrip to, const void *buffer, int64_t pitch)
{
    transfer(array, to, (char *)buffer, pitch, true);
}

/* Whole rows make one strip. */
static void transfer_rectangle(MplArray *array, MplRectangle area, char *buffer, bool is_store)
{
    int64_t width = array->machine.nxproc, rows = area.width == width ? area.height : 1;

    for (int64_t y = 0; y < area.height; y += rows)
        transfer(
            array,
            (MplStrip){(area.y + y) * width + area.x, rows * area.width, area.offset, area.bytes},
            buffer + y * area.width * area.bytes, area.bytes, is_store);
}

void mpl_remote_get_rectangle(MplArray *array, MplRectangle from, void *buffer)
{
    transfer_rectangle(array, from, buffer, false);
}

void mpl_remote_put_rectangle(MplArray *array, MplRectangle to, const void *buffer)
{
    transfer_rectangle(array, to, (char *)buffer, true);
}

uint64_t mpl_remote_text_length(MplArray *array, int64_t pe, int64_t offset, uint64_t limit)
{
    uint64_t length = 0;

    for (int64_t at = offset; length < limit; at++, length++)
        if (!((const char *)mpl_reach(array, at & -WORD, WORD, pe, false))[at % WORD])
            break;
    return length;
}
