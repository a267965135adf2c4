/* Moves up to 8 bytes for each PE of an MplLattice to or from the scratch buffer. */

OWN_KERNEL(exchange_lattice)
{
    int width = WORD(2), height = WORD(3), step = WORD(4);
    int row = mpl_across / width, column = mpl_across % width;
    if (row >= height)
        return;

    int pe = ((int)WORD(1) + row * step) * machine.nxproc + (int)WORD(0) + column * step;
    if (WORD(7))
        mpl_store_bytes(MPL_ARRAY, WORD(5), pe, WORD(6), SCRATCH(ulong, 0)[mpl_across]);
    else
        SCRATCH(ulong, 0)[mpl_across] = mpl_load_bytes(MPL_ARRAY, WORD(5), pe, WORD(6));
}
