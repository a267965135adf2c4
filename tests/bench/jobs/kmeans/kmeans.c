/* kmeans STEPS. Blocks of points meet each centre in turn. The coordinates are whole numbers, so
   the order in which the threads add them makes no difference. */
#include "twin.h"

enum { N = 500000, D = 4, K = 16, BLOCK = 400 };

static float point[D][N], centre[K][D];

static void find_nearest(int base, int *restrict best)
{
    float least[BLOCK];
    for (int i = 0; i < BLOCK; i++)
        least[i] = 1e30F;
    for (int k = 0; k < K; k++)
        for (int i = 0; i < BLOCK; i++) {
            float distance = 0;
            for (int d = 0; d < D; d++)
                distance +=
                    (point[d][base + i] - centre[k][d]) * (point[d][base + i] - centre[k][d]);
            best[i] = distance < least[i] ? k : best[i];
            least[i] = distance < least[i] ? distance : least[i];
        }
}

static void move_centres(void)
{
    double sum[K][D] = {0};
    int count[K] = {0};
#pragma omp parallel for reduction(+ : sum, count)
    for (int base = 0; base < N; base += BLOCK) {
        int best[BLOCK] = {0};
        find_nearest(base, best);
        for (int i = 0; i < BLOCK; i++) {
            count[best[i]]++;
            for (int d = 0; d < D; d++)
                sum[best[i]][d] += point[d][base + i];
        }
    }
    for (int k = 0; k < K; k++)
        for (int d = 0; d < D; d++)
            centre[k][d] = sum[k][d] / count[k];
}

int main(int argc, char **argv)
{
    int steps = number(argc > 1 ? argv[1] : NULL);
    unsigned seed = 1;
    for (int i = 0; i < N; i++)
        for (int d = 0; d < D; d++)
            point[d][i] = (seed = seed * 1664525 + 1013904223) >> 22;
    for (int k = 0; k < K; k++)
        for (int d = 0; d < D; d++)
            centre[k][d] = point[d][k];

    for (int t = 0; t < steps; t++)
        move_centres();
    double total = 0;
    for (int k = 0; k < K; k++)
        for (int d = 0; d < D; d++)
            total += (k + 1) * centre[k][d];
    printf("checksum %.9e\n", total);
    return 0;
}
