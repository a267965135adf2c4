/* What it costs to enter an array, to make one, and to survive a fault. */
#include "timing.h"

#include <mpl/array.h>

static plural int value = 3;

visible int size(void)
{
    return nproc;
}

static void fail(void *unused)
{
    value = 1 / (iproc - 7);
}

int main(void)
{
    MplArray *array = mpl_array_new(32, 32);
    double entry = 0, making = 0, fault = 0;

    for (int round = 0; round < ROUNDS; round++) {
        TIME(entry, 10000, mpl_on(array, size()));
        TIME(making, 50, mpl_array_free(mpl_array_new(32, 32)));
        TIME(fault, 2000, mpl_on(array, mpl_try(fail, NULL, NULL)));
    }
    printf("mpl_on %.0f ns, a 32x32 array made and freed %.1f us, a fault survived %.2f us\n", entry,
           making / 1000, fault / 1000);
    return 0;
}
