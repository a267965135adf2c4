/* The gluon field: Cabibbo and Marinari's heat bath, with over-relaxation, and the plaquette. */
#include "qcd.h"

#include <math.h>

typedef enum Method { HEAT_BATH, OVER_RELAX } Method;

/* The SU(2) matrix with the rows (a, b) and (-conj b, conj a). */
typedef struct Su2 {
    Complex a, b;
} Su2;

void gauge_cold_start(plural Gauge *u)
{
    for (int mu = 0; mu < AXES; mu++)
        for (int i = 0; i < 3; i++)
            for (int j = 0; j < 3; j++)
                u->link[mu].row[i].c[j] = complex_make(i == j, 0);
}

double gauge_plaquette(const MplNews *grid, const plural Gauge *u)
{
    plural float sum = 0;

    for (int mu = 0; mu < AXES; mu++) {
        for (int nu = 0; nu < mu; nu++) {
            /* The two ways to the square's far corner. */
            plural Matrix a = matrix_multiply(u->link[mu], mpl_news_forward(grid, mu, u->link[nu]));
            plural Matrix b = matrix_multiply(u->link[nu], mpl_news_forward(grid, nu, u->link[mu]));
            for (int i = 0; i < 3; i++)
                sum += vector_dot(a.row[i], vector_conjugate(b.row[i])).re;
        }
    }
    return reduceAddd(sum) / (3.0 * 6 * nproc);
}

/* The sum of the six three-link paths that close a square with link mu, on the sites that are due.
   Their neighbours would be idle, so they work out the three paths that lie on their side. */
static plural Matrix staples(const MplNews *grid, const plural Gauge *u, int mu, plural int is_due)
{
    plural Matrix sum = {0};

    for (int nu = 0; nu < AXES; nu++) {
        if (nu == mu)
            continue;
        plural Matrix first = mpl_news_forward(grid, mu, u->link[nu]);
        plural Matrix second = u->link[mu], third = u->link[nu];
        if (is_due) {
            second = mpl_news_forward(grid, nu, u->link[mu]);
            third = matrix_adjoint(third);
        } else {
            first = matrix_adjoint(first);
        }
        plural Matrix path = matrix_multiply(matrix_multiply(first, matrix_adjoint(second)), third);
        sum = matrix_add(matrix_add(sum, path), mpl_news_backward(grid, nu, path));
    }
    return sum;
}

/* Above 0, and at most 1. */
static plural float uniform(void)
{
    return (p_random() + 0.5f) * 0x1p-31f;
}

/* An SU(2) matrix with a probability in proportion to exp(alpha Re a), by Kennedy and Pendleton's
   method. Each PE tries until it succeeds. */
static plural Su2 su2_random(plural float alpha)
{
    const float turn = 2 * M_PI;
    plural float delta, test;
    do {
        plural float c = fp_cos(turn * uniform());
        delta = -fp_log(uniform());
        delta = (delta - c * c * fp_log(uniform())) / alpha;
        test = uniform();
    } while (test * test > 1 - delta / 2);

    /* The other three components point anywhere on a sphere. */
    plural float radius = fp_sqrt(delta * (2 - delta));
    plural float z = 2 * uniform() - 1;
    plural float ring = radius * fp_sqrt(1 - z * z), angle = turn * uniform();
    plural Su2 x = {{1 - delta, radius * z}, {ring * fp_cos(angle), ring * fp_sin(angle)}};
    return x;
}

/* x times the inverse of v. */
static plural Su2 su2_divide(plural Su2 x, plural Su2 v)
{
    plural Su2 r = {complex_add(complex_multiply(x.a, complex_conjugate(v.a)),
                                complex_multiply(x.b, complex_conjugate(v.b))),
                    complex_subtract(complex_multiply(x.b, v.a), complex_multiply(x.a, v.b))};
    return r;
}

/* Multiplies rows i and j by r. */
static plural Matrix su2_rotate(plural Su2 r, plural Matrix m, int i, int j)
{
    plural Vector upper = m.row[i], lower = m.row[j];

    m.row[i] = vector_add_scaled(vector_scale(r.a, upper), r.b, lower);
    m.row[j] = vector_add_scaled(vector_scale(complex_conjugate(r.a), lower),
                                 complex_make(-r.b.re, r.b.im), upper);
    return m;
}

/* Updates a link in each of three SU(2) subgroups. Its weight is exp(beta Re Tr w / 3). */
static plural Matrix update_link(plural Matrix link, plural Matrix staple, float beta,
                                 Method method)
{
    plural Matrix w = matrix_multiply(link, staple);

    for (int i = 0; i < 3; i++) {
        /* Only the part of w that is a multiple of an SU(2) matrix v matters to the subgroup. */
        int j = (i + 1) % 3;
        plural Complex a = complex_add(w.row[i].c[i], complex_conjugate(w.row[j].c[j]));
        plural Complex b = complex_subtract(w.row[i].c[j], complex_conjugate(w.row[j].c[i]));
        plural float size = fp_sqrt(complex_norm2(a) + complex_norm2(b));
        plural Su2 v = {{a.re / size, a.im / size}, {b.re / size, b.im / size}};

        /* Over-relaxation turns v into its inverse: a long move that leaves the weight alone. */
        plural Su2 target = {complex_conjugate(v.a), {-v.b.re, -v.b.im}};
        if (method == HEAT_BATH)
            target = su2_random(beta * size / 3);

        plural Su2 r = su2_divide(target, v);
        link = su2_rotate(r, link, i, j);
        w = su2_rotate(r, w, i, j);
    }
    return matrix_unitarize(link); /* or rounding errors would pile up */
}

void gauge_update(const MplNews *grid, plural Gauge *u, float beta)
{
    plural int parity = 0;
    for (int mu = 0; mu < AXES; mu++)
        parity ^= mpl_news_coordinate(grid, mu) & 1;

    /* Links along one axis from sites of one parity share no square, so they change together. */
    for (Method method = HEAT_BATH; method <= OVER_RELAX; method++) {
        for (int mu = 0; mu < AXES; mu++) {
            for (int due = 0; due < 2; due++) {
                plural Matrix staple = staples(grid, u, mu, parity == due);
                if (parity == due)
                    u->link[mu] = update_link(u->link[mu], staple, beta, method);
            }
        }
    }
}
