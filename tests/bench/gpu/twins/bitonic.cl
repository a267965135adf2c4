/* A work-item takes a pair of keys. The stages whose gaps lie within a tile share one pass, in
   local memory. */
#include "job.h"

#define TILE 512

/* The lower place of this work-item's pair. */
static inline uint lower(uint pair, uint gap)
{
    return 2 * pair - (pair & (gap - 1));
}

kernel void setup(global int *keys)
{
    keys[get_global_id(0)] = noise(get_global_id(0), 0);
}

kernel void exchange_far(global int *keys, int run, int gap)
{
    uint i = lower(get_global_id(0), gap);
    int a = keys[i], b = keys[i + gap];
    keys[i] = i & run ? max(a, b) : min(a, b);
    keys[i + gap] = i & run ? min(a, b) : max(a, b);
}

/* The near stages of the runs from `first` to `last`. */
kernel void exchange_near(global int *to, global const int *from, int first, int last)
{
    local int tile[TILE];
    uint item = get_local_id(0), base = get_group_id(0) * TILE;
    tile[item] = from[base + item];
    tile[item + TILE / 2] = from[base + item + TILE / 2];
    for (uint run = first; run <= last; run *= 2) {
        for (uint gap = min(run, (uint)TILE) / 2; gap > 0; gap /= 2) {
            barrier(CLK_LOCAL_MEM_FENCE);
            uint i = lower(item, gap);
            int a = tile[i], b = tile[i + gap];
            tile[i] = (base + i) & run ? max(a, b) : min(a, b);
            tile[i + gap] = (base + i) & run ? min(a, b) : max(a, b);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    to[base + item] = tile[item];
    to[base + item + TILE / 2] = tile[item + TILE / 2];
}
