/* Writes p_random's values from the seed 1 as binary ints, one round of all PEs after another,
   until the reader has had enough. */
#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    int *values = malloc(nproc * sizeof *values);

    p_srandom(1);
    do {
        values[iproc] = p_random();
    } while (fwrite(values, sizeof *values, nproc, stdout) == (size_t)nproc);
    return 0;
}
