/* Combining sends. */
#include "backends/threads/operations.h"
#include "host/vector.h"

MPL_PROVIDES(send);

/* Senders are taken in `iproc` order, which fixes the rounding. Adding 0 to the identity makes the
   sum of nothing 0.0 and not -0.0. */
#define DEFINE_SEND(name, T, OPERATOR, identity) \
    static void send##name(void *result_plane, const void *value_plane, const int32_t *targets, \
                           const uint64_t *active, int64_t nproc) \
    { \
        const T *values = value_plane; \
        T *results = result_plane; \
\
        mpl_fill(results, &(T){identity + 0}, sizeof(T), nproc); \
        for (int64_t grain = 0; grain < nproc; grain += MPL_GRAIN) \
            for (uint64_t bits = active[grain / MPL_GRAIN]; bits; bits &= bits - 1) { \
                int64_t pe = grain + __builtin_ctzll(bits); \
                T *result = &results[targets[pe]]; \
                *result = OPERATOR(*result, values[pe]); \
            } \
    }

MPL_COMBINATIONS(DEFINE_SEND)

void mpl_threads_send(MplArray *array, MplCombination combination, MplOperands operands)
{
#define NAME(name, ...) send##name,
    static void (*const sends[])(void *, const void *, const int32_t *, const uint64_t *,
                                 int64_t) = {MPL_COMBINATIONS(NAME)};
    sends[combination](mpl_plane(array, operands.results), mpl_plane(array, operands.values),
                       mpl_plane(array, operands.control), mpl_active_bits(array),
                       array->machine.nproc);
}
