#include "jobs/smith-waterman/smith-waterman.h"
#include "gpu/twin.h"

static cl_kernel align, align_wide;
static cl_mem sequences, profile, query, substitution, scores;

static void setup(size_t side)
{
    align = device_kernel("align");
    align_wide = device_kernel("align_wide");
    query = device_buffer(QUERY_LENGTH);
    substitution = device_buffer((size_t)LETTERS * LETTERS);
    sequences = device_buffer(side * side * LENGTH);
    profile = device_buffer(QUERY_LENGTH * LETTERS);
    scores = device_buffer(side * side * sizeof(short));
    device_launch(
        device_kernel("setup"), (Extent){side * side, 1}, (Extent){64, 1},
        ARGUMENTS(BUFFER(sequences), BUFFER(profile), BUFFER(query), BUFFER(substitution)));
}

static void run(size_t side, Extent group)
{
    device_launch(align, (Extent){side * side, 1}, group,
                  ARGUMENTS(BUFFER(scores), BUFFER(sequences), BUFFER(profile)));
}

static void run_wide(size_t side, Extent group)
{
    device_launch(
        align_wide, (Extent){side * side / 16, 1}, group,
        ARGUMENTS(BUFFER(scores), BUFFER(sequences), BUFFER(query), BUFFER(substitution)));
}

static double value(size_t side, size_t pe)
{
    (void)side;
    short score = 0;
    device_read(scores, pe, &score, sizeof score);
    return score;
}

const Twin twin = {setup, run, value, .run_wide = run_wide};
