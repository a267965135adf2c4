/* Assertions for self-checking MPL tests. The first one that fails ends the program. */
#ifndef MPL_TEST_CHECK_H
#define MPL_TEST_CHECK_H

#include <stdio.h>
#include <stdlib.h>

/* `pe` is negative for a check on the ACU. */
static inline void check_failed(const char *file, int line, int pe, const char *claim)
{
    printf("%s:%d: false", file, line);
    if (pe >= 0)
        printf(" on PE %d", pe);
    printf(": %s\n", claim);
    exit(EXIT_FAILURE);
}

#define CHECK(condition) ((condition) ? (void)0 : check_failed(__FILE__, __LINE__, -1, #condition))

#ifdef _MPL
#include <mpl.h>

/* Compares the plural `got` with the singular `want` on one PE after another. `want` may use the
   PE's number p, its column x and its row y. */
#define EACH(got, want) \
    do { \
        for (int p = 0, x = 0, y = 0; p < nproc; p++, x = p % nxproc, y = p / nxproc) { \
            (void)(x + y); \
            if (!(proc[p].(got) == (want))) \
                check_failed(__FILE__, __LINE__, p, #got " == " #want); \
        } \
    } while (0)

static inline int check_wrap(int position, int length)
{
    int rest = position % length;
    return rest < 0 ? rest + length : rest;
}

/* The PE at column x and row y, which may lie any distance beyond the edges. */
static inline int at(int x, int y)
{
    return check_wrap(x, nxproc) + nxproc * check_wrap(y, nyproc);
}
#endif

#endif
