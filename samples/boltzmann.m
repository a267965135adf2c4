/* A fluid flows past a pillar and sheds vortices, by the lattice Boltzmann method. Each PE is a
   cell, and knows how much of its fluid is at rest and how much is bound for each neighbour. */
#include "sample.h"

/* The nine directions, as steps to the east and to the south. Direction 8 - i is opposite to i. */
static const int east[9] = {-1, 0, 1, -1, 0, 1, -1, 0, 1};
static const int south[9] = {-1, -1, -1, 0, 0, 0, 1, 1, 1};
static const float weight[9] = {1, 4, 1, 4, 16, 4, 1, 4, 1}; /* in 36ths */

static const float WIND = 0.1f, VISCOSITY = 0.02f; /* in cells and steps */

typedef struct Flow {
    float density, u, v; /* the velocity is u to the east and v to the south */
} Flow;

void mpl_choose_shape(int argc, char **argv, int *width, int *height)
{
    expect_arguments(argc, argv, 0, 2, "boltzmann [STEPS [HEIGHT]]");
    *height = argc > 2 ? int_argument(argv[2], "HEIGHT", 8, 4096) : 80;
    *width = 4 * *height;
}

/* A plural array or struct is a whole one on each PE. */
static plural Flow flow_of(const plural float f[9])
{
    plural Flow sum = {0};
    for (int i = 0; i < 9; i++) {
        sum.density += f[i];
        sum.u += east[i] * f[i];
        sum.v += south[i] * f[i];
    }
    return (plural Flow){sum.density, sum.u / sum.density, sum.v / sum.density};
}

/* How much would move in direction i, if the fluid in the cell had settled. */
static plural float settled(int i, plural Flow flow)
{
    plural float along = 3 * (east[i] * flow.u + south[i] * flow.v);
    plural float square = flow.u * flow.u + flow.v * flow.v;
    return weight[i] / 36 * flow.density * (1 + along + 0.5f * along * along - 1.5f * square);
}

static void step(plural float f[9], plural char is_solid)
{
    /* Fluid that moves east arrives from the west. A negative distance goes the other way, and two
       hops make a diagonal. Where that neighbour is solid, the cell's own fluid bounces back. */
    plural float arrived[9];
    for (int i = 0; i < 9; i++)
        if (xnetW[east[i]].xnetN[south[i]].is_solid)
            arrived[i] = f[8 - i];
        else
            arrived[i] = xnetW[east[i]].xnetN[south[i]].f[i];

    /* Collisions bring each cell nearer to settling. The array is a torus, so the first column
       serves both ends: it takes what flows out, and blows in a steady wind. */
    plural Flow flow = flow_of(arrived);
    for (int i = 0; i < 9; i++)
        if (ixproc > 0 && !is_solid)
            f[i] = arrived[i] + (settled(i, flow) - arrived[i]) / (3 * VISCOSITY + 0.5f);
}

int main(int argc, char **argv)
{
    int steps = argc > 1 ? int_argument(argv[1], "STEPS", 0, 1000000000) : 6000;

    /* The pillar is an ellipse set at a slant, which starts the wake swinging. */
    int radius = nyproc / 8;
    plural int dx = ixproc - nxproc / 5, dy = iyproc - nyproc / 2;
    plural char is_solid = dx * dx + dy * dy + dx * dy / 2 <= radius * radius;

    plural float f[9];
    for (int i = 0; i < 9; i++)
        f[i] = settled(i, (plural Flow){1, is_solid ? 0 : WIND, 0});
    for (int t = 0; t < steps; t++) {
        step(f, is_solid);
        progress("step %d of %d", t + 1, steps);
    }
    progress_clear();

    plural Flow flow = flow_of(f);
    plural float speed = fp_sqrt(flow.u * flow.u + flow.v * flow.v);
    draw(speed / (2 * WIND));
    printf("after %d steps the mean density is %.4f, and the greatest speed %.4f\n", steps,
           reduceAddd(flow.density) / nproc, reduceMaxf(speed));
    return 0;
}
