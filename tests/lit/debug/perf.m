// perf attributes a fused kernel's time to the MPL lines inside it, inlined ones included.
// REQUIRES: perf
// RUN: %mplc -g %s -o %t
// RUN: perf record -q -e cpu-clock:u -N -o %t.data %t
// RUN: perf report -q -i %t.data --stdio --dsos=%basename_t.tmp --sort=sym,srcline | FileCheck %s

static plural float root(plural float x)
{
    // CHECK: main.kernel{{.*}} perf.m:[[#@LINE+1]]
    return fp_sqrt(fp_sqrt(fp_sqrt(fp_sqrt(x) + 1) + 2) + 3);
}

int main(void)
{
    plural float x = iproc;

    for (int i = 0; i < 30000; i++)
        x = root(x);
    return reduceMaxf(x) > 3;
}
