#include "jobs/smith-waterman/smith-waterman.h"
#include "gpu/twin.h"

static cl_kernel align;
static cl_mem sequences, profile, scores;

static void setup(size_t side)
{
    align = device_kernel("align");
    sequences = device_buffer(side * side * LENGTH);
    profile = device_buffer(QUERY_LENGTH * LETTERS);
    scores = device_buffer(side * side * sizeof(short));
    device_launch(device_kernel("setup"), (Extent){side * side, 1}, (Extent){64, 1},
                  ARGUMENTS(BUFFER(sequences), BUFFER(profile)));
}

static void run(size_t side, Extent group)
{
    device_launch(align, (Extent){side * side, 1}, group,
                  ARGUMENTS(BUFFER(scores), BUFFER(sequences), BUFFER(profile)));
}

static double value(size_t side, size_t pe)
{
    (void)side;
    short score = 0;
    device_read(scores, pe, &score, sizeof score);
    return score;
}

const Twin twin = {setup, run, value, .traffic = 0};
