#include "twin.h"

static int keys[MOST_CELLS];

static int compare(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

static void print(const char *label, int shown)
{
    fputs(label, stdout);
    for (int i = 0; i < cells && i < shown; i++)
        printf("%7d", keys[i]);
    puts(cells > shown ? " ..." : "");
}

int main(int argc, char **argv)
{
    read_shape();
    for (int i = 0; i < cells; i++)
        keys[i] = next_random() % 1000000;
    print("before:", argument(argc, argv, 9));
    qsort(keys, cells, sizeof *keys, compare);
    print("after: ", argument(argc, argv, 9));
    printf("%d keys, with the median %d and the maximum %d\n", cells, keys[cells / 2],
           keys[cells - 1]);
    return 0;
}
