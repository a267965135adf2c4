// The corners of the calling conventions that random signatures seldom reach. mplc and the system
// compiler each compile this file, and call each other's functions with every type in every place.
// RUN: %cc -w -c -x c %s -o %t.o
// RUN: %mplc -O0 %s %t.o -o %t && %t
// RUN: %mplc -O2 %s %t.o -o %t && %t
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#define ALIGNED __attribute__((aligned(16)))

// X(name, type, its first and last scalars)
#define TYPES(X) \
    X(floats, struct { float a[4]; }, a[0], a[3]) \
    X(five_floats, struct { float a[5]; }, a[0], a[4]) \
    X(doubles, struct { struct { double x; double y; } a[2]; }, a[0].x, a[1].y) \
    X(quads, struct { long double a[4]; }, a[0], a[3]) \
    X(overlaid, union { float a; float b[3]; }, a, b[2]) \
    X(gap, struct { float a; float b __attribute__((aligned(8))); }, a, b) \
    X(zero_width, struct { float a; int : 0; float b; }, a, b) \
    X(raised_member, struct { long a ALIGNED; long b; }, a, b) \
    X(raised_whole, struct ALIGNED { long a; long b; }, a, b) \
    X(raised_doubles, struct { double a ALIGNED; double b; }, a, b) \
    X(packed_quads, struct __attribute__((packed)) { long double a; long double b; }, a, b) \
    X(bytes, struct { char a[11]; }, a[0], a[10])

#ifdef _MPL
#define OURS(name) mplc_##name
#define THEIRS(name) cc_##name
#else
#define OURS(name) cc_##name
#define THEIRS(name) mplc_##name
#endif

#define EXPECT(test) ((test) ? (void)0 : (printf("%s: %s\n", __func__, #test), exit(1)))

// The first struct finds an odd register, and the last ones find none and an odd stack slot.
#define DEFINE(name, Type, first, last) \
    typedef Type name; \
    name THEIRS(name##_named)(int, name, name, name, name, long, long, long, long, long, long, \
                              long, long, name, double, name); \
    long THEIRS(name##_unnamed)(int count, ...); \
\
    name OURS(name##_named)(int i, name a, name b, name c, name d, long l1, long l2, long l3, \
                            long l4, long l5, long l6, long l7, long l8, name e, double x, name f) \
    { \
        EXPECT(i == 1 && a.first + b.last + c.first + d.last + e.first + f.last == 24); \
        EXPECT(l1 + l2 + l3 + l4 + l5 + l6 + l7 + l8 == 36 && x == 0.5); \
        a.last = 9; \
        return a; \
    } \
\
    long OURS(name##_unnamed)(int count, ...) \
    { \
        va_list list, copy; \
        va_start(list, count); \
        va_copy(copy, list); \
        long sum = 0; \
        for (int i = 0; i < count; i++) { \
            name value = va_arg(copy, name); \
            EXPECT(value.first == 3 && value.last == 5); \
            sum += i % 2 ? va_arg(copy, double) : va_arg(copy, int); \
        } \
        va_end(copy); \
        va_end(list); \
        return sum; \
    } \
\
    static void name##_call(void) \
    { \
        name v; \
        v.first = 3; \
        v.last = 5; \
        name r = THEIRS(name##_named)(1, v, v, v, v, 1, 2, 3, 4, 5, 6, 7, 8, v, 0.5, v); \
        EXPECT(r.first == 3 && r.last == 9 && v.last == 5); \
        EXPECT(THEIRS(name##_unnamed)(7, v, 1, v, 2.0, v, 3, v, 4.0, v, 5, v, 6.0, v, 7) == 28); \
    }
TYPES(DEFINE)

// A va_list crosses too.
int THEIRS(next)(va_list list);
int OURS(next)(va_list list)
{
    return va_arg(list, int) + (int)va_arg(list, long double);
}

static int forward(int unused, ...)
{
    va_list list;
    va_start(list, unused);
    int sum = THEIRS(next)(list);
    va_end(list);
    return sum;
}

// Both compilers give a constant every bit that the target's long double has.
extern const long double THEIRS(third);
const long double OURS(third) = 1.0L / 3 + 0.1L;

void THEIRS(calls)(void);
void OURS(calls)(void)
{
#define CALL(name, Type, first, last) name##_call();
    TYPES(CALL)
    EXPECT(forward(0, 40, 2.0L) == 42);
    EXPECT(THEIRS(third) == OURS(third));
}

#ifdef _MPL
int main(void)
{
    OURS(calls)();
    THEIRS(calls)();
    return 0;
}
#endif
