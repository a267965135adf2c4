// The argument chooses a fault. Rule 1.4.2
// RUN: %mplc -O0 %s -o %t.0 && %mplc -O2 %s -o %t.2
// RUN: export MPL_SHAPE=100x37
// RUN: for program in %t.0 %t.2; do \
// RUN:   for fault in divide remainder loop proc row column router send block; do \
// RUN:     not $program $fault 2>&1 | FileCheck %s --check-prefixes=CHECK,$fault || exit 1; \
// RUN:   done; \
// RUN: done
// RUN: not %t.2 divide 2>/dev/null | count 1
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv)
{
    const char *fault = argv[argc - 1];
    plural int v = iproc - 2345;
    int buffer[4] = {0};

    // Rule 1.4.3
    // CHECK: before
    puts("before");

    // Rule 3.3.4
    if (!strcmp(fault, "divide"))
        v = 7 / v; // divide: faults.m:[[#@LINE]]: error: {{.*}}PE 2345
    if (!strcmp(fault, "remainder"))
        v = 7L % v; // remainder: faults.m:[[#@LINE]]: error: {{.*}}PE 2345

    // Rule 1.4.3. The last PE faults first in lock-step, though PE 0 would in a later turn.
    // loop-NEXT: turn 0
    // loop-NEXT: turn 1
    for (int turn = 0; !strcmp(fault, "loop"); turn++) {
        printf("turn %d\n", turn);
        v += 7 / (nproc - iproc - turn); // loop-NEXT: faults.m:[[#@LINE]]: error: {{.*}}PE 3699
    }

    // Rule 6.3.2
    if (!strcmp(fault, "proc"))
        proc[nproc].v = 1; // proc: faults.m:[[#@LINE]]: error: {{.*}}3700
    if (!strcmp(fault, "row"))
        v = proc[-4][0].v; // row: faults.m:[[#@LINE]]: error: {{.*}}-4
    if (!strcmp(fault, "column"))
        v = proc[0][123].v; // column: faults.m:[[#@LINE]]: error: {{.*}}123

    // Rule 6.5.3
    if (!strcmp(fault, "router"))
        v = router[v ? 0 : 4444].v; // router: faults.m:[[#@LINE]]: error:
    // router-DAG: PE 2345
    // router-DAG: 4444
    if (!strcmp(fault, "send"))
        router[v ? 0 : 1L << 32].v = 1; // send: faults.m:[[#@LINE]]: error: {{.*}}4294967296

    // Rule 7.3.6
    if (!strcmp(fault, "block"))
        blockIn(buffer, &v, 99, 0, 2, 2, sizeof v); // block: faults.m:[[#@LINE]]: error:

    // CHECK-NOT: after
    printf("after %d\n", reduceAdd32(v));
}
