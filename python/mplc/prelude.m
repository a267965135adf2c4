/* What comes before a library's entries: their slots, and the entries that serve a Field. */
typedef union MplcSlot {
    long mplc_integer;
    double mplc_real;
    void *mplc_pointer;
    plural void *mplc_plural;
} MplcSlot;

/* (where to put the field, bytes on each PE) */
visible void mplc_field_new(const MplcSlot *mplc_slots)
{
    ((MplcSlot *)mplc_slots[0].mplc_pointer)->mplc_plural = p_malloc(mplc_slots[1].mplc_integer);
}

/* (field) */
visible void mplc_field_free(const MplcSlot *mplc_slots)
{
    p_free(mplc_slots[0].mplc_plural);
}

/* (field, host's array, bytes on each PE) */
visible void mplc_field_put(const MplcSlot *mplc_slots)
{
    blockIn(mplc_slots[1].mplc_pointer, mplc_slots[0].mplc_plural, 0, 0, nxproc, nyproc,
            mplc_slots[2].mplc_integer);
}

visible void mplc_field_get(const MplcSlot *mplc_slots)
{
    blockOut(mplc_slots[0].mplc_plural, mplc_slots[1].mplc_pointer, 0, 0, nxproc, nyproc,
             mplc_slots[2].mplc_integer);
}
