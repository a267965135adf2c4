/* Calls and copies between MPL and the front end, which is plain C in the same process. */
#include "array/statics.h"
#include "array/turn.h"
#include "library/call.h"
#include "loader/start.h"

#include <mpl.h>
#include <stdarg.h>
#include <string.h>

typedef struct Request {
    MplEntry entry;
    int64_t epoch;
    const uint64_t *active;
} Request;

/* This file is built with -fexceptions, so that an exception comes here too. */
static void end_request(Request *request)
{
    /* A front end that is itself called this way may have changed the shape. */
    if (mpl_arena.epoch == request->epoch)
        mpl_machine.active = request->active;
    mpl_leave(&request->entry);
}

/* Integers and doubles travel in separate registers, so passing on as many of each as any callee
   may want works whatever their order and number. The surplus is never looked at. */
MPL_ROUTINE __attribute__((no_sanitize("address", "undefined"))) int
callRequest(const void *function, int bytes, ...)
{
    long n[16];
    double x[8];
    va_list arguments;

    if (!function)
        mpl_fail(NULL, "callRequest was given a null function");
    va_start(arguments, bytes);
    for (int i = 0; i < 8; i++)
        x[i] = va_arg(arguments, double);
    for (int i = 0; i < 16; i++)
        n[i] = va_arg(arguments, long);
    va_end(arguments);

    __attribute__((cleanup(end_request))) Request request;
    mpl_enter(&request.entry, NULL, MPL_ENTRY_TAKES_TURN | MPL_ENTRY_MAY_RESHAPE);
    request.epoch = mpl_arena.epoch;
    request.active = mpl_machine.active;
    mpl_machine.active = mpl_machine.everyone;
    return ((int (*)(long, ...))function)(n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7], n[8],
                                          n[9], n[10], n[11], n[12], n[13], n[14], n[15], x[0],
                                          x[1], x[2], x[3], x[4], x[5], x[6], x[7]);
}

static int copy(const char *name, const void *from, void *to, int bytes)
{
    if (bytes < 0)
        mpl_fail(NULL, "%s was asked to copy %d bytes", name, bytes);
    if (bytes && (!from || !to))
        mpl_fail(NULL, "%s was given a null pointer", name);

    MPL_HOLD_TURN();
    if (bytes)
        memmove(to, from, bytes);
    return 0;
}

MPL_ROUTINE int copyIn(const void *from, void *to, int bytes)
{
    return copy(__func__, from, to, bytes);
}

MPL_ROUTINE int copyOut(const void *from, void *to, int bytes)
{
    return copy(__func__, from, to, bytes);
}

typedef struct Block {
    const char *name;
    const MplSite *site; /* NULL for a call from C */
    int64_t x, y, width, height, bytes;
    bool fills_pes;
    int64_t offset;
    char *buffer;
} Block;

static void move_range(const Block *block, int64_t begin, int64_t end)
{
    int64_t nxproc = mpl_machine.nxproc;

    for (int64_t y = mpl_max(block->y, begin / nxproc); y < block->y + block->height; y++) {
        int64_t row = y * nxproc + block->x, first = mpl_max(row, begin);
        if (row >= end)
            break;
        MplPatch patch = {first, mpl_min(row + block->width, end) - first, block->offset,
                          block->bytes};
        char *data = block->buffer + ((y - block->y) * block->width + first - row) * block->bytes;
        if (block->fills_pes)
            mpl_words_store(patch, data, block->bytes);
        else
            mpl_words_load(patch, data, block->bytes);
    }
}

MPL_KERNEL(move_block, Block, move_range, MPL_KERNEL_UNEVEN)

/* The offset that a pointer to plural data stands for, or 0 if it is no such pointer. */
static int64_t offset_of(const void *pointer)
{
    int64_t offset = mpl_statics_find(mpl_modules(), pointer);
    return offset ? offset : mpl_is_in_arena((uintptr_t)pointer, 1) ? (intptr_t)pointer : 0;
}

static int transfer(Block block, const void *from, void *to)
{
    MPL_HOLD_TURN();
    if (block.x < 0 || block.y < 0 || block.width < 0 || block.height < 0 ||
        block.x + block.width > mpl_machine.nxproc || block.y + block.height > mpl_machine.nyproc)
        mpl_fail(block.site,
                 "%s: the %ldx%ld rectangle at column %ld, row %ld is outside the %dx%d array",
                 block.name, block.width, block.height, block.x, block.y, mpl_machine.nxproc,
                 mpl_machine.nyproc);
    if (block.bytes < 0)
        mpl_fail(block.site, "%s was asked to copy %ld bytes on each PE", block.name, block.bytes);
    if (!block.width || !block.height || !block.bytes)
        return 0;

    block.offset = offset_of(block.fills_pes ? to : from);
    block.buffer = mpl_acu((uintptr_t)(block.fills_pes ? from : to));

    if (!block.offset || !block.buffer)
        mpl_fail(block.site,
                 "%s, called from %s, copies from %s to %s, and its pointers must say so",
                 block.name, block.site ? "MPL" : "C", block.fills_pes ? "a buffer" : "plural data",
                 block.fills_pes ? "plural data" : "a buffer");
    if (!mpl_is_in_arena(block.offset, block.bytes))
        mpl_fail(block.site, "%s would reach outside PE memory: %ld bytes at offset %ld",
                 block.name, block.bytes, block.offset);
    mpl_check_target(block.name, block.y * mpl_machine.nxproc + block.x, block.offset, block.bytes);
    move_block(&block);
    return 0;
}

#define DEFINE_TRANSFER(symbol, name, site, fills_pes) \
    MPL_ROUTINE int symbol(const void *from, void *to, int x, int y, int width, int height, \
                           int bytes) \
    { \
        return transfer((Block){name, site, x, y, width, height, bytes, fills_pes, 0, NULL}, from, \
                        to); \
    }

DEFINE_TRANSFER(blockIn, "blockIn", NULL, false)
DEFINE_TRANSFER(blockOut, "blockOut", NULL, true)
DEFINE_TRANSFER(mpl_block_to_pes, "blockIn", mpl_call_site, true)
DEFINE_TRANSFER(mpl_block_from_pes, "blockOut", mpl_call_site, false)
