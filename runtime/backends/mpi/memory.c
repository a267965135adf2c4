/* PE memory outside kernels: to and from the ACU, and within each rank. */
#include "backends/mpi/kernels/halos.h"
#include "backends/mpi/operations.h"
#include "backends/remote/remote.h"
#include "host/numbers.h"
#include "host/vector.h"

#include <unistd.h>

enum {
    WORD = 4,
    LARGEST_SCALAR = 16,
    SPREAD_BYTES = 64,
    LARGEST_MESSAGE = 1 << 20, /* in PEs */
    RETURN_BYTES = 1 << 20,    /* from here on, planes are cleared by giving their pages back */
};

/* ---- To and from the ACU ---- */

typedef struct Transfer {
    int64_t plane, size;
    MplStretch pes;
    char *buffer;
    bool is_store;
} Transfer;

static void transfer_with(const MplShare *share, const Transfer *transfer, int rank)
{
    int64_t begin = mpl_max(transfer->pes.begin, share->starts[rank]);
    int64_t end = mpl_min(transfer->pes.end, share->starts[rank + 1]);
    if (begin >= end)
        return;
    int64_t bytes = mpl_bytes_for(end - begin, transfer->size);
    char *inside = mpl_share_at(share, transfer->plane, transfer->size, begin);
    char *outside = transfer->buffer + mpl_bytes_for(begin - transfer->pes.begin, transfer->size);
    bool is_acu = mpl_world.rank == 0;

    if (rank == 0)
        memcpy(transfer->is_store ? inside : outside, transfer->is_store ? outside : inside, bytes);
    else if (is_acu == transfer->is_store)
        mpl_link_send(is_acu ? rank : 0, MPL_TRAFFIC_TRANSFERS, is_acu ? outside : inside, bytes);
    else
        mpl_link_receive(is_acu ? rank : 0, is_acu ? outside : inside, bytes);
}

static void run_transfer(MplShare *share, const void *arguments)
{
    const Transfer *transfer = arguments;

    if (!mpl_share_has_plane(share, transfer->plane, transfer->size)) {
        if (mpl_world.rank == 0 && !transfer->is_store)
            memset(transfer->buffer, 0,
                   mpl_bytes_for(transfer->pes.end - transfer->pes.begin, transfer->size));
        return;
    }
    if (transfer->is_store)
        mpl_halos_forget(share);
    if (mpl_world.rank)
        transfer_with(share, transfer, mpl_world.rank);
    else
        for (int rank = share->ranks - 1; rank >= 0; rank--)
            transfer_with(share, transfer, rank);
    mpl_link_wait();
}

static void transfer_in_pieces(MplArray *array, Transfer all)
{
    mpl_mpi_flush(array);
    for (Transfer piece = all; piece.pes.begin < all.pes.end; piece.pes.begin = piece.pes.end) {
        piece.pes.end = mpl_min(piece.pes.begin + LARGEST_MESSAGE, all.pes.end);
        piece.buffer = all.buffer + mpl_bytes_for(piece.pes.begin - all.pes.begin, all.size);
        mpl_order(array, run_transfer, &piece, sizeof piece);
    }
}

void mpl_mpi_read(MplArray *array, int64_t plane, int64_t size, MplStretch pes, void *buffer)
{
    transfer_in_pieces(array, (Transfer){plane, size, pes, buffer, false});
}

void mpl_mpi_write(MplArray *array, int64_t plane, int64_t size, MplStretch pes, const void *buffer)
{
    transfer_in_pieces(array, (Transfer){plane, size, pes, (char *)buffer, true});
}

/* ---- Within each rank ---- */

typedef struct Copy {
    MplStrip to;
    int64_t from, size; /* of the planes' scalars */
} Copy;

static void copy_bytes(const MplShare *share, MplStretch pes, int64_t to, int64_t from)
{
    char *target = mpl_share_at(share, to & -WORD, WORD, 0) + to % WORD;
    const char *source = mpl_share_at(share, from & -WORD, WORD, 0) + from % WORD;

    for (int64_t pe = pes.begin; pe < pes.end; pe++)
        target[WORD * pe] = source[WORD * pe];
}

static void run_copy(MplShare *share, const void *arguments)
{
    const Copy *copy = arguments;
    MplStrip to = copy->to;
    MplStretch pes = {mpl_max(to.pe, share->pes.begin), mpl_min(to.pe + to.count, share->pes.end)};
    bool is_backward = to.offset > copy->from && to.offset < copy->from + to.bytes;

    mpl_halos_forget(share);
    for (int64_t left = to.bytes, step; left > 0 && pes.begin < pes.end; left -= step) {
        int64_t edge = is_backward ? left : to.bytes - left;
        bool is_whole = copy->size != WORD ||
                        (((to.offset + edge) | (copy->from + edge)) % WORD == 0 && left >= WORD);
        step = is_whole ? copy->size : 1;
        int64_t at = is_backward ? edge - step : edge;
        if (is_whole)
            memmove(mpl_share_at(share, to.offset + at, step, pes.begin),
                    mpl_share_at(share, copy->from + at, step, pes.begin),
                    (pes.end - pes.begin) * step);
        else
            copy_bytes(share, pes, to.offset + at, copy->from + at);
    }
}

/* Between different PEs, the bytes pass through the ACU. */
void mpl_mpi_copy(MplArray *array, MplStrip to, int64_t from_pe, int64_t from_offset)
{
    if (to.pe == from_pe) {
        mpl_mpi_order(array, run_copy, &(Copy){to, from_offset, WORD}, sizeof(Copy));
        return;
    }
    for (int64_t i = 0; i < to.count; i++)
        for (int64_t at = 0; at < to.bytes; at++) {
            char byte;
            array->backend->get(array, (MplStrip){from_pe + i, 1, from_offset + at, 1}, &byte, 0);
            array->backend->put(array, (MplStrip){to.pe + i, 1, to.offset + at, 1}, &byte, 0);
        }
}

void mpl_mpi_copy_planes(MplArray *array, int64_t to, int64_t from, int64_t bytes)
{
    Copy copy = {{0, array->machine.nproc, to, bytes}, from, WORD};
    mpl_mpi_order(array, run_copy, &copy, sizeof copy);
}

static void run_zero(MplShare *share, const void *arguments)
{
    const MplStrip *planes = arguments;
    char *begin = mpl_share_plane(share, planes->offset, WORD);
    char *end = mpl_share_plane(share, planes->offset + planes->bytes, WORD);
    int64_t page = sysconf(_SC_PAGESIZE);

    mpl_halos_forget(share);
    if (end - begin < RETURN_BYTES + 2 * page) {
        for (int64_t at = 0; at < planes->bytes; at += WORD)
            memset(mpl_share_at(share, planes->offset + at, WORD, share->pes.begin), 0,
                   (share->pes.end - share->pes.begin) * WORD);
        return;
    }
    mpl_share_release(begin, end);
    memset(begin, 0, page);
    memset(end - page, 0, page);
}

void mpl_mpi_zero(MplArray *array, int64_t offset, int64_t bytes)
{
    if (bytes)
        mpl_mpi_order(array, run_zero, &(MplStrip){.offset = offset, .bytes = bytes},
                      sizeof(MplStrip));
}

typedef struct Spread {
    MplStrip to;
    char bytes[SPREAD_BYTES];
} Spread;

static void run_spread(MplShare *share, const void *arguments)
{
    const Spread *spread = arguments;
    MplStrip to = spread->to;
    int64_t begin = mpl_max(to.pe, share->pes.begin),
            end = mpl_min(to.pe + to.count, share->pes.end);

    mpl_halos_forget(share);
    for (int64_t at = to.offset; at < to.offset + to.bytes; at++) {
        char *plane = mpl_share_at(share, at & -WORD, WORD, 0) + at % WORD;
        for (int64_t pe = begin; pe < end; pe++)
            plane[WORD * pe] = spread->bytes[at - to.offset];
    }
}

/* What all the PEs get alike travels once. */
void mpl_mpi_put(MplArray *array, MplStrip to, const void *buffer, int64_t pitch)
{
    if (pitch || to.count < MPL_RUN) {
        mpl_remote_put(array, to, buffer, pitch);
        return;
    }
    for (int64_t done = 0; done < to.bytes; done += SPREAD_BYTES) {
        Spread spread = {
            .to = {to.pe, to.count, to.offset + done, mpl_min(to.bytes - done, SPREAD_BYTES)}};
        memcpy(spread.bytes, (const char *)buffer + done, spread.to.bytes);
        mpl_mpi_order(array, run_spread, &spread, sizeof spread);
    }
}

typedef struct Fill {
    int64_t plane, size;
    char value[LARGEST_SCALAR];
} Fill;

static void run_fill(MplShare *share, const void *arguments)
{
    const Fill *fill = arguments;

    mpl_halos_forget(share);
    mpl_fill(mpl_share_at(share, fill->plane, fill->size, share->pes.begin), fill->value,
             fill->size, share->pes.end - share->pes.begin);
}

void mpl_mpi_fill(MplArray *array, int64_t plane, const void *value, int64_t size)
{
    Fill fill = {.plane = plane, .size = size};

    memcpy(fill.value, value, size);
    mpl_mpi_order(array, run_fill, &fill, sizeof fill);
}
