// --remarks names, by line, what ends a kernel and what is slow. Fast code gets none.
// RUN: %mplc --remarks -c %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=remark:
#include <stdio.h>

static plural int a, b, row[8];
static int table[16];

void fast(int gap)
{
    b = xnetE[1].a + router[iproc ^ gap].a + table[iproc & 15];
}

void slow(plural double *far, plural int *p)
{
    a = iproc + b;
    // CHECK-DAG: remarks.m:[[@LINE+1]]: remark: a new kernel starts here: it reads from other PEs what the kernel has just written
    b = xnetN[1].a;
    // CHECK-DAG: remarks.m:[[@LINE+1]]: remark: a load from a plural address is a gather
    a = row[b & 7];
    // CHECK-DAG: remarks.m:[[@LINE+1]]: remark: a pointer can reach this data, so it is packed into 4-byte words
    *far = a;
    // CHECK-DAG: remarks.m:[[@LINE+1]]: remark: a kernel ends here: it calls a function
    puts("half way");
    // CHECK-DAG: remarks.m:[[@LINE+1]]: remark: a router fetch is a gather
    a = router[b].a;
    // CHECK-DAG: remarks.m:[[@LINE+2]]: remark: a router store is a scatter, on one thread
    // CHECK-DAG: remarks.m:[[@LINE+1]]: remark: a new kernel starts here: a scatter or a scan runs on one thread
    router[a].row[1] = 1;
}
