kernel void clear(global uint4 *to)
{
    to[get_global_id(0)] = (uint)get_global_id(0);
}

kernel void copy(global uint4 *restrict to, global const uint4 *restrict from)
{
    to[get_global_id(0)] = from[get_global_id(0)];
}
