// The QCD sample's plaquette, Dirac operator and solver, on a rough field with unequal axes.
// RUN: %mplc -I%root %s %root/samples/qcd/{gauge,quark}.m %S/Inputs/qcd.c -o %t
// RUN: %t
#include "check.h"
#include "samples/qcd/qcd.h"

#include <math.h>

enum { SITES = 6 * 2 * 4 * 10 };
static const int sizes[AXES] = {6, 2, 4, 10};

double twin_plaquette(const int *sizes, const Gauge *u);
double twin_residual(const int *sizes, const Gauge *u, double diagonal, double hop,
                     const Spinor *psi, const Spinor *want);

static MplNews grid;
static plural Gauge u;
static plural int site; /* in the twin's order */
static Gauge twin_u[SITES];

void mpl_choose_shape(int argc, char **argv, int *width, int *height)
{
    mpl_news_shape(AXES, sizes, width, height);
}

static void expect_small(const char *name, double error, double limit)
{
    printf("%s: %.1e\n", name, error);
    CHECK(fabs(error) < limit);
}

static void randomize(plural void *object, int bytes)
{
    for (int i = 0; i < bytes / 4; i++)
        ((plural float *)object)[i] = p_random() * 0x1p-30f - 1;
}

static double residual(double diagonal, double hop, plural Spinor *psi, plural Spinor *want)
{
    static Spinor twin_psi[SITES], twin_want[SITES];

    twin_psi[site] = *psi;
    twin_want[site] = *want;
    return twin_residual(sizes, twin_u, diagonal, hop, twin_psi, twin_want);
}

static void check_links(void)
{
    for (int mu = 0; mu < AXES; mu++) {
        plural Matrix one = matrix_multiply(u.link[mu], matrix_adjoint(u.link[mu]));
        for (int i = 0; i < 3; i++) {
            one.row[i].c[i].re -= 1;
            CHECK(!globalor(!(vector_norm2(one.row[i]) < 1e-11)));
        }
    }
    double plaquette = gauge_plaquette(&grid, &u);
    CHECK(plaquette > 0.4 && plaquette < 0.7);
    expect_small("plaquette against C", plaquette - twin_plaquette(sizes, twin_u), 1e-7);
}

/* With U'(x) = g(x) U(x) adjoint(g(x + mu)), D' g psi must be g D psi. */
static void check_covariance(plural Spinor psi, plural Spinor d_psi)
{
    plural Matrix g;
    plural Gauge turned;
    plural Spinor got;

    randomize(&g, sizeof g);
    g = matrix_unitarize(g);
    for (int mu = 0; mu < AXES; mu++)
        turned.link[mu] = matrix_multiply(matrix_multiply(g, u.link[mu]),
                                          matrix_adjoint(mpl_news_forward(&grid, mu, g)));
    for (int s = 0; s < 4; s++)
        psi.spin[s] = matrix_apply(g, psi.spin[s]);
    dslash(&grid, &turned, &got, &psi);
    for (int s = 0; s < 4; s++)
        got.spin[s] =
            vector_add_scaled(got.spin[s], complex_make(-1, 0), matrix_apply(g, d_psi.spin[s]));

    expect_small("gauge covariance",
                 sqrt(reduceAddd(spinor_norm2(&got)) / reduceAddd(spinor_norm2(&d_psi))), 1e-6);
    expect_small("gauge invariance of the plaquette",
                 gauge_plaquette(&grid, &turned) - gauge_plaquette(&grid, &u), 1e-6);
}

/* Adds `sign` times <a, gamma5 b> to sum[0] + i sum[1]. */
static void add_product(double *sum, int sign, plural Spinor *a, plural Spinor *b)
{
    for (int s = 0; s < 4; s++) {
        plural Complex z = vector_dot(vector_conjugate(a->spin[s]), b->spin[s]);
        sum[0] += (s < 2 ? sign : -sign) * reduceAddd(z.re);
        sum[1] += (s < 2 ? sign : -sign) * reduceAddd(z.im);
    }
}

/* <phi, gamma5 D psi> must be <D phi, gamma5 psi>. */
static void check_hermiticity(plural Spinor *psi, plural Spinor *d_psi)
{
    plural Spinor phi, d_phi;
    double sum[2] = {0, 0};

    randomize(&phi, sizeof phi);
    dslash(&grid, &u, &d_phi, &phi);
    add_product(sum, 1, &phi, d_psi);
    double size = hypot(sum[0], sum[1]);
    add_product(sum, -1, &d_phi, psi);
    expect_small("gamma5-Hermiticity", hypot(sum[0], sum[1]) / size, 1e-5);
}

static void check_solver(plural Spinor *b)
{
    const float kappa = 0.15f;
    plural Spinor x;

    CHECK(quark_solve(&grid, &u, kappa, &x, b, 1e-6) > 0);
    double truth = residual(1, -kappa, &x, b);
    expect_small("true residual by C", truth, 2e-6);
    CHECK(fabs(quark_residual(&grid, &u, kappa, &x, b) / truth - 1) < 0.1);
}

int main(void)
{
    mpl_news_init(&grid, AXES, sizes);
    for (int mu = AXES - 1; mu >= 0; mu--)
        site = site * sizes[mu] + mpl_news_coordinate(&grid, mu);

    gauge_cold_start(&u);
    CHECK(gauge_plaquette(&grid, &u) == 1);
    for (int sweep = 0; sweep < 10; sweep++)
        gauge_update(&grid, &u, 5.7f);
    twin_u[site] = u;
    check_links();

    plural Spinor psi, d_psi;
    randomize(&psi, sizeof psi);
    dslash(&grid, &u, &d_psi, &psi);
    expect_small("dslash against C", residual(0, 1, &psi, &d_psi), 1e-6);
    check_covariance(psi, d_psi);
    check_hermiticity(&psi, &d_psi);
    check_solver(&psi);
    return 0;
}
