/* Batcher's bitonic sort of one key on each PE, in about (log nproc)^2 / 2 steps.

   The router joins any two PEs: router[n].v is the copy of v on PE number n, and every PE may name
   a different n. A PE's own number is iproc. */
#include "sample.h"

/* Pairs off the PEs whose numbers differ in `bits`, and gives the lower one the smaller key. */
static plural int exchange(plural int key, int bits)
{
    plural int partner = iproc ^ bits;

    /* A missing partner stands for an infinite key, which would stay where it is. So nproc need not
       be a power of two. */
    if (partner < nproc) {
        plural int other = router[partner].key;
        if (iproc < partner ? other < key : other > key)
            key = other;
    }
    return key;
}

static plural int sort(plural int key)
{
    /* Each round merges sorted runs in pairs: it compares one with the other's mirror image, and
       then halves, quarters and so on with each other. */
    for (int run = 1; run < nproc; run *= 2) {
        key = exchange(key, 2 * run - 1);
        for (int distance = run / 2; distance > 0; distance /= 2)
            key = exchange(key, distance);
    }
    return key;
}

static void print_keys(const char *label, plural int key, int shown)
{
    printf("%s", label);
    if (iproc < shown)
        p_printf(" %6d", key); /* once for each active PE, in order */
    puts(shown < nproc ? " ..." : "");
}

int main(int argc, char **argv)
{
    expect_arguments(argc, argv, 0, 1, "bitonic [KEYS_TO_PRINT]");
    int shown = argc > 1 ? int_argument(argv[1], "KEYS_TO_PRINT", 1, 1000000000) : 9;

    p_srandom(1);
    plural int key = p_random() % 1000000; /* each PE has its own stream */
    print_keys("before:", key, shown);
    key = sort(key);
    print_keys("after: ", key, shown);
    printf("%d keys, with the median %d and the maximum %d\n", nproc, proc[nproc / 2].key,
           proc[nproc - 1].key);
    return 0;
}
