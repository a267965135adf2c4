#define BLOCK 2048

static inline void exchange_inline(uniform int small[], uniform int large[], uniform int count)
{
    for (uniform int i = 0; i < count; i += programCount) {
        int a = small[i + programIndex], b = large[i + programIndex];
        small[i + programIndex] = min(a, b);
        large[i + programIndex] = max(a, b);
    }
}

export void exchange(uniform int small[], uniform int large[], uniform int count)
{
    exchange_inline(small, large, count);
}

// A stage whose partners share a register.
static inline int short_stage(int key, bool ascends, uniform int first_gap, uniform int gap)
{
    if (gap >= programCount || gap > first_gap)
        return key;
    int other = shuffle(key, programIndex ^ gap);
    return select(ascends == ((programIndex & gap) == 0), min(key, other), max(key, other));
}

export void merge_block(uniform int key[], uniform int first, uniform int run, uniform int gap)
{
    for (; gap >= programCount; gap /= 2)
        for (uniform int i = first; i < first + BLOCK; i += 2 * gap)
            exchange_inline(key + (i & run ? i + gap : i), key + (i & run ? i : i + gap), gap);

    for (uniform int i = first; i < first + BLOCK; i += programCount) {
        bool ascends = ((i + programIndex) & run) == 0;
        int own = key[i + programIndex];
        own = short_stage(own, ascends, gap, 32);
        own = short_stage(own, ascends, gap, 16);
        own = short_stage(own, ascends, gap, 8);
        own = short_stage(own, ascends, gap, 4);
        own = short_stage(own, ascends, gap, 2);
        key[i + programIndex] = short_stage(own, ascends, gap, 1);
    }
}
