// A fault gives the host's message, after the host's output.
// RUN: %mplc --check %s -o %t.host && %mplc --check --gpu %s -o %t.gpu && export MPL_SHAPE=24x7
// RUN: for way in 1 2 3 4; do \
// RUN:   not %t.host $way > %t.expected 2>&1 && not on-oclgrind %t.gpu $way > %t.got 2>&1 && \
// RUN:   grep 'faults.m:.*error' %t.got && diff %t.expected %t.got || exit 1; \
// RUN: done
#include <stdio.h>
#include <stdlib.h>

plural int x, row[4];

int main(int argc, char **argv)
{
    int way = atoi(argv[argc - 1]);
    plural int *block = p_malloc(16);

    for (int step = 0; step < 5; step++) {
        printf("step %d\n", step);
        if (way == 1)
            x = 100 / (iproc + step - 170);
        if (way == 2)
            x = router[iproc ^ (step << 2)].x;
        if (way == 3)
            row[iproc == 99 ? step : 0] = 1;
        if (way == 4)
            block[iproc == 40 ? step : 0] = 1;
    }
}
