/* mpl_array_copy: from PEs of one array to those of another. */
#include "array/claims.h"
#include "array/entry.h"
#include "array/statics.h"
#include "array/turn.h"
#include "host/attempt.h"
#include "library/call.h"

#include <stdlib.h>
#include <string.h>

enum { PIECE_BYTES = 1 << 20 }; /* of PE memory that passes through the ACU's at once */

/* An MplPatch that has been checked. */
typedef struct Side {
    MplArray *array;
    MplLattice pes;
} Side;

static MplRectangle cover(MplLattice pes)
{
    return (MplRectangle){
        pes.x,      pes.y,    (pes.width - 1) * pes.step + 1, (pes.height - 1) * pes.step + 1,
        pes.offset, pes.bytes};
}

static Side checked(const MplSite *site, const char *role, MplPatch patch, MplLattice size)
{
    if (!patch.array)
        mpl_fail(site, "mpl_array_copy was given a null array as its %s", role);
    if (patch.step < 1)
        mpl_fail(site, "mpl_array_copy: the %s's step is %d, but it must be at least 1", role,
                 patch.step);
    MPL_VISIT(patch.array);
    if (!mpl_statics_are_placed(patch.array))
        mpl_entry_catch_up();

    const MplMachine *machine = mpl_machine();
    MplLattice pes = {patch.x,    patch.y,   size.width, size.height, mpl_offset_of(patch.data),
                      size.bytes, patch.step};
    MplRectangle area = cover(pes);
    if (area.x < 0 || area.y < 0 || area.x + area.width > machine->nxproc ||
        area.y + area.height > machine->nyproc)
        mpl_fail(site,
                 "mpl_array_copy: the %s, %ldx%ld PEs from column %d, row %d with a step of %d, is "
                 "outside its %dx%d array",
                 role, pes.width, pes.height, patch.x, patch.y, patch.step, machine->nxproc,
                 machine->nyproc);
    if (!pes.offset && mpl_claims_is_foreign(patch.array, (intptr_t)patch.data))
        mpl_bad_pointer(site, "mpl_array_copy", area.y * machine->nxproc + area.x,
                        (uintptr_t)patch.data, pes.bytes);
    if (!mpl_is_in_arena(pes.offset, pes.bytes))
        mpl_fail(site, "mpl_array_copy: the %s is not %ld bytes of its array's plural data", role,
                 pes.bytes);
    mpl_machine()->call_site = site;
    mpl_check_target("mpl_array_copy", area.y * machine->nxproc + area.x, pes.offset, pes.bytes);
    return (Side){patch.array, pes};
}

/* ---- By way of the ACU, which serves for any back ends ---- */

static void release(void *holding)
{
    free(*(char **)holding);
}

/* The array's room for two pieces, which a fault therefore does not lose. */
static char *room_of(MplArray *array)
{
    char **room = (char **)mpl_holding(array, MPL_HOLDING_PATCH, sizeof *room, release);
    if (!*room)
        *room = mpl_resize(NULL, (size_t)2 * PIECE_BYTES);
    return *room;
}

static char *place_in(char *room, MplLattice pes, int64_t column, int64_t row)
{
    return room + (row * cover(pes).width + column) * pes.step * pes.bytes;
}

static void copy_piece(Side to, Side from)
{
    char *target = room_of(to.array), *source = target + PIECE_BYTES;
    {
        MPL_VISIT(from.array);
        MPL_ON_PES(get_rectangle, cover(from.pes), source);
    }
    MPL_VISIT(to.array);
    if (to.pes.step == 1 && from.pes.step == 1) {
        MPL_ON_PES(put_rectangle, cover(to.pes), source);
        return;
    }
    if (to.pes.step > 1)
        MPL_ON_PES(get_rectangle, cover(to.pes), target);
    for (int64_t row = 0; row < to.pes.height; row++)
        for (int64_t column = 0; column < to.pes.width; column++)
            memcpy(place_in(target, to.pes, column, row), place_in(source, from.pes, column, row),
                   to.pes.bytes);
    MPL_ON_PES(put_rectangle, cover(to.pes), target);
}

static Side part(Side side, MplRectangle within)
{
    MplLattice pes = side.pes;
    return (Side){side.array,
                  {pes.x + within.x * pes.step, pes.y + within.y * pes.step, within.width,
                   within.height, pes.offset + within.offset, within.bytes, pes.step}};
}

static void copy_in_pieces(Side to, Side from)
{
    MplLattice all = to.pes;
    int64_t step = mpl_max(all.step, from.pes.step), room = PIECE_BYTES;
    int64_t bytes = mpl_min(all.bytes, room);
    int64_t width = mpl_min(all.width, (room / bytes - 1) / step + 1);
    int64_t height = (room / bytes / ((width - 1) * step + 1) - 1) / step + 1;

    for (int64_t at = 0; at < all.bytes; at += bytes)
        for (int64_t y = 0; y < all.height; y += height)
            for (int64_t x = 0; x < all.width; x += width) {
                MplRectangle piece = {x,
                                      y,
                                      mpl_min(width, all.width - x),
                                      mpl_min(height, all.height - y),
                                      at,
                                      mpl_min(bytes, all.bytes - at)};
                mpl_poll();
                copy_piece(part(to, piece), part(from, piece));
            }
}

/* ---- The whole ---- */

/* The two have no byte in common, and this thread has both turns. */
static void copy_apart(Side to, Side from)
{
    const MplBackend *backend = to.array->backend;

    if (backend == from.array->backend && backend->copy_lattice)
        backend->copy_lattice(to.array, to.pes, from.array, from.pes);
    else
        copy_in_pieces(to, from);
}

static bool meet(int64_t a, int64_t a_length, int64_t b, int64_t b_length)
{
    return a < b + b_length && b < a + a_length;
}

static bool overlap(Side to, Side from)
{
    MplRectangle a = cover(to.pes), b = cover(from.pes);
    return to.array == from.array && meet(a.x, a.width, b.x, b.width) &&
           meet(a.y, a.height, b.y, b.height) && meet(a.offset, a.bytes, b.offset, b.bytes);
}

static void copy_with_turn(Side to, Side from)
{
    MPL_VISIT((uintptr_t)to.array > (uintptr_t)from.array ? to.array : from.array);
    if (overlap(to, from)) {
        Side spare = from;
        int64_t top = from.array->machine.stack_top;
        spare.pes.offset = mpl_arena_scratch(from.array, &top, from.pes.bytes);
        copy_apart(spare, from);
        from = spare;
    }
    copy_apart(to, from);
}

void mpl_array_copy(MplPatch to, MplPatch from, int width, int height, int bytes)
{
    const MplSite *site = mpl_entry_site() ? mpl_call_site() : NULL;
    MplLattice size = {.width = width, .height = height, .bytes = bytes};

    if (width < 0 || height < 0 || bytes < 0)
        mpl_fail(site, "mpl_array_copy was asked to copy %d bytes on each of %dx%d PEs", bytes,
                 width, height);
    if (!width || !height || !bytes)
        return;
    Side target = checked(site, "target", to, size), source = checked(site, "source", from, size);

    /* All threads take the two turns in one order. */
    MPL_VISIT((uintptr_t)to.array < (uintptr_t)from.array ? to.array : from.array);
    copy_with_turn(target, source);
}
