// A plural subscript that is the same along a row, or steps with the PEs, needs no gather. Each case
// also has vectors in which it is not so, or in which the lanes that tell are inactive.
// RUN: %everywhere %s
// RUN: %mplc --emit=llvm %s > %t.on && %mplc --emit=llvm -fno-lines %s > %t.off
// RUN: not cmp -s %t.on %t.off
#include "check.h"

#include <sys/mman.h>
#include <unistd.h>

enum { LAYERS = 40 };

/* Room that ends at a page which may not be read. */
static void *before_a_hole(size_t bytes)
{
    size_t page = sysconf(_SC_PAGESIZE), whole = (bytes + page - 1) / page * page;
    char *start = mmap(0, whole + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(start != MAP_FAILED && mprotect(start + whole, page, PROT_NONE) == 0);
    return start + whole - bytes;
}

#define SUBSCRIPTS(T) \
    do { \
        int count = nproc - nproc / 3; \
        T *table = before_a_hole(count * sizeof(T)); \
        for (int i = 0; i < count; i++) \
            table[i] = i % 101; \
        plural T run = 7, row = 7, own = 7, *layers = p_malloc(LAYERS * sizeof(T)); \
        if (iproc < count && iproc % 29) \
            run = table[iyproc * nxproc + ixproc]; \
        EACH(run, p < count && p % 29 ? p % 101 : 7); \
        plural int number = iproc % 53 ? iyproc * nxproc : 0; \
        if (number < count && ixproc) \
            row = table[number]; \
        EACH(row, !x ? 7 : p % 53 == 0 ? 0 : y * nxproc < count ? y * nxproc % 101 : 7); \
        for (int i = 0; i < LAYERS; i++) \
            layers[i] = i + iproc % 9; \
        number = iyproc % 3 == 2 ? 1 << 28 : iproc % 53 ? iyproc % LAYERS : 1; \
        fflush(stdout); \
        if (number < LAYERS) \
            own = layers[number]; \
        EACH(own, y % 3 == 2 ? 7 : (p % 53 ? y % LAYERS : 1) + p % 9); \
    } while (0)

int main(void)
{
    SUBSCRIPTS(char);
    SUBSCRIPTS(int);
    SUBSCRIPTS(double);
    puts("ok");
}
