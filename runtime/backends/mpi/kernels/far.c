#include "backends/mpi/kernels/far.h"

#include "backends/mpi/kernels/halos.h"
#include "host/numbers.h"
#include "host/zeroed.h"

/* The planes of an array up to this size are kept whole: fresh pages would cost more. */
enum { SMALL_ARRAY = 1 << 16 };

/* Some PEs of one plane. */
typedef struct Piece {
    int64_t size, offset;
    MplStretch pes;
} Piece;

typedef struct Loan {
    MplShare *share;
    const MplKernel *kernel;
    const void *captures;
    Piece *pieces;
    int64_t count, capacity;
} Loan;

static bool find_far(const Loan *loan, int index, MplTouch *touch)
{
    *touch = mpl_touch_of(loan->share, &loan->kernel->accesses[index], loan->captures);
    return mpl_touch_is_far(loan->share, touch);
}

static void add_piece(Loan *loan, Piece piece)
{
    if (loan->count == loan->capacity) {
        loan->capacity = 2 * loan->capacity + 16;
        loan->pieces = mpl_resize(loan->pieces, loan->capacity * sizeof piece);
    }
    loan->pieces[loan->count++] = piece;
}

static int compare(const void *left, const void *right)
{
    const Piece *a = left, *b = right;
    int64_t order = a->size != b->size       ? a->size - b->size
                    : a->offset != b->offset ? a->offset - b->offset
                                             : a->pes.begin - b->pes.begin;
    return (order > 0) - (order < 0);
}

/* MPI may not receive into one place twice. */
static void merge_pieces(Loan *loan)
{
    Piece *last = loan->pieces;

    if (!loan->count)
        return;
    qsort(loan->pieces, loan->count, sizeof *last, compare);
    for (const Piece *next = last + 1; next < loan->pieces + loan->count; next++) {
        if (next->size == last->size && next->offset == last->offset &&
            next->pes.begin <= last->pes.end)
            last->pes.end = mpl_max(last->pes.end, next->pes.end);
        else
            *++last = *next;
    }
    loan->count = last + 1 - loan->pieces;
}

/* Lists what one rank reads of another's share. */
static void list_pieces(Loan *loan, int reader, int owner)
{
    MplStretch held = mpl_share_of(loan->share, owner);
    MplTouch touch;
    MplSpans image;

    loan->count = 0;
    for (int i = 0; i < loan->kernel->access_count; i++) {
        if (!find_far(loan, i, &touch))
            continue;
        mpl_touch_image(loan->share, &touch, 1, mpl_share_of(loan->share, reader), &image);
        for (const MplStretch *span = image.each; span < image.each + image.count; span++) {
            MplStretch pes = {mpl_max(span->begin, held.begin), mpl_min(span->end, held.end)};
            if (pes.begin < pes.end)
                MPL_EACH_PLANE (plane, touch)
                    add_piece(loan, (Piece){touch.size, plane, pes});
        }
    }
    merge_pieces(loan);
}

static void mark_owners(const MplShare *share, const MplSpans *spans, bool *is_marked)
{
    for (const MplStretch *span = spans->each; span < spans->each + spans->count; span++)
        for (int rank = mpl_share_owner(share, span->begin); share->starts[rank] < span->end;
             rank++)
            is_marked[rank] = rank != mpl_world.rank;
}

/* By rank: whether either may read the other's PEs. Spans are rounded to grains, as shares are, so
   the two always agree on what passes between them. */
static bool *find_partners(const Loan *loan)
{
    bool *is_partner = MPL_ZEROED(bool, mpl_world.size);
    MplTouch touch;
    MplSpans image;

    for (int i = 0; i < loan->kernel->access_count; i++)
        for (int sign = -1; sign <= 1 && find_far(loan, i, &touch); sign += 2) {
            mpl_touch_image(loan->share, &touch, sign, loan->share->pes, &image);
            mark_owners(loan->share, &image, is_partner);
        }
    return is_partner;
}

static char *start_of(const Loan *loan, const Piece *piece)
{
    return mpl_share_at(loan->share, piece->offset, piece->size, piece->pes.begin);
}

static int64_t length_of(const Piece *piece)
{
    return mpl_bytes_for(piece->pes.end - piece->pes.begin, piece->size);
}

static MplPieces *compose(Loan *loan, int reader, int owner, MplPieces *message)
{
    list_pieces(loan, reader, owner);
    for (const Piece *piece = loan->pieces; piece < loan->pieces + loan->count; piece++)
        mpl_pieces_add(message, start_of(loan, piece), length_of(piece));
    return message;
}

void mpl_far_borrow(MplShare *share, const MplKernel *kernel, const void *captures)
{
    Loan loan = {.share = share, .kernel = kernel, .captures = captures};
    bool *is_partner = find_partners(&loan);
    MplPieces message = {0};

    for (int rank = 0; rank < share->ranks; rank++) {
        if (!is_partner[rank])
            continue;
        mpl_link_receive_pieces(rank, compose(&loan, mpl_world.rank, rank, &message));
        mpl_link_send_pieces(rank, MPL_TRAFFIC_FAR, compose(&loan, rank, mpl_world.rank, &message));
    }
    mpl_link_wait();
    free(message.starts);
    free(message.lengths);
    free(loan.pieces);
    free(is_partner);
}

void mpl_far_return(MplShare *share, const MplKernel *kernel, const void *captures)
{
    if (share->ring <= SMALL_ARRAY)
        return;
    Loan loan = {.share = share, .kernel = kernel, .captures = captures};
    bool *is_partner = find_partners(&loan);

    for (int rank = 0; rank < share->ranks; rank++) {
        if (!is_partner[rank])
            continue;
        list_pieces(&loan, mpl_world.rank, rank);
        for (const Piece *piece = loan.pieces; piece < loan.pieces + loan.count; piece++)
            mpl_share_release(start_of(&loan, piece), start_of(&loan, piece) + length_of(piece));
    }
    mpl_halos_forget(share);
    free(loan.pieces);
    free(is_partner);
}
