// MPL_PE_MEMORY counts what the source declares and allocates, alike at every level.
// RUN: env MPL_PE_MEMORY=1k %python %S/Inputs/cases.py %mplc %s
// RUN: %mplc --check %s -o %t
// RUN: env MPL_PE_MEMORY=99 not %t 1 2>&1 | FileCheck %s --check-prefix=STATIC
// RUN: env MPL_PE_MEMORY=16KB not %t 1 2>&1 | FileCheck %s --check-prefix=SPELLING
// RUN: %t 1
// SPELLING: error: MPL_PE_MEMORY is '16KB', but a size is a number of bytes
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

// STATIC: memory_size.m:[[#@LINE+1]]: error: 'lasting' would bring PE 0 (ixproc 0, iyproc 0) and all others to 100 bytes, but MPL_PE_MEMORY is 99
plural char lasting[100];
jmp_buf start;

// 2: error: 'descend' would bring PE 8 (ixproc 0, iyproc 1) and all others to 1300 bytes, but MPL_PE_MEMORY is 1024 (100 static or allocated, 1200 automatic)
static void descend(int depth, int jumps)
{
    plural char frame[300];

    frame[0] = 1;
    if (depth > 1)
        descend(depth - 1, jumps);
    else if (jumps)
        longjmp(start, 1);
}

static void vary(int bytes)
{
    plural char first[bytes];
    plural char second[bytes]; // 3: error: 'second' would bring PE 0 (ixproc 0, iyproc 0) and all others to 1026 bytes, but MPL_PE_MEMORY is 1024 (100 static or allocated, 926 automatic)

    first[0] = second[0];
}

int main(int argc, char **argv)
{
    /* What is given back may be used again, up to the last byte. */
    for (volatile int round = 0; round < 5; round++) {
        p_free(p_malloc(924));
        descend(3, 0);
        vary(462);
        if (!setjmp(start))
            descend(3, 1);
    }
    puts("started");
    switch (atoi(argv[argc - 1])) {
    case 1:
        p_malloc(900);
        p_calloc(5, 5); // 1: error: this block would bring PE 0 (ixproc 0, iyproc 0) and all others to 1025 bytes, but MPL_PE_MEMORY is 1024 (1025 static or allocated, 0 automatic)
        break;
    case 2:
        if (iyproc)
            descend(4, 0);
        break;
    case 3: vary(463); break;
    }
}
