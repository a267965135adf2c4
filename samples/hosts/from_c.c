/* Calls MPL from C:

       mplc --header smooth.m -o smooth.h
       mplc from_c.c smooth.m -o from_c */
#include "smooth.h"

#include <mpl.h>
#include <stdio.h>

enum { WIDTH = 9, HEIGHT = 6 };

int main(void)
{
    double grid[HEIGHT][WIDTH] = {[2][3] = 1000};

    mpl_set_shape(WIDTH, HEIGHT);
    smooth(&grid[0][0], 4);

    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++)
            printf("%7.1f", grid[y][x]);
        putchar('\n');
    }
    return 0;
}
