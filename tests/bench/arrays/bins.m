/* reduceBins on 256 bins and random indices, beside a C loop on one thread. */
#include "loops.h"
#include "timing.h"

#include <mpl/generic.h>
#include <stdlib.h>
#include <string.h>

static plural unsigned char byte;
static plural int number;
static plural float weight;

int main(void)
{
    unsigned char *bytes = malloc(nproc);
    int *numbers = malloc(nproc * sizeof *numbers), counts[2][256] = {0};
    float *weights = malloc(nproc * sizeof *weights), sums[2][256] = {0};
    double least[6] = {0};

    weight = byte = number = p_random() % 256;
    for (int pe = 0; pe < nproc; pe++)
        weights[pe] = numbers[pe] = bytes[pe] = proc[pe].byte;
    for (int round = 0; round < ROUNDS; round++) {
        TIME(least[0], 4, count_bytes(counts[0], bytes, nproc));
        TIME(least[1], 4, reduceBinsAdd(counts[1], 256, byte, 1));
        TIME(least[2], 4, count_ints(counts[0], numbers, nproc));
        TIME(least[3], 4, reduceBinsAdd(counts[1], 256, number, 1));
        TIME(least[4], 4, add_floats(sums[0], numbers, weights, nproc));
        TIME(least[5], 4, reduceBinsAdd(sums[1], 256, number, weight));
    }
    printf("%dx%d, speed beside C: counts of bytes %.2f, of ints %.2f, sums of floats %.2f\n", nxproc,
           nyproc, least[0] / least[1], least[2] / least[3], least[4] / least[5]);
    return memcmp(counts[0], counts[1], sizeof *counts) || memcmp(sums[0], sums[1], sizeof *sums);
}
