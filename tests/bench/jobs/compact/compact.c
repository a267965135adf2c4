/* Each thread but the last counts its share, which tells the later ones where to write. */
#include "peer.h"

enum { MAX_THREADS = 1024 };

static int *values, *packed, counts[MAX_THREADS], kept;

int count_positive(const int *value, int begin, int end);

/* Returns how many it has written. */
int pack_positive(const int *value, int *restrict out, int begin, int end);

#ifdef WITH_ISPC
void prepare_packing(void);
#else
int count_positive(const int *value, int begin, int end)
{
    int count = 0;
#pragma omp simd reduction(+ : count)
    for (int i = begin; i < end; i++)
        count += value[i] > 0;
    return count;
}

/* Without a branch to mispredict: a value that is not kept is overwritten by the next. */
int pack_positive(const int *value, int *restrict out, int begin, int end)
{
    while (end > begin && value[end - 1] <= 0)
        end--;
    size_t count = 0;
    for (int i = begin; i < end; i++) {
        out[count] = value[i];
        count += value[i] > 0;
    }
    return (int)count;
}
#endif

void job_setup(void)
{
#ifdef WITH_ISPC
    prepare_packing();
#endif
    values = peer_alloc(ARRAY_SIZE * sizeof(int));
    packed = peer_alloc(ARRAY_SIZE * sizeof(int));
    for (int pe = 0; pe < ARRAY_SIZE; pe++)
        values[pe] = (int)noise(pe, 0);
}

void peer_work(void)
{
    Range share = team_share(ARRAY_SIZE);
    int is_last = share.end == ARRAY_SIZE, before = 0;
    if (!is_last)
        counts[team_member()] = count_positive(values, share.begin, share.end);
    team_wait();
    for (int member = 0; member < team_member(); member++)
        before += counts[member];
    int written = pack_positive(values, packed + before, share.begin, share.end);
    if (is_last)
        kept = before + written;
}

double job_value(int pe)
{
    return pe < kept ? packed[pe] : 0;
}
