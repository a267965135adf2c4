// A butterfly's loops for partners in the vector, in the tile and beyond it all give the same.
// RUN: %everywhere %s
#include "check.h"

static int noise(int p)
{
    return p * 7919 % 101;
}

/* The widest span, a power of two, that the array is a whole number of. */
static int span(void)
{
    return nproc & -nproc;
}

static int staged(int p, int gap, int run)
{
    int q = p ^ gap;
    return (noise(q) + (p & run ? 1 : 0) + (p & gap ? 2 : 0) + (p < q ? 4 : 0) + (q <= p ? 8 : 0));
}

#define TRY(type, gap, run) \
    do { \
        static plural type key, got; \
        key = iproc * 7919 % 101; \
        got = router[iproc ^ gap].key + ((iproc & run) != 0) + 2 * ((gap & iproc) != 0) + \
              4 * (iproc < (iproc ^ gap)) + 8 * ((iproc ^ gap) <= iproc); \
        EACH(got, staged(p, gap, run)); \
    } while (0)

static void sort_spans(void)
{
    plural int key = iproc * 7919 % 101;
    int before = reduceAdd32(key), size = span();
    for (int run = 2; run <= size; run *= 2) {
        int falls = run < size ? run : 0;
        for (int gap = run / 2; gap > 0; gap /= 2) {
            plural int other = router[iproc ^ gap].key;
            if ((((iproc & falls) == 0) == ((iproc & gap) == 0)) == (other < key))
                key = other;
        }
    }
    CHECK(reduceAdd32(key) == before);
    for (int p = 1; p < nproc; p++)
        CHECK(p % size == 0 || proc[p - 1].key <= proc[p].key);
}

int main(void)
{
    static int gaps[] = {0, 1, 5, 8, 12, 16, 24, 32, 40, 64, 192, 1024}, runs[] = {2, 32, 320};
    for (int i = 0; i < 12 * 3; i++) {
        int gap = gaps[i / 3] & (span() - 1), run = runs[i % 3];
        TRY(char, gap, run);
        TRY(int, gap, run);
        TRY(double, gap, run);
    }
    sort_spans();
    puts("ok");
}
