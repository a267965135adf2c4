export uniform int count_positive(const uniform int value[], uniform int begin, uniform int end)
{
    int count = 0;
    foreach (i = begin ... end)
        count += select(value[i] > 0, 1, 0);
    return reduce_add(count);
}

export uniform int pack_positive(const uniform int value[], uniform int out[], uniform int begin,
                                 uniform int end)
{
    uniform int count = 0;
    foreach (i = begin ... end) {
        int own = value[i];
        if (own > 0)
            count += packed_store_active(out + count, own);
    }
    return count;
}
