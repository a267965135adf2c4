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

/* Rank 0 adds up a sum from every section of every rank, so sums have loops of their own. */
#define DEFINE_SUM(name, T) \
    static uint64_t name(uint64_t total, const uint64_t *results, int64_t pitch, int64_t count) \
    { \
        T sum, term; \
        memcpy(&sum, &total, sizeof sum); \
        for (int64_t i = 0; i < count; i++) { \
            memcpy(&term, results + i * pitch, sizeof term); \
            sum += term; \
        } \
        memcpy(&total, &sum, sizeof sum); \
        return total; \
    }

DEFINE_SUM(sum_floats, float)
DEFINE_SUM(sum_doubles, double)

void mpl_combine_all(const MplKernel *kernel, MplTotals *totals, const uint64_t *results,
                     int64_t count)
{
    int64_t pitch = kernel->result_count;

    if (count && !totals->is_set) {
        mpl_combine(kernel, totals, results);
        results += pitch;
        count--;
    }
    for (int i = 0; i < pitch; i++) {
        MplResult kind = kernel->results[i];
        uint64_t *total = &totals->values[i];
        if (kind.combine == MPL_COMBINE_ADD && kind.number >= MPL_FLOAT)
            *total = (kind.number == MPL_FLOAT ? sum_floats : sum_doubles)(*total, results + i,
                                                                           pitch, count);
        else
            for (int64_t range = 0; range < count; range++)
                *total = combine_one(kind, *total, results[range * pitch + i]);
    }
}
