/* p_random: the counter-based generator Threefry-2x32-20 (Salmon, Moraes, Dror and Shaw, "Parallel
   random numbers: as easy as 1, 2, 3"). The key is (seed, iproc) and the counter is the number of
   values that the PE has drawn, so no PE's stream depends on what the others do. */
#include "library/call.h"
#include "machine/vector.h"

/* The rounds are one long chain, so a tile is worked as several streams of vectors side by side. */
enum { STREAMS = 4, LANES = MPL_TILE / STREAMS, DEFAULT_SEED = 1 };

#define EACH_STREAM(s) _Pragma("GCC unroll 4") for (int s = 0; s < STREAMS; s++)

typedef struct Generators {
    uint32_t *seeds; /* exclusive-or DEFAULT_SEED, as these planes start at zero */
    uint32_t *counts_low, *counts_high;
    uint32_t *slot; /* the call's result or argument */
} Generators;

static Generators find_generators(uint32_t *slot)
{
    static MplKept seeds, low, high;
    return (Generators){mpl_kept_plane(&seeds, sizeof(uint32_t)),
                        mpl_kept_plane(&low, sizeof(uint32_t)),
                        mpl_kept_plane(&high, sizeof(uint32_t)), slot};
}

typedef struct Threefry {
    uint32_t keys[3], x0, x1;
} Threefry;

MPL_INLINE Threefry threefry_start(uint32_t key0, uint32_t key1, uint32_t low, uint32_t high)
{
    return (Threefry){{key0, key1, key0 ^ key1 ^ 0x1bd11bda}, low + key0, high + key1};
}

MPL_INLINE void threefry_round(Threefry *t, int round)
{
    static const int rotations[8] = {13, 15, 26, 6, 17, 29, 16, 24};
    int rotation = rotations[round % 8], injection = round / 4 + 1;

    t->x0 += t->x1;
    t->x1 = (t->x1 << rotation | t->x1 >> (32 - rotation)) ^ t->x0;
    if (round % 4 == 3) {
        t->x0 += t->keys[injection % 3];
        t->x1 += t->keys[(injection + 1) % 3] + injection;
    }
}

MPL_INLINE void draw_tile(uint32_t *restrict results, const uint32_t *restrict seeds,
                          uint32_t *restrict low, uint32_t *restrict high, uint32_t first_pe,
                          uint64_t active)
{
    for (int lane = 0; lane < LANES; lane++) {
        Threefry states[STREAMS];
        EACH_STREAM (s) {
            int i = s * LANES + lane;
            uint32_t step = (uint32_t)(active >> s * LANES) >> lane & 1;
            states[s] = threefry_start(seeds[i] ^ DEFAULT_SEED, first_pe + i, low[i], high[i]);
            low[i] += step;
            high[i] += low[i] < step;
        }
#pragma GCC unroll 20
        for (int round = 0; round < 20; round++)
            EACH_STREAM (s)
                threefry_round(&states[s], round);
        EACH_STREAM (s)
            results[s * LANES + lane] = states[s].x0 >> 1;
    }
}

MPL_VECTORIZED static void draw_some(const Generators *g, int64_t begin, int64_t end)
{
    for (int64_t pe = begin; pe < end; pe += MPL_TILE) {
        uint64_t active = mpl_machine.active[pe / MPL_TILE];
        if (active)
            draw_tile(g->slot + pe, g->seeds + pe, g->counts_low + pe, g->counts_high + pe, pe,
                      active);
    }
}

static void seed_some(const Generators *g, int64_t begin, int64_t end)
{
    MPL_EACH_ACTIVE (pe, begin, end) {
        g->seeds[pe] = g->slot[pe] ^ DEFAULT_SEED;
        g->counts_low[pe] = g->counts_high[pe] = 0;
    }
}

MPL_KERNEL(draw, Generators, draw_some, 0)
MPL_KERNEL(seed, Generators, seed_some, 0)

MPL_ROUTINE void p_random(void)
{
    Generators generators = find_generators(MPL_CALL(sizeof(int)).result);
    draw(&generators);
}

MPL_ROUTINE void p_srandom(void)
{
    Generators generators = find_generators(MPL_CALL(MPL_SINGULAR, sizeof(int)).argument[0]);
    seed(&generators);
}
