/* Questions about the active set itself. */
#include "host/vector.h"
#include "library/call.h"

MPL_ROUTINE int selectFirst(void)
{
    return mpl_next_active(0, mpl_machine.nproc);
}

MPL_ROUTINE int selectOne(void)
{
    return mpl_next_active(0, mpl_machine.nproc);
}

typedef struct Numbering {
    int32_t *numbers;
    const int32_t *firsts; /* each tile's first number */
} Numbering;

MPL_VECTORIZED static void count_tiles(int32_t *firsts)
{
    const uint64_t *active = mpl_machine.active;
    int64_t tiles = mpl_pieces(mpl_machine.nproc, MPL_GRAIN);

    for (int64_t i = 0, count = 0; i < tiles; i++) {
        firsts[i] = count;
        count += __builtin_popcountll(active[i]);
    }
}

/* Counts the active PEs below each one by adding neighbouring bits, which vectorises anywhere. */
MPL_INLINE void number_half(int32_t *numbers, int32_t first, uint32_t active)
{
    for (uint32_t i = 0; i < 32; i++) {
        uint32_t sums = active << 1 << (31 - i);
        sums -= sums >> 1 & 0x55555555;
        sums = (sums & 0x33333333) + (sums >> 2 & 0x33333333);
        sums = (sums + (sums >> 4)) & 0x0f0f0f0f;
        sums += sums >> 8;
        numbers[i] = first + ((sums + (sums >> 16)) & 0xff);
    }
}

MPL_VECTORIZED static void number_tiles(const Numbering *numbering, int64_t begin, int64_t end)
{
    for (int64_t tile = begin; tile < end; tile += MPL_GRAIN) {
        uint64_t active = mpl_machine.active[tile / MPL_GRAIN];
        int32_t first = numbering->firsts[tile / MPL_GRAIN], *numbers = numbering->numbers + tile;
        number_half(numbers, first, active);
        number_half(numbers + 32, first + __builtin_popcount(active), active >> 32);
    }
}

MPL_KERNEL(number_pes, Numbering, number_tiles, 0)

MPL_ROUTINE void enumerate(void)
{
    MplCall call = MPL_CALL(sizeof(int));
    int32_t *firsts = mpl_plane(mpl_call_scratch(&call, 1));

    count_tiles(firsts);
    number_pes(&(Numbering){call.result, firsts});
}
