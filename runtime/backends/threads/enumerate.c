/* Numbers the active PEs. */
#include "array/arena.h"
#include "backends/threads/operations.h"
#include "host/numbers.h"
#include "host/vector.h"

MPL_PROVIDES(enumerate);

typedef struct Numbering {
    const uint64_t *active;
    int32_t *numbers;
    const int32_t *firsts; /* each grain's first number */
} Numbering;

MPL_VECTORIZED static void count_grains(int32_t *firsts, const uint64_t *active, int64_t grains)
{
    for (int64_t i = 0, count = 0; i < grains; i++) {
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

MPL_VECTORIZED static void number_grains(const Numbering *numbering, int64_t begin, int64_t end)
{
    for (int64_t grain = begin; grain < end; grain += MPL_GRAIN) {
        uint64_t active = numbering->active[grain / MPL_GRAIN];
        int32_t first = numbering->firsts[grain / MPL_GRAIN], *numbers = numbering->numbers + grain;
        number_half(numbers, first, active);
        number_half(numbers + 32, first + __builtin_popcount(active), active >> 32);
    }
}

MPL_KERNEL(number_pes, Numbering, number_grains, 0)

void mpl_threads_enumerate(MplArray *array, MplOperands operands)
{
    int32_t *firsts = mpl_plane(array, mpl_arena_scratch(array, &operands.free, 1));
    const uint64_t *active = mpl_active_bits(array);

    count_grains(firsts, active, mpl_pieces(array->machine.nproc, MPL_GRAIN));
    number_pes(array, &(Numbering){active, mpl_plane(array, operands.results), firsts});
}
