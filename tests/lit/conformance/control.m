// RUN: %everywhere %s -w
#include "check.h"

/* The ACU's path through a test, a digit for each step. */
static long trail;

static int step(int digit)
{
    trail = 10 * trail + digit;
    return 1;
}

static long take_trail(void)
{
    long taken = trail;
    trail = 0;
    return taken;
}

/* Rules 5.1.1, 5.1.3 and 5.1.4 */
static void active_pes(void)
{
    plural int v = -1, zero_on_odd = ~iproc & 1;

    if (zero_on_odd) {
        step(1);
        if (nproc > 0)
            v = 6 / zero_on_odd;
        else
            step(2);
        if (iproc & 1)
            step(3);
    }
    EACH(v, p & 1 ? -1 : 6);
    CHECK(take_trail() == 1);
}

/* Rule 5.2.1 */
static void branches(void)
{
    plural int v = iproc == 0;

    if (step(1) && v) {
        step(2);
        all v = !v;
    } else {
        step(3);
        v += 10;
    }
    v += 100;
    EACH(v, p == 0 ? 100 : 111);
    CHECK(take_trail() == (nproc > 1 ? 123 : 12));
}

/* Rule 5.2.2 */
static void loops(void)
{
    plural int limit = iproc % 4, turns = 0;
    int rounds = 0, most = nproc > 3 ? 3 : nproc - 1;

    while (turns < limit) {
        turns++;
        rounds++;
        all if (limit == 0) limit = 50;
    }
    EACH(turns, p % 4);
    CHECK(rounds == most);

    turns = 0;
    do
        turns += 10;
    while (turns < iproc % 4 * 10);
    for (rounds = 0; rounds < iproc % 4; rounds++)
        turns++;
    EACH(turns, p % 4 ? p % 4 * 11 : 10);
    CHECK(rounds == most);
}

/* Rules 5.2.3 and 5.2.4 */
static void switches(void)
{
    plural int v = 0;

    switch (iproc % 5) {
    case 3: step(1); v += 1;
    default: step(2); v += 10;
        {
        case 0: step(3); v += 100;
        }
        break;
    case 7: step(4);
    case 1: step(5); v += 1000;
    }
    EACH(v, ((int[]){100, 1000, 110, 111, 110})[p % 5]);
    CHECK(take_trail() == (nproc > 1 ? 1235 : 3));

    v = 0;
    switch (iproc) {
        step(1);
    case 0: v = 1;
    }
    EACH(v + 5, p == 0 ? 6 : 5);
    CHECK(take_trail() == 0);
}

/* Rule 5.2.5 */
static void short_circuits(void)
{
    plural int a = 0, b = 0, odd = iproc & 1;
    plural int both = odd && ++a, either = odd || (b += 2), chosen = odd ? a++ : b++;

    EACH(both + 2 * either, p & 1 ? 3 : 2);
    EACH(chosen, p & 1 ? 1 : 2);
    EACH(10 * a + b, p & 1 ? 20 : 3);

    iproc < 0 && step(1);
    iproc >= 0 || step(2);
    iproc == 0 ? step(3) : step(4);
    CHECK(take_trail() == (nproc > 1 ? 34 : 3));
}

/* Rules 5.3.1 and 5.3.2 */
static void parking(void)
{
    plural int v = 0;
    int i;

    for (i = 0; i < 4; i++) {
        if (i == iproc % 3) {
            if (iproc & 1)
                break;
            continue;
        }
        v += 1;
    }
    EACH(v, p & 1 ? p % 3 : 3);
    CHECK(i == 4);

    v = 0;
    switch (i) {
    case 4:
        if (iproc & 1)
            break;
        v = 1;
    default: v += 2;
    }
    EACH(v + 10, p & 1 ? 10 : 13);
}

/* Rule 5.3.3 */
static void emptied_loop(void)
{
    int i = 0;

    for (; step(1); step(2), i++)
        if (i == (iproc == nproc - 1))
            break;
    CHECK(take_trail() == 121 && i == 1);
}

/* Rule 5.3.4 */
static void gotos(void)
{
    plural int v = 0;
    int turns = 0;

    if (iproc % 2 == 0) {
    again:
        if (iproc % 4 == 0)
            v++;
        if (++turns == 3)
            goto done;
        goto again;
    done:
        v += 10;
    }
    EACH(v, p % 4 == 0 ? 13 : p % 2 == 0 ? 10 : 0);
}

static plural int visited;

static plural int classify(plural int v)
{
    visited++;
    for (int i = 0;; i++) {
        if (v % 3 == i)
            return 10 * i;
        visited += 10;
    }
}

static int last_return(plural int v)
{
    if (v == 0)
        return 1;
    if (v > 0)
        return 2;
    return 3;
}

/* Rules 5.4.1, 5.4.2 and 5.4.3 */
static void calls(void)
{
    plural int v = -1;

    if (iproc % 4 != 3) {
        v = classify(iproc);
        v++;
    }
    EACH(v, p % 4 != 3 ? p % 3 * 10 + 1 : -1);
    EACH(visited, p % 4 != 3 ? p % 3 * 10 + 1 : 0);
    CHECK(last_return(iproc) == (nproc > 1 ? 2 : 1));
}

int main(void)
{
    active_pes();
    branches();
    loops();
    switches();
    short_circuits();
    parking();
    emptied_loop();
    gotos();
    calls();
    puts("ok");
}
