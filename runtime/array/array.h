/* An array of PEs, which owns all the state that depends on it. */
#ifndef MPL_ARRAY_ARRAY_H
#define MPL_ARRAY_ARRAY_H

#include "abi/abi.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/queue.h>

typedef struct MplBackend MplBackend;
typedef struct MplWatch MplWatch;

/* array/arena.h has the layout. */
typedef struct MplArena {
    int64_t stack_base, heap_floor, heap_top;
    int64_t allocated;                /* in the heap's allocations */
    int64_t slot_bytes;               /* the most of any MplModule */
    int64_t module_count, cell_count; /* of those that have been placed here */
    int64_t passed_over;              /* by the heap, to keep clear of other arrays' */
    int64_t lent;    /* at the stack's base, to stand for the frames of callers on other arrays */
    bool is_checked; /* some of those were compiled with --check */
    bool is_short_of_addresses;         /* that, and not memory, set its size */
    void (*release_held)(void);         /* frees the allocations that --check holds back, or NULL */
    void (*release_stack)(int64_t top); /* tells --check that frames were abandoned, or NULL */
    void (*cover_stack)(int64_t begin, int64_t end); /* tells it of what is lent, or NULL */
} MplArena;

/* A module keeps what only it understands in a holding, which lasts as long as the array's shape.
 */
typedef enum MplHoldingKind {
    MPL_HOLDING_SCHEDULE,
    MPL_HOLDING_HEAP,
    MPL_HOLDING_CELLS,
    MPL_HOLDING_CHECK,
    MPL_HOLDING_POSITIONS,
    MPL_HOLDING_PATCH,
    MPL_HOLDING_RUNS,
    MPL_HOLDING_VIEWS,
    MPL_HOLDING_STEPS,
    MPL_HOLDING_HALOS,
    MPL_HOLDING_BACKEND, /* this alone lasts from one shape to the next */
    MPL_HOLDING_COUNT,
} MplHoldingKind;

typedef struct MplHolding {
    void *data;
    void (*release)(void *data);
} MplHolding;

/* The latest call of one of libmpl's routines in MPL, which takes the blame for faults. */
typedef struct MplRoutineCall {
    const char *name;
    const MplSite *site;
} MplRoutineCall;

struct MplArray {
    _Alignas(64) MplMachine machine;
    const MplBackend *backend; /* NULL until it has a shape */
    MplHolding holdings[MPL_HOLDING_COUNT];
    MplArena arena;
    int64_t epoch;       /* new with each shape of any array; offsets from another are void */
    int64_t first_epoch; /* which tells it from an array that once had its address */
    MplRoutineCall routine;
    pthread_mutex_t turn;
    atomic_int watch_lock;
    MplWatch *watches;
    LIST_ENTRY(MplArray) in_census;
};

/* The one that every thread starts on. */
extern MplArray mpl_program_array;

extern _Thread_local MplArray *mpl_current __attribute__((tls_model("initial-exec")));

static inline MplMachine *mpl_machine(void)
{
    return &mpl_current->machine;
}

static inline const MplSite *mpl_call_site(void)
{
    return mpl_machine()->call_site;
}

/* One with no shape yet, or NULL. */
MplArray *mpl_array_allocate(void);

void mpl_array_drop_holdings(MplArray *array);

/* No thread may be using it. */
void mpl_array_destroy(MplArray *array);

/* Drops all that the array holds, and gives it an empty arena. False if there is no room. */
bool mpl_array_shape(MplArray *array, const MplBackend *backend, int width, int height);

void *mpl_holding_create(MplArray *array, MplHoldingKind kind, size_t size,
                         void (*release)(void *));

/* The holding, zeroed if it is new. `release` will free what it points to. */
static inline void *mpl_holding(MplArray *array, MplHoldingKind kind, size_t size,
                                void (*release)(void *))
{
    void *data = array->holdings[kind].data;
    return data ? data : mpl_holding_create(array, kind, size, release);
}

#endif
