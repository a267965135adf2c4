/* PE memory, tables and coordinates. */

/* A program may read PE memory as another type than it wrote. */
#define MPL_ANY(T) typedef T __attribute__((may_alias)) mpl_any_##T;
MPL_ANY(uchar) MPL_ANY(ushort) MPL_ANY(uint) MPL_ANY(int) MPL_ANY(ulong) MPL_ANY(float)
#if MPL_HAS_DOUBLES
MPL_ANY(double)
#endif

enum { MPL_EVERYONE = 64, MPL_FIRST_OBJECT = 80, MPL_SECTION = 1024, MPL_LANES = 64 };

/* `memory` holds the offsets up to stack_end, and then those from heap_start to heap_end. */
typedef struct MplMachine {
    int nproc, nxproc, nyproc, lnproc, lxproc, lyproc;
    uint reciprocal, shift; /* to divide by nxproc */
    uint active, stack_end, heap_start, heap_end;
    uint launch;   /* its number */
    uint captures; /* where they are among the tables, if they are no argument */
    ulong stride;
    ulong self; /* the host's address of the MplDeviceKernel */
} MplMachine;

#define MPL_PARAMETERS MPL_GLOBAL uchar *memory, MplMachine machine
#define MPL_ARRAY memory, machine

MPL_FUNCTION MPL_GLOBAL uchar *mpl_start(MPL_PARAMETERS, uint offset)
{
    uint gap = offset < machine.stack_end ? 0 : machine.heap_start - machine.stack_end;
    return memory + (offset - MPL_FIRST_OBJECT - gap) * machine.stride;
}

/* Whether there is memory for these bytes. Any others read as zero, and are not written. */
MPL_FUNCTION bool mpl_lies_within(MplMachine machine, ulong offset, uint bytes)
{
    return (offset < machine.heap_end) & (offset >= MPL_FIRST_OBJECT) &
           (((uint)offset + bytes <= machine.stack_end) |
            (((uint)offset >= machine.heap_start) & ((uint)offset + bytes <= machine.heap_end)));
}

#define mpl_has(offset, bytes) mpl_lies_within(machine, offset, bytes)
#define mpl_plane(T, offset) ((MPL_GLOBAL mpl_any_##T *)mpl_start(MPL_ARRAY, (uint)(offset)))
#define mpl_all_are_active (!MPL_IS_MASKED || machine.active == MPL_EVERYONE)
#define mpl_is_active(pe) (mpl_all_are_active || mpl_plane(uchar, machine.active)[pe])

/* In the word layout, a scalar that lies within one word. */
#define mpl_in_word(T, offset, pe) \
    (*(MPL_GLOBAL mpl_any_##T *)((MPL_GLOBAL uchar *)(mpl_plane(uint, (offset) & ~3) + (pe)) + ((offset) & 3)))

MPL_FUNCTION ulong mpl_load_words(MPL_PARAMETERS, uint offset, int pe)
{
    return mpl_plane(uint, offset)[pe] | (ulong)mpl_plane(uint, offset)[machine.stride + pe] << 32;
}

MPL_FUNCTION void mpl_store_words(MPL_PARAMETERS, uint offset, int pe, ulong bits)
{
    mpl_plane(uint, offset)[pe] = (uint)bits;
    mpl_plane(uint, offset)[machine.stride + pe] = (uint)(bits >> 32);
}

/* These two take any alignment. A processor's vectors have no branches, and move only whole words
   well, so there each takes all the words that the scalar may lie in. */
#if MPL_ON_CPU
#define MPL_EACH_WORD(size) _Pragma("unroll") for (uint at = 0; at < (size) + 3; at += 4)
#define mpl_word_near(offset, size, at) mpl_plane(uint, ((offset) + mpl_min(at, (size) - 1)) & ~3)[pe]

MPL_FUNCTION ulong mpl_load_bytes(MPL_PARAMETERS, uint offset, int pe, uint size)
{
    uint skip = 8 * (offset % 4), words[3] = {0};
    MPL_EACH_WORD(size)
        words[at / 4] = mpl_word_near(offset, size, at);
    uint low = words[0] >> skip | words[1] << 1 << (31 - skip);
    uint high = words[1] >> skip | words[2] << 1 << (31 - skip);
    return (low | (ulong)high << 32) & ~0ul >> (64 - 8 * size);
}

/* The part of `bits` that goes `at` bytes into the first word. */
MPL_FUNCTION uint mpl_part_for(ulong bits, uint at, uint skip)
{
    uint own = at < 8 ? (uint)(bits >> 8 * at) : 0, before = at ? (uint)(bits >> (8 * at - 32)) : 0;
    return own << skip | before >> 1 >> (31 - skip);
}

/* A word that is met twice gets the same value both times. */
MPL_FUNCTION void mpl_store_bytes(MPL_PARAMETERS, uint offset, int pe, uint size, ulong bits)
{
    uint skip = 8 * (offset % 4), words[3], last = 0;
    MPL_EACH_WORD(size) {
        uint old = mpl_word_near(offset, size, at);
        uint mask = mpl_part_for(~0ul >> (64 - 8 * size), at, skip);
        uint word = (old & ~mask) | (mpl_part_for(bits, at, skip) & mask);
        words[at / 4] = last = mask ? word : last;
    }
    MPL_EACH_WORD(size)
        mpl_word_near(offset, size, at) = words[at / 4];
}
#else
MPL_FUNCTION ulong mpl_load_bytes(MPL_PARAMETERS, uint offset, int pe, uint size)
{
    if (size >= 4 && offset % 4 == 0)
        return size == 4 ? mpl_plane(uint, offset)[pe] : mpl_load_words(MPL_ARRAY, offset, pe);
    ulong bits = 0;
#pragma unroll
    for (uint i = 0; i < size; i++)
        bits |= (ulong)mpl_in_word(uchar, offset + i, pe) << 8 * i;
    return bits;
}

MPL_FUNCTION void mpl_store_bytes(MPL_PARAMETERS, uint offset, int pe, uint size, ulong bits)
{
    if (size == 4 && offset % 4 == 0) {
        mpl_plane(uint, offset)[pe] = (uint)bits;
    } else if (size == 8 && offset % 4 == 0) {
        mpl_store_words(MPL_ARRAY, offset, pe, bits);
    } else {
#pragma unroll
        for (uint i = 0; i < size; i++)
            mpl_in_word(uchar, offset + i, pe) = (uchar)(bits >> 8 * i);
    }
}
#endif

/* From the copy of an ACU object that has `length` bytes. A stray read stays within it. */
MPL_FUNCTION ulong mpl_look_up(MPL_GLOBAL const uchar *table, ulong length, ulong at, uint size,
                               bool is_aligned)
{
    table += at <= length - size ? (uint)at : 0;
    if (is_aligned && size == 2)
        return *(MPL_GLOBAL const ushort *)table;
    if (is_aligned && size >= 4)
        return *(MPL_GLOBAL const uint *)table |
               (size == 8 ? (ulong)((MPL_GLOBAL const uint *)table)[1] << 32 : 0);
    ulong bits = 0;
#pragma unroll
    for (uint i = 0; i < size; i++)
        bits |= (ulong)table[i] << 8 * i;
    return bits;
}

/* ---- Places ---- */

/* Modulo, never negative. A distance is seldom far out of range. */
MPL_FUNCTION long mpl_wrap(long distance, long size)
{
    if (distance < -size || distance >= size)
        distance %= size;
    return distance < 0 ? distance + size : distance;
}

/* One step round a ring, in a direction that is known when compiling; or any that is wrapped. */
#define mpl_next(at, size) ((at) == (size) - 1 ? 0 : (at) + 1)
#define mpl_previous(at, size) ((at) == 0 ? (size) - 1 : (at) - 1)
#define mpl_onward(at, step, size) ((at) + (step) - ((at) >= (size) - (step) ? (size) : 0))
#define mpl_row_of(pe) ((int)((ulong)(uint)(pe) * machine.reciprocal >> machine.shift))
#define mpl_some_pe(pe) ((int)mpl_min((uint)(pe), (uint)machine.nproc - 1))
