// Kernels that read other PEs give what they give on threads, wherever the shares end: on rows, in
// the middle of one, with more ranks than rows or than sections, and with threads in each rank.
// RUN: %mplc %s -o %t.threads && %mplc --mpi %s -o %t.ranks
// RUN: sh %S/Inputs/agree.sh %t 3:128x192 2:100x171 5:5000x2 4:3x700 3/tcp:64x1100
// RUN: MPL_THREADS=2 MPL_SPLIT=always sh %S/Inputs/agree.sh %t 2:192x400
#include "Inputs/digest.inc"

static plural float heat;
static plural char cells;
static plural double weight;
static plural long double wide;

static void batches(void)
{
    heat = noise(1) % 100, cells = noise(2) & 1, weight = noise(3) % 7, wide = iproc;
    for (int step = 0; step < 70; step++) {
        heat = (heat + xnetN[1].heat + xnetSE[1].heat * xnetS[2].weight) * 0.2f;
        if (heat > 20)
            cells ^= xnetNW[1].cells + xnetS[1].cells;
        if (step % 8 == 7)
            weight += reduceAddf(heat) / nproc > 9;
    }
    wide += xnetS[1].wide;
    DIGEST(heat), DIGEST(cells), DIGEST(weight), DIGEST(wide);
}

/* The caller's set is needed in the margins too. */
static __attribute__((noinline)) void some_active(void)
{
    for (int step = 0; step < 6; step++)
        heat = xnetN[1].heat - xnetS[1].heat * 0.5f;
}

/* A halo that was fresh goes stale by any way of writing. */
static void stale(plural int *p, plural int *alias)
{
    plural int sum = xnetN[1].p[0];
    proc[nproc / 2 - 1].p[0] = 77;
    sum += xnetN[1].p[0];
    alias[iproc & 1] += 5;
    sum += xnetN[1].p[0];
    *p = scanAdd32(*p, 0);
    DIGEST(sum + xnetN[1].p[0]);
}

static void far(plural short *row, int length)
{
    plural int sum = 0, own = noise(4);
    for (int distance = 1; distance < 3 * nyproc; distance = distance * 3 + 1)
        sum = sum * 3 + xnetSW[distance].own + xnetE[distance * 7].row[distance % length];
    for (int bit = 1; bit < nproc; bit *= 4)
        if ((iproc ^ (bit | 5)) < nproc)
            sum += router[iproc ^ (bit | 5)].own;
    if (iproc + nproc / 3 < nproc)
        sum -= router[iproc + nproc / 3].own;
    DIGEST(sum);
}

/* The fetch never happens, and its pointer leads into planes of other types. */
static __attribute__((noinline)) void unmade(plural int *p, int stray, int never)
{
    plural char bytes = noise(5);
    plural double doubles = noise(6);
    for (int i = 0; i < 24; i++) {
        if (iproc < never)
            heat += xnetS[nyproc / 2].p[stray + i];
        bytes += xnetE[1].bytes, doubles += xnetW[1].doubles;
    }
    DIGEST(bytes + doubles);
}

static const short constant[] = {3, 1, 4, 1, 5, 9, 2, 6};
static const char *const names[] = {"one", "two"};
static int changing[8];

static void tables(const int *unknown)
{
    for (int step = 0; step < 4; step++) {
        changing[step] = step + 10;
        cells += constant[noise(7) & 7] + changing[noise(8) & 7] + xnetN[1].cells;
    }
    DIGEST(cells + names[iproc & 1][1] + unknown[noise(9) & 7]);
}

int main(int argc, char **argv)
{
    plural int pair[2] = {iproc, -iproc};
    plural short row[5] = {iproc, 1, iyproc, 3, ixproc};
    plural int *volatile p = pair;
    plural short *volatile r = row;
    const int *volatile unknown = changing;

    batches();
    if (noise(10) % 3)
        some_active();
    DIGEST(heat);
    stale(p, p);
    far(r, 4 + argc);
    unmade(p, argc, argc - 1);
    tables(unknown);
    return !argv;
}
