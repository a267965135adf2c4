/* What generated programs print with. Without _MPL, it makes a PE-local program into plain C that
   does the work of one PE. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LISTED_PES 512 /* on a larger array a line holds a hash of the values */

#ifndef _MPL
#include <math.h>

#define plural
#define p_malloc(bytes) calloc(1, bytes)
#define p_free free
#define p_abs abs
#define p_fabs fabs
#define p_sqrt sqrt
#define p_floor floor
#define fp_fabs fabsf
#define fp_sqrt sqrtf
#define fp_ceil ceilf
#define nproc (nxproc * nyproc)
#define ixproc (iproc % nxproc)
#define iyproc (iproc / nxproc)

static int nxproc, nyproc, iproc;

__attribute__((constructor)) static void become_pe(void)
{
    sscanf(getenv("PE"), "%d of %dx%d", &iproc, &nxproc, &nyproc);
}
#endif

static unsigned long hash;

__attribute__((noinline)) static void note_integer(long value)
{
    if (nproc <= LISTED_PES)
        printf(" %ld", value);
    hash = (hash ^ hash >> 32 ^ (unsigned long)value) * 0x9e3779b97f4a7c15;
}

/* The bits of a NaN are unspecified. */
__attribute__((noinline)) static void note_floating(double value)
{
    long bits = 0;

    if (value == value)
        memcpy(&bits, &value, sizeof bits);
    if (nproc <= LISTED_PES)
        printf(value == value ? " %.17g" : " nan", value);
    else
        note_integer(value == value ? bits : -1);
}

__attribute__((noinline)) static void end_line(void)
{
    printf(nproc <= LISTED_PES ? "\n" : " %lx\n", hash);
    hash = 0;
}

#define NOTE(value) \
    _Generic((value) + 0, float: note_floating, double: note_floating, default: note_integer)(value)
#define SHOW_SINGULAR(value) (printf("%s:", #value), NOTE(value), end_line())

/* Unfused, each turn would be a pass over the whole array, so only optimised builds take them. */
#ifdef FUSED
#define TAKE_TURNS(step, longest, others) \
    for (plural int left = iproc == reduceMax32(iproc) ? (longest) : (others); left > 0; left--) \
    count += (step)
#else
#define TAKE_TURNS(step, longest, others) count += (long)(step) * (longest)
#endif
#define MARATHON(type, start, step, longest, others) \
    do { \
        type count = (start); \
        TAKE_TURNS(step, longest, others); \
        SHOW_SINGULAR(count); \
    } while (0)

#ifdef _MPL
#define SHOW_PLURAL(value) \
    do { \
        printf("%s:", #value); \
        for (int pe = 0; pe < nproc; pe++) \
            NOTE(proc[pe].(value)); \
        end_line(); \
    } while (0)
#else
#define SHOW_PLURAL(value) (printf("each %s:", #value), NOTE(value), end_line())
#endif

static inline double tame(double x)
{
    return x >= 0 && x < 127 ? x : 1;
}

static inline plural double p_tame(plural double x)
{
    return x >= 0 && x < 127 ? x : 1;
}
