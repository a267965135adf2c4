/* Stores to other PEs. Where senders may collide, either the highest is elected, or they are sorted by
   destination and the first of each group does all its work, in order. */

#define ACTIVE_PE \
    int pe = mpl_across; \
    if (pe >= machine.nproc || !mpl_is_active(pe)) \
        return

/* The scratch buffer starts as zero, and gets one more than each PE's highest sender. */
OWN_KERNEL(elect)
{
    ACTIVE_PE;
    atomic_max(SCRATCH(uint, 0) + mpl_some_pe(mpl_plane(uint, WORD(0))[pe]), (uint)pe + 1);
}

OWN_KERNEL(deliver)
{
    uint inbox = WORD(0), flags = WORD(1), values = WORD(2), size = WORD(3);
    int pe = mpl_across;

    if (pe >= machine.nproc)
        return;
    int sender = SCRATCH(int, 0)[pe] - 1;
    mpl_plane(uchar, flags)[pe] = sender >= 0;
    if (sender >= 0)
        put(mpl_plane(uchar, inbox), size, pe, get(mpl_plane(uchar, values), size, sender));
}

/* For integers of 32 bits, and any operator but MUL. */
OWN_KERNEL(send_atomically)
{
    Number number = NUMBER(WORD(0), 0);
    ACTIVE_PE;
    MPL_GLOBAL uint *result = mpl_plane(uint, WORD(1)) + mpl_plane(uint, WORD(3))[pe];
    uint value = mpl_plane(uint, WORD(2))[pe];

    if (number.combine == ADD)
        atomic_add(result, value);
    else if (number.combine == AND)
        atomic_and(result, value);
    else if (number.combine == OR)
        atomic_or(result, value);
    else if (number.kind == SIGNED && number.combine == MIN)
        atomic_min((MPL_GLOBAL int *)result, (int)value);
    else if (number.kind == SIGNED)
        atomic_max((MPL_GLOBAL int *)result, (int)value);
    else if (number.combine == MIN)
        atomic_min(result, value);
    else
        atomic_max(result, value);
}

/* The work-item of a destination's first record goes through all its senders. */
#define FIRST_SENDER(place) \
    MPL_GLOBAL const ulong *records = SCRATCH(ulong, place); \
    int i = mpl_across; \
    if (i >= machine.nproc || !mpl_is_active(PE_OF(records[i])) || \
        (i && KEY_OF(records[i - 1]) == KEY_OF(records[i]))) \
        return; \
    uint destination = KEY_OF(records[i])
#define EACH_SENDER \
    for (; i < machine.nproc && KEY_OF(records[i]) == destination && \
           mpl_is_active(PE_OF(records[i])); i++)

OWN_KERNEL(send_in_order)
{
    Number number = NUMBER(WORD(0), WORD(1));
    uint results = WORD(2), values = WORD(3);
    FIRST_SENDER(WORD(4));
    ulong total = number.identity;

    EACH_SENDER
        total = combine(number, total, get(mpl_plane(uchar, values), number.size, PE_OF(records[i])));
    put(mpl_plane(uchar, results), number.size, destination, total);
}

/* The two places do not overlap. One in ACU memory is left to the host. */
MPL_FUNCTION void move_bytes(MPL_PARAMETERS, ulong to, int to_pe, ulong from, int from_pe, uint bytes)
{
    if (!mpl_has(to, bytes) || !mpl_has(from, bytes))
        return;
    uint done = 0;
    for (; (to | from) % 4 == 0 && done + 4 <= bytes; done += 4)
        mpl_plane(uint, to + done)[to_pe] = mpl_plane(uint, from + done)[from_pe];
    for (; done < bytes; done++)
        mpl_in_word(uchar, to + done, to_pe) = mpl_in_word(uchar, from + done, from_pe);
}

/* A plane of pointers and a common one, as in MplPointers. */
#define POINTER(word, pe) (WORD(word) ? mpl_plane(ulong, WORD(word))[pe] : WORD((word) + 1))

enum { FROM_PARTNER = 1, TO_PARTNER = 2, IF_ELECTED = 4 };

OWN_KERNEL(move)
{
    uint bytes = WORD(4), ways = WORD(5), partners = WORD(6);
    int east = WORD(7), south = WORD(8);
    ACTIVE_PE;
    int y = mpl_row_of(pe), x = pe - y * machine.nxproc;
    int partner = partners ? mpl_plane(int, partners)[pe]
                           : mpl_onward(y, south, machine.nyproc) * machine.nxproc +
                                 mpl_onward(x, east, machine.nxproc);

    if (!(ways & IF_ELECTED) || SCRATCH(int, 0)[partner] == pe + 1)
        move_bytes(MPL_ARRAY, POINTER(0, pe), ways & TO_PARTNER ? partner : pe, POINTER(2, pe),
                   ways & FROM_PARTNER ? partner : pe, bytes);
}

OWN_KERNEL(move_in_order)
{
    FIRST_SENDER(WORD(5));
    EACH_SENDER {
        int pe = PE_OF(records[i]);
        move_bytes(MPL_ARRAY, POINTER(0, pe), destination, POINTER(2, pe), pe, WORD(4));
    }
}

/* From one strip to another. They may overlap if they are on the same PEs. */
OWN_KERNEL(copy_strip)
{
    uint to = WORD(0), from = WORD(2), bytes = WORD(4);
    int to_pe = WORD(1) + mpl_across, from_pe = WORD(3) + mpl_across;

    if (mpl_across >= (int)WORD(5))
        return;
    if (to <= from || to >= from + bytes)
        move_bytes(MPL_ARRAY, to, to_pe, from, from_pe, bytes);
    else
        while (bytes--)
            move_bytes(MPL_ARRAY, to + bytes, to_pe, from + bytes, from_pe, 1);
}
