#include "twin.h"

static int order;

static long a(int i, int j)
{
    return (i * i + 3 * j) % 19 - 9;
}

static long b(int i, int j)
{
    return (5 * i + i * j + j) % 23 - 11;
}

static long product(int i, int j)
{
    long sum = 0;
    for (int k = 0; k < order; k++)
        sum += a(i, k) * b(k, j);
    return sum;
}

static void corner(const char *name, long element(int, int))
{
    printf("%s =\n", name);
    for (int i = 0; i < 6 && i < order; i++) {
        for (int j = 0; j < 6 && j < order; j++)
            printf("%8ld", element(i, j));
        puts(order > 6 ? " ..." : "");
    }
}

int main(int argc, char **argv)
{
    long squares = 0;

    order = argument(argc, argv, 256);
    corner("A", a);
    corner("B", b);
    corner("A B", product);
    for (int i = 0; i < order * order; i++) {
        long c = product(i / order, i % order);
        squares += c * c;
    }
    printf("the squares of its %d elements add up to %ld\n", order * order, squares);
    return 0;
}
