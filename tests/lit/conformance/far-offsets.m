// The offsets of gathers and scatters must not overflow 32 bits. Few pages are ever touched.
// RUN: %mplc -O0 %s -o %t && env MPL_SHAPE=64x64 %t | grep -x ok
// RUN: %mplc -O2 %s -o %t && env MPL_SHAPE=64x64 %t | grep -x ok
#include "check.h"
#include <sys/mman.h>

/* The last elements are more than 2^32 bytes, and more than 2^31 elements, from the first. */
static void acu_memory(void)
{
    enum { STEP = 1 << 30 };
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    short *table = mmap(0, 4L * STEP * sizeof *table, PROT_READ | PROT_WRITE, flags, -1, 0);
    plural unsigned index = iproc % 4u * STEP;

    CHECK(table != MAP_FAILED);
    table[index] = iproc % 4 + 1;
    for (long i = 0; i < 4; i++)
        CHECK(table[i * STEP] == i + 1);
    plural int v = table[index];
    EACH(v, p % 4 + 1);
}

/* Over 4,096 PEs the block is more than 2^32 bytes long. */
static void pe_memory(void)
{
    enum { LAST = 300000 };
    plural int *block = p_malloc((LAST + 1) * sizeof *block), index = iproc & 1 ? LAST : 0;

    if (!block) {
        fputs("too little memory to test far offsets on the PEs\n", stderr);
        return;
    }
    block[index] = iproc;
    EACH(block[LAST], p & 1 ? p : 0);
    plural int v = router[iproc ^ 1].block[index];
    EACH(v, p ^ 1);
}

int main(void)
{
    acu_memory();
    pe_memory();
    puts("ok");
}
