/* The Wilson dslash of lattice QCD: plural structs, reached through pointers, on a NEWS grid. */
#include "dslash.h"
#include "job.h"

#include <math.h>
#include <mpl/news.h>

typedef struct { float re, im; } Complex;
typedef struct { Complex colour[3]; } Vector;
typedef struct { Complex element[3][3]; } Matrix;
typedef struct { Vector spin[4]; } Spinor;

static MplNews grid;
static plural Matrix links[4];
static plural Spinor source, result;

/* sum += i^turns * v */
static void add_turned(plural Vector *sum, const plural Vector *v, int turns)
{
    for (int c = 0; c < 3; c++) {
        plural Complex *to = &sum->colour[c], z = v->colour[c];
        switch (turns & 3) {
        case 0: to->re += z.re; to->im += z.im; break;
        case 1: to->re -= z.im; to->im += z.re; break;
        case 2: to->re -= z.re; to->im -= z.im; break;
        case 3: to->re += z.im; to->im -= z.re; break;
        }
    }
}

static void multiply(plural Vector *out, const plural Matrix *m, const plural Vector *v)
{
    for (int row = 0; row < 3; row++) {
        plural Complex sum = {0, 0};
        for (int c = 0; c < 3; c++) {
            plural Complex a = m->element[row][c], b = v->colour[c];
            sum.re += a.re * b.re - a.im * b.im;
            sum.im += a.re * b.im + a.im * b.re;
        }
        out->colour[row] = sum;
    }
}

static void multiply_adjoint(plural Vector *out, const plural Matrix *m, const plural Vector *v)
{
    for (int row = 0; row < 3; row++) {
        plural Complex sum = {0, 0};
        for (int c = 0; c < 3; c++) {
            plural Complex a = m->element[c][row], b = v->colour[c];
            sum.re += a.re * b.re + a.im * b.im;
            sum.im += a.re * b.im - a.im * b.re;
        }
        out->colour[row] = sum;
    }
}

static void dslash(plural Spinor *out, const plural Matrix *u, const plural Spinor *in)
{
    plural Spinor sum = {0};

    for (int mu = 0; mu < 4; mu++) {
        for (int s = 0; s < 2; s++) {
            int partner = PARTNER(mu, s), turns = TURNS(mu, s);
            plural Vector ahead = in->spin[s], behind = in->spin[s], forward, backward;

            add_turned(&ahead, &in->spin[partner], turns + 2);
            add_turned(&behind, &in->spin[partner], turns);
            multiply_adjoint(&backward, &u[mu], &behind);
            ahead = mpl_news_forward(&grid, mu, ahead);
            backward = mpl_news_backward(&grid, mu, backward);
            multiply(&forward, &u[mu], &ahead);

            add_turned(&sum.spin[s], &forward, 0);
            add_turned(&sum.spin[s], &backward, 0);
            add_turned(&sum.spin[partner], &forward, 2 - turns);
            add_turned(&sum.spin[partner], &backward, -turns);
        }
    }
    *out = sum;
}

static plural Complex random_complex(plural int site, int k)
{
    plural Complex z = {COMPONENT(site, k), COMPONENT(site, k + 1)};
    return z;
}

visible void job_setup(void)
{
    int side = (int)sqrt(nxproc), k = 0;
    mpl_news_init(&grid, 4, (int[]){side, side, side, side});
    plural int site = 0;
    for (int mu = 3; mu >= 0; mu--)
        site = site * side + mpl_news_coordinate(&grid, mu);

    for (int i = 0; i < 4 * 3; i++, k += 2)
        source.spin[i / 3].colour[i % 3] = random_complex(site, k);
    for (int i = 0; i < 4 * 9; i++, k += 2)
        links[i / 9].element[i / 3 % 3][i % 3] = random_complex(site, k);
}

visible void job_run(void)
{
    dslash(&result, links, &source);
}

visible double job_value(int site)
{
    int side = grid.size[0];
    int pe = mpl_news_pe(&grid, (int[]){site, site / side, site / side / side, site / side / side / side});
    double sum = 0;
    for (int i = 0; i < 4 * 3; i++) {
        Complex z = proc[pe].result.spin[i / 3].colour[i % 3];
        sum += (2 * i + 1) * z.re + (2 * i + 2) * z.im;
    }
    return sum;
}
