#include "twin.h"

static char alive[MOST_CELLS];

/* From the run-length notation in which Life patterns are published. */
static void place(const char *pattern)
{
    for (int x = 1, y = 1; *pattern; pattern++) {
        char *after;
        int run = (int)strtol(pattern, &after, 10);
        pattern = after;
        for (int i = 0; i < (run ? run : 1); i++, x++)
            if (*pattern == 'o' && x < width && y < height)
                alive[y * width + x] = 1;
        if (*pattern == '$')
            x = 1, y++;
    }
}

static void step(void)
{
    static char next[MOST_CELLS];

    for (int i = 0; i < cells; i++) {
        int block = 0;
        for (int k = 0; k < 9; k++)
            block += alive[beside(i, k % 3 - 1, k / 3 - 1)];
        next[i] = block == 3 || (block == 4 && alive[i]);
    }
    memcpy(alive, next, cells);
}

int main(int argc, char **argv)
{
    int generations = argument(argc, argv, 400), population = 0;

    read_shape();
    place("24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$"
          "11bo3bo$12b2o");
    for (int i = 0; i < generations; i++)
        step();

    for (int y = 0; y < height && y < 44; y += 2) {
        for (int x = 0; x < width && x < 80; x++) {
            int upper = y * width + x, lower = y + 1 < height && alive[upper + width];
            fputs(alive[upper] ? (lower ? "█" : "▀") : (lower ? "▄" : " "), stdout);
        }
        putchar('\n');
    }
    for (int i = 0; i < cells; i++)
        population += alive[i];
    printf("generation %d, population %-9d\n", generations, population);
    return 0;
}
