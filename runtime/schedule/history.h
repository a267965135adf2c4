/* How long each kernel has lately taken on one array: a hash table, by address. */
#ifndef MPL_SCHEDULE_HISTORY_H
#define MPL_SCHEDULE_HISTORY_H

#include <stdint.h>

typedef struct MplHistory {
    const void *key; /* NULL in an empty slot, which is all zero */
    int32_t direct;  /* launches left that are plain calls */
    int32_t untimed; /* other launches left before the next timed one */
    int32_t gap;     /* launches from one timing to the next */
    int64_t length;  /* its time on one thread, in nanoseconds */
} MplHistory;

typedef struct MplHistories {
    MplHistory *slots;
    uint64_t mask, count;
} MplHistories;

MplHistories mpl_histories_new(void);
void mpl_histories_free(MplHistories *all);

/* The key's history, or else an empty slot. */
static inline MplHistory *mpl_history_find(const MplHistories *all, const void *key)
{
    uint64_t i = (uintptr_t)key * UINT64_C(0x9e3779b97f4a7c15) >> 32;

    while (all->slots[i & all->mask].key != key && all->slots[i & all->mask].key)
        i++;
    return &all->slots[i & all->mask];
}

/* Makes one if there is none, which may move the others. */
MplHistory *mpl_history_get(MplHistories *all, const void *key);

#endif
