#include "twin.h"

int main(int argc, char **argv)
{
    static int totals[MOST_CELLS], counts[6 * 50 + 1];
    int dice = argument(argc, argv, 4), most = 1;

    read_shape();
    for (int round = 0; round < 100; round++) {
        for (int i = 0; i < dice * cells; i++)
            totals[i % cells] += 1 + next_random() % 6;
        for (int i = 0; i < cells; i++) {
            if (++counts[totals[i]] > most)
                most++;
            totals[i] = 0;
        }
    }
    puts("total    throws");
    for (int total = dice; total <= 6 * dice; total++) {
        char bar[61] = "";
        memset(bar, '#', 60 * counts[total] / most);
        printf("%5d %9d %s\n", total, counts[total], bar);
    }
    return 0;
}
