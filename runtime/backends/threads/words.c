/* Moves bytes in and out of the word layout, for a strip at a time. */
#include "backends/threads/operations.h"
#include "host/numbers.h"
#include "host/vector.h"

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

/* A buffer of chars or shorts, which lie `shift` bits into each PE's word. Whole words are read and
   written, as vectors have no other way to reach every fourth byte. */
MPL_INLINE void exchange_narrow(uint32_t *restrict words, char *restrict buffer, int shift,
                                int size, int64_t count, bool is_store)
{
    uint32_t others = ~(((UINT32_C(1) << 8 * size) - 1) << shift);

    for (int64_t i = 0; i < count; i++) {
        if (is_store) {
            uint16_t value = (uint8_t)buffer[i];
            if (size == 2)
                memcpy(&value, buffer + 2 * i, 2);
            words[i] = (words[i] & others) | (uint32_t)value << shift;
        } else {
            uint16_t value = words[i] >> shift;
            if (size == 2)
                memcpy(buffer + 2 * i, &value, 2);
            else
                buffer[i] = (char)value;
        }
    }
}

/* A buffer of doubles or longs, whose halves lie in two planes. */
MPL_INLINE void exchange_wide(uint32_t *restrict low, uint32_t *restrict high,
                              char *restrict buffer, int64_t count, bool is_store)
{
    for (int64_t i = 0; i < count; i++) {
        uint64_t value = (uint64_t)high[i] << 32 | low[i];
        if (is_store) {
            memcpy(&value, buffer + 8 * i, 8);
            low[i] = value;
            high[i] = value >> 32;
        } else {
            memcpy(buffer + 8 * i, &value, 8);
        }
    }
}

/* Serves a strip of one aligned scalar on each PE, packed in the buffer, or returns false. */
MPL_INLINE bool exchange_scalars(MplArray *array, MplStrip strip, char *buffer, bool is_store)
{
    uint32_t *words = (uint32_t *)mpl_byte(array, strip.pe, strip.offset & -4);
    int shift = strip.offset % 4 * 8;

    if (strip.bytes == 1)
        exchange_narrow(words, buffer, shift, 1, strip.count, is_store);
    else if (strip.bytes == 2 && shift <= 16)
        exchange_narrow(words, buffer, shift, 2, strip.count, is_store);
    else if (strip.bytes == 8 && shift == 0)
        exchange_wide(words, words + array->machine.stride, buffer, strip.count, is_store);
    else
        return false;
    return true;
}

MPL_INLINE void exchange(MplArray *array, MplStrip strip, char *buffer, int64_t pitch,
                         bool is_store)
{
    if (pitch == strip.bytes && strip.count > 1 && exchange_scalars(array, strip, buffer, is_store))
        return;
    for (int64_t first = 0; first < strip.count; first += BAND) {
        int64_t count = mpl_min(BAND, strip.count - first);
        for (int64_t done = 0, size; done < strip.bytes; done += size) {
            char *inside = mpl_byte(array, strip.pe + first, strip.offset + done);
            char *outside = buffer + first * pitch + done;
            size = (strip.offset + done) % 4 == 0 && strip.bytes - done >= 4 ? 4 : 1;
            if (is_store)
                copy_piece(inside, 4, outside, pitch, size, count);
            else
                copy_piece(outside, pitch, inside, 4, size, count);
        }
    }
}

MPL_VECTORIZED static void store(MplArray *array, MplStrip to, const void *buffer, int64_t pitch)
{
    exchange(array, to, (char *)buffer, pitch, true);
}

MPL_VECTORIZED static void load(MplArray *array, MplStrip from, void *buffer, int64_t pitch)
{
    exchange(array, from, buffer, pitch, false);
}

void mpl_words_put(MplArray *array, MplStrip to, const void *buffer, int64_t pitch)
{
    store(array, to, buffer, pitch);
}

void mpl_words_get(MplArray *array, MplStrip from, void *buffer, int64_t pitch)
{
    load(array, from, buffer, pitch);
}

MPL_VECTORIZED static void copy(MplArray *array, MplStrip to, int64_t from_pe, int64_t from_offset)
{
    bool is_backward = to.offset > from_offset && to.offset < from_offset + to.bytes;

    for (int64_t left = to.bytes, size; left > 0; left -= size) {
        int64_t edge = is_backward ? left : to.bytes - left;
        size = ((to.offset + edge) | (from_offset + edge)) % 4 == 0 && left >= 4 ? 4 : 1;
        int64_t at = is_backward ? edge - size : edge;
        copy_piece(mpl_byte(array, to.pe, to.offset + at), 4,
                   mpl_byte(array, from_pe, from_offset + at), 4, size, to.count);
    }
}

void mpl_words_copy(MplArray *array, MplStrip to, int64_t from_pe, int64_t from_offset)
{
    if (to.pe != from_pe || to.offset != from_offset)
        copy(array, to, from_pe, from_offset);
}

uint64_t mpl_words_text_length(MplArray *array, int64_t pe, int64_t offset, uint64_t limit)
{
    int64_t next_word = 4 * array->machine.stride - 3;
    uint64_t length = 0;

    for (const char *at = mpl_byte(array, pe, offset); length < limit && *at; length++)
        at += (offset + length) % 4 == 3 ? next_word : 1;
    return length;
}
