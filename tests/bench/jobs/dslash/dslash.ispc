#include "dslash.h"

#define LANES 16

struct Complex {
    float re, im;
};

static inline void flip_by(uniform float to[], const uniform float from[], uniform int count,
                           uniform int bit)
{
    for (uniform int first = 0; first < count * LANES; first += programCount) {
        if (bit < programCount)
            to[first + programIndex] = shuffle(from[first + programIndex], programIndex ^ bit);
        else
            to[first + programIndex] = from[(first ^ bit) + programIndex];
    }
}

export void flip(uniform float to[], const uniform float from[], uniform int count, uniform int mu)
{
    switch (mu) {
    case 0: flip_by(to, from, count, 1); break;
    case 1: flip_by(to, from, count, 2); break;
    case 2: flip_by(to, from, count, 4); break;
    default: flip_by(to, from, count, 8); break;
    }
}

static inline Complex load(const uniform float block[], uniform int index)
{
    Complex z = {block[2 * index * LANES + programIndex],
                 block[(2 * index + 1) * LANES + programIndex]};
    return z;
}

// sum += i^turns * z
static inline void add_turned(Complex &sum, Complex z, uniform int turns)
{
    switch (turns & 3) {
    case 0: sum.re += z.re; sum.im += z.im; break;
    case 1: sum.re -= z.im; sum.im += z.re; break;
    case 2: sum.re -= z.re; sum.im -= z.im; break;
    default: sum.re += z.im; sum.im -= z.re; break;
    }
}

static inline Complex times(const uniform float u[], uniform int row, uniform int column, Complex b,
                            uniform bool is_adjoint)
{
    Complex a = load(u, is_adjoint ? 3 * column + row : 3 * row + column), z;
    z.re = is_adjoint ? a.re * b.re + a.im * b.im : a.re * b.re - a.im * b.im;
    z.im = is_adjoint ? a.re * b.im - a.im * b.re : a.re * b.im + a.im * b.re;
    return z;
}

static inline void hop(Complex sum[], const uniform float from[], const uniform float u[],
                       uniform int mu, uniform bool is_backward, uniform int s)
{
    uniform int partner = PARTNER(mu, s), turns = TURNS(mu, s) + (is_backward ? 0 : 2);
    Complex half[3];
#pragma unroll
    for (uniform int c = 0; c < 3; c++) {
        half[c] = load(from, 3 * s + c);
        add_turned(half[c], load(from, 3 * partner + c), turns);
    }
#pragma unroll
    for (uniform int row = 0; row < 3; row++) {
        Complex z = times(u, row, 0, half[0], is_backward);
        add_turned(z, times(u, row, 1, half[1], is_backward), 0);
        add_turned(z, times(u, row, 2, half[2], is_backward), 0);
        add_turned(sum[3 * s + row], z, 0);
        add_turned(sum[3 * partner + row], z, -turns);
    }
}

export void dslash_block(uniform float out[], const uniform float *uniform from[],
                         const uniform float *uniform u[])
{
    for (uniform int first = 0; first < LANES; first += programCount) {
        Complex sum[12];
        for (uniform int i = 0; i < 12; i++)
            sum[i].re = sum[i].im = 0;
#pragma unroll
        for (uniform int i = 0; i < 16; i++)
            hop(sum, from[i / 2] + first, u[i / 2] + first, i / 4, i / 2 % 2 == 1, i % 2);
        for (uniform int i = 0; i < 12; i++) {
            out[2 * i * LANES + first + programIndex] = sum[i].re;
            out[(2 * i + 1) * LANES + first + programIndex] = sum[i].im;
        }
    }
}
