#include "schedule/history.h"

#include "host/zeroed.h"

enum { FIRST_SLOTS = 64, SLOTS_A_KEY = 4 };

static MplHistories with_slots(uint64_t slots)
{
    return (MplHistories){.slots = MPL_ZEROED(MplHistory, slots), .mask = slots - 1};
}

MplHistories mpl_histories_new(void)
{
    return with_slots(FIRST_SLOTS);
}

void mpl_histories_free(MplHistories *all)
{
    free(all->slots);
}

static void grow(MplHistories *all)
{
    MplHistories old = *all, larger = with_slots(2 * (old.mask + 1));

    for (const MplHistory *history = old.slots; history <= old.slots + old.mask; history++)
        if (history->key)
            *mpl_history_find(&larger, history->key) = *history;
    larger.count = old.count;
    *all = larger;
    mpl_histories_free(&old);
}

MplHistory *mpl_history_get(MplHistories *all, const void *key)
{
    MplHistory *history = mpl_history_find(all, key);
    if (history->key)
        return history;
    if (++all->count * SLOTS_A_KEY > all->mask) {
        grow(all);
        history = mpl_history_find(all, key);
    }
    history->key = key;
    return history;
}
