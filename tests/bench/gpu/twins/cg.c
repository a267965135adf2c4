#include "gpu/twin.h"

static const Extent group = {256, 1}; /* as in cg.cl */

static cl_kernel finish, start, apply, descend, turn;
static cl_mem b, x, r, p, q, partials, sums;

static void setup(size_t side)
{
    finish = device_kernel("finish");
    start = device_kernel("start");
    apply = device_kernel("apply");
    descend = device_kernel("descend");
    turn = device_kernel("turn");
    cl_mem *fields[] = {&b, &x, &r, &p, &q};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        *fields[i] = device_buffer(side * side * sizeof(double));
    partials = device_buffer(side * side / 4 / group.x * sizeof(double));
    sums = device_buffer((2 * STEPS + 1) * sizeof(double));
    device_launch(device_kernel("setup"), (Extent){side * side, 1}, group, ARGUMENTS(BUFFER(b)));
}

static void finish_sum(int place)
{
    device_launch(finish, group, group, ARGUMENTS(BUFFER(sums), INT(place), BUFFER(partials)));
}

static void run(size_t side, Extent any_group)
{
    (void)any_group;
    Extent range = {side * side / 4, 1};
    device_launch(start, range, group,
                  ARGUMENTS(BUFFER(x), BUFFER(r), BUFFER(p), BUFFER(b), BUFFER(partials)));
    finish_sum(0);
    for (int step = 0; step < STEPS; step++) {
        device_launch(apply, range, group, ARGUMENTS(BUFFER(q), BUFFER(p), BUFFER(partials)));
        finish_sum(2 * step + 1);
        device_launch(descend, range, group,
                      ARGUMENTS(BUFFER(r), BUFFER(q), BUFFER(sums), INT(step), BUFFER(partials)));
        finish_sum(2 * step + 2);
        device_launch(turn, range, group,
                      ARGUMENTS(BUFFER(x), BUFFER(p), BUFFER(r), BUFFER(sums), INT(step)));
    }
}

static double value(size_t side, size_t pe)
{
    (void)side;
    double solution = 0;
    device_read(x, pe, &solution, sizeof solution);
    return solution;
}

const Twin twin = {setup, run, value, .traffic = 32 + 80 * STEPS, .tolerance = 1e-10};
