/* The operator, for a Complex whose halves are the real and the imaginary parts of some sites. */

/* i^turns * z */
INLINE Complex NAMED(turned)(Complex z, int turns)
{
    Complex odd = turns & 1 ? (Complex)(-z.hi, z.lo) : z;
    return turns & 2 ? -odd : odd;
}

INLINE Complex NAMED(times)(Complex a, Complex b)
{
    return (Complex)(a.lo * b.lo - a.hi * b.hi, a.lo * b.hi + a.hi * b.lo);
}

/* Adds the term from the neighbour ahead or behind. */
INLINE void NAMED(hop)(Complex sum[4][3], global const float2 *in, global const float2 *links,
                       int mu, bool ahead)
{
    int step = ahead ? 1 : -1;
    Complex u[3][3];
    UNROLLED for (int i = 0; i < 9; i++) {
        Complex z = NAMED(load)(links + (9 * mu + i) * PLANE, mu, ahead ? 0 : step);
        if (ahead)
            u[i / 3][i % 3] = z;
        else
            u[i % 3][i / 3] = (Complex)(z.lo, -z.hi);
    }
    UNROLLED for (int s = 0; s < 2; s++) {
        int partner = PARTNER(mu, s), turns = TURNS(mu, s) + 2 * ahead;
        Complex v[3];
        UNROLLED for (int c = 0; c < 3; c++)
            v[c] = NAMED(load)(in + (3 * s + c) * PLANE, mu, step) +
                   NAMED(turned)(NAMED(load)(in + (3 * partner + c) * PLANE, mu, step), turns);
        UNROLLED for (int c = 0; c < 3; c++) {
            Complex z = NAMED(times)(u[c][0], v[0]) + NAMED(times)(u[c][1], v[1]) +
                        NAMED(times)(u[c][2], v[2]);
            sum[s][c] += z;
            sum[partner][c] += NAMED(turned)(z, -turns);
        }
    }
}

kernel void NAMED(dslash)(global float2 *restrict out, global const float2 *restrict in,
                          global const float2 *restrict links)
{
    Complex sum[4][3];
    UNROLLED for (int i = 0; i < 12; i++)
        sum[i / 3][i % 3] = 0;
    UNROLLED for (int mu = 0; mu < 4; mu++) {
        NAMED(hop)(sum, in, links, mu, true);
        NAMED(hop)(sum, in, links, mu, false);
    }
    UNROLLED for (int i = 0; i < 12; i++)
        NAMED(store)(out + i * PLANE, sum[i / 3][i % 3]);
}
