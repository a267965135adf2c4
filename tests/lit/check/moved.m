// A local pointer is held to the object that it started from, however it has been moved since.
// RUN: %python %S/Inputs/cases.py %mplc %s
#include <stdio.h>
#include <stdlib.h>

static void stride(plural int *p, long step)
{
    p += step;
    *p = 1; // 1: error: pointer out of bounds on PE 0 (ixproc 0, iyproc 0): 4 bytes at offset -64 of a block of 16, allocated at {A}
}

static void point(plural int **where, plural int *at)
{
    *where = at;
}

static void allowed(plural int *a, plural int *b)
{
    plural int *p = a, *aliased = a, *plural own = a;
    p += b - a;
    p -= b - a;
    *p = 1;
    p = b;
    point(&aliased, b);
    *p = *aliased;
    xnetE[1].own = b;
    *own++ = 1;
    router[iproc ^ 1].own = a + 1;
    proc[3].own = b;
    *own = xnetE[1].(*own) + *xnetS[1].own + proc[3].(*own);

    plural int *old = p_malloc(16), *cursor = old + 2, *grown = p_realloc(old, 64);
    cursor += grown - old;
    *cursor = 1;
}

int main(int argc, char **argv)
{
    plural int *a = p_malloc(16); // line A
    plural int *b = p_malloc(16); // line B
    plural int *p = b, *plural own = b;
    long gap = a - b;

    puts("started");
    allowed(a, b);
    switch (atoi(argv[argc - 1])) {
    case 1: stride(a, -gap); break;
    case 2:
        for (int i = 0; i < gap; i++)
            p++;
        *p++ = 1; // 2: error: pointer out of bounds on PE 0 (ixproc 0, iyproc 0): 4 bytes at offset 64 of a block of 16, allocated at {B}
        break;
    case 3:
        own = a;
        if (iproc == 9)
            own -= gap;
        return globalor(*own); // 3: error: pointer out of bounds on PE 9 (ixproc 1, iyproc 1): 4 bytes at offset -64 of a block of 16, allocated at {A}
    case 4: {
        plural int *far = p + gap, *copy = far;
        copy[1] = 1; // 4: error: pointer out of bounds on PE 0 (ixproc 0, iyproc 0): 4 bytes at offset 68 of a block of 16, allocated at {B}
        break;
    }
    case 5:
        own += iproc == 9 ? gap : 0;
        *xnetE[1].own = 1; // 5: error: pointer out of bounds on PE 8 (ixproc 0, iyproc 1): 4 bytes at offset 64 of a block of 16, allocated at {B}
        break;
    }
}
