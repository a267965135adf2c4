// RUN: %mplc -Wall -Werror -I%S/../include %s -o %t
// RUN: MPL_SHAPE=5x3 %t && MPL_THREADS=3 MPL_SPLIT=always %t
// RUN: %mplc -O0 -g --check -I%S/../include %s -o %t && MPL_SHAPE=5x3 %t
#include "check.h"

#include <errno.h>
#include <mpl/array.h>
#include <signal.h>
#include <string.h>
#include <sys/time.h>

static plural int value = 7;
static plural unsigned char bytes[11];
static MplArray *small, *large;

static int add(int more)
{
    value += more;
    return reduceAdd32(value);
}

/* Rules 7.4.1 and 7.4.2 */
static void own_data(void)
{
    MplArray *own = mpl_array_current();
    CHECK(mpl_on(small, add(1)) == 8 * 12 && mpl_on(small, add(1)) == 9 * 12);
    EACH(value, 7);
    CHECK(mpl_on(small, mpl_array_current()) == small && mpl_array_current() == own);

    int width, height;
    mpl_on(small, mpl_set_shape(2, 3));
    mpl_on(small, mpl_get_shape(&width, &height));
    CHECK(width == 2 && height == 3 && mpl_on(small, add(0)) == 7 * 6);
    mpl_on(small, mpl_set_shape(4, 3));

    CHECK(!mpl_array_new(4, 0) && errno == EINVAL);
    CHECK(!mpl_array_new(1 << 16, 1 << 16) && errno == EINVAL);
    mpl_array_free(NULL);
}

typedef struct Pair {
    const char letter;
    double number;
} Pair;

static Pair scale(Pair pair, float by)
{
    return (Pair){pair.letter, pair.number * by * reduceAdd32(1)};
}

static int count(MplArray *back)
{
    int others = 0;
    if (iproc == 1 && back)
        others = mpl_on(back, count(NULL));
    return reduceAdd32(1) + others;
}

/* Rule 7.4.3 */
static void calls(void)
{
    int (*counter)(MplArray *) = count;
    if (iproc < 2) {
        Pair pair = mpl_on(small, scale((Pair){'a', 0.5}, reduceAdd32(1)));
        CHECK(pair.letter == 'a' && pair.number == 12);
        CHECK(mpl_on(small, counter(mpl_array_current())) == 12 + nproc);
        CHECK(mpl_on(mpl_array_current(), count(NULL)) == nproc);
        CHECK(reduceAdd32(1) == 2);
    }
}

static plural unsigned char *number_bytes(int seed)
{
    for (int i = 0; i < 11; i++)
        bytes[i] = iproc * 3 + i * 17 + seed;
    return bytes;
}

typedef struct Copy {
    int to_x, to_y, to_step, to_at, from_x, from_y, from_step, from_at, width, height, bytes;
} Copy;

static void expect_copy(Copy c, int from_width, int seed)
{
    plural int x = ixproc - c.to_x, y = iyproc - c.to_y;
    plural int source = (c.from_y + y / c.to_step * c.from_step) * from_width + c.from_x +
                        x / c.to_step * c.from_step;
    plural int is_target = x >= 0 && y >= 0 && x % c.to_step == 0 && y % c.to_step == 0 &&
                           x / c.to_step < c.width && y / c.to_step < c.height;
    for (int i = 0; i < 11; i++) {
        plural unsigned char want = is_target && i >= c.to_at && i < c.to_at + c.bytes
                                        ? source * 3 + (i - c.to_at + c.from_at) * 17 + seed
                                        : iproc * 3 + i * 17;
        CHECK(!globalor(bytes[i] != want));
    }
}

/* Rule 7.4.4 */
static void copies(void)
{
    static const Copy list[] = {
        {0, 0, 1, 0, 0, 0, 1, 0, 300, 190, 11}, {1, 2, 1, 4, 3, 1, 2, 0, 140, 90, 4},
        {3, 1, 2, 0, 1, 0, 1, 0, 140, 90, 8},   {2, 2, 3, 1, 1, 1, 5, 6, 50, 30, 5},
        {1, 0, 1, 3, 0, 1, 1, 1, 299, 189, 7},  {9, 9, 1, 0, 0, 0, 1, 0, 0, 5, 4},
    };
    MplArray *other = mpl_array_new(333, 190);

    for (int i = 0; i < 2 * sizeof list / sizeof *list; i++) {
        Copy c = list[i / 2];
        MplArray *source = i % 2 ? large : other;
        int seed = i % 2 ? 0 : 99;
        MplPatch to = {large, mpl_on(large, number_bytes(0)) + c.to_at, c.to_x, c.to_y, c.to_step};
        MplPatch from = {source, mpl_on(source, number_bytes(seed)) + c.from_at, c.from_x, c.from_y,
                         c.from_step};
        if (iproc == 0)
            mpl_array_copy(to, from, c.width, c.height, c.bytes);
        mpl_on(large, expect_copy(c, i % 2 ? 300 : 333, seed));
    }
    mpl_array_free(other);
}

static void misuse(void *which)
{
    MplPatch here = {mpl_array_current(), &value, 0, 0, 1}, there = here;
    plural int local[40] = {0};
    switch (*(int *)which) {
    case 0: there.x = nxproc; break;
    case 1: there.step = 0; break;
    case 2: there.data = NULL; break;
    case 3: there.array = NULL; break;
    case 4: mpl_on(small, mpl_array_free(small)); break;
    case 5: mpl_array_free(here.array); break;
    case 6: mpl_on((MplArray *)NULL, add(0)); break;
    case 7: mpl_on(small, mpl_set_shape(0, 1)); break;
    default:
        if (iproc > 1)
            local[iproc % 40] = router[iproc == 3 ? -1 : 0].value;
    }
    mpl_array_copy(there, here, 1, 1, sizeof local[0]);
}

/* Rules 7.4.5, 7.5.1 and 7.5.2 */
static void faults(void)
{
    static const char *const causes[] = {
        "is outside its", "step is 0",  "plural data",  "null array",     "in use",
        "program's own",  "null array", "at least 1",   "router index -1"};
    MplFailure failure;

    if (iproc < 5)
        for (int which = 0; which < 9; which++) {
            CHECK(mpl_try(misuse, &which, &failure) == -1);
            CHECK(strstr(failure.message, causes[which]) && reduceAdd32(1) == 5);
        }
    CHECK(failure.pe == 3 && strstr(failure.file, "arrays.m") && failure.line > 0);
    CHECK(mpl_on(small, add(0)) == 7 * 12);
    EACH(value, 7);
}

static void on_alarm(int number)
{
    mpl_interrupt(large);
}

static void loop(void *kind)
{
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 2000}, NULL);
    while (*(int *)kind == 0)
        value = xnetE[1].value + 1;
again:
    goto again;
}

/* Rule 7.5.3 */
static void interrupts(void)
{
    MplFailure failure;
    signal(SIGALRM, on_alarm);
    for (int kind = 0; kind < 2; kind++)
        CHECK(mpl_on(large, mpl_try(loop, &kind, &failure)) == -1 &&
              strcmp(failure.message, "interrupted") == 0);
}

int main(void)
{
    small = mpl_array_new(4, 3);
    large = mpl_array_new(300, 200);
    own_data();
    calls();
    copies();
    faults();
    interrupts();
    return 0;
}
