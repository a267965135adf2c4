/* The C loops that reduceBins stands for. */
#ifndef LOOPS_H
#define LOOPS_H

void count_bytes(int *restrict bins, const unsigned char *indices, long count);
void count_ints(int *restrict bins, const int *indices, long count);
void add_floats(float *restrict bins, const int *indices, const float *values, long count);

#endif
