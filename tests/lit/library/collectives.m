// Reductions, scans, combining sends and sorts of every type, against scalar loops. Calls go through
// pointers and so reach the library's own code, which does not depend on this file's -O level.
// RUN: %mplc -O0 %s -o %t && sh %S/Inputs/on-shapes.sh %t
#include "Inputs/property.h"

#include <limits.h>
#include <math.h>

enum { ADD, MUL, MIN, MAX, AND, OR };

static plural int end, target;
static int *ends, *targets;
static long double *keys; /* any type's values, exactly */

static void choose_routes(int kind)
{
    int segment_lengths[] = {INT_MAX, 3, 3000, 70}, spread = kind & 1 ? nproc : (nproc + 6) / 7;

    for (int p = 0; p < nproc; p++) {
        proc[p].end = ends[p] = random_below(segment_lengths[kind % 4]) ? 0 : 1 << random_below(31);
        proc[p].target = targets[p] = chosen[p] ? random_below(spread) : -1;
    }
}

static int by_key(const void *left, const void *right)
{
    int a = *(const int *)left, b = *(const int *)right;

    if (isnan(keys[a]) != isnan(keys[b]))
        return isnan(keys[a]) ? 1 : -1;
    return keys[a] < keys[b] ? -1 : keys[a] > keys[b] ? 1 : a - b;
}

/* The chosen PEs in the order of their keys. */
static int *sorted_pes(void)
{
    int *order = malloc(nproc * sizeof *order), count = 0;

    for (int p = 0; p < nproc; p++)
        if (chosen[p])
            order[count++] = p;
    qsort(order, count, sizeof *order, by_key);
    return order;
}

#define SAME_BITS(a, b) (memcmp(&(a), &(b), sizeof(a)) == 0)

#define DEFINE_CHECKS(S, T, least, greatest, draw) \
    static plural T value##S; \
    static T *values##S; \
\
    static void choose_values##S(int op, int is_special) \
    { \
        values##S = realloc(values##S, nproc * sizeof(T)); \
        for (int p = 0; p < nproc; p++) \
            keys[p] = proc[p].value##S = values##S[p] = draw(op, is_special); \
    } \
\
    static T combine##S(int op, T a, T b) \
    { \
        switch (op) { \
        case ADD: return (T)0.5 ? a + b : (T)((unsigned long)a + (unsigned long)b); \
        case MUL: return (T)0.5 ? a * b : (T)((unsigned long)a * (unsigned long)b); \
        case MIN: return b < a ? b : a; \
        case MAX: return b > a ? b : a; \
        case AND: return (long)a & (long)b; \
        default: return (long)a | (long)b; \
        } \
    } \
\
    /* The documented order: 64 lanes in each block of 1,024, then a tree, then the blocks. */ \
    static T model_reduce##S(int op, T identity) \
    { \
        T total = identity; \
        for (int block = 0; block < nproc; block += 1024) { \
            T lanes[64]; \
            for (int j = 0; j < 64; j++) \
                lanes[j] = identity; \
            for (int p = block; p < nproc && p < block + 1024; p++) \
                if (chosen[p]) \
                    lanes[p % 64] = combine##S(op, lanes[p % 64], values##S[p]); \
            for (int half = 32; half; half /= 2) \
                for (int j = 0; j < half; j++) \
                    lanes[j] = combine##S(op, lanes[j], lanes[j + half]); \
            total = combine##S(op, total, lanes[0]); \
        } \
        return total; \
    } \
\
    static void check_combining##S(int op, T (*reduce)(plural T), \
                                   plural T (*scan)(plural T, plural int), \
                                   plural T (*sendwith)(plural T, plural int)) \
    { \
        T identity = (T[]){0, 1, greatest, least, -1, 0}[op], running = identity, total = 0; \
        T *inbox = malloc(nproc * sizeof(T)); \
        plural T scanned, received; \
\
        choose_values##S(op, 0); \
        if (is_chosen) { \
            total = reduce(value##S); \
            scanned = scan(value##S, end); \
            received = sendwith(value##S, target); \
        } \
        CHECK(total == model_reduce##S(op, identity)); \
        for (int p = 0; p < nproc; p++) \
            inbox[p] = identity; \
        for (int p = 0; p < nproc; p++) \
            if (chosen[p]) { \
                inbox[targets[p]] = combine##S(op, inbox[targets[p]], values##S[p]); \
                running = combine##S(op, running, values##S[p]); \
                CHECK(proc[p].scanned == running); \
                running = ends[p] ? identity : running; \
            } \
        for (int p = 0; p < nproc; p++) { \
            T got = proc[p].received; \
            CHECK(!chosen[p] || SAME_BITS(got, inbox[p])); \
        } \
        free(inbox); \
    } \
\
    static void check_sorting##S(int is_special) \
    { \
        plural int rank; \
        plural T sorted; \
\
        choose_values##S(MIN, is_special); \
        if (is_chosen) { \
            rank = rank##S(value##S); \
            sorted = psort##S(value##S); \
        } \
        int *order = sorted_pes(); \
        for (int p = 0, i = 0; p < nproc; p++) \
            if (chosen[p]) { \
                T got = proc[p].sorted; \
                CHECK(proc[order[i]].rank == i && SAME_BITS(got, values##S[order[i]])); \
                i++; \
            } \
        free(order); \
    }

/* Products, ands and ors of plain random numbers would settle at once. */
static unsigned long integer(int op, int is_special)
{
    unsigned long rare = random_below(40) ? 0 : 1UL << random_below(64);

    if (is_special)
        return (random_below(5) - 2L) * (1UL << 8 * random_below(8));
    return op == AND ? ~rare : op == OR ? rare : random_bits() | (op == MUL);
}

static double real(int op, int is_special)
{
    double specials[] = {0.0, -0.0, INFINITY, -INFINITY, NAN, -NAN, 1e-40, -1e-40, 1e-310, 2};
    double unit = (long)random_bits() * 0x1p-63;

    if (is_special)
        return specials[random_below(10)];
    return op == MUL ? 1 + unit / 64 : ldexp(unit, random_below(20));
}

#define INTEGERS(X) \
    X(8, signed char, SCHAR_MIN, SCHAR_MAX, integer) \
    X(16, short, SHRT_MIN, SHRT_MAX, integer) \
    X(32, int, INT_MIN, INT_MAX, integer) \
    X(64, long long, LLONG_MIN, LLONG_MAX, integer) \
    X(8u, unsigned char, 0, UCHAR_MAX, integer) \
    X(16u, unsigned short, 0, USHRT_MAX, integer) \
    X(32u, unsigned, 0, UINT_MAX, integer) \
    X(64u, unsigned long long, 0, ULLONG_MAX, integer)
#define TYPES(X) \
    INTEGERS(X) X(f, float, -INFINITY, INFINITY, real) X(d, double, -INFINITY, INFINITY, real)

TYPES(DEFINE_CHECKS)

#define COMBINING(op, Op, S) check_combining##S(op, reduce##Op##S, scan##Op##S, sendwith##Op##S);
#define ARITHMETIC(S, ...) \
    COMBINING(ADD, Add, S) COMBINING(MUL, Mul, S) COMBINING(MIN, Min, S) COMBINING(MAX, Max, S) \
    check_sorting##S(kind & 1);
#define BITWISE(S, ...) COMBINING(AND, And, S) COMBINING(OR, Or, S)

static void check_selection(void)
{
    plural int number;
    int first = -1, one = -1, count = 0;

    if (is_chosen) {
        number = enumerate();
        first = selectFirst();
        one = selectOne();
    }
    EACH_CHOSEN(number, count++);
    CHECK(first == (char *)memchr(chosen, 1, nproc) - chosen && one == first);
}

static int cluster(int p)
{
    return at(p % nxproc / 4 * 4, p / nxproc / 4 * 4);
}

static void check_connected(void)
{
    char *sends = calloc(2, nproc), *receives = sends + nproc;
    plural int got_through;

    if (is_chosen)
        got_through = connected(target);
    for (int p = 0; p < nproc; p++)
        if (chosen[p]) {
            int is_free = !sends[cluster(p)] && !receives[cluster(targets[p])];
            CHECK(proc[p].got_through == is_free);
            if (is_free)
                sends[cluster(p)] = receives[cluster(targets[p])] = 1;
        }
    free(sends);
}

int main(void)
{
    ends = malloc(nproc * sizeof *ends);
    targets = malloc(nproc * sizeof *targets);
    keys = malloc(nproc * sizeof *keys);

    for (int kind = 0; kind < SET_KINDS + 2; kind++) {
        choose_set(kind);
        choose_routes(kind + kind / SET_KINDS * 2);
        TYPES(ARITHMETIC)
        INTEGERS(BITWISE)
        check_selection();
        check_connected();
    }
    puts("ok");
}
