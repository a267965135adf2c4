/* One branch-free sweep for each rule. Threads meet only round the rules that cross rows. */
#include "rules.h"
#include "peer.h"

#include <string.h>

static struct rule table[RULES];
static unsigned *fields[FIELDS][LAYERS];

/* `from` is already shifted to the neighbour, so the network's rules are plain additions. */
void apply_rows(int op, unsigned *restrict to, const unsigned *from, const unsigned *guard,
                unsigned bit, int width, int pitch, int rows);

#ifndef WITH_ISPC
#define SWEEP(changed) \
    for (int y = 0; y < rows; y++, to += pitch, from += pitch, guard += pitch) { \
        _Pragma("omp simd") for (int x = 0; x < width; x++) \
        { \
            unsigned own = to[x], other = from[x]; \
            to[x] = guard[x] & bit ? (changed) : own; \
        } \
    }

void apply_rows(int op, unsigned *restrict to, const unsigned *from, const unsigned *guard,
                unsigned bit, int width, int pitch, int rows)
{
    switch (op) {
    case MIX: SWEEP(own ^ other >> 3) break;
    case RAISE: SWEEP(MAX(own, other)) break;
    default: SWEEP(own + other) break;
    }
}
#endif

void job_setup(void)
{
    for (int i = 0; i < RULES; i++)
        table[i] = rule_number(i);
    for (int i = 0; i < FIELDS * LAYERS; i++) {
        unsigned *grid = fields[i / LAYERS][i % LAYERS] = grid_alloc(sizeof(unsigned));
        GRID_FILL(grid, noise(pe, i))
    }
}

/* Refreshes the copy of the far edge that a rule needs. Returns the offset to its neighbour. */
static int reach(int op, unsigned *grid, Range rows, int pitch)
{
    size_t row_size = array_width * sizeof *grid;
    if (op == FROM_NORTH && rows.begin == 0)
        memcpy(grid - pitch, grid + (array_height - 1) * pitch, row_size);
    if (op == FROM_SOUTH && rows.end == array_height)
        memcpy(grid + array_height * pitch, grid, row_size);
    if (op == FROM_EAST || op == FROM_WEST)
        for (int y = rows.begin; y < rows.end; y++)
            GRID_WRAP_ROW(grid + y * pitch, array_width);
    const int offsets[] = {
        [FROM_NORTH] = -pitch, [FROM_SOUTH] = pitch, [FROM_EAST] = 1, [FROM_WEST] = -1};
    return offsets[op];
}

void peer_work(void)
{
    Range rows = team_share(array_height);
    int pitch = grid_pitch(sizeof(unsigned)), first = rows.begin * pitch;
    for (const struct rule *rule = table; rule < table + RULES; rule++) {
        int crosses_rows = rule->op == FROM_NORTH || rule->op == FROM_SOUTH;
        if (crosses_rows)
            team_wait();
        for (int layer = 0; layer < LAYERS; layer++) {
            unsigned *from = fields[rule->from][layer];
            apply_rows(rule->op, fields[rule->to][layer] + first,
                       from + first + reach(rule->op, from, rows, pitch),
                       fields[rule->guard][layer] + first, rule->bit, array_width, pitch,
                       rows.end - rows.begin);
        }
        if (crosses_rows)
            team_wait();
    }
}

double job_value(int pe)
{
    double sum = 0;
    for (int i = 0; i < FIELDS * LAYERS; i++) {
        const unsigned *grid = fields[i / LAYERS][i % LAYERS];
        sum += (i + 1.0) * GRID_AT(grid, pe);
    }
    return sum;
}
