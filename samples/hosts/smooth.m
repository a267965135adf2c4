/* A small MPL library for programs in C, Fortran and Python. */

/* `visible` marks a function for other languages. It is called like any C function.

   Replaces each value by the mean of itself and its four neighbours, `steps` times; the edges wrap
   round. `grid` holds a value for each PE, row by row, so the caller sets the shape first. */
visible void smooth(double *grid, int steps)
{
    plural double v;

    blockIn(grid, &v, 0, 0, nxproc, nyproc, sizeof v);
    for (int step = 0; step < steps; step++)
        v = (v + xnetN[1].v + xnetS[1].v + xnetW[1].v + xnetE[1].v) / 5;
    blockOut(&v, grid, 0, 0, nxproc, nyproc, sizeof v);
}
