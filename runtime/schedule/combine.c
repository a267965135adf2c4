#include "schedule/combine.h"

#include <string.h>

#define DEFINE_COMBINER(name, T) \
    static uint64_t name(MplCombine combine, uint64_t earlier, uint64_t later) \
    { \
        T a, b; \
        memcpy(&a, &earlier, sizeof a); \
        memcpy(&b, &later, sizeof b); \
        if (combine == MPL_COMBINE_ADD) \
            a += b; \
        else if (combine == MPL_COMBINE_MUL) \
            a *= b; \
        else if (combine == MPL_COMBINE_MIN ? b < a : b > a) \
            a = b; \
        memcpy(&earlier, &a, sizeof a); \
        return earlier; \
    }

DEFINE_COMBINER(combine_signed, int64_t)
DEFINE_COMBINER(combine_unsigned, uint64_t)
DEFINE_COMBINER(combine_float, float)
DEFINE_COMBINER(combine_double, double)

static uint64_t combine_one(MplResult kind, uint64_t earlier, uint64_t later)
{
    switch (kind.combine) {
    case MPL_COMBINE_AND: return earlier & later;
    case MPL_COMBINE_OR: return earlier | later;
    }
    switch (kind.number) {
    case MPL_SIGNED: return combine_signed(kind.combine, earlier, later);
    case MPL_UNSIGNED: return combine_unsigned(kind.combine, earlier, later);
    case MPL_FLOAT: return combine_float(kind.combine, earlier, later);
    default: return combine_double(kind.combine, earlier, later);
    }
}

void mpl_combine(const MplKernel *kernel, MplTotals *totals, const uint64_t *results)
{
    for (int i = 0; i < kernel->result_count; i++)
        totals->values[i] = totals->is_set
                                ? combine_one(kernel->results[i], totals->values[i], results[i])
                                : results[i];
    totals->is_set = true;
}
