/* The plaquette and Wilson's operator by their definitions, in double precision. Fields are stored
   site by site, with the first coordinate varying fastest. */
#include <complex.h>
#include <math.h>

typedef float complex Links[4][3][3];
typedef float complex Quark[4][3];

static const double complex gammas[4][4][4] = {
    {{0, 0, 0, I}, {0, 0, I, 0}, {0, -I, 0, 0}, {-I, 0, 0, 0}},
    {{0, 0, 0, -1}, {0, 0, 1, 0}, {0, 1, 0, 0}, {-1, 0, 0, 0}},
    {{0, 0, I, 0}, {0, 0, 0, -I}, {-I, 0, 0, 0}, {0, I, 0, 0}},
    {{0, 0, 1, 0}, {0, 0, 0, 1}, {1, 0, 0, 0}, {0, 1, 0, 0}},
};

static int volume(const int *sizes, int axes)
{
    return axes == 0 ? 1 : sizes[axes - 1] * volume(sizes, axes - 1);
}

static int neighbour(const int *sizes, int site, int mu, int step)
{
    int stride = volume(sizes, mu), here = site / stride % sizes[mu];
    return site + ((here + step + sizes[mu]) % sizes[mu] - here) * stride;
}

double twin_plaquette(const int *sizes, Links *u)
{
    double sum = 0;

    for (int x = 0; x < volume(sizes, 4); x++) {
        for (int plane = 0; plane < 16; plane++) {
            int mu = plane / 4, nu = plane % 4;
            for (int n = 0; n < 81 && mu != nu; n++) {
                int a = n % 3, b = n / 3 % 3, c = n / 9 % 3, d = n / 27;
                sum += creal(conj(u[x][nu][a][d]) * u[x][mu][a][b] *
                             u[neighbour(sizes, x, mu, 1)][nu][b][c] *
                             conj(u[neighbour(sizes, x, nu, 1)][mu][d][c]));
            }
        }
    }
    return sum / (3 * 12 * volume(sizes, 4));
}

static double complex hopping(const int *sizes, Links *u, Quark *psi, int x, int s, int a)
{
    double complex sum = 0;

    for (int mu = 0; mu < 4; mu++) {
        int ahead = neighbour(sizes, x, mu, 1), behind = neighbour(sizes, x, mu, -1);
        for (int t = 0; t < 4; t++)
            for (int b = 0; b < 3; b++)
                sum +=
                    ((s == t) - gammas[mu][s][t]) * u[x][mu][a][b] * psi[ahead][t][b] +
                    ((s == t) + gammas[mu][s][t]) * conj(u[behind][mu][b][a]) * psi[behind][t][b];
    }
    return sum;
}

/* |(diagonal + hop D) psi - want| / |want| */
double twin_residual(const int *sizes, Links *u, double diagonal, double hop, Quark *psi,
                     Quark *want)
{
    double error = 0, size = 0;

    for (int i = 0; i < 12 * volume(sizes, 4); i++) {
        int x = i / 12, s = i / 3 % 4, a = i % 3;
        double complex got = diagonal * psi[x][s][a] + hop * hopping(sizes, u, psi, x, s, a);
        error += pow(cabs(got - want[x][s][a]), 2);
        size += pow(cabsf(want[x][s][a]), 2);
    }
    return sqrt(error / size);
}
