#include <string.h>

enum Colour { RED, GREEN };
struct Pair { int a, b; };

visible plural float east(plural float v, int steps)
{
    while (steps--)
        v = xnetE[1].v;
    return v;
}

#define SAME(name, T) \
    visible plural T plural_##name(plural T v) { return v; } \
    visible T singular_##name(T v) { return v; }
SAME(bool, _Bool)
SAME(int8, signed char)
SAME(uint16, unsigned short)
SAME(int64, long long)
SAME(uint64, unsigned long)
SAME(float64, double)
SAME(longdouble, long double)

visible plural int mix(plural unsigned char a, plural int b, enum Colour lambda) { return a * b + lambda; }
visible int shape(void) { return nxproc * 1000 + nyproc; }
visible double old(c, v, x) char c; plural float v; float x; { return c + reduceMaxf(v) + x; }

/* The C library has a function of this name too. */
visible __attribute__((noinline)) int step(int n) { return n + 1; }

visible void add(plural float *to, const plural float *from, int k)
{
    for (int i = 0; i < k; i++)
        to[i] += from[i];
}

visible void swap(plural short *a, plural short *b)
{
    plural short old = *a;
    *a = *b;
    *b = old;
}

visible void sums(double *out, const int *in, long n)
{
    for (long i = 0; i < n; i++)
        out[i] = in[i] + (i ? out[i - 1] : 0);
}

visible const char *after(const char *text, char *mark) { return strstr(text, mark); }
visible int scribble(char *text) { return *text = 'x'; }

visible int pair(struct Pair p) { return p.a; }
visible int many(int n, ...) { return n; }
visible int *where(int *p) { return p; }
int hidden(void) { return 0; }
