/* Segmented scans. A work-item takes a chunk of neighbours. On the way up it sums them into one element
   of the next level; on the way down that element has become what flows into the chunk. */

enum { CHUNK = 16 };

/* Where a level's elements are. One of a higher level is a total, and whether a segment ends in it. */
enum { ON_PES, ACTIVE_TO_PLANE, ACTIVE_TO_SCRATCH, COUNTS, TOTALS };

#define LEVEL \
    Number number = NUMBER(WORD(0), WORD(1)); \
    uint source = WORD(2), values = WORD(4), ends = WORD(5); \
    ulong place = WORD(6), above = WORD(7); \
    int count = WORD(3), first = mpl_across * CHUNK, end = min(first + CHUNK, count); \
    ulong value; \
    bool is_cut; \
    if (first >= count) \
        return

#define READ(i) \
    is_cut = false; \
    if (source == TOTALS) { \
        value = SCRATCH(ulong, place)[2 * (i)]; \
        is_cut = SCRATCH(ulong, place)[2 * (i) + 1]; \
    } else if (source == COUNTS) { \
        value = SCRATCH(uint, place)[i]; \
    } else if (source != ON_PES) { \
        value = mpl_is_active(i); \
    } else if (mpl_is_active(i)) { \
        value = get(mpl_plane(uchar, values), number.size, i); \
        is_cut = mpl_plane(uint, ends)[i]; \
    } else { \
        value = number.identity; \
    }

/* A PE that ends a segment passes nothing on, and a total is what comes after its last end. */
#define PASS_ON(total) \
    total = !is_cut ? combine(number, total, value) : source == TOTALS ? value : number.identity

OWN_KERNEL(scan_up)
{
    LEVEL;
    ulong total = number.identity, has_end = 0;
    for (int i = first; i < end; i++) {
        READ(i)
        PASS_ON(total);
        has_end |= is_cut;
    }
    SCRATCH(ulong, above)[2 * mpl_across] = total;
    SCRATCH(ulong, above)[2 * mpl_across + 1] = has_end;
}

OWN_KERNEL(scan_down)
{
    LEVEL;
    ulong total = count > CHUNK ? SCRATCH(ulong, above)[2 * mpl_across] : number.identity;
    for (int i = first; i < end; i++) {
        READ(i)
        if (source == ON_PES)
            put(mpl_plane(uchar, place), number.size, i, combine(number, total, value));
        else if (source == ACTIVE_TO_PLANE)
            mpl_plane(uint, place)[i] = total;
        else if (source == TOTALS)
            SCRATCH(ulong, place)[2 * i] = total;
        else
            SCRATCH(uint, place)[i] = total;
        PASS_ON(total);
    }
}

/* Floating operations may not be regrouped, so the first PE of each segment walks it. */
OWN_KERNEL(scan_segments)
{
    Number number = NUMBER(WORD(0), WORD(1));
    uint results = WORD(2), values = WORD(3), ends = WORD(4);
    int pe = mpl_across;

    if (pe >= machine.nproc || (pe && !(mpl_is_active(pe - 1) && mpl_plane(uint, ends)[pe - 1])))
        return;
    for (ulong total = number.identity; pe < machine.nproc; pe++) {
        if (!mpl_is_active(pe))
            continue;
        total = combine(number, total, get(mpl_plane(uchar, values), number.size, pe));
        put(mpl_plane(uchar, results), number.size, pe, total);
        if (mpl_plane(uint, ends)[pe])
            break;
    }
}
