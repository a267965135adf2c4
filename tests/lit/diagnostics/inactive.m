// Calls that leave a fetch of a parameter or local without its data.
// RUN: %verify %s
// RUN: %mplc -fsyntax-only -Wall -Werror -Wno-inactive-fetch %s 2>&1 | count 0
// RUN: %mplc -c -O0 -Wno-inactive-fetch -Winactive-fetch %s -o %t.o 2> %t.0
// RUN: %mplc -c -O3 %s -o %t.o 2> %t.3
// RUN: cmp %t.0 %t.3
// RUN: grep -q "'u' is fetched here; make the call with all PEs active" %t.0
plural float later(plural float v);

plural float laplace(plural float u)
{
    return xnetW[1].u + xnetE[1].u + xnetN[1].u + xnetS[1].u - 4 * u;
}

plural float row_sums(plural float u)
{
    for (int d = 1; d < nxproc; d *= 2)
        u += xnetE[d].u;
    return u;
}

plural float of_local(plural float *u)
{
    plural struct { float twice[2]; } s;
    s.twice[1] = 2 * *u;
    return xnetN[1].s.twice[1];
}

plural float wrapper(plural float u) { return laplace(u) / 4; }
plural float by_pointer(plural float *u) { return xnetE[1].(*u); }
plural float guarded(plural float u) { return ixproc > 0 ? xnetW[1].u : 0; }
plural float diagonal(plural float u) { return xnetSE[1].u; }

plural float leaves_first(plural float u)
{
    if (ixproc == 0)
        return u;
    return xnetW[1].u;
}

plural float filled(plural float u)
{
    plural float t;
    all t = 1;
    t = u;
    return xnetE[1].t;
}

plural int has_neighbour(void)
{
    plural int is_here = 1;
    return xnetE[1].is_here;
}

void trapped(plural float u, plural int mask)
{
    plural int interior = ixproc > 0 && iyproc > 0;
    if (interior)
        u = laplace(u); // warning: 'laplace' fetches 'u' from PEs that are inactive at this call, where it is zero [-Winactive-fetch]
    else
        u = wrapper(u); // warning: 'wrapper' fetches 'u'
    u = mask ? later(u) : 0; // warning: 'later' fetches 'v'
    while (u > 1)
        u = of_local(&u); // warning: 'of_local' fetches 's'
    if (ixproc < 5 && row_sums(u)) // warning: 'row_sums' fetches 'u'
        u = 0;
    if (interior)
        u = diagonal(u); // warning: 'diagonal' fetches 'u'
    for (int i = 0; i < 9; i++) {
        if (mask == i)
            continue;
        u = laplace(u); // warning: 'laplace' fetches 'u'
    }
    if (iyproc == 0)
        return;
    u = laplace(u); // warning: 'laplace' fetches 'u'
}

static void in_row(plural float u, plural int row)
{
    if (row == 3)
        row_sums(u);
}

void meant(plural float u, plural int mask, int n)
{
    if (n)
        u = laplace(u);
    if (mask) {
        u = by_pointer(&u) + guarded(u) + leaves_first(u) + filled(u) + has_neighbour();
        all u = laplace(u);
    }
    if (iyproc == n || iproc / nxproc == 2 || iproc < nxproc)
        u = row_sums(u);
    in_row(u, iyproc);
    if (ixproc == iyproc)
        u = diagonal(u);
    for (plural int i = 0; i < n; i++)
        u = laplace(u);
    for (int i = 0; i < n; i++)
        if (mask)
            break;
    if (laplace(u) > 0)
        u = 0;
}

plural float later(plural float v) { return xnetS[-1].v; }
