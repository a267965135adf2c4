/* Conjugate gradients in three passes a step, with each sum in the pass that makes its terms. The
   sums are in whatever order suits the vectors and MPI_Allreduce. */
#include "jobs/cg/cg.h"
#include "twin.h"

static double *b, *x, *r, *p, *q;

void twin_setup(void)
{
    double **grids[] = {&b, &x, &r, &p, &q};
    for (size_t i = 0; i < sizeof grids / sizeof *grids; i++)
        *grids[i] = strip_alloc(sizeof(double));
    for (int row = 0; row < strip.height; row++)
        for (int column = 0; column < strip.width; column++)
            b[row * strip.pitch + column] = SOURCE((strip.first_row + row) * strip.width + column);
}

static double total(double own)
{
    MPI_Allreduce(MPI_IN_PLACE, &own, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    return own;
}

static double begin_row(ptrdiff_t first)
{
    double sum = 0;
#pragma omp simd reduction(+ : sum) simdlen(16)
    for (ptrdiff_t i = first; i < first + strip.width; i++) {
        x[i] = 0;
        r[i] = p[i] = b[i];
        sum += b[i] * b[i];
    }
    WRAP_ROW(p + first);
    return sum;
}

static double apply_row(const double *restrict in, double *restrict out, ptrdiff_t pitch, int width)
{
    double sum = 0;
#pragma omp simd reduction(+ : sum) simdlen(16)
    for (int i = 0; i < width; i++) {
        out[i] = DIAGONAL * in[i] - (in[i - pitch] + in[i + pitch] + in[i + 1] + in[i - 1]);
        sum += in[i] * out[i];
    }
    return sum;
}

static double apply_rows(int begin, int end)
{
    ptrdiff_t pitch = strip.pitch;
    double sum = 0;
    for (int y = begin; y < end; y++)
        sum += apply_row(p + y * pitch, q + y * pitch, pitch, strip.width);
    return sum;
}

static double advance_row(double *restrict xs, double *restrict rs, const double *restrict ps,
                          const double *restrict qs, double alpha, int width)
{
    double sum = 0;
#pragma omp simd reduction(+ : sum) simdlen(16)
    for (int i = 0; i < width; i++) {
        xs[i] += alpha * ps[i];
        rs[i] -= alpha * qs[i];
        sum += rs[i] * rs[i];
    }
    return sum;
}

static void turn_row(double *restrict ps, const double *restrict rs, double beta, int width)
{
#pragma omp simd
    for (int i = 0; i < width; i++)
        ps[i] = rs[i] + beta * ps[i];
    WRAP_ROW(ps);
}

#define EACH_ROW(at) \
    for (ptrdiff_t at = 0; at < (ptrdiff_t)strip.height * strip.pitch; at += strip.pitch)

void twin_run(void)
{
    double rr = 0;
    EACH_ROW (at)
        rr += begin_row(at);
    rr = total(rr);

    for (int step = 0; step < STEPS; step++) {
        strip_exchange(p, sizeof *p);
        double pq = apply_rows(1, strip.height - 1), next = 0;
        strip_wait();
        pq += apply_rows(0, 1) + apply_rows(strip.height - 1, strip.height);
        double alpha = rr / total(pq);
        EACH_ROW (at)
            next += advance_row(x + at, r + at, p + at, q + at, alpha, strip.width);
        next = total(next);
        EACH_ROW (at)
            turn_row(p + at, r + at, next / rr, strip.width);
        rr = next;
    }
}

double twin_value(int column, int row)
{
    return x[row * strip.pitch + column];
}
