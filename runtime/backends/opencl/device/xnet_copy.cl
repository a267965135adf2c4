/* The xnetc store. Going downstream, the PEs form rings, and a work-item takes a chunk of one. First
   each notes its last sender; then each looks upstream for one, and walks on from there. */

#define CHUNK_OF_RING \
    int east = WORD(0), south = WORD(1), rings = WORD(2), length = WORD(3), chunk = WORD(4); \
    int chunks = (length + chunk - 1) / chunk, ring = mpl_across % rings, own = mpl_across / rings; \
    int first = own * chunk, end = min(first + chunk, length); \
    if (own >= chunks) \
        return; \
    int x = COLUMN_AT(first), y = ROW_AT(first)
#define COLUMN_AT(step) ((int)mpl_wrap((south ? ring : 0) + (step) * east, machine.nxproc))
#define ROW_AT(step) ((int)mpl_wrap((south ? 0 : ring) + (step) * south, machine.nyproc))
#define MOVE(at, way, size) \
    at = (way) > 0 ? mpl_next(at, size) : (way) < 0 ? mpl_previous(at, size) : (at)
#define EACH_STEP \
    for (int step = first; step < end; \
         step++, MOVE(x, east, machine.nxproc), MOVE(y, south, machine.nyproc))

OWN_KERNEL(find_senders)
{
    CHUNK_OF_RING;
    int last = -1;

    EACH_STEP
        last = mpl_is_active(y * machine.nxproc + x) ? step : last;
    SCRATCH(int, 0)[mpl_across] = last;
}

OWN_KERNEL(flow)
{
    CHUNK_OF_RING;
    MPL_GLOBAL uchar *to = mpl_plane(uchar, WORD(5)), *from = mpl_plane(uchar, WORD(6));
    uint size = WORD(7);
    int distance = WORD(8), sent = -1, upstream = own;
    ulong value = 0;

    for (int tries = 0; tries < chunks && sent < 0; tries++) {
        upstream = mpl_previous(upstream, chunks);
        sent = SCRATCH(int, 0)[upstream * rings + ring];
    }
    if (sent >= 0) {
        value = get(from, size, ROW_AT(sent) * machine.nxproc + COLUMN_AT(sent));
        sent -= upstream >= own ? length : 0;
    }
    EACH_STEP {
        int pe = y * machine.nxproc + x;
        ulong arrives = distance && step - sent <= distance ? value : 0;
        if (mpl_is_active(pe)) {
            value = get(from, size, pe);
            sent = step;
            arrives = distance ? arrives : value;
        }
        put(to, size, pe, arrives);
    }
}
