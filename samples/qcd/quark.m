/* Quarks: Wilson's Dirac operator, and its inverse by conjugate gradients. */
#include "../sample.h"
#include "qcd.h"

enum { MOST_ITERATIONS = 5000 };

/* A gamma matrix has one entry in each row. These are the upper two rows, in DeGrand and Rossi's
   basis, where gamma5 is diag(1, 1, -1, -1). The lower two follow, as the matrix is Hermitian. */
static const struct GammaRow {
    int column;
    Complex value;
} gammas[AXES][2] = {
    {{3, {0, 1}}, {2, {0, 1}}},
    {{3, {-1, 0}}, {2, {1, 0}}},
    {{2, {0, 1}}, {3, {0, -1}}},
    {{2, {1, 0}}, {3, {1, 0}}},
};

/* D psi(x) is the sum over the axes of
       (1 - gamma) U(x) psi(x + mu)  +  (1 + gamma) adjoint(U(x - mu)) psi(x - mu).
   Each bracket has rank two, so only two of the four spin components need to travel. */
void dslash(const MplNews *grid, const plural Gauge *u, plural Spinor *out, const plural Spinor *in)
{
    *out = (plural Spinor){0};
    for (int mu = 0; mu < AXES; mu++) {
        for (int s = 0; s < 2; s++) {
            int t = gammas[mu][s].column;
            plural Complex g = gammas[mu][s].value, minus_g = complex_make(-g.re, -g.im);

            plural Vector minus = vector_add_scaled(in->spin[s], minus_g, in->spin[t]);
            plural Vector ahead = matrix_apply(u->link[mu], mpl_news_forward(grid, mu, minus));

            plural Vector plus = vector_add_scaled(in->spin[s], g, in->spin[t]);
            plus = matrix_apply(matrix_adjoint(u->link[mu]), plus);
            plural Vector behind = mpl_news_backward(grid, mu, plus);

            out->spin[s] = vector_add(out->spin[s], vector_add(ahead, behind));
            out->spin[t] = vector_add_scaled(out->spin[t], complex_conjugate(minus_g), ahead);
            out->spin[t] = vector_add_scaled(out->spin[t], complex_conjugate(g), behind);
        }
    }
}

plural float spinor_norm2(const plural Spinor *psi)
{
    plural float sum = 0;
    for (int s = 0; s < 4; s++)
        sum += vector_norm2(psi->spin[s]);
    return sum;
}

static double field_norm2(const plural Spinor *psi)
{
    return reduceAddd(spinor_norm2(psi));
}

/* out = x + a y */
static void field_add_scaled(plural Spinor *out, const plural Spinor *x, float a,
                             const plural Spinor *y)
{
    for (int s = 0; s < 4; s++)
        out->spin[s] = vector_add_scaled(x->spin[s], complex_make(a, 0), y->spin[s]);
}

static void times_gamma5(plural Spinor *psi)
{
    for (int s = 2; s < 4; s++)
        psi->spin[s] = vector_scale(complex_make(-1, 0), psi->spin[s]);
}

/* Q = gamma5 (1 - kappa D), which is Hermitian. */
static void times_q(const MplNews *grid, const plural Gauge *u, float kappa, plural Spinor *out,
                    const plural Spinor *in)
{
    dslash(grid, u, out, in);
    field_add_scaled(out, in, -kappa, out);
    times_gamma5(out);
}

/* Q is not positive, so this works on Q Q x = Q gamma5 b, while r follows gamma5 b - Q x. */
int quark_solve(const MplNews *grid, const plural Gauge *u, float kappa, plural Spinor *x,
                const plural Spinor *b, double tolerance)
{
    plural Spinor r = *b, direction = {0}, work;
    double b2 = field_norm2(b), r2 = b2, last_z2 = 1;
    int iterations = 0;

    *x = direction;
    times_gamma5(&r);
    for (; r2 > tolerance * tolerance * b2 && iterations < MOST_ITERATIONS; iterations++) {
        times_q(grid, u, kappa, &work, &r);
        double z2 = field_norm2(&work);
        field_add_scaled(&direction, &work, z2 / last_z2, &direction);
        last_z2 = z2;

        times_q(grid, u, kappa, &work, &direction);
        double step = z2 / field_norm2(&work);
        field_add_scaled(x, x, step, &direction);
        field_add_scaled(&r, &r, -step, &work);
        r2 = field_norm2(&r);
        progress("iteration %d: residual %.1e", iterations + 1, sqrt(r2 / b2));
    }
    progress_clear();
    return r2 <= tolerance * tolerance * b2 ? iterations : -1;
}

double quark_residual(const MplNews *grid, const plural Gauge *u, float kappa,
                      const plural Spinor *x, const plural Spinor *b)
{
    plural Spinor r;

    times_q(grid, u, kappa, &r, x);
    times_gamma5(&r);
    field_add_scaled(&r, b, -1, &r);
    return sqrt(field_norm2(&r) / field_norm2(b));
}
