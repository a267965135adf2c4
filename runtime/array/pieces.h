/* How the ACU goes through the PEs one by one. Where their memory lies elsewhere, it takes a
   bounded piece of the array at a time; with threads, the whole is one piece. */
#ifndef MPL_ARRAY_PIECES_H
#define MPL_ARRAY_PIECES_H

#include "array/active.h"

enum { MPL_PIECE = 1 << 16 };

typedef struct MplPiece {
    MplStretch pes;
    const uint64_t *active;
} MplPiece;

/* The PEs of the piece that starts with this one. */
static inline MplStretch mpl_piece_at(int64_t pe)
{
    int64_t nproc = mpl_machine()->nproc;
    return (MplStretch){pe, mpl_current->backend->read ? mpl_min(pe + MPL_PIECE, nproc) : nproc};
}

/* These are indexed by iproc, and last until the next piece. */
static inline const void *mpl_piece_view(MplStretch pes, int64_t plane, int64_t size)
{
    return MPL_ON_PES(view_part, plane, size, pes, false);
}

static inline void *mpl_piece_edit(MplStretch pes, int64_t plane, int64_t size)
{
    return MPL_ON_PES(view_part, plane, size, pes, true);
}

/* Commits, and moves on to the next piece that has an active PE. False if there is none. */
static inline bool mpl_piece_advance(MplPiece *piece)
{
    MPL_ON_PES(commit);
    while (piece->pes.end < mpl_machine()->nproc) {
        MplStretch pes = piece->pes = mpl_piece_at(piece->pes.end);
        piece->active = mpl_piece_view(pes, mpl_machine()->active, MPL_BITS);
        if (mpl_next_member(piece->active, pes.begin, pes.end) < pes.end)
            return true;
    }
    return false;
}

#define MPL_EACH_PIECE(piece) for (MplPiece piece = {0}; mpl_piece_advance(&(piece));)

#define MPL_EACH_ACTIVE_IN(pe, piece) \
    MPL_EACH_MEMBER (pe, (piece).active, (piece).pes.begin, (piece).pes.end)

#endif
