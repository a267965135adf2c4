/* Lattice QCD, the Connection Machine's great job: brings a gluon field to equilibrium, measures
   its plaquette, and follows a quark through it. Build all three .m files together.

   <mpl/news.h> folds the four axes of space and time into the array's two, so that every neighbour
   is an xnet hop away. */
#include "../sample.h"
#include "qcd.h"

enum { BINS = 10 };

static int sizes[AXES];

void mpl_choose_shape(int argc, char **argv, int *width, int *height)
{
    expect_arguments(argc, argv, 0, 4, "qcd [BETA [SIZE [SWEEPS [KAPPA]]]]");
    int size = argc > 2 ? int_argument(argv[2], "SIZE", 2, 128) : 8;
    if (size % 2 != 0)
        errx(2, "SIZE must be even, not %d", size);
    for (int mu = 0; mu < AXES; mu++)
        sizes[mu] = size;
    mpl_news_shape(AXES, sizes, width, height);
}

/* Successive sweeps are alike, so the error comes from the scatter of ten long runs of them. */
static void measure_plaquette(const MplNews *grid, plural Gauge *u, float beta, int sweeps)
{
    int warm_up = sweeps / 4;
    double bins[BINS] = {0}, counts[BINS] = {0};

    gauge_cold_start(u);
    for (int sweep = -warm_up; sweep < sweeps; sweep++) {
        gauge_update(grid, u, beta);
        double plaquette = gauge_plaquette(grid, u);
        if (sweep >= 0) {
            bins[sweep * BINS / sweeps] += plaquette;
            counts[sweep * BINS / sweeps]++;
        }
        progress("sweep %d of %d: plaquette %.5f", warm_up + sweep + 1, warm_up + sweeps,
                 plaquette);
    }
    progress_clear();

    double mean = 0, scatter = 0;
    for (int i = 0; i < BINS; i++)
        mean += bins[i] / sweeps;
    for (int i = 0; i < BINS; i++)
        scatter += pow(bins[i] / counts[i] - mean, 2);
    printf("plaquette %.5f +- %.5f from %d sweeps, after %d to warm up\n", mean,
           sqrt(scatter / (BINS * (BINS - 1))), sweeps, warm_up);
}

/* A quark starts at the origin. The square of its field, summed over space, is one spin and
   colour's share of the pion correlator, which falls with time as exp(-mass t) until the grid wraps
   round. */
static void follow_quark(const MplNews *grid, const plural Gauge *u, float kappa)
{
    plural Spinor source = {0}, quark;
    proc[mpl_news_pe(grid, (int[AXES]){0})].source.spin[0].c[0].re = 1;

    int iterations = quark_solve(grid, u, kappa, &quark, &source, 1e-6);
    if (iterations < 0)
        errx(1, "the solver does not converge; try a smaller KAPPA");
    printf("kappa %g: solved in %d iterations, true residual %.1e\n", kappa, iterations,
           quark_residual(grid, u, kappa, &quark, &source));

    printf("   t  pion correlator\n");
    for (int t = 0; t < sizes[TIME]; t++)
        if (mpl_news_coordinate(grid, TIME) == t)
            printf("%4d  %.4e\n", t, reduceAddd(spinor_norm2(&quark)));
}

int main(int argc, char **argv)
{
    float beta = argc > 1 ? real_argument(argv[1], "BETA", 1, 100) : 5.7;
    int sweeps = argc > 3 ? int_argument(argv[3], "SWEEPS", BINS, 10000000) : 300;
    float kappa = argc > 4 ? real_argument(argv[4], "KAPPA", 0, 0.25) : 0.15;

    MplNews grid;
    mpl_news_init(&grid, AXES, sizes);
    printf("SU(3) at beta %g on %d^4 sites, folded onto %dx%d PEs\n", beta, sizes[0], nxproc,
           nyproc);

    plural Gauge u;
    measure_plaquette(&grid, &u, beta, sweeps);
    follow_quark(&grid, &u, kappa);
    return 0;
}
