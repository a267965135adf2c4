// PE stack that calls have left serves p_malloc, as zeros. The slots of calls to come are spared.
// RUN: %mplc -O0 %s -o %t.0
// RUN: %mplc --check %s -o %t.2
// UNSUPPORTED: sanitizers, cross
// RUN: ulimit -v 150000
// RUN: %t.0 | grep -x ok
// RUN: %t.2 | grep -x ok
#include <check.h>

static __attribute__((noinline)) int largest_block(void)
{
    int bytes = 0;
    for (int step = 1 << 20; step; step /= 2) {
        plural void *block = p_malloc(bytes + step);
        bytes += block ? step : 0;
        p_free(block);
    }
    return bytes;
}

static void soil(int bytes)
{
    plural char dirt[bytes];
    p_memset(dirt, 1, bytes);
}

int main(void)
{
    int before = largest_block();
    soil(before - 1000);
    CHECK(largest_block() >= before - 1000);

    int bytes = largest_block();
    plural char *block = p_malloc(bytes);
    if (iproc == 1)
        p_printf("%d %d %d %d %d %d %d %d\n", iproc, iproc, iproc, iproc, iproc, iproc, iproc, iproc);
    plural char seen = 0;
    for (int i = 0; i < bytes; i++)
        seen |= block[i];
    EACH(seen, 0);
    puts("ok");
}
