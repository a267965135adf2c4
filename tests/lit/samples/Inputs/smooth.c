/* What the three hosts should print: where a random walk of four steps leaves 1000 units. */
#include <stdio.h>

static double share(int x, int y, int steps)
{
    if (steps-- == 0)
        return (x - 3) % 9 == 0 && (y - 2) % 6 == 0 ? 1000 : 0;
    return (share(x, y, steps) + share(x - 1, y, steps) + share(x + 1, y, steps) +
            share(x, y - 1, steps) + share(x, y + 1, steps)) /
           5;
}

int main(void)
{
    for (int i = 0; i < 9 * 6; i++)
        printf(i % 9 == 8 ? "%7.1f\n" : "%7.1f", share(i % 9, i / 9, 4));
    return 0;
}
