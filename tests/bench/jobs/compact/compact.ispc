export uniform int count_positive(const uniform int value[], uniform int begin, uniform int end)
{
    int count = 0;
    foreach (i = begin ... end)
        count += select(value[i] > 0, 1, 0);
    return reduce_add(count);
}

// On AVX2, ISPC's packed store is a loop with a branch for each lane. So there a table gives, for
// each mask, the shuffle that packs the vector, and the whole vector is stored.
#if TARGET_WIDTH == 8
static uniform int packings[256][8];

export void prepare_packing()
{
    for (uniform int mask = 0; mask < 256; mask++)
        for (uniform int lane = 0, place = 0; lane < 8; lane++)
            if (mask >> lane & 1)
                packings[mask][place++] = lane;
}

// Returns where it has stopped: early enough that every stray lane is overwritten later.
static inline uniform int pack_vectors(const uniform int value[], uniform int out[],
                                       uniform int begin, uniform int end, uniform int &count)
{
    for (uniform int later = 0; end > begin && later < 8; end--)
        later += value[end - 1] > 0 ? 1 : 0;
    for (; begin + 8 <= end; begin += 8) {
        int own = value[begin + programIndex];
        uniform int mask = packmask(own > 0);
        out[count + programIndex] = shuffle(own, packings[mask][programIndex]);
        count += popcnt(mask);
    }
    return begin;
}
#else
export void prepare_packing()
{
}
#endif

export uniform int pack_positive(const uniform int value[], uniform int out[], uniform int begin,
                                 uniform int end)
{
    uniform int count = 0;
#if TARGET_WIDTH == 8
    begin = pack_vectors(value, out, begin, end, count);
#endif
    foreach (i = begin ... end) {
        int own = value[i];
        count += packed_store_active(own > 0, out + count, own);
    }
    return count;
}
