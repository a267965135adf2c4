/* Messages between the ranks. link.c alone calls MPI. All ranks go through the same operations in
   the same order, so a message needs no name. */
#ifndef MPL_BACKENDS_MPI_LINK_H
#define MPL_BACKENDS_MPI_LINK_H

#include <stdbool.h>
#include <stdint.h>

/* X(constant, what the report calls it) */
#define MPL_TRAFFICS(X) \
    X(COMMANDS, "commands") \
    X(HALOS, "halos") \
    X(FAR, "far-halos") \
    X(RESULTS, "results") \
    X(ROUTER, "router") \
    X(TRANSFERS, "transfers")

typedef enum MplTraffic {
#define X(constant, name) MPL_TRAFFIC_##constant,
    MPL_TRAFFICS(X)
#undef X
        MPL_TRAFFIC_COUNT
} MplTraffic;

/* What this rank has sent. */
typedef struct MplSent {
    int64_t messages, bytes;
    int64_t furthest; /* the distance to a receiver, round the ring of ranks */
} MplSent;

typedef struct MplWorld {
    int rank, size;
    int on_host;    /* the ranks that share this one's memory, itself included */
    int processors; /* its part of those that it may run on, or 0 if it has less than one */
    MplSent sent[MPL_TRAFFIC_COUNT];
} MplWorld;

extern MplWorld mpl_world;

/* A message that lies in several places. */
typedef struct MplPieces {
    int count, capacity;
    intptr_t *starts;
    int *lengths;
} MplPieces;

void mpl_pieces_add(MplPieces *pieces, const void *start, int64_t bytes);

void mpl_link_open(void);
void mpl_link_close(void);

/* These only start a message, of less than 2 GB. The receiver may offer more room than it needs. */
void mpl_link_send(int to, MplTraffic traffic, const void *data, int64_t bytes);
void mpl_link_receive(int from, void *data, int64_t bytes);

/* The same, of any length, and not at all if there are no pieces. They leave the list empty. */
void mpl_link_send_pieces(int to, MplTraffic traffic, MplPieces *pieces);
void mpl_link_receive_pieces(int from, MplPieces *pieces);

/* Waits for all the messages that have been started. */
void mpl_link_wait(void);

/* A binomial tree from rank 0. A rank's children are rank + 1, + 2, + 4 and so on, below this
   bound, and each heads the ranks from itself up to the next. */
int mpl_link_parent(void);
int mpl_link_descendants_end(void);

/* All ranks call these, and they wait. */
void mpl_link_gather_all(const void *own, int64_t bytes, void *all);
void mpl_link_transpose(const int32_t *to_each, int32_t *from_each);
void mpl_link_sum(const int32_t *own, int count, int32_t *of_lower_ranks, int32_t *of_all);
int64_t mpl_link_least(int64_t own);

#endif
