/* Lattice QCD on a periodic four-dimensional grid, with one site on each PE. */
#ifndef QCD_QCD_H
#define QCD_QCD_H

#include "su3.h"

#include <mpl/news.h>

enum { AXES = 4, TIME = 3 };

/* The gluon field: an SU(3) matrix on the link from this site to the next one along each axis. */
typedef struct Gauge {
    Matrix link[AXES];
} Gauge;

/* A quark field. */
typedef struct Spinor {
    Vector spin[4];
} Spinor;

/* ---- gauge.m ---- */

/* Sets every link to the unit matrix. */
void gauge_cold_start(plural Gauge *u);

/* One Monte Carlo sweep under the Wilson action. The grid's sizes must be even. */
void gauge_update(const MplNews *grid, plural Gauge *u, float beta);

/* The mean of Re Tr / 3 round all the smallest squares. */
double gauge_plaquette(const MplNews *grid, const plural Gauge *u);

/* ---- quark.m ---- */

plural float spinor_norm2(const plural Spinor *psi);

/* Wilson's hopping term D. `out` and `in` must differ. */
void dslash(const MplNews *grid, const plural Gauge *u, plural Spinor *out,
            const plural Spinor *in);

/* Solves (1 - kappa D) x = b to a relative residual of `tolerance`. Returns the number of
   iterations, or -1 if that takes too many. */
int quark_solve(const MplNews *grid, const plural Gauge *u, float kappa, plural Spinor *x,
                const plural Spinor *b, double tolerance);

/* |b - (1 - kappa D) x| / |b|, computed afresh. */
double quark_residual(const MplNews *grid, const plural Gauge *u, float kappa,
                      const plural Spinor *x, const plural Spinor *b);

#endif
