#include "square.h"

static void job(int n, Range rows, int runs, unsigned *sum)
{
    unsigned *buffer = NEW(unsigned);
    size_t first = (size_t)rows.begin * n, bytes = (rows.end - rows.begin) * sizeof *sum * n;
    for (int run = runs; run > 0; run--) {
        memcpy(sum + first, buffer + first, bytes);
        for (int i = rows.begin * n; i < rows.end * n; i++)
            sum[i] = sum[i] * 3 + i;
        memcpy(buffer + first, sum + first, bytes);
        __asm__("" ::"r"(buffer) : "memory"); /* both copies must really be made */
    }
}
