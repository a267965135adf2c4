/* The router between ranks. Each sender's letter goes to the rank of its target, which may answer
   it. They travel in parcels of bounded size. */
#ifndef MPL_BACKENDS_MPI_COLLECTIVES_POST_H
#define MPL_BACKENDS_MPI_COLLECTIVES_POST_H

#include "backends/mpi/share.h"

/* The letters of some PEs of one rank, in the order of their senders. */
typedef struct MplParcel {
    int source;
    int64_t count;
    const int32_t *targets;
    const char *letters;
    char *answers;
} MplParcel;

/* Arrays are indexed by iproc. */
typedef struct MplPost {
    const uint64_t *senders;
    const int32_t *targets;
    int64_t letter_size, answer_size; /* either may be 0 */
    const void *letters;              /* or NULL, and `write` makes each */
    void *answers;                    /* or NULL, and `read` takes each */
    void (*write)(void *context, int64_t pe, char *letter);
    void (*serve)(void *context, const MplParcel *parcel);
    void (*read)(void *context, int64_t pe, const char *answer);
    void *context;
    bool is_in_order; /* of all senders, so the ranks must take turns; else only of each rank's */
} MplPost;

/* All ranks call these. */
void mpl_post(const MplShare *share, const MplPost *post);

/* Each asker gets the scalar of the PE that it names. */
void mpl_post_fetch(const MplShare *share, const uint64_t *askers, const int32_t *sources,
                    const void *values, int64_t size, void *results);

/* Each sender gives its scalar to a PE that no other names. */
void mpl_post_store(const MplShare *share, const uint64_t *senders, const int32_t *targets,
                    const void *values, int64_t size, void *results);

/* `leaders` has, for each PE, one more than the highest rank that it has heard from. */
static inline bool mpl_parcel_leads(const MplParcel *parcel, int64_t index, int32_t *leaders)
{
    int32_t *leader = &leaders[parcel->targets[index]];
    if (*leader > parcel->source + 1)
        return false;
    *leader = parcel->source + 1;
    return true;
}

#endif
