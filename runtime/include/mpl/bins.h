/* Histograms, and their like for the other operators.

       int counts[256] = {0};
       reduceBinsAdd32(counts, 256, pixel, 1);

   reduceBinsOpT(bins, count, index, v) combines each active PE's v into bins[index], in iproc
   order. An index that is not from 0 to count - 1 is a fault. */
#ifndef MPL_BINS_H_INCLUDED
#define MPL_BINS_H_INCLUDED

#pragma mpl library begin

#define __MPL_BINS(name, T) void reduceBins##name(T *, int, plural int, plural T);
#define __MPL_NUMBER_BINS(suffix, T) \
    __MPL_BINS(Add##suffix, T) \
    __MPL_BINS(Mul##suffix, T) \
    __MPL_BINS(Min##suffix, T) \
    __MPL_BINS(Max##suffix, T)
#define __MPL_INTEGER_BINS(suffix, T) \
    __MPL_NUMBER_BINS(suffix, T) \
    __MPL_BINS(And##suffix, T) \
    __MPL_BINS(Or##suffix, T)

__MPL_INTEGER_BINS(8, signed char)
__MPL_INTEGER_BINS(16, short)
__MPL_INTEGER_BINS(32, int)
__MPL_INTEGER_BINS(64, long long)
__MPL_INTEGER_BINS(8u, unsigned char)
__MPL_INTEGER_BINS(16u, unsigned short)
__MPL_INTEGER_BINS(32u, unsigned)
__MPL_INTEGER_BINS(64u, unsigned long long)
__MPL_NUMBER_BINS(f, float)
__MPL_NUMBER_BINS(d, double)

#undef __MPL_BINS
#undef __MPL_INTEGER_BINS
#undef __MPL_NUMBER_BINS

#pragma mpl library end

#endif
