// Control flow that few programs dare: jumps through switches, `all` and network operands.
// RUN: %everywhere %s -w
// RUN: %everywhere %s -w --check
#include <check.h>
#include <setjmp.h>
#include <stdarg.h>

/* Each function that is defined by this runs on the PEs, and as C for comparison. */
#define BOTH(name, ...) \
    static plural int name(plural int n) \
    { \
        typedef plural int Int; \
        plural int (*self)(plural int) = name; \
        __VA_ARGS__ \
    } \
    static int name##_c(int n) \
    { \
        typedef int Int; \
        int (*self)(int) = name##_c; \
        __VA_ARGS__ \
    }
#define AGREES(name) \
    do { \
        plural int got = -1; \
        if (iproc % 5 != 1) \
            got = name(iproc % 23); \
        EACH(got, p % 5 != 1 ? name##_c(p % 23) : -1); \
    } while (0)

// clang-format off
BOTH(nested_switches, Int r = 0;
    for (int i = 0; i < 4; i++) {
        switch ((n + i) % 5) {
        default: r += 1;
        case 0: {
            switch (i) {
            case 1: if (n & 1) break; r += 20;
            case 2: if (n & 2) continue; r *= 2; break;
            case 3: if (n & 4) return r;
            }
        case 3: r += 300;
        }
            do { if (r % 3) break; r++; continue; } while (r % 7);
            break;
        case 1: case 4: switch (n / 4) { case 2: continue; case 0: r--; }
        }
        r += 5000;
    }
    return -r;)

BOTH(duff, Int r = n; int count = 7, rounds = (count + 3) / 4;
    switch (count % 4) {
    case 0: do { r = r * 3 + 1;
    case 3: if (r & 1) r /= 2;
    case 2: while (r % 3 == 0 && r) r /= 3;
    case 1: r += n > 5 ? 1 : 2;
            } while (--rounds > 0);
    }
    return r;)

BOTH(counter_entered_late, Int i = n, r = 0; volatile int way = 1; int rounds = 3;
    switch (way) {
    case 0: i = 0; do { r += 100;
    case 1: r += i++; } while (--rounds);
    }
    return r;)

BOTH(gotos, Int r = 0; int i = 0;
again:
    if (n == 3 * i) return r + 1000;
    if (n & 1) { int j = 0; inner: r += n; if (++j < 3) goto inner; }
    if (++i < 4) goto again;
    goto middle;
    for (i = 0; i < 7; i++) { Int t; t = 2; r *= t; middle: if (n > 20) return -r; r++; }
    return r;)

BOTH(fibonacci, Int local[2] = {n, 0};
    switch (n %= 9) { case 0: case 1: return n; }
    local[n & 1] = self(n - 1);
    return local[n & 1] + (n > 3 && self(n - 4) > 1 ? self(n - 2) : local[!(n & 1)]);)

BOTH(statement_values, Int r = 0;
    for (int i = 0; i < 5; i++)
        r += ({ Int t = n + i; if (t % 4 == 0) continue; if (t > 20) break;
                if (t == 7) return -r; t; }) * (n % 2 ? ({ if (i == 3) break; 2; }) : 3);
    return r;)

BOTH(varying_arrays, Int r = 0;
    for (int i = 1; i < 4; i++) {
        Int a[i][i + 1];
        a[n % i][n % (i + 1)] = n + i;
        if (n % 3 == i) continue;
        if (n > 9) { Int b[2 * i]; b[n % 2] = self(n - 10); r += b[n % 2] + sizeof b; }
        r += a[n % i][n % (i + 1)];
    }
    return r;)
// clang-format on

static void operands_with_effects(void)
{
    plural int hits = 0, v = 0, a[4] = {0}, k = 0;
    int order = 0;

    if (ixproc == 0)
        v = xnetE[++order].(hits += 10 * order++, xnetS[order].(hits++, iproc));
    CHECK(order == 2);
    EACH(hits, x == 1 % nxproc ? 11 : 0);
    EACH(v, x ? 0 : at(1, y + 2));
    router[iproc / 2].a[k++] += 3;
    EACH(k + a[0] + a[1], p <= (nproc - 1) / 2 ? 4 : 0);
    if (iproc == 0)
        v = xnetE[1].({
            all k = 5;
            k++;
            reduceAdd32(k);
        });
    CHECK(proc[0].v == 6 && reduceAdd32(k) == 5 * nproc + 1);
    order = proc[nproc - 1].(enumerate() + reduceAdd32(1) + selectFirst());
    CHECK(order == nproc);
    xnetE[1].(order++, (void)0);
    CHECK(order == nproc + 1);
}

static jmp_buf landing;

static plural int thrower(plural int n, int depth)
{
    plural int pad[depth + 1];
    pad[depth] = n;
    if (n % 2 == 0)
        depth ? thrower(pad[depth], depth - 1) : (longjmp(landing, 1), 0);
    return n;
}

static void long_jumps(void)
{
    volatile int tries = 0;
    plural int v = 0;

    for (plural int round = 0; round < 2 + ixproc % 2; round++) {
        if (iproc % 3 != 1) {
            tries = 0;
            setjmp(landing);
            v++;
            if (tries++ < 2)
                v += 100 * thrower(iproc % 3, 2);
            v += 10;
        }
    }
    CHECK(reduceAdd32(1) == nproc);
    EACH(v, p % 3 == 1 ? 0 : 13 * (2 + x % 2));
}

static int chosen(int count, ...)
{
    va_list list;
    va_start(list, count);
    int sum = 0;
    for (plural int i = 0; i <= iproc % count; i++)
        sum += reduceMin32(i) + va_arg(list, int);
    va_end(list);
    return sum;
}

static plural int old(a, b, c, d)
plural char a;
plural float b;
short c;
plural int *d;
{
    return a + b + c + *d;
}

static void calls(void)
{
    plural int v = iproc;

    CHECK(chosen(2, 10, 20) == (nproc > 1 ? 31 : 10));
    v = old(old(1, 2.5, 3, &v) - iproc, xnetE[1].(old(v * 0, 0., 0, &v)), 1, &v);
    EACH(v, 7 + at(x + 1, y) + p);
}

int main(void)
{
    AGREES(nested_switches);
    AGREES(duff);
    AGREES(counter_entered_late);
    AGREES(gotos);
    AGREES(fibonacci);
    AGREES(statement_values);
    AGREES(varying_arrays);
    operands_with_effects();
    long_jumps();
    calls();
    puts("ok");
}
