#include "loops.h"

void count_bytes(int *restrict bins, const unsigned char *indices, long count)
{
    for (long i = 0; i < count; i++)
        bins[indices[i]]++;
}

void count_ints(int *restrict bins, const int *indices, long count)
{
    for (long i = 0; i < count; i++)
        bins[indices[i]]++;
}

void add_floats(float *restrict bins, const int *indices, const float *values, long count)
{
    for (long i = 0; i < count; i++)
        bins[indices[i]] += values[i];
}
