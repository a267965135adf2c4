/* Segmented scans. Each section of PEs is scanned by itself; then what flows in from the sections
   before is added to its first segment. That regroups the operations, so a floating scan is one
   section. */
#include "backends/threads/operations.h"
#include "host/fault.h"
#include "host/numbers.h"
#include "host/vector.h"
#include "schedule/schedule.h"

#include <stdlib.h>

MPL_PROVIDES(scan);

enum { SECTION = 4096 };

typedef struct Section {
    uint64_t carry;   /* a T: first what flows out of the section alone, then what flows into it */
    int64_t open_end; /* where its first segment stops */
    bool is_cut;      /* a segment ends in it */
} Section;

typedef struct Scan Scan;

typedef struct ScanType {
    void (*scan_section)(const Scan *, Section *, int64_t begin, int64_t end);
    void (*pass_carries)(Section *, int64_t count);
    void (*add_carry)(const Scan *, const Section *, int64_t begin);
    bool is_floating;
} ScanType;

struct Scan {
    const ScanType *type;
    void *results;
    const void *values;
    const int32_t *ends;
    const uint64_t *active;
    int64_t end; /* nproc, rounded up to a grain */
    Section *sections;
    int64_t section_size;
};

MPL_VECTORIZED static uint64_t find_ends(const int32_t *ends, int64_t grain)
{
    static const uint32_t bit[32] = {
#define FOUR_BITS(n) 1u << (n), 2u << (n), 4u << (n), 8u << (n)
        FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),  FOUR_BITS(12),
        FOUR_BITS(16), FOUR_BITS(20), FOUR_BITS(24), FOUR_BITS(28),
    };
    uint32_t low = 0, high = 0;

    for (int64_t i = 0; i < 32; i++) {
        low |= -(uint32_t)(ends[grain + i] != 0) & bit[i];
        high |= -(uint32_t)(ends[grain + 32 + i] != 0) & bit[i];
    }
    return (uint64_t)high << 32 | low;
}

/* The active PEs of a grain that end a segment. The section takes note of its first. */
static uint64_t ends_in_grain(const Scan *scan, Section *section, int64_t grain, uint64_t active)
{
    uint64_t ends = active ? find_ends(scan->ends, grain) & active : 0;

    if (ends && !section->is_cut) {
        section->is_cut = true;
        section->open_end = grain + __builtin_ctzll(ends) + 1;
    }
    return ends;
}

/* A range of PEs answers for the sections that start in it. */
static void scan_some_sections(const Scan *scan, int64_t begin, int64_t end)
{
    int64_t size = scan->section_size;

    for (int64_t i = mpl_pieces(begin, size); i * size < end; i++) {
        Section section = {.open_end = mpl_min((i + 1) * size, scan->end)};
        scan->type->scan_section(scan, &section, i * size, section.open_end);
        scan->sections[i] = section;
    }
}

static void add_some_carries(const Scan *scan, int64_t begin, int64_t end)
{
    for (int64_t i = mpl_max(mpl_pieces(begin, SECTION), 1); i * SECTION < end; i++)
        scan->type->add_carry(scan, &scan->sections[i], i * SECTION);
}

MPL_KERNEL(scan_sections, Scan, scan_some_sections, MPL_KERNEL_UNEVEN)
MPL_KERNEL(add_carries, Scan, add_some_carries, MPL_KERNEL_UNEVEN)

static void run_scan(MplArray *array, const ScanType *type, MplOperands operands)
{
    Section only;
    Scan scan = {.type = type,
                 .results = mpl_plane(array, operands.results),
                 .values = mpl_plane(array, operands.values),
                 .ends = mpl_plane(array, operands.control),
                 .active = mpl_active_bits(array),
                 .end = mpl_round_up(array->machine.nproc, MPL_GRAIN),
                 .sections = &only,
                 .section_size = MPL_MAX_PES};
    int64_t count = mpl_pieces(array->machine.nproc, SECTION);

    if (type->is_floating || count == 1 || mpl_schedule(array)->threads == 1) {
        scan_some_sections(&scan, 0, 1);
        return;
    }
    scan.section_size = SECTION;
    scan.sections = mpl_resize(NULL, count * sizeof *scan.sections);
    scan_sections(array, &scan);
    type->pass_carries(scan.sections, count);
    add_carries(array, &scan);
    free(scan.sections);
}

#define DEFINE_SCAN(name, T, OPERATOR, identity) \
    static void scan_section##name(const Scan *scan, Section *section, int64_t begin, int64_t end) \
    { \
        T total = identity; \
        for (int64_t grain = begin; grain < end; grain += MPL_GRAIN) { \
            const T *values = (const T *)scan->values + grain; \
            T *results = (T *)scan->results + grain; \
            uint64_t active = scan->active[grain / MPL_GRAIN]; \
            uint64_t ends = ends_in_grain(scan, section, grain, active); \
            if (active == UINT64_MAX && !ends) { \
                _Pragma("GCC unroll 8") for (int i = 0; i < MPL_GRAIN; i++) results[i] = total = \
                    OPERATOR(total, values[i]); \
                continue; \
            } \
            for (; active; active &= active - 1) { \
                int i = __builtin_ctzll(active); \
                results[i] = total = OPERATOR(total, values[i]); \
                total = ends >> i & 1 ? identity : total; \
            } \
        } \
        *(T *)&section->carry = total; \
    } \
\
    static void pass_carries##name(Section *sections, int64_t count) \
    { \
        T inflow = identity; \
        for (int64_t i = 0; i < count; i++) { \
            T own = *(T *)&sections[i].carry; \
            *(T *)&sections[i].carry = inflow; \
            inflow = sections[i].is_cut ? own : OPERATOR(inflow, own); \
        } \
    } \
\
    static void add_carry##name(const Scan *scan, const Section *section, int64_t begin) \
    { \
        T inflow = *(const T *)&section->carry, *results = scan->results; \
        for (int64_t pe = begin, end = section->open_end; pe < end; pe++) \
            results[pe] = OPERATOR(inflow, results[pe]); \
    }

MPL_COMBINATIONS(DEFINE_SCAN)

void mpl_threads_scan(MplArray *array, MplCombination combination, MplOperands operands)
{
#define TYPE(name, T, ...) \
    {scan_section##name, pass_carries##name, add_carry##name, MPL_IS_FLOATING(T)},
    static const ScanType types[] = {MPL_COMBINATIONS(TYPE)};
    run_scan(array, &types[combination], operands);
}
