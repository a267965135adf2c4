/* The same network, in place. Stages whose partners share a block run while it is in the cache. */
#include "peer.h"

#include <string.h>

enum { BLOCK = 2048 };

static int *unsorted, *keys;

/* Leaves the smaller of each pair in `small`. */
void exchange(int *restrict small, int *restrict large, int count);

/* One run's stages from `gap` down to 1, on the BLOCK keys from key[first]. */
void merge_block(int *key, int first, int run, int gap);

#ifndef WITH_ISPC
void exchange(int *restrict small, int *restrict large, int count)
{
#pragma omp simd
    for (int i = 0; i < count; i++) {
        int a = small[i], b = large[i];
        small[i] = MIN(a, b);
        large[i] = MAX(a, b);
    }
}

/* For gaps below a vector's length, which vectorise only as constants. */
__attribute__((always_inline)) static inline void short_stage(int *key, int first, int run, int gap)
{
    for (int group = first; group < first + BLOCK; group += 16) {
        int *own = key + group, other[16];
#pragma GCC unroll 16
        for (int i = 0; i < 16; i++)
            other[i] = own[i ^ gap];
#pragma omp simd
        for (int i = 0; i < 16; i++) {
            int wants_small = (((group + i) & run) == 0) == ((i & gap) == 0);
            int small = MIN(own[i], other[i]), large = MAX(own[i], other[i]);
            own[i] = wants_small ? small : large;
        }
    }
}

void merge_block(int *key, int first, int run, int gap)
{
    for (; gap > 0; gap /= 2) {
        switch (gap) {
        case 1: short_stage(key, first, run, 1); break;
        case 2: short_stage(key, first, run, 2); break;
        case 4: short_stage(key, first, run, 4); break;
        case 8: short_stage(key, first, run, 8); break;
        default:
            for (int i = first; i < first + BLOCK; i += 2 * gap)
                exchange(key + (i & run ? i + gap : i), key + (i & run ? i : i + gap), gap);
        }
    }
}
#endif

void job_setup(void)
{
    unsorted = peer_alloc(ARRAY_SIZE * sizeof(int));
    keys = peer_alloc(ARRAY_SIZE * sizeof(int));
    for (int pe = 0; pe < ARRAY_SIZE; pe++)
        unsorted[pe] = (int)noise(pe, 0);
}

/* A stage whose partners lie in different blocks, half a block of pairs at a time. */
static void long_stage(Range blocks, int run, int gap)
{
    for (int b = blocks.begin; b < blocks.end; b++) {
        int pair = b * BLOCK / 2, i = pair + (pair & -gap);
        exchange(keys + (i & run ? i + gap : i), keys + (i & run ? i : i + gap), BLOCK / 2);
    }
}

void peer_work(void)
{
    Range blocks = team_share(ARRAY_SIZE / BLOCK);
    for (int first = blocks.begin * BLOCK; first < blocks.end * BLOCK; first += BLOCK) {
        memcpy(keys + first, unsorted + first, BLOCK * sizeof(int));
        for (int run = 2; run <= BLOCK; run *= 2)
            merge_block(keys, first, run, run / 2);
    }
    for (int run = 2 * BLOCK; run <= ARRAY_SIZE; run *= 2) {
        for (int gap = run / 2; gap >= BLOCK; gap /= 2) {
            team_wait();
            long_stage(blocks, run, gap);
        }
        team_wait();
        for (int b = blocks.begin; b < blocks.end; b++)
            merge_block(keys, b * BLOCK, run, BLOCK / 2);
    }
}

double job_value(int pe)
{
    return keys[pe];
}
