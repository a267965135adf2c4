// Scans and sends give the same results however threads divide them.
// RUN: %everywhere %s
// RUN: %mplc %s -o %t
// RUN: env MPL_SHAPE=192x67 MPL_THREADS=5 MPL_SPLIT=always %t | grep ok
// RUN: %mplc --shape=320x100 %s -o %t
// RUN: env MPL_THREADS=3 MPL_SPLIT=always %t | grep ok
#include "check.h"

#define NOISE(i, salt) (((i) + (salt)) * 2654435761u >> 9)

static long *want;

static void want_all(long value)
{
    for (int p = 0; p < nproc; p++)
        want[p] = value;
}

/* PEs past the packed values keep theirs. `keep` of every 8 PEs take part. */
#define PACK(T, place) \
    for (int keep = 0; keep <= 8; keep += 1 + keep) { \
        plural T whole = -1, *pointer = p_malloc(sizeof(T)); \
        *pointer = -1; \
        int count = 0, kept = 0; \
        if (NOISE(iproc, ixproc) % 7 < keep) { \
            router[enumerate()].place = (plural T)(iproc * 0x100000003); \
            kept = reduceAdd32(1); \
        } \
        want_all(-1); \
        for (int p = 0; p < nproc; p++) \
            if (NOISE(p, p % nxproc) % 7 < keep) \
                want[count++] = (T)(p * 0x100000003); \
        plural T got = place; \
        CHECK(kept == count); \
        EACH(got, want[p]); \
        p_free(pointer); \
    }

static void pack(void)
{
    PACK(signed char, whole)
    PACK(int, whole)
    PACK(long, whole)
    PACK(double, whole)
    PACK(int, pointer[0])
    PACK(long, pointer[0])
}

/* One scan of the last two depends on the other. */
static void scan(int salt)
{
    plural int sum = -1, twice = -1;
    plural signed char least = 0;
    plural long product = 0;
    if (NOISE(iproc, salt) % 4) {
        sum = scanAdd32(ixproc - 5, 0);
        least = scanMin8(100 - NOISE(iproc, 1) % 7 - iproc * 200L / nproc, 0);
        product = scanMul64u(2 * iproc + 1, 0);
    }
    for (int p = 0; p < nproc; p++)
        CHECK(NOISE(p, salt) % 4 || proc[p].sum == -1);
    twice = scanMax32(scanAdd32(NOISE(iproc, salt) % 9 - 4, 0), 0);

    int total = 0, low = 127, walk = 0, high = -5;
    unsigned long all_odd = 1;
    for (int p = 0; p < nproc; p++) {
        walk += NOISE(p, salt) % 9 - 4;
        high = walk > high ? walk : high;
        CHECK(proc[p].twice == high);
        if (NOISE(p, salt) % 4 == 0)
            continue;
        signed char own = 100 - NOISE(p, 1) % 7 - p * 200L / nproc;
        low = own < low ? own : low;
        CHECK(proc[p].sum == (total += p % nxproc - 5));
        CHECK(proc[p].least == low);
        CHECK(proc[p].product == (long)(all_odd *= 2 * p + 1));
    }
}

/* The highest sender wins, and what else the kernel does is done once. */
#define SEND(T) \
    do { \
        plural T got = -1; \
        plural int turns = iproc; \
        EACH(got, -1); \
        if (NOISE(iproc, 2) % 8) { \
            turns += 3; \
            router[NOISE(turns, 0) % spread].got = (plural T)(iproc * 0x100000003); \
        } \
        want_all(-1); \
        for (int p = 0; p < nproc; p++) \
            if (NOISE(p, 2) % 8) \
                want[NOISE(p + 3, 0) % spread] = (T)(p * 0x100000003); \
        EACH(got, want[p]); \
        EACH(turns, NOISE(p, 2) % 8 ? p + 3 : p); \
    } while (0)

static void send(int spread)
{
    SEND(short);
    SEND(int);
    SEND(long);
}

/* A scan gives a send its index, and is kept as well. */
static void send_by_scan(void)
{
    plural int got = -1, rank = scanAdd32(iproc % 3 == 0, 0);
    router[nproc - rank].got = iproc;
    want_all(-1);
    for (int p = 0; p < nproc; p++)
        want[nproc - 1 - p / 3] = p;
    EACH(got, want[p]);
    EACH(rank, p / 3 + 1);
}

/* What is scanned has just been stored, in the same kernel. */
static __attribute__((noinline)) void scan_stored(plural int *to, plural int *from)
{
    *to = 2;
    plural int sum = scanAdd32(*from, 0);
    EACH(sum, 2 * p + 2);
}

static void combine(int spread)
{
    plural int to = NOISE(iproc, 4) % spread, sum;
    plural float rounded;
    float *sums = calloc(nproc, sizeof *sums);
    if (iproc % 200 < 150 || iproc % 3) {
        plural int some = sendwithAdd32(iproc, to);
        plural float real = sendwithAddf(1.0f / (iproc + 1), to);
        sum = some;
        rounded = real;
    } else {
        sum = rounded = 0;
    }
    want_all(0);
    for (int p = 0; p < nproc; p++) {
        if (p % 200 < 150 || p % 3) {
            want[NOISE(p, 4) % spread] += p;
            sums[NOISE(p, 4) % spread] += 1.0f / (p + 1);
        }
    }
    EACH(sum, p % 200 < 150 || p % 3 ? (int)want[p] : 0);
    EACH(rounded, p % 200 < 150 || p % 3 ? sums[p] : 0);
    free(sums);
}

int main(int argc, char **argv)
{
    want = malloc(nproc * sizeof *want);
    pack();
    scan(argc);
    for (int spread = nproc; spread > 0; spread /= 9) {
        send(spread);
        combine(spread);
    }
    send_by_scan();
    plural int stored = 7;
    scan_stored(&stored, &stored);
    puts("ok");
}
