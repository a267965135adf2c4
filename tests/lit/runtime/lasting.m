// Arrays that come and go, and faults that are survived, leave nothing behind.
// REQUIRES: !sanitizers && !cross
// RUN: %mplc -w -I%S/../include %s -o %t && %t
#include "check.h"

#include <malloc.h>
#include <mpl/array.h>

static plural int value = 3;

static long mapped_pages(void)
{
    long pages = 0;
    FILE *file = fopen("/proc/self/statm", "r");
    CHECK(fscanf(file, "%ld", &pages) == 1);
    fclose(file);
    return pages;
}

static void fail(void *number)
{
    plural char text[32];
    if (*(int *)number % 4 == 0)
        value = 1 / (value - 3);
    else if (*(int *)number % 4 == 1)
        p_sprintf(text, "%s", value);
    else if (*(int *)number % 4 == 2)
        p_sprintf(iproc ? NULL : text, "%d", value);
    else
        ss_rfetch(iproc + 1, text, text, 4);
}

static void churn(int arrays, int faults)
{
    for (int i = 0; i < arrays; i++) {
        MplArray *array = mpl_array_new(8 + i % 9, 8);
        CHECK(array && mpl_on(array, p_malloc(100)));
        mpl_array_free(array);
    }
    for (int i = 0; i < faults; i++) {
        value = 3;
        CHECK(mpl_try(fail, &i, NULL) == -1);
    }
}

int main(void)
{
    churn(100, 100);
    long pages = mapped_pages();
    size_t allocated = mallinfo2().uordblks;
    churn(10000, 100000);
    CHECK(mallinfo2().uordblks < allocated + 10000 && mapped_pages() == pages);
    return 0;
}
