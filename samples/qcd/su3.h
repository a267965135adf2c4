/* Complex numbers, colour vectors and 3x3 matrices. A struct is plural as a whole, and is passed
   and returned like any other value. */
#ifndef QCD_SU3_H
#define QCD_SU3_H

typedef struct Complex {
    float re, im;
} Complex;

typedef struct Vector {
    Complex c[3];
} Vector;

typedef struct Matrix {
    Vector row[3];
} Matrix;

static inline plural Complex complex_make(plural float re, plural float im)
{
    plural Complex z = {re, im};
    return z;
}

static inline plural Complex complex_add(plural Complex a, plural Complex b)
{
    return complex_make(a.re + b.re, a.im + b.im);
}

static inline plural Complex complex_subtract(plural Complex a, plural Complex b)
{
    return complex_make(a.re - b.re, a.im - b.im);
}

static inline plural Complex complex_multiply(plural Complex a, plural Complex b)
{
    return complex_make(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re);
}

static inline plural Complex complex_conjugate(plural Complex a)
{
    return complex_make(a.re, -a.im);
}

static inline plural float complex_norm2(plural Complex a)
{
    return a.re * a.re + a.im * a.im;
}

static inline plural Vector vector_scale(plural Complex a, plural Vector v)
{
    for (int i = 0; i < 3; i++)
        v.c[i] = complex_multiply(a, v.c[i]);
    return v;
}

static inline plural Vector vector_add(plural Vector v, plural Vector w)
{
    for (int i = 0; i < 3; i++)
        v.c[i] = complex_add(v.c[i], w.c[i]);
    return v;
}

/* v + a w */
static inline plural Vector vector_add_scaled(plural Vector v, plural Complex a, plural Vector w)
{
    return vector_add(v, vector_scale(a, w));
}

static inline plural Vector vector_conjugate(plural Vector v)
{
    for (int i = 0; i < 3; i++)
        v.c[i].im = -v.c[i].im;
    return v;
}

/* Conjugates neither. */
static inline plural Complex vector_dot(plural Vector v, plural Vector w)
{
    plural Complex sum = complex_multiply(v.c[0], w.c[0]);
    for (int i = 1; i < 3; i++)
        sum = complex_add(sum, complex_multiply(v.c[i], w.c[i]));
    return sum;
}

static inline plural float vector_norm2(plural Vector v)
{
    return complex_norm2(v.c[0]) + complex_norm2(v.c[1]) + complex_norm2(v.c[2]);
}

static inline plural Vector matrix_apply(plural Matrix m, plural Vector v)
{
    plural Vector result;
    for (int i = 0; i < 3; i++)
        result.c[i] = vector_dot(m.row[i], v);
    return result;
}

static inline plural Matrix matrix_add(plural Matrix a, plural Matrix b)
{
    for (int i = 0; i < 3; i++)
        a.row[i] = vector_add(a.row[i], b.row[i]);
    return a;
}

static inline plural Matrix matrix_multiply(plural Matrix a, plural Matrix b)
{
    for (int i = 0; i < 3; i++) {
        plural Vector row = vector_scale(a.row[i].c[0], b.row[0]);
        row = vector_add_scaled(row, a.row[i].c[1], b.row[1]);
        a.row[i] = vector_add_scaled(row, a.row[i].c[2], b.row[2]);
    }
    return a;
}

static inline plural Matrix matrix_adjoint(plural Matrix m)
{
    plural Matrix result;
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            result.row[i].c[j] = complex_conjugate(m.row[j].c[i]);
    return result;
}

static inline plural Vector vector_normalize(plural Vector v)
{
    return vector_scale(complex_make(1 / fp_sqrt(vector_norm2(v)), 0), v);
}

/* The SU(3) matrix that Gram-Schmidt makes of the first two rows. */
static inline plural Matrix matrix_unitarize(plural Matrix m)
{
    plural Vector u = vector_normalize(m.row[0]);
    plural Complex overlap = vector_dot(vector_conjugate(u), m.row[1]);
    plural Vector v = vector_add_scaled(m.row[1], complex_make(-overlap.re, -overlap.im), u);

    m.row[0] = u;
    m.row[1] = v = vector_normalize(v);
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        m.row[2].c[i] = complex_conjugate(
            complex_subtract(complex_multiply(u.c[j], v.c[k]), complex_multiply(u.c[k], v.c[j])));
    }
    return m;
}

#endif
