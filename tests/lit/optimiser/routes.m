// Router patterns and small tables move whole vectors.
// RUN: %mplc --emit=ir %s | FileCheck %s
// RUN: %mplc --emit=ir -fno-routes %s | FileCheck %s --check-prefix=OFF
// RUN: %everywhere %s
// RUN: %mplc %s -o %t
// RUN: env MPL_SHAPE=12x8 not %t beyond 2>&1 | FileCheck %s --check-prefix=FAULT
// CHECK-DAG: router[iproc ^ $
// CHECK-DAG: router[iproc + $
// CHECK-DAG: router[%{{.*}}] packed
// CHECK-DAG: i16 load %{{[0-9]+}}, ${{[0-9]+}}, %
// OFF-NOT: {{iproc \^|iproc \+|\] packed}}
#include "check.h"

#define ROUTES(T) \
    do { \
        plural T own = iproc % 101, other = 0, packed = 0; \
        for (int gap = 1; gap < 400; gap += gap / 2 + 1) { \
            other = -1; \
            if ((iproc ^ gap) < nproc) \
                other = router[iproc ^ gap].own; \
            EACH(other, (p ^ gap) < nproc ? (p ^ gap) % 101 : -1); \
            other = iproc >= gap ? router[iproc - gap].own : -1; \
            EACH(other, p >= gap ? (p - gap) % 101 : -1); \
        } \
        if (iproc % 3 == 0) \
            router[enumerate()].packed = own; \
        EACH(packed, 3 * p < nproc ? 3 * p % 101 : 0); \
    } while (0)

/* The subscript of the last case runs on into the next row, past the guess at the table's length. */
#define TABLES(T, length) \
    do { \
        static T table[3][length]; \
        for (int i = 0; i < 3 * length; i++) \
            table[i / length][i % length] = i * 7 % 113; \
        plural unsigned char index = iproc * 5 % length; \
        for (int row = 0; row < 2 + argc; row++) { \
            plural T found = table[row][index]; \
            EACH(found, (row * length + p * 5 % length) * 7 % 113); \
        } \
        plural int far = iproc % 2 ? 1 << 30 : iproc % (2 * length); \
        plural T found = 0; \
        if (iproc % 2 == 0) \
            found = table[argc - 1][far]; \
        EACH(found, p % 2 ? 0 : p % (2 * length) * 7 % 113); \
    } while (0)

// RUN: %mplc --emit=ir %s | FileCheck %s --check-prefix=WRAP
// WRAP-LABEL: function either(
// WRAP-COUNT-2: i64 wrap
// WRAP: kernel
// WRAP-NOT: wrap
// WRAP-LABEL: function main(
__attribute__((noinline)) plural int either(plural int v, int east, int west)
{
    return v & 1 ? xnetE[east].v : xnetW[west].v;
}

int main(int argc, char **argv)
{
    plural int v = iproc;
    if (argc > 1)
        // FAULT: routes.m:[[@LINE+1]]: error: {{.*}}96
        return reduceAdd32(router[iproc ^ 16 * argc].v);
    v = either(v, 1000, -3);
    EACH(v, at(x + (p & 1 ? 1000 : 3), y));
    ROUTES(signed char);
    ROUTES(int);
    ROUTES(double);
    TABLES(unsigned char, 256);
    TABLES(short, 20);
    TABLES(float, 33);
    TABLES(long, 5);
    puts("ok");
}
