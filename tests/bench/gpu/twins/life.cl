/* A work-item takes 16 cells of a row, and adds them four to a word. */
#include "job.h"

#define PITCH (SIDE / 16)

kernel void setup(global uchar *alive)
{
    alive[get_global_id(0)] = noise(get_global_id(0), 0) & 1;
}

kernel void advance(global uint4 *restrict to, global const uint4 *restrict from)
{
    uint x = get_global_id(0), y = get_global_id(1);
    uint north = (y - 1) % SIDE * PITCH, row = y * PITCH, south = (y + 1) % SIDE * PITCH;
    uint before = (x - 1) % PITCH, after = (x + 1) % PITCH;

    uint4 alive = from[row + x], beside = from[north + x] + from[south + x], columns = alive + beside;
    uint west = from[north + before].w + from[row + before].w + from[south + before].w;
    uint east = from[north + after].x + from[row + after].x + from[south + after].x;
    uint4 neighbours = beside + (columns << 8 | (uint4)(west, columns.xyz) >> 24) +
                       (columns >> 8 | (uint4)(columns.yzw, east) << 24);

    /* A cell lives if its byte of this is zero. */
    uint4 misfit = (neighbours | alive) ^ 0x03030303u;
    to[row + x] = (0x10101010u - misfit) >> 4 & 0x01010101u;
}
