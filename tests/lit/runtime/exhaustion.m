// Running out of memory is a null pointer or a message, never a crash.
// RUN: %mplc %s -o %t
// UNSUPPORTED: sanitizers, cross
// RUN: ulimit -v 300000 -s 1024
// RUN: %t heap | grep -x refused
// RUN: not %t wide 2>&1 | FileCheck %s --check-prefix=WIDE
// RUN: MPL_SHAPE=1x1 not %t narrow 2>&1 | FileCheck %s --check-prefix=NARROW
// RUN: MPL_SHAPE=512x512 not %t 2>&1 | FileCheck %s --check-prefix=STATIC
// RUN: MPL_SHAPE=16384x16384 not %t 2>&1 | grep 'error: out of memory.*address space'
#include <stdio.h>

// STATIC: error: out of PE memory: a plural static needs 4000 more bytes on each of 512x512 PEs{{.*}}address space
plural int table[1000];

// WIDE: exhaustion.m:{{[0-9]+}}: error: out of PE memory: the PE stack needs
// NARROW: exhaustion.m:{{[0-9]+}}: error: out of stack: calls are nested too deeply
static plural int descend(plural int depth)
{
    plural int local[16];

    local[depth % 16] = depth;
    if (depth < 0)
        return 0;
    return descend(depth + 1) + local[table[depth % 1000]];
}

int main(int argc, char **argv)
{
    if (argv[1][0] != 'h')
        return reduceAdd32(descend(0));

    for (plural char *block; (block = p_malloc(1000));)
        p_memset(block, 1, 1000);
    puts("refused");
}
