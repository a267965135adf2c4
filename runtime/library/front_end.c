/* Calls and copies between MPL and the front end, which is plain C in the same process. */
#include "array/request.h"
#include "array/turn.h"
#include "library/call.h"

#include <mpl.h>
#include <stdarg.h>
#include <string.h>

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

    MPL_REQUEST();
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

/* `site` is NULL for a call from C. */
static int transfer(const char *name, const MplSite *site, bool fills_pes, MplRectangle area,
                    const void *from, void *to)
{
    MPL_HOLD_TURN();
    if (area.x < 0 || area.y < 0 || area.width < 0 || area.height < 0 ||
        area.x + area.width > mpl_machine()->nxproc || area.y + area.height > mpl_machine()->nyproc)
        mpl_fail(site,
                 "%s: the %ldx%ld rectangle at column %ld, row %ld is outside the %dx%d array",
                 name, area.width, area.height, area.x, area.y, mpl_machine()->nxproc,
                 mpl_machine()->nyproc);
    if (area.bytes < 0)
        mpl_fail(site, "%s was asked to copy %ld bytes on each PE", name, area.bytes);
    if (!area.width || !area.height || !area.bytes)
        return 0;

    area.offset = mpl_offset_of(fills_pes ? to : from);
    char *buffer = mpl_acu((uintptr_t)(fills_pes ? from : to));

    if (!area.offset || !buffer)
        mpl_fail(site, "%s, called from %s, copies from %s to %s, and its pointers must say so",
                 name, site ? "MPL" : "C", fills_pes ? "a buffer" : "plural data",
                 fills_pes ? "plural data" : "a buffer");
    if (!mpl_is_in_arena(area.offset, area.bytes))
        mpl_fail(site, "%s would reach outside PE memory: %ld bytes at offset %ld", name,
                 area.bytes, area.offset);
    mpl_check_target(name, area.y * mpl_machine()->nxproc + area.x, area.offset, area.bytes);
    if (fills_pes)
        MPL_ON_PES(put_rectangle, area, buffer);
    else
        MPL_ON_PES(get_rectangle, area, buffer);
    return 0;
}

#define DEFINE_TRANSFER(symbol, name, site, fills_pes) \
    MPL_ROUTINE int symbol(const void *from, void *to, int x, int y, int width, int height, \
                           int bytes) \
    { \
        return transfer(name, site, fills_pes, (MplRectangle){x, y, width, height, 0, bytes}, \
                        from, to); \
    }

DEFINE_TRANSFER(blockIn, "blockIn", NULL, false)
DEFINE_TRANSFER(blockOut, "blockOut", NULL, true)
DEFINE_TRANSFER(mpl_block_to_pes, "blockIn", mpl_call_site(), true)
DEFINE_TRANSFER(mpl_block_from_pes, "blockOut", mpl_call_site(), false)
