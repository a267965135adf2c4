// The sample's stars, against direct summation in double precision.
// RUN: %mplc -I%root %s %S/Inputs/nbody.c -o %t.check
// RUN: for shape in 1x1 2x1 1x7 5x3 24x17; do env MPL_SHAPE=$shape %t.check || exit 1; done
//
// RUN: %sample(nbody)
// RUN: env MPL_SHAPE=32x32 %t 100 | FileCheck %s
// CHECK: +*
// CHECK: 1024 stars, 100 steps: the angular momentum was [[L:0\.[0-9]+]] and is [[L]]{{$}}
#define main sample_main
#include "samples/nbody.m"
#undef main

#include "check.h"

typedef struct Body {
    double x, y, vx, vy;
} Body;

void leapfrog(Body *bodies, int count, double time, double softening);

int main(void)
{
    Body *bodies = malloc(nproc * sizeof *bodies);
    plural Star s = new_star();

    bodies[iproc] = (plural Body){s.position.x, s.position.y, s.velocity.x, s.velocity.y};
    for (int step = 0; step < 25; step++) {
        move(&s);
        leapfrog(bodies, nproc, TIME_STEP, SOFTENING);
    }

    plural Body want = bodies[iproc];
    EACH(p_hypot(s.position.x - want.x, s.position.y - want.y) < 1e-4, 1);
    EACH(p_hypot(s.velocity.x - want.vx, s.velocity.y - want.vy) < 1e-4, 1);
    return 0;
}
