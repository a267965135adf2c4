/* Questions about a plane. */

enum { OF_VALUES, OF_ACTIVE, OF_NONZERO };

/* Each work-group posts the least and the greatest of its share. */
OWN_KERNEL(bounds)
{
    MPL_SHARED ulong shared[MPL_GROUP];
    uint plane = WORD(0), size = WORD(1), subject = WORD(2), items = WORD(3);
    ulong low[1] = {~0ul}, high[1] = {0};

    for (int pe = mpl_across; pe < machine.nproc; pe += items) {
        ulong value = subject == OF_ACTIVE ? 1 : get(mpl_plane(uchar, plane), size, pe);
        if (!mpl_is_active(pe) || (subject != OF_VALUES && !value))
            continue;
        value = subject == OF_VALUES ? value : pe;
        low[0] = mpl_min(low[0], value);
        high[0] = mpl_max(high[0], value);
    }
    MPL_FOLD_GROUP(ulong, mpl_min, ~0ul, low, 1, mpl_posts[2 * mpl_group])
    mpl_barrier();
    MPL_FOLD_GROUP(ulong, mpl_max, 0, high, 1, mpl_posts[2 * mpl_group + 1])
}

/* The scratch buffer has a copy of ACU memory from `low` on. */
OWN_KERNEL(gather)
{
    uint values = WORD(0), addresses = WORD(1), size = WORD(2);
    ulong low = WORD(3), length = WORD(4);
    int pe = mpl_across;

    if (pe >= machine.nproc)
        return;
    ulong at = mpl_plane(ulong, addresses)[pe] - low;
    put(mpl_plane(uchar, values), size, pe, mpl_look_up(tables, length, at, size, at % size == 0));
}
