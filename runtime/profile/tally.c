#include "profile/tally.h"

#include "host/zeroed.h"

#include <search.h>

int mpl_source_compare(const MplSource *a, const MplSource *b)
{
    if (a == b)
        return 0;
    int order = strcmp(a->path, b->path);
    return order ? order : strcmp(a->text, b->text);
}

static int compare_tallies(const void *left, const void *right)
{
    const MplTally *a = left, *b = right;
    const int64_t differences[] = {
        mpl_source_compare(a->source, b->source),  a->line - b->line,
        b->work.is_plural - a->work.is_plural,     a->work.operation - b->work.operation,
        a->work.is_floating - b->work.is_floating, a->work.bytes - b->work.bytes,
        a->work.distance - b->work.distance,       a->work.is_diagonal - b->work.is_diagonal,
    };
    for (size_t i = 0; i < sizeof differences / sizeof *differences; i++)
        if (differences[i])
            return differences[i] < 0 ? -1 : 1;
    return 0;
}

void mpl_tallies_add(MplTallies *tallies, MplTally tally)
{
    MplTally **found = (MplTally **)tsearch(&tally, &tallies->tree, compare_tallies);
    if (!found)
        mpl_fail(NULL, "out of memory");
    if (*found == &tally) {
        *found = memcpy(mpl_resize(NULL, sizeof tally), &tally, sizeof tally);
        tallies->count++;
        return;
    }
    MplCounts *counts = &(*found)->counts;
    counts->runs += tally.counts.runs;
    counts->active += tally.counts.active;
    counts->rounds += tally.counts.rounds;
    counts->jammed += tally.counts.jammed;
}

static void copy_in_order(const void *node, VISIT visit, void *context)
{
    MplTally **next = (MplTally **)context;
    if (visit == postorder || visit == leaf)
        *(*next)++ = **(MplTally *const *)node;
}

MplTally *mpl_tallies_sorted(const MplTallies *tallies)
{
    MplTally *sorted = MPL_ZEROED(MplTally, tallies->count), *next = sorted;
    twalk_r(tallies->tree, copy_in_order, (void *)&next);
    return sorted;
}

void mpl_tallies_free(MplTallies *tallies)
{
    tdestroy(tallies->tree, free);
}
