/* Segmented scans. Each block of PEs is scanned by itself; then what flows in from the blocks
   before is added to its first segment. That regroups the operations, so a floating scan is one
   block. */
#include "host/vector.h"
#include "library/call.h"
#include "array/families.h"

#include <stdlib.h>

enum { BLOCK = 4096 };

typedef struct Block {
    uint64_t carry;   /* a T: first what flows out of the block alone, then what flows into it */
    int64_t open_end; /* where its first segment stops */
    bool is_cut;      /* a segment ends in it */
} Block;

typedef struct Scan Scan;

typedef struct ScanType {
    void (*scan_block)(const Scan *, Block *, int64_t begin, int64_t end);
    void (*pass_carries)(Block *, int64_t count);
    void (*add_carry)(const Scan *, const Block *, int64_t begin);
    bool is_floating;
} ScanType;

struct Scan {
    const ScanType *type;
    void *results;
    const void *values;
    const int32_t *ends;
    Block *blocks;
    int64_t block_size;
};

MPL_VECTORIZED static uint64_t find_ends(const int32_t *ends, int64_t tile)
{
    static const uint32_t bit[32] = {
#define FOUR_BITS(n) 1u << (n), 2u << (n), 4u << (n), 8u << (n)
        FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),  FOUR_BITS(12),
        FOUR_BITS(16), FOUR_BITS(20), FOUR_BITS(24), FOUR_BITS(28),
    };
    uint32_t low = 0, high = 0;

    for (int64_t i = 0; i < 32; i++) {
        low |= -(uint32_t)(ends[tile + i] != 0) & bit[i];
        high |= -(uint32_t)(ends[tile + 32 + i] != 0) & bit[i];
    }
    return (uint64_t)high << 32 | low;
}

/* The active PEs of a tile that end a segment. The block takes note of its first. */
static uint64_t ends_in_tile(const Scan *scan, Block *block, int64_t tile, uint64_t active)
{
    uint64_t ends = active ? find_ends(scan->ends, tile) & active : 0;

    if (ends && !block->is_cut) {
        block->is_cut = true;
        block->open_end = tile + __builtin_ctzll(ends) + 1;
    }
    return ends;
}

/* A range of PEs answers for the blocks that start in it. */
static void scan_some_blocks(const Scan *scan, int64_t begin, int64_t end)
{
    int64_t size = scan->block_size, last = mpl_round_up(mpl_machine.nproc, MPL_GRAIN);

    for (int64_t i = mpl_pieces(begin, size); i * size < end; i++) {
        Block block = {.open_end = mpl_min((i + 1) * size, last)};
        scan->type->scan_block(scan, &block, i * size, block.open_end);
        scan->blocks[i] = block;
    }
}

static void add_some_carries(const Scan *scan, int64_t begin, int64_t end)
{
    for (int64_t i = mpl_max(mpl_pieces(begin, BLOCK), 1); i * BLOCK < end; i++)
        scan->type->add_carry(scan, &scan->blocks[i], i * BLOCK);
}

MPL_KERNEL(scan_blocks, Scan, scan_some_blocks, MPL_KERNEL_UNEVEN)
MPL_KERNEL(add_carries, Scan, add_some_carries, MPL_KERNEL_UNEVEN)

static void run_scan(MplCall call, const ScanType *type)
{
    Block only;
    Scan scan = {type, call.result, call.argument[0], call.argument[1], &only, MPL_MAX_PES};
    int64_t count = mpl_pieces(mpl_machine.nproc, BLOCK);

    if (type->is_floating || count == 1 || !mpl_launch_has_threads()) {
        scan_some_blocks(&scan, 0, 1);
        return;
    }
    scan.block_size = BLOCK;
    scan.blocks = mpl_resize(NULL, count * sizeof *scan.blocks);
    scan_blocks(&scan);
    type->pass_carries(scan.blocks, count);
    add_carries(&scan);
    free(scan.blocks);
}

#define DEFINE_SCAN(name, T, OPERATOR, identity) \
    static void scan_block##name(const Scan *scan, Block *block, int64_t begin, int64_t end) \
    { \
        T total = identity; \
        for (int64_t tile = begin; tile < end; tile += MPL_GRAIN) { \
            const T *values = (const T *)scan->values + tile; \
            T *results = (T *)scan->results + tile; \
            uint64_t active = mpl_machine.active[tile / MPL_GRAIN]; \
            uint64_t ends = ends_in_tile(scan, block, tile, active); \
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
        *(T *)&block->carry = total; \
    } \
\
    static void pass_carries##name(Block *blocks, int64_t count) \
    { \
        T inflow = identity; \
        for (int64_t i = 0; i < count; i++) { \
            T own = *(T *)&blocks[i].carry; \
            *(T *)&blocks[i].carry = inflow; \
            inflow = blocks[i].is_cut ? own : OPERATOR(inflow, own); \
        } \
    } \
\
    static void add_carry##name(const Scan *scan, const Block *block, int64_t begin) \
    { \
        T inflow = *(const T *)&block->carry, *results = scan->results; \
        for (int64_t pe = begin, end = block->open_end; pe < end; pe++) \
            results[pe] = OPERATOR(inflow, results[pe]); \
    } \
\
    MPL_ROUTINE void scan##name(void) \
    { \
        static const ScanType type = {scan_block##name, pass_carries##name, add_carry##name, \
                                      MPL_IS_FLOATING(T)}; \
        run_scan(MPL_CALL(sizeof(T), sizeof(T), sizeof(int)), &type); \
    }

MPL_COMBINATIONS(DEFINE_SCAN)
