/* Conway's Life, one cell on each PE. On a terminal it is animated.

   The xnet joins each PE to its eight neighbours: xnetN[1].v is the copy of v one step to the
   north. The array's edges wrap round, so the gliders that this gun fires come back to hit it. */
#include "sample.h"

#include <mpl/profile.h>

enum { GUN_WIDTH = 38, GUN_HEIGHT = 10 };

/* Gosper's glider gun. */
/* clang-format off */
static const char gun[GUN_HEIGHT][GUN_WIDTH + 1] = {
    "......................................",
    ".........................#............",
    ".......................#.#............",
    ".............##......##............##.",
    "............#...#....##............##.",
    ".##........#.....#...##...............",
    ".##........#...#.##....#.#............",
    "...........#.....#.......#............",
    "............#...#.....................",
    ".............##.......................",
};
/* clang-format on */

static plural char next_generation(plural char alive)
{
    plural char neighbours = xnetNW[1].alive + xnetN[1].alive + xnetNE[1].alive + xnetW[1].alive +
                             xnetE[1].alive + xnetSW[1].alive + xnetS[1].alive + xnetSE[1].alive;
    return neighbours == 3 || (alive && neighbours == 2);
}

/* Prints as much of the array as fits a small terminal, and returns the number of lines. */
static int show(plural char alive, int generation)
{
    static const char *const blocks[] = {" ", "▀", "▄", "█"};
    plural char pair = alive + 2 * (iyproc < nyproc - 1 && xnetS[1].alive);
    int lines = 0;

    for (int y = 0; y < nyproc && y < 44; y += 2, lines++) {
        for (int x = 0; x < nxproc && x < 80; x++)
            fputs(blocks[proc[y][x].pair], stdout);
        putchar('\n');
    }
    printf("generation %d, population %-9d\n", generation, reduceAdd32(alive));
    return lines + 1;
}

int main(int argc, char **argv)
{
    expect_arguments(argc, argv, 0, 1, "life [GENERATIONS]");
    int generations = argc > 1 ? int_argument(argv[1], "GENERATIONS", 0, 1000000000) : 400;
    int is_animated = isatty(STDOUT_FILENO);

    /* Under a plural `if`, only the PEs that pass the test are active. The others do nothing. */
    plural char alive = 0;
    if (ixproc < GUN_WIDTH && iyproc < GUN_HEIGHT)
        alive = gun[iyproc][ixproc] == '#';

    for (int generation = 0; generation < generations; generation++) {
        if (is_animated) {
            int lines = show(alive, generation);
            usleep(20000);
            printf("\033[%dA", lines);
        } else if (generation % 64 == 0) {
            progress("generation %d of %d", generation, generations);
        }
        alive = next_generation(alive);
        mpl_profile_frame("alive", alive); /* a film, on the page that --profile writes */
    }
    progress_clear();
    show(alive, generations);
    return 0;
}
