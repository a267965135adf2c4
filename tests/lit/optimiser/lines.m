// An xnetc store with one sender to a row or column goes through a line, not through the runtime.
// RUN: %mplc --emit=ir %s | FileCheck %s --implicit-check-not='call @mpl_xnet_copy'
// RUN: %mplc --emit=ir -fno-lines %s | FileCheck %s --check-prefix=OFF
// RUN: %everywhere %s
// OFF: call @mpl_xnet_copy
// OFF-NOT: %line
#include "check.h"

#define APART __attribute__((noinline))

/* Whether `distance` steps from `sender`, round a ring of `length`, pass over `place`. */
static int reaches(int sender, int place, long distance, int length)
{
    int steps = check_wrap(distance < 0 ? sender - place : place - sender, length);
    if (sender < 0 || sender >= length)
        return 0;
    return distance ? (steps ? steps : length) <= labs(distance) : steps == 0;
}

APART void any_distance(int k, long distance)
{
    plural short east = -1;
    plural double north = -1;
    if (ixproc == k && iyproc != 1)
        xnetcE[distance].east = iyproc;
    if (k - ixproc == iyproc)
        xnetcN[distance].north = iproc;
    EACH(east, y != 1 && reaches(k, x, distance, nxproc) ? y : -1);
    EACH(north, reaches(k - x, y, -distance, nyproc) ? at(x, k - x) : -1);
}

APART void to_the_edges(int k)
{
    plural int west = -1, south = -1, others = -1;
    if (k == ixproc) {
        xnetcW[k].west = iproc;
        xnetcE[nxproc - 1].others = iproc;
    }
    if (iyproc == k)
        xnetcS[nyproc - 1 - k].south = iproc;
    EACH(west, reaches(k, x, -k, nxproc) ? at(k, y) : -1);
    EACH(others, reaches(k, x, nxproc - 1, nxproc) ? at(k, y) : -1);
    EACH(south, reaches(k, y, nyproc - 1 - k, nyproc) ? at(x, k) : -1);
}

typedef struct Pair {
    char small;
    long double large;
} Pair;

/* The senders depend on data and on the callers, and the receivers on neither. */
APART void under_callers(plural Pair *to, plural int *count, int k)
{
    plural Pair own = {iyproc % 100, iproc};
    if (ixproc == k) {
        ++*count;
        if (*count % 3)
            xnetcW[nxproc].to[1] = own;
        else
            *count = -1;
        *count *= 2;
    } else {
        *count = 0;
    }
}

static void callers(int k)
{
    plural Pair pairs[2] = {{0}, {-1, -1}};
    plural int count = iyproc;
    if (iyproc % 4 && ixproc <= k)
        under_callers(pairs, &count, k);
    EACH(pairs[1].small, y % 4 && (y + 1) % 3 && k < nxproc ? y % 100 : (char)-1);
    EACH(pairs[1].large, y % 4 && (y + 1) % 3 && k < nxproc ? at(k, y) : -1);
    EACH(count, y % 4 == 0 || x > k ? y : x < k ? 0 : (y + 1) % 3 ? 2 * y + 2 : -2);
}

// A variable that only gets whole lines is one, and keeps its values where nothing is sent.
// CHECK-LABEL: function {{.*}}kept_as_lines
// CHECK-NOT: spill %{{to|from}}
// CHECK: fetch %to.{{[0-9]+}} map[0, 1, 0]
// CHECK-NEXT: fetch %from.{{[0-9]+}} map[1, 0, 0]
APART void kept_as_lines(int steps)
{
    plural int own = iproc, to = iyproc, from, sum = 0;
    for (int k = -1; k < steps; k++) {
        if (ixproc == k) xnetcE[nxproc].to = own;
        if (iyproc == k) xnetcS[nyproc].from = own;
        sum = to - from;
    }
    int column = (steps < nxproc ? steps : nxproc) - 1, row = (steps < nyproc ? steps : nyproc) - 1;
    EACH(sum, steps ? at(column, y) - at(x, row) : y);
}

// Where only receivers read a variable, they read the line.
// CHECK-LABEL: function {{.*}}corner
// CHECK-NOT: %factor
// CHECK: fetch %line.{{[0-9]+}} map[0, 1, 0]
// CHECK-NOT: %factor
// CHECK: function
APART void corner(int steps)
{
    plural int factor, sum = 0;
    for (int k = 0; k < steps; k++) {
        if (ixproc == k && iyproc > k)
            xnetcE[nxproc - 1 - k].factor = iyproc + 1;
        if (iyproc > k && ixproc > k)
            sum += factor;
    }
    EACH(sum, (y + 1) * (x < y ? (x < steps ? x : steps) : (y < steps ? y : steps)));
}

// A line that the router fetches is copied out, so its source is updated in place.
// CHECK-NOT: swapping
// CHECK: fetch %line.{{[0-9]+}} map[1, 0, 0]
// CHECK-NOT: swapping
APART void by_router(int steps)
{
    plural int own = iproc;
    for (int k = 0; k < steps; k++)
        own = router[iproc - ixproc + k % nxproc].own - router[ixproc].own + iyproc;
    EACH(own, steps == 1 ? y * nxproc - x + y : y * nxproc + 2 * y - 1 % nxproc + x);
}

static void diagonal(void)
{
    plural unsigned char own = iproc;
    if (ixproc == 0)
        xnetcE[nxproc].own = own;
    if (ixproc == iyproc)
        xnetcS[nyproc].own = own | 1;
    EACH(own, x < nyproc ? (at(0, x) & 255) | 1 : at(0, y) & 255);
}

int main(void)
{
    int places[] = {-1, 0, 2, nxproc - 1, nyproc - 1, nxproc};
    long distances[] = {0, 1, -1, 3, nxproc, -nyproc, -nxproc - 1, 1L << 40};
    for (int i = 0; i < 6; i++) {
        for (int j = 0; j < 8; j++)
            any_distance(places[i], distances[j]);
        to_the_edges(places[i]);
        if (i) {
            callers(places[i]);
            kept_as_lines(places[i]);
            corner(places[i]);
        }
    }
    by_router(1);
    by_router(2);
    diagonal();
    puts("ok");
}
