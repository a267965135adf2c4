/* Compressed rows. Each thread keeps its own. */
#include "square.h"

enum { LONGEST = 24 };

typedef struct Entry {
    unsigned value, column;
} Entry;

static void multiply(int count, const int *start, const Entry *entries, const unsigned *x,
                     unsigned *restrict y)
{
    for (int i = 0; i < count; i++) {
        unsigned total = 1;
        for (int j = start[i]; j < start[i + 1]; j++)
            total += entries[j].value * x[entries[j].column];
        y[i] = total;
    }
}

static void job(int n, Range rows, int runs, unsigned *sum)
{
    unsigned *x = NEW(unsigned), *y = NEW(unsigned);
    int first = rows.begin * n, count = rows.end * n - first, used = 0;
    int *start = zeroed(count + 1, sizeof *start);
    Entry *entries = zeroed(count + 1, LONGEST * sizeof *entries);
    for (int i = first; i < first + count; i++) {
        int length = HASH(i) % 64 ? HASH(i + 1) % 8 + 1 : LONGEST;
        for (int j = 0; j < length; j++) {
            unsigned value = HASH(i * LONGEST + j);
            entries[used++] = (Entry){value, (i + value % 2048 - 1024) & (n * n - 1)};
        }
        start[i - first + 1] = used;
        x[i] = i;
    }
    for (int run = runs; run > 0; run--) {
        team_wait();
        multiply(count, start, entries, x, y + first);
        SWAP(x, y);
    }
    for (int i = rows.begin * n; i < rows.end * n; i++)
        sum[i] = x[i];
    free(entries);
    free(start);
}
