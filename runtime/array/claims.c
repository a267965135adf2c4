#include "array/claims.h"

#include "host/numbers.h"

enum { REMEMBERED = 64, GAP = 256, ALIGN = 16 };

typedef struct Claim {
    int64_t epoch, low, high;
} Claim;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Claim claims[REMEMBERED];
static int oldest;

void mpl_claims_lock(void)
{
    pthread_mutex_lock(&lock);
}

void mpl_claims_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

static Claim *own_claim(const MplArray *array)
{
    for (Claim *claim = claims; claim < claims + REMEMBERED; claim++)
        if (claim->epoch == array->epoch)
            return claim;
    return NULL;
}

static const Claim *rival(const MplArray *array, int64_t low, int64_t high)
{
    for (const Claim *claim = claims; claim < claims + REMEMBERED; claim++)
        if (claim->epoch != array->epoch && claim->low < high && low < claim->high)
            return claim;
    return NULL;
}

int64_t mpl_claims_find_floor(MplArray *array, int64_t bytes)
{
    MplArena *arena = &array->arena;
    int64_t floor = arena->heap_floor;

    mpl_claims_lock();
    const Claim *own = own_claim(array);
    if (!own || floor - bytes < own->low)
        for (const Claim *other; (other = rival(array, floor - bytes - GAP, floor));)
            floor = (other->low - GAP) & -ALIGN;
    mpl_claims_unlock();

    /* What is passed over is lost, so there is a limit. */
    int64_t passed = arena->passed_over + arena->heap_floor - floor;
    if (passed > array->machine.memory_end / 8 || floor - bytes - GAP < array->machine.stack_limit)
        return arena->heap_floor;
    arena->passed_over = passed;
    return floor;
}

void mpl_claims_note(const MplArray *array, int64_t top)
{
    mpl_claims_lock();
    Claim *own = own_claim(array);
    if (!own) {
        own = &claims[oldest];
        oldest = (oldest + 1) % REMEMBERED;
        *own = (Claim){array->epoch, top, top};
    }
    own->low = mpl_min(own->low, array->arena.heap_floor);
    mpl_claims_unlock();
}

bool mpl_claims_is_foreign(const MplArray *array, int64_t offset)
{
    mpl_claims_lock();
    bool is_foreign = rival(array, offset, offset + 1);
    mpl_claims_unlock();
    return is_foreign;
}
