/* In the manner of real 1990s programs: singular loops and a switch over a table, around short
   masked statements that reach p_malloc arrays through a table of pointers. */
#include "job.h"
#include "rules.h"

#include <mpl.h>

struct rule table[RULES];
plural unsigned *field[FIELDS];

static void apply(struct rule *rule, int layer)
{
    register plural unsigned *to = field[rule->to] + layer, *from = field[rule->from] + layer;

    if (field[rule->guard][layer] & rule->bit) {
        switch (rule->op) {
        case ADD:
            *to += *from;
            break;
        case MIX:
            *to ^= *from >> 3;
            break;
        case RAISE:
            if (*from > *to)
                *to = *from;
            break;
        case FROM_NORTH:
            *to += xnetN[1].from[0];
            break;
        case FROM_SOUTH:
            *to += xnetS[1].from[0];
            break;
        case FROM_EAST:
            *to += xnetE[1].from[0];
            break;
        case FROM_WEST:
            *to += xnetW[1].from[0];
            break;
        }
    }
}

visible void job_setup(void)
{
    int i, layer;

    for (i = 0; i < RULES; i++)
        table[i] = rule_number(i);
    for (i = 0; i < FIELDS; i++) {
        field[i] = (plural unsigned *)p_malloc(LAYERS * sizeof(unsigned));
        for (layer = 0; layer < LAYERS; layer++)
            field[i][layer] = noise(iproc, i * LAYERS + layer);
    }
}

visible void job_run(void)
{
    int i, layer;

    for (i = 0; i < RULES; i++)
        for (layer = 0; layer < LAYERS; layer++)
            apply(&table[i], layer);
}

visible double job_value(int pe)
{
    double sum = 0;
    int i;

    for (i = 0; i < FIELDS * LAYERS; i++)
        sum += (i + 1.0) * proc[pe].field[i / LAYERS][i % LAYERS];
    return sum;
}
