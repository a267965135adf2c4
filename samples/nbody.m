/* Two galaxies pass close by and pull tails out of each other. Each PE holds one star, and every
   star attracts every other.

   A copy of the stars rotates round the array by the xnet, so that in nproc steps each of them
   visits each PE. */
#include "sample.h"

#define TIME_STEP 0.04f
#define SOFTENING 0.15f /* keeps the force finite when two stars meet */
#define VIEW 4.0f       /* the picture reaches this far from the centre */

typedef struct Vector {
    float x, y;
} Vector;

/* All stars weigh the same, and all together weigh 1. */
typedef struct Star {
    Vector position, velocity;
} Star;

static plural Vector acceleration(plural Vector position)
{
    plural Vector visitor = position, sum = {0, 0};

    for (int row = 0; row < nyproc; row++) {
        for (int column = 0; column < nxproc; column++) {
            plural float dx = visitor.x - position.x, dy = visitor.y - position.y;
            plural float square = dx * dx + dy * dy + SOFTENING * SOFTENING;
            plural float pull = 1 / (square * fp_sqrt(square));
            sum.x += pull * dx;
            sum.y += pull * dy;
            visitor = xnetE[1].visitor;
        }
        visitor = xnetS[1].visitor;
    }
    sum.x /= nproc;
    sum.y /= nproc;
    return sum;
}

/* The leapfrog method: drift for half the step, kick, and drift again. */
static void move(plural Star *star)
{
    star->position.x += star->velocity.x * (TIME_STEP / 2);
    star->position.y += star->velocity.y * (TIME_STEP / 2);
    plural Vector a = acceleration(star->position);
    star->velocity.x += a.x * TIME_STEP;
    star->velocity.y += a.y * TIME_STEP;
    star->position.x += star->velocity.x * (TIME_STEP / 2);
    star->position.y += star->velocity.y * (TIME_STEP / 2);
}

/* The even PEs make one spinning disc and the odd PEs the other, laid out like sunflower seeds. */
static plural Star new_star(void)
{
    plural float side = iproc % 2 ? 1 : -1;
    plural float radius = (iproc + 0.5f) / nproc;
    plural double angle = iproc / 2 * M_PI * (3 - sqrt(5));
    plural float c = p_cos(angle), s = p_sin(angle);
    plural float speed = 0.75f * radius / fp_sqrt(radius * radius + SOFTENING * SOFTENING);

    plural Star star = {{side * 2 + radius * c, side * 1.2f + radius * s},
                        {side * -0.26f - speed * s, speed * c}};
    return star;
}

/* Each star adds its light to the PE that stands for its part of the sky. */
static void draw_sky(plural Vector position)
{
    plural int x = fp_floor((VIEW + position.x) / (2 * VIEW) * nxproc);
    plural int y = fp_floor((VIEW - position.y) / (2 * VIEW) * nyproc);
    plural int in_view = x >= 0 && x < nxproc && y >= 0 && y < nyproc;
    plural int stars = sendwithAdd32(in_view, in_view ? y * nxproc + x : iproc);
    draw(fp_log1p(stars) / 4);
}

static double angular_momentum(plural Star s)
{
    return reduceAddd(s.position.x * s.velocity.y - s.position.y * s.velocity.x) / nproc;
}

int main(int argc, char **argv)
{
    expect_arguments(argc, argv, 0, 1, "nbody [STEPS]");
    int steps = argc > 1 ? int_argument(argv[1], "STEPS", 0, 1000000000) : 250;

    plural Star star = new_star();
    double before = angular_momentum(star);
    for (int step = 0; step < steps; step++) {
        move(&star);
        progress("step %d of %d", step + 1, steps);
    }
    progress_clear();

    draw_sky(star.position);
    printf("%d stars, %d steps: the angular momentum was %.5f and is %.5f\n", nproc, steps, before,
           angular_momentum(star));
    return 0;
}
