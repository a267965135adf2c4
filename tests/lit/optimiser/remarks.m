// --remarks names, by line, what ends a kernel and what is slow, and the data at fault. The
// costliest comes first. Fast code gets none, and nor does printing.
// RUN: %mplc --remarks -c %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=remark:
#include <stdio.h>

static plural int a, b, row[80];
static int table[16];
int steps[] = {1, -1, 2};

void report(void);

void fast(int gap)
{
    b = xnetE[1].a + router[iproc ^ gap].a + table[iproc & 15];
    printf("%f\n", reduceAddf(b));
    if (b > 0)
        puts("some");
    a = b;
}

static __attribute__((noinline)) void often(void)
{
    // CHECK: remarks.m:[[@LINE+1]]: remark: an xnet distance is looked up as the program runs, as its table is not const ('steps')
    a = xnetE[steps[1]].b;
}

void repeat(int count)
{
    while (count--)
        often();
}

// CHECK-NEXT: remarks.m:[[@LINE+16]]: remark: a router store is a scatter ('row')
// CHECK-NEXT: remarks.m:[[@LINE+11]]: remark: a load from a plural address is a gather ('row')
// CHECK-NEXT: remarks.m:[[@LINE+13]]: remark: a router fetch is a gather ('a')
// CHECK-NEXT: remarks.m:[[@LINE+8]]: remark: a new kernel starts here: it reads from other PEs what the kernel has just written ('a')
// CHECK-NEXT: remarks.m:[[@LINE+10]]: remark: a kernel ends here: it calls a function ('report')
// CHECK-NEXT: remarks.m:[[@LINE+11]]: remark: a new kernel starts here: a scatter or a scan takes little else along
// CHECK-NEXT: remarks.m:[[@LINE+7]]: remark: a pointer can reach this data, so it is packed into 4-byte words

void slow(plural double *far)
{
    a = iproc + b;
    b = xnetN[1].a;
    a = row[b & 63];
    *far = a;
    report();
    a = router[b].a;
    router[a].row[1] = 1;
}

// RUN: %mplc --remarks -DRING -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=RING
#ifdef RING
void ring(int square)
{
    // RING: remarks.m:[[@LINE+1]]: remark: this kernel passes over the whole array, though its test of the coordinates admits few PEs
    if (ixproc * ixproc + iyproc * iyproc == square) a++;
}

// RING-NOT: passes over
void half(void)
{
    if (iproc % 2 == 0)
        a++;
}
#endif

// RUN: %mplc --remarks -DLONG_TABLE -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=LONG
#ifdef LONG_TABLE
int weights[500];

// LONG: remarks.m:[[@LINE+1]]: remark: a load from a plural address is a gather ('weights')
void weigh(void) { a = weights[b]; }
#endif
