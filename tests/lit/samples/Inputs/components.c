#include "twin.h"

static int unvisited[MOST_CELLS], sizes[MOST_CELLS];

/* Visits a cluster breadth first, and gives each of its sites its size. */
static int flood(int start)
{
    static const int steps[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    static int queue[MOST_CELLS];
    int size = 0;

    queue[size++] = start;
    unvisited[start] = 0;
    for (int i = 0; i < size; i++) {
        for (int k = 0; k < 4; k++) {
            int next = beside(queue[i], steps[k][0], steps[k][1]);
            if (unvisited[next])
                queue[size++] = next;
            unvisited[next] = 0;
        }
    }
    for (int i = 0; i < size; i++)
        sizes[queue[i]] = size;
    return size;
}

int main(int argc, char **argv)
{
    static float shades[MOST_CELLS];
    int clusters = 0, largest = 0, filled = 0;

    read_shape();
    for (int i = 0; i < cells; i++)
        unvisited[i] = next_random() % 100 < argument(argc, argv, 58);
    for (int i = 0; i < cells; i++) {
        int size = unvisited[i] ? flood(i) : 0;
        clusters += size > 0;
        filled += size;
        largest = size > largest ? size : largest;
    }
    for (int i = 0; i < cells; i++)
        if (sizes[i] > 0)
            shades[i] = sizes[i] == largest ? 1 : 0.25f;
    picture(shades);
    printf("%d clusters; the largest, drawn brightest, has %d of the %d filled sites\n", clusters,
           largest, filled);
    return 0;
}
