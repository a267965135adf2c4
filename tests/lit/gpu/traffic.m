// In a steady loop no plural data moves, tables are sent once, and the ACU waits only for a
// reduction, which moves one number for each 1,024 PEs and a fixed 72 bytes.
// RUN: %mplc --gpu %s -o %t && export MPL_TRAFFIC=1 MPL_SHAPE=128x64
// RUN: (%t 10 0 && %t 110 0 && %t 10 100) 2>&1 | FileCheck %s
// CHECK: mpl: [[#LAUNCHES:]] launches, [[#WAITS:]] waits, [[#SENT:]] bytes to the device, [[#GOT:]] bytes from it
// CHECK: mpl: [[#LAUNCHES + 100]] launches, [[#WAITS]] waits, [[#SENT]] bytes to the device, [[#GOT]] bytes
// CHECK: mpl: [[#LAUNCHES + 100]] launches, [[#WAITS + 100]] waits, [[#SENT]] bytes to the device, [[#GOT + 13600]] bytes
#include <stdlib.h>

static plural float t;
static plural unsigned char kind;
static float conductivity[4];

__attribute__((noinline)) static void step(const float *rate)
{
    if (ixproc > 0)
        t += *rate * conductivity[kind] * (xnetN[1].t + xnetW[1].t - 2 * t);
}

int main(int argc, char **argv)
{
    float rate = 0.25f, sum = argc;

    t = iproc, kind = iproc % 4;
    for (int i = 0; i < 4; i++)
        conductivity[i] = i / 4.0f;
    for (int steps = atoi(argv[1]); steps; steps--)
        step(&rate);
    for (int sums = atoi(argv[2]); sums; sums--)
        sum += reduceAddf(t *= 0.5f);
    return sum < 0;
}
