/* The library's families with no type suffix: reduceAdd(v) is reduceAddf(v) for a plural float. */
#ifndef MPL_GENERIC_H_INCLUDED
#define MPL_GENERIC_H_INCLUDED

#include <mpl/bins.h>

// clang-format off
#define __MPL_INTEGER_KINDS(name) \
    plural signed char: name##8, plural unsigned char: name##8u, \
    plural char: __builtin_choose_expr((char)-1 < 0, name##8, name##8u), \
    plural short: name##16, plural unsigned short: name##16u, \
    plural _Bool: name##32, plural int: name##32, plural unsigned: name##32u, \
    plural long: name##64, plural unsigned long: name##64u, \
    plural long long: name##64, plural unsigned long long: name##64u
#define __MPL_FOR_INTEGER(name, v) _Generic((plural __typeof__(v))0, __MPL_INTEGER_KINDS(name))
#define __MPL_FOR_NUMBER(name, v) \
    _Generic((plural __typeof__(v))0, __MPL_INTEGER_KINDS(name), \
             plural float: name##f, plural double: name##d)

/* The type of the bins decides. Those of a long or a char serve for the type of the same size. */
#define __MPL_AS_BINS(bins) \
    _Generic(*(bins), long: (long long *)(bins), unsigned long: (unsigned long long *)(bins), \
             char: (void *)(bins), default: (bins))
// clang-format on

#define reduceAdd(v) __MPL_FOR_NUMBER(reduceAdd, v)(v)
#define reduceMul(v) __MPL_FOR_NUMBER(reduceMul, v)(v)
#define reduceMin(v) __MPL_FOR_NUMBER(reduceMin, v)(v)
#define reduceMax(v) __MPL_FOR_NUMBER(reduceMax, v)(v)
#define reduceAnd(v) __MPL_FOR_INTEGER(reduceAnd, v)(v)
#define reduceOr(v) __MPL_FOR_INTEGER(reduceOr, v)(v)

#define scanAdd(v, end) __MPL_FOR_NUMBER(scanAdd, v)(v, end)
#define scanMul(v, end) __MPL_FOR_NUMBER(scanMul, v)(v, end)
#define scanMin(v, end) __MPL_FOR_NUMBER(scanMin, v)(v, end)
#define scanMax(v, end) __MPL_FOR_NUMBER(scanMax, v)(v, end)
#define scanAnd(v, end) __MPL_FOR_INTEGER(scanAnd, v)(v, end)
#define scanOr(v, end) __MPL_FOR_INTEGER(scanOr, v)(v, end)

#define sendwithAdd(v, to) __MPL_FOR_NUMBER(sendwithAdd, v)(v, to)
#define sendwithMul(v, to) __MPL_FOR_NUMBER(sendwithMul, v)(v, to)
#define sendwithMin(v, to) __MPL_FOR_NUMBER(sendwithMin, v)(v, to)
#define sendwithMax(v, to) __MPL_FOR_NUMBER(sendwithMax, v)(v, to)
#define sendwithAnd(v, to) __MPL_FOR_INTEGER(sendwithAnd, v)(v, to)
#define sendwithOr(v, to) __MPL_FOR_INTEGER(sendwithOr, v)(v, to)

#define reduceBinsAdd(bins, count, index, v) \
    __MPL_FOR_NUMBER(reduceBinsAdd, *(bins))(__MPL_AS_BINS(bins), count, index, v)
#define reduceBinsMul(bins, count, index, v) \
    __MPL_FOR_NUMBER(reduceBinsMul, *(bins))(__MPL_AS_BINS(bins), count, index, v)
#define reduceBinsMin(bins, count, index, v) \
    __MPL_FOR_NUMBER(reduceBinsMin, *(bins))(__MPL_AS_BINS(bins), count, index, v)
#define reduceBinsMax(bins, count, index, v) \
    __MPL_FOR_NUMBER(reduceBinsMax, *(bins))(__MPL_AS_BINS(bins), count, index, v)
#define reduceBinsAnd(bins, count, index, v) \
    __MPL_FOR_INTEGER(reduceBinsAnd, *(bins))(__MPL_AS_BINS(bins), count, index, v)
#define reduceBinsOr(bins, count, index, v) \
    __MPL_FOR_INTEGER(reduceBinsOr, *(bins))(__MPL_AS_BINS(bins), count, index, v)

#define rank(v) __MPL_FOR_NUMBER(rank, v)(v)
#define psort(v) __MPL_FOR_NUMBER(psort, v)(v)

#endif
