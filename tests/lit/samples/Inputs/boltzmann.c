/* Each cell pushes its fluid to its neighbours, where the sample's cells pull. */
#include "twin.h"

typedef struct Flow {
    float density, u, v;
} Flow;

static float fluid[MOST_CELLS][9], arrived[MOST_CELLS][9], shades[MOST_CELLS];
static char is_solid[MOST_CELLS];

static int east(int i)
{
    return i % 3 - 1;
}

static int south(int i)
{
    return i / 3 - 1;
}

static Flow flow_of(const float *f)
{
    float density = 0, u = 0, v = 0;
    for (int i = 0; i < 9; i++) {
        density += f[i];
        u += east(i) * f[i];
        v += south(i) * f[i];
    }
    return (Flow){density, u / density, v / density};
}

static float settled(int i, Flow flow)
{
    float weight = (east(i) ? 1.f : 4.f) * (south(i) ? 1.f : 4.f) / 36;
    float along = 3 * (east(i) * flow.u + south(i) * flow.v);
    float square = flow.u * flow.u + flow.v * flow.v;
    return weight * flow.density * (1 + along + 0.5f * along * along - 1.5f * square);
}

static void step(void)
{
    for (int cell = 0; cell < cells; cell++) {
        for (int i = 0; i < 9 && !is_solid[cell]; i++) {
            int next = beside(cell, east(i), south(i));
            *(is_solid[next] ? &arrived[cell][8 - i] : &arrived[next][i]) = fluid[cell][i];
        }
    }
    for (int cell = 0; cell < cells; cell++) {
        if (cell % width == 0 || is_solid[cell])
            continue;
        const float *in = arrived[cell];
        Flow flow = flow_of(in);
        for (int i = 0; i < 9; i++)
            fluid[cell][i] = in[i] + (settled(i, flow) - in[i]) / (3 * 0.02f + 0.5f);
    }
}

int main(int argc, char **argv)
{
    int steps = argument(argc, argv, 6000);
    double mass = 0;
    float fastest = 0;

    read_shape();
    for (int cell = 0; cell < cells; cell++) {
        int dx = cell % width - width / 5, dy = cell / width - height / 2, radius = height / 8;
        is_solid[cell] = (char)(dx * dx + dy * dy + dx * dy / 2 <= radius * radius);
        for (int i = 0; i < 9; i++)
            fluid[cell][i] = settled(i, (Flow){1, is_solid[cell] ? 0 : 0.1f, 0});
    }
    for (int t = 0; t < steps; t++)
        step();

    for (int cell = 0; cell < cells; cell++) {
        Flow flow = flow_of(fluid[cell]);
        float speed = sqrtf(flow.u * flow.u + flow.v * flow.v);
        shades[cell] = fminf(speed / (2 * 0.1f), 1);
        fastest = fmaxf(fastest, speed);
        mass += flow.density;
    }
    picture(shades);
    printf("after %d steps the mean density is %.4f, and the greatest speed %.4f\n", steps,
           mass / cells, fastest);
    return 0;
}
