/* The layout of tuned QCD codes. The lattice is halved along each axis, and the 16 parts lie side
   by side in the lanes of a block. A block's neighbour is then another whole block, with lanes
   exchanged only where the step crosses into another part. */
#include "dslash.h"
#include "peer.h"

#include <math.h>

enum { LANES = 16 };

typedef struct Complex {
    _Alignas(64) float re[LANES], im[LANES];
} Complex;

typedef struct Spinor {
    Complex spin[4][3];
} Spinor;

typedef struct Matrix {
    Complex element[3][3];
} Matrix;

static int half; /* of the lattice's side */
static Spinor *source, *result;
static Matrix *links; /* [block][mu] */

/* Copies `count` rows of lanes, exchanging the two halves of the lattice along `mu`. */
void flip(float *restrict to, const float *from, int count, int mu);

/* in[2 * mu] and u[2 * mu] belong to the hop from ahead, and the next ones to that from behind. */
void dslash_block(Spinor *restrict out, const Spinor *const *in, const Matrix *const *u);

#ifndef WITH_ISPC
#define INLINE __attribute__((always_inline)) static inline

INLINE void flip_by(float *restrict to, const float *from, int count, int bit)
{
    for (int row = 0; row < count; row++, to += LANES, from += LANES)
#pragma GCC unroll 16
        for (int k = 0; k < LANES; k++)
            to[k] = from[k ^ bit];
}

void flip(float *restrict to, const float *from, int count, int mu)
{
    switch (mu) {
    case 0: flip_by(to, from, count, 1); break;
    case 1: flip_by(to, from, count, 2); break;
    case 2: flip_by(to, from, count, 4); break;
    default: flip_by(to, from, count, 8); break;
    }
}

typedef struct Number {
    float re, im;
} Number;

INLINE Number lane(const Complex *z, int k)
{
    return (Number){z->re[k], z->im[k]};
}

/* a + i^turns * b */
INLINE Number add_turned(Number a, Number b, int turns)
{
    switch (turns & 3) {
    case 0: return (Number){a.re + b.re, a.im + b.im};
    case 1: return (Number){a.re - b.im, a.im + b.re};
    case 2: return (Number){a.re - b.re, a.im - b.im};
    default: return (Number){a.re + b.im, a.im - b.re};
    }
}

INLINE void accumulate(Complex *sum, int k, Number z, int turns)
{
    z = add_turned(lane(sum, k), z, turns);
    sum->re[k] = z.re;
    sum->im[k] = z.im;
}

INLINE Number times(const Matrix *u, int row, int column, int k, Number b, int is_adjoint)
{
    Number a = lane(is_adjoint ? &u->element[column][row] : &u->element[row][column], k);
    if (is_adjoint)
        return (Number){a.re * b.re + a.im * b.im, a.re * b.im - a.im * b.re};
    return (Number){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

INLINE void hop(Spinor *restrict sum, const Spinor *in, const Matrix *u, int mu, int is_backward,
                int s)
{
    int partner = PARTNER(mu, s), turns = TURNS(mu, s) + (is_backward ? 0 : 2);
#pragma GCC unroll 1
    for (int k = 0; k < LANES; k++) {
        Number h0 = add_turned(lane(&in->spin[s][0], k), lane(&in->spin[partner][0], k), turns);
        Number h1 = add_turned(lane(&in->spin[s][1], k), lane(&in->spin[partner][1], k), turns);
        Number h2 = add_turned(lane(&in->spin[s][2], k), lane(&in->spin[partner][2], k), turns);
#pragma GCC unroll 3
        for (int row = 0; row < 3; row++) {
            Number z = times(u, row, 0, k, h0, is_backward);
            z = add_turned(z, times(u, row, 1, k, h1, is_backward), 0);
            z = add_turned(z, times(u, row, 2, k, h2, is_backward), 0);
            accumulate(&sum->spin[s][row], k, z, 0);
            accumulate(&sum->spin[partner][row], k, z, -turns);
        }
    }
}

void dslash_block(Spinor *restrict out, const Spinor *const *in, const Matrix *const *u)
{
    Spinor sum = {0};
#pragma GCC unroll 16
    for (int i = 0; i < 16; i++)
        hop(&sum, in[i / 2], u[i / 2], i / 4, i / 2 % 2, i % 2);
    *out = sum;
}
#endif

/* Finds a site's block, and its lane there. */
static int locate(int site, int *k)
{
    int block = 0;
    *k = 0;
    for (int mu = 0, stride = 1; mu < 4; mu++, stride *= half, site /= 2 * half) {
        block += site % half * stride;
        *k |= site / half % 2 << mu;
    }
    return block;
}

void job_setup(void)
{
    half = (int)sqrt(array_width) / 2;
    size_t blocks = ARRAY_SIZE / LANES;
    source = peer_alloc(blocks * sizeof(Spinor));
    result = peer_alloc(blocks * sizeof(Spinor));
    links = peer_alloc(blocks * 4 * sizeof(Matrix));
    for (int site = 0, k = 0; site < ARRAY_SIZE; site++) {
        int block = locate(site, &k);
        for (int i = 0; i < SPINOR_FLOATS; i++)
            ((float *)&source[block])[i * LANES + k] = COMPONENT(site, i);
        for (int i = 0; i < 4 * LINK_FLOATS; i++)
            ((float *)&links[4 * block])[i * LANES + k] = COMPONENT(site, SPINOR_FLOATS + i);
    }
}

static const void *flipped(void *spare, const void *from, int count, int mu)
{
    flip(spare, from, count, mu);
    return spare;
}

void peer_work(void)
{
    Range share = team_share(ARRAY_SIZE / LANES);
    for (int block = share.begin; block < share.end; block++) {
        Spinor spare_spinors[4]; /* a block lies on one face of each axis at most */
        Matrix spare_links[4];
        const Spinor *in[8];
        const Matrix *u[8];
        for (int mu = 0, stride = 1, rest = block; mu < 4; mu++, stride *= half, rest /= half) {
            int is_first = rest % half == 0, is_last = rest % half == half - 1;
            int ahead = block + (is_last ? 1 - half : 1) * stride;
            int behind = block - (is_first ? 1 - half : 1) * stride;
            in[2 * mu] = &source[ahead];
            in[2 * mu + 1] = &source[behind];
            u[2 * mu] = &links[4 * block + mu];
            u[2 * mu + 1] = &links[4 * behind + mu];
            if (is_first || is_last)
                in[2 * mu + is_first] =
                    flipped(&spare_spinors[mu], in[2 * mu + is_first], SPINOR_FLOATS, mu);
            if (is_first)
                u[2 * mu + 1] = flipped(&spare_links[mu], u[2 * mu + 1], LINK_FLOATS, mu);
        }
        dslash_block(&result[block], in, u);
    }
}

double job_value(int pe)
{
    int k = 0, block = locate(pe, &k);
    double sum = 0;
    for (int i = 0; i < SPINOR_FLOATS; i++)
        sum += (i + 1.0) * ((const float *)&result[block])[i * LANES + k];
    return sum;
}
