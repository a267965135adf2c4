/* Finds the connected clusters of a random grid whose edges wrap round. With about 59% of the sites
   filled, one tangled cluster begins to reach right across it.

   Passing labels from neighbour to neighbour would take as many steps as that cluster is long.
   Pointer jumping takes about the logarithm of that. */
#include "sample.h"

static plural int min(plural int a, plural int b)
{
    return a < b ? a : b;
}

/* Gives each filled PE the lowest PE number in its cluster, and the others nproc. The sites form
   trees, in which each points to its parent and a root to itself. */
static plural int label_clusters(plural int is_filled, int *rounds)
{
    plural int parent = is_filled ? iproc : nproc;

    if (is_filled) {
        for (;; ++*rounds) {
            plural int lowest =
                min(min(xnetN[1].parent, xnetS[1].parent), min(xnetE[1].parent, xnetW[1].parent));

            /* globalor tells whether something is true on any active PE. */
            if (!globalor(lowest < parent))
                break;

            /* Each site tells its root of the lowest tree that it touches. The router keeps the
               minimum of the messages that meet, and the root joins that tree. */
            parent = min(parent, sendwithMin32(lowest, parent));

            /* Each jump to the grandparent halves the way to the root. */
            while (parent != router[parent].parent)
                parent = router[parent].parent;
        }
    }
    return parent;
}

int main(int argc, char **argv)
{
    expect_arguments(argc, argv, 0, 1, "components [PERCENT_FILLED]");
    int percent = argc > 1 ? int_argument(argv[1], "PERCENT_FILLED", 0, 100) : 58;

    p_srandom(1);
    plural int is_filled = p_random() % 100 < percent;
    int rounds = 0;
    plural int label = label_clusters(is_filled, &rounds);

    /* The sites report to their roots, and then ask for the total. */
    plural int size = 0;
    if (is_filled) {
        size = sendwithAdd32(1, label);
        size = router[label].size;
    }
    int largest = reduceMax32(size);

    draw(!is_filled ? 0 : size == largest ? 1 : 0.25f);
    printf("%d clusters; the largest, drawn brightest, has %d of the %d filled sites\n",
           reduceAdd32(label == iproc), largest, reduceAdd32(is_filled));
    fflush(stdout);
    fprintf(stderr, "found in %d rounds\n", rounds);
    return 0;
}
