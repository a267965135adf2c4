/* Plural read, write and lseek. The chunks of PEs that are neighbours in the file travel in one
   system call, through a buffer. */
#include "library/call.h"
#include "library/io/positions.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BATCH_BYTES = 1 << 18 };

typedef struct Transfer {
    const char *name;
    MplPiece piece;
    int fd;
    bool is_write;
    const uint64_t *pointers, *sizes; /* each PE's, or NULL for these: */
    uint64_t pointer, size;
    int64_t *positions; /* or NULL for the descriptor's */
    int64_t *results;   /* or NULL */
    char *buffer;
    int64_t capacity;
    int64_t total;
    bool is_short, has_failed; /* the last batch's fate */
} Transfer;

/* The next chunks from `pe` on: one PE's, or those of a run of PEs that are alike. At `end` there
   are none. */
static MplStrip next_chunks(const Transfer *transfer, int64_t pe, int64_t end)
{
    pe = mpl_next_member(transfer->piece.active, pe, end);
    if (pe == end)
        return (MplStrip){.pe = end};
    if (transfer->pointers)
        return (MplStrip){pe, 1, transfer->pointers[pe], transfer->sizes[pe]};

    int64_t most = 1 + BATCH_BYTES / (transfer->size | 1);
    return (MplStrip){pe, mpl_next_absent(transfer->piece.active, pe, mpl_min(end, pe + most)) - pe,
                      transfer->pointer, transfer->size};
}

#define EACH_CHUNKS(chunks, transfer, first, end) \
    for (MplStrip chunks = next_chunks(transfer, first, end); chunks.count; \
         chunks = next_chunks(transfer, chunks.pe + chunks.count, end))

/* Returns the end of the batch that starts with `first`, checks it, and makes room for it. */
static int64_t plan_batch(Transfer *transfer, int64_t first, int64_t *bytes)
{
    const int64_t *positions = transfer->positions;
    int64_t end = first;

    *bytes = 0;
    EACH_CHUNKS (chunks, transfer, first, transfer->piece.pes.end) {
        if (*bytes >= BATCH_BYTES ||
            (positions && positions[chunks.pe] != positions[first] + *bytes))
            break;
        (transfer->is_write ? mpl_check_source : mpl_check_target)(transfer->name, chunks.pe,
                                                                   chunks.offset, chunks.bytes);
        *bytes += chunks.count * chunks.bytes;
        end = chunks.pe + chunks.count;
    }
    if (*bytes >= transfer->capacity) {
        transfer->capacity = *bytes + 1;
        transfer->buffer = mpl_resize(transfer->buffer, transfer->capacity);
    }
    return end;
}

static ssize_t system_call(const Transfer *transfer, int64_t first, int64_t done, int64_t bytes)
{
    int fd = transfer->fd;
    char *data = transfer->buffer + done;

    if (!transfer->positions)
        return transfer->is_write ? write(fd, data, bytes) : read(fd, data, bytes);
    int64_t position = transfer->positions[first] + done;
    return transfer->is_write ? pwrite(fd, data, bytes, position)
                              : pread(fd, data, bytes, position);
}

/* A pipe gives what it has, and a signal interrupts; only the file's end or an error stops this. */
static int64_t move_buffer(Transfer *transfer, int64_t first, int64_t bytes)
{
    int64_t done = 0;

    transfer->has_failed = false;
    while (done < bytes) {
        ssize_t moved = system_call(transfer, first, done, bytes - done);
        if (moved < 0 && errno == EINTR)
            continue;
        transfer->has_failed = moved < 0;
        if (moved <= 0)
            break;
        done += moved;
    }
    transfer->is_short = done < bytes;
    return done;
}

static void collect(const Transfer *transfer, int64_t first, int64_t end)
{
    char *data = transfer->buffer;

    EACH_CHUNKS (chunks, transfer, first, end) {
        mpl_load_from(chunks, data);
        data += chunks.count * chunks.bytes;
    }
}

/* Stores the first `bytes` of some chunks, which may end in the middle of one. */
static void deliver(MplStrip chunks, const char *data, int64_t bytes)
{
    if (bytes < chunks.count * chunks.bytes) {
        chunks.count = bytes / chunks.bytes;
        MplStrip last = {chunks.pe + chunks.count, 1, chunks.offset, bytes % chunks.bytes};
        MPL_ON_PES(put, last, data + bytes - last.bytes, 0);
    }
    MPL_ON_PES(put, chunks, data, chunks.bytes);
}

/* Deals out the `left` bytes that were moved. */
static void settle(const Transfer *transfer, int64_t first, int64_t end, int64_t left)
{
    const char *data = transfer->buffer;

    EACH_CHUNKS (chunks, transfer, first, end) {
        int64_t share = mpl_min(chunks.count * chunks.bytes, left);
        if (!transfer->is_write)
            deliver(chunks, data, share);
        if (transfer->results)
            transfer->results[chunks.pe] =
                transfer->has_failed && chunks.bytes && !share ? -1 : share;
        if (transfer->positions)
            transfer->positions[chunks.pe] += share;
        data += share;
        left -= share;
    }
}

static void transfer_piece(Transfer *transfer, MplPiece piece)
{
    int64_t last = piece.pes.end;

    transfer->piece = piece;
    for (int64_t first = mpl_next_member(piece.active, piece.pes.begin, last); first < last;) {
        int64_t bytes, end = plan_batch(transfer, first, &bytes), moved = 0;
        /* Once a stream has stopped, later PEs get nothing, even if more arrives. */
        if (transfer->positions || !transfer->is_short) {
            if (transfer->is_write)
                collect(transfer, first, end);
            moved = move_buffer(transfer, first, bytes);
        }
        settle(transfer, first, end, moved);
        transfer->total += moved;
        first = mpl_next_member(piece.active, end, last);
    }
}

static int64_t transfer_alike(Transfer transfer)
{
    MPL_EACH_PIECE (piece)
        transfer_piece(&transfer, piece);
    free(transfer.buffer);
    return transfer.has_failed && !transfer.total ? -1 : transfer.total;
}

MPL_ROUTINE int64_t p_read(int fd, uint64_t pointer, uint64_t size)
{
    return transfer_alike((Transfer){.name = __func__, .fd = fd, .pointer = pointer, .size = size});
}

MPL_ROUTINE int64_t p_write(int fd, uint64_t pointer, uint64_t size)
{
    return transfer_alike(
        (Transfer){.name = __func__, .fd = fd, .is_write = true, .pointer = pointer, .size = size});
}

static void transfer_each(MplCall call, int fd, bool is_write)
{
    Transfer transfer = {.name = call.name, .fd = fd, .is_write = is_write};
    int64_t positions = mpl_positions_find(fd);

    MPL_EACH_PIECE (piece) {
        transfer.pointers = mpl_call_view(&call, 1, piece);
        transfer.sizes = mpl_call_view(&call, 2, piece);
        transfer.positions =
            positions ? mpl_piece_edit(piece.pes, positions, sizeof(int64_t)) : NULL;
        transfer.results = mpl_call_results(&call, piece);
        transfer_piece(&transfer, piece);
    }
    free(transfer.buffer);
}

MPL_ROUTINE void pp_read(int fd)
{
    transfer_each(MPL_CALL(sizeof(long), MPL_SINGULAR, MPL_POINTER, sizeof(size_t)), fd, false);
}

MPL_ROUTINE void pp_write(int fd)
{
    transfer_each(MPL_CALL(sizeof(long), MPL_SINGULAR, MPL_POINTER, sizeof(size_t)), fd, true);
}

static int64_t seek(int64_t *position, int64_t offset, int whence, int64_t file_size)
{
    int64_t base = whence == SEEK_CUR ? *position : whence == SEEK_END ? file_size : 0, target;
    bool is_known = whence == SEEK_SET || whence == SEEK_CUR || whence == SEEK_END;

    if (!is_known || __builtin_add_overflow(base, offset, &target) || target < 0) {
        errno = EINVAL;
        return -1;
    }
    return *position = target;
}

MPL_ROUTINE void pp_lseek(int fd)
{
    MplCall call = MPL_CALL(sizeof(long), MPL_SINGULAR, sizeof(long), sizeof(int));
    struct stat status;
    int64_t plane = fstat(fd, &status) == 0 ? mpl_positions_make(fd) : 0;

    MPL_EACH_PIECE (piece) {
        const int64_t *offsets = mpl_call_view(&call, 1, piece);
        const int32_t *whences = mpl_call_view(&call, 2, piece);
        int64_t *results = mpl_call_results(&call, piece);
        int64_t *positions = plane ? mpl_piece_edit(piece.pes, plane, sizeof *positions) : NULL;
        MPL_EACH_ACTIVE_IN (pe, piece)
            results[pe] =
                positions ? seek(&positions[pe], offsets[pe], whences[pe], status.st_size) : -1;
    }
}
