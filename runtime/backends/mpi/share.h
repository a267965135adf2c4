/* One rank's share of an array: a range of iproc that ends on a section of the reductions.

   Each rank maps the whole arena, and touches only its share and the halos that it borrows. So
   kernels go by the PEs' true numbers, and a halo lands where they look for it. */
#ifndef MPL_BACKENDS_MPI_SHARE_H
#define MPL_BACKENDS_MPI_SHARE_H

#include "abi/ranks.h"
#include "array/backend.h"
#include "backends/mpi/link.h"

enum { MPL_MOST_MIXED_PAGES = 24 };

/* Lengths are in PEs, and ranges are whole grains. */
typedef struct MplShare {
    MplArray array; /* as kernels see it here; the ACU has its own, without memory */
    MplStretch pes; /* empty on the ranks from `ranks` on */
    int ranks;
    int64_t ring;          /* nproc, rounded up to a grain */
    int64_t *starts;       /* of each rank's share, and then the ring's end */
    uint64_t ranks_a_pe;   /* times 2^32 */
    int64_t widest_margin; /* half of the smallest share */
    int64_t deepest_batch; /* the margins into which a batch may run */
    bool has_whole_rows;   /* so do all ranges of rows */
    char *mapping;
    int64_t mapped_bytes;
    char *mixed_pages[MPL_MOST_MIXED_PAGES]; /* huge ones, with room for other ranks' PEs too */
    int mixed_count;
} MplShare;

/* All ranks call this, and get a share or NULL alike. */
MplShare *mpl_share_create(const MplMachine *shape);
void mpl_share_destroy(MplShare *share);

/* The margin that is worth working out here, by kernels of that cost, to save messages. */
int64_t mpl_share_margin_worth(const MplShare *share, uint32_t cost);

static inline MplStretch mpl_share_of(const MplShare *share, int rank)
{
    return (MplStretch){share->starts[rank], share->starts[rank + 1]};
}

static inline int mpl_share_owner(const MplShare *share, int64_t pe)
{
    int rank = (int)(pe * share->ranks_a_pe >> 32);

    while (pe < share->starts[rank])
        rank--;
    while (pe >= share->starts[rank + 1])
        rank++;
    return rank;
}

/* Where PE 0's scalar would be, in a typed plane or a set. A plane of words has the size 4. */
static inline void *mpl_share_plane(const MplShare *share, int64_t offset, int64_t size)
{
    const MplMachine *machine = &share->array.machine;
    return machine->memory + (mpl_region_of(size) * machine->memory_end + offset) * machine->stride;
}

static inline int64_t mpl_bytes_for(int64_t pes, int64_t size)
{
    return size == MPL_BITS ? (pes + MPL_GRAIN - 1) / MPL_GRAIN * 8 : pes * size;
}

static inline char *mpl_share_at(const MplShare *share, int64_t offset, int64_t size, int64_t pe)
{
    return (char *)mpl_share_plane(share, offset, size) + mpl_bytes_for(pe, size);
}

static inline const uint64_t *mpl_share_active(const MplShare *share)
{
    return mpl_share_plane(share, share->array.machine.active, MPL_BITS);
}

static inline bool mpl_share_has_plane(const MplShare *share, int64_t offset, int64_t size)
{
    return offset >= 0 && offset <= share->array.machine.memory_end - size;
}

/* Zeroed room for a scalar on each PE of the share, indexed by iproc. */
void *mpl_share_scratch(const MplShare *share, int64_t size);
void mpl_share_free_scratch(const MplShare *share, void *scratch, int64_t size);

/* Gives back the whole pages in a range, which then read as zero. */
void mpl_share_release(char *begin, char *end);

/* Asks for huge pages, where a plane has some that hold nothing but the share. Small planes get
   some too, until the process holds 24 MB of other ranks' PEs. */
void mpl_share_advise(MplShare *share, int64_t offset, int64_t size);

#endif
