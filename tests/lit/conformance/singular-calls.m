// A call within a communication form runs once, with the addressed PEs active. Rule 6.1.4
// RUN: %everywhere %s
#include "check.h"

struct tally { int calls, *last; } tally;

/* Plain C, with one of each kind of statement. */
static int plain(int n)
{
    int total = 0, steps[2] = {n, -n};

    for (int i = 0; i < n && total >= 0; i++) {
        switch (i % 2) {
        case 0: total += abs(steps[1]); break;
        default: total -= &steps[1] - steps;
        }
    }
    if (n > 100)
        return -1;
    else
        tally.calls++, tally.last = n ? &tally.calls : 0;
    return total;
}

/* It looks as plain to its caller, but acts on the active PEs. */
static plural int marks;
static int marking(int n)
{
    while (n--)
        marks++;
    return 7;
}

int main(void)
{
    plural int v = iproc, row[8] = {[5] = iproc + 1, [7] = -1};

    CHECK(proc[nproc - 1].row[plain(3)] == nproc && tally.calls == 1 && *tally.last == 1);
    CHECK(proc[0].row[marking(1)] == -1);
    v = v < 0 ? plain(1) : xnetE[1].(plain(3)) + router[0].(marking(2));
    CHECK(tally.calls == 2);
    EACH(v, 12);
    EACH(marks, p == 0 ? 3 : 0);
    puts("ok");
}
