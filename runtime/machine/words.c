#include "machine/words.h"

#include "machine/numbers.h"
#include "machine/vector.h"

/* The PEs whose part of the buffer should stay in the cache while their planes are visited. */
enum { BAND = 256 };

/* The common pitches get loops of their own, which vectorise. */
MPL_INLINE void copy_spaced(char *restrict to, int64_t to_pitch, const char *restrict from,
                            int64_t from_pitch, int64_t size, int64_t count)
{
#define COPY(to_step, from_step) \
    for (int64_t i = 0; i < count; i++) \
    memcpy(to + i * (to_step), from + i * (from_step), size)

    if (count == 1)
        memcpy(to, from, size);
    else if (to_pitch == 4 && from_pitch == 4)
        COPY(4, 4);
    else if (to_pitch == 4 && from_pitch == 0)
        COPY(4, 0);
    else
        COPY(to_pitch, from_pitch);
#undef COPY
}

MPL_INLINE void copy_piece(char *to, int64_t to_pitch, const char *from, int64_t from_pitch,
                           int64_t size, int64_t count)
{
    if (size == 4)
        copy_spaced(to, to_pitch, from, from_pitch, 4, count);
    else
        copy_spaced(to, to_pitch, from, from_pitch, 1, count);
}

MPL_VECTORIZED static void exchange(MplPatch patch, char *buffer, int64_t pitch, bool is_store)
{
    for (int64_t first = 0; first < patch.count; first += BAND) {
        int64_t count = mpl_min(BAND, patch.count - first);
        for (int64_t done = 0, size; done < patch.bytes; done += size) {
            char *inside = mpl_byte(patch.pe + first, patch.offset + done);
            char *outside = buffer + first * pitch + done;
            size = (patch.offset + done) % 4 == 0 && patch.bytes - done >= 4 ? 4 : 1;
            if (is_store)
                copy_piece(inside, 4, outside, pitch, size, count);
            else
                copy_piece(outside, pitch, inside, 4, size, count);
        }
    }
}

void mpl_words_store(MplPatch to, const void *buffer, int64_t pitch)
{
    exchange(to, (char *)buffer, pitch, true);
}

void mpl_words_load(MplPatch from, void *buffer, int64_t pitch)
{
    exchange(from, buffer, pitch, false);
}

MPL_VECTORIZED static void copy(MplPatch to, int64_t from_pe, int64_t from_offset)
{
    bool is_backward = to.offset > from_offset && to.offset < from_offset + to.bytes;

    for (int64_t left = to.bytes, size; left > 0; left -= size) {
        int64_t edge = is_backward ? left : to.bytes - left;
        size = ((to.offset + edge) | (from_offset + edge)) % 4 == 0 && left >= 4 ? 4 : 1;
        int64_t at = is_backward ? edge - size : edge;
        copy_piece(mpl_byte(to.pe, to.offset + at), 4, mpl_byte(from_pe, from_offset + at), 4, size,
                   to.count);
    }
}

void mpl_words_copy(MplPatch to, int64_t from_pe, int64_t from_offset)
{
    if (to.pe != from_pe || to.offset != from_offset)
        copy(to, from_pe, from_offset);
}
