// GNU extensions and builtins. The system compiler runs the same checks.
// RUN: %mplc -w -O0 %s -o %t && %t | FileCheck %s
// RUN: %cc -w -x c %s -o %t.c -lm && %t.c | FileCheck %s
// CHECK: ok
#include "check.h"
#include <assert.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stddef.h>
#include <string.h>

struct __attribute__((packed)) tight { char c; int i; unsigned bits : 30; };
struct spaced { char c; int i __attribute__((aligned(16))); } __attribute__((aligned(32)));
#pragma pack(push, 2)
struct paired { char c; double d; };
#pragma pack(pop)
struct natural { char c; double d; };
enum __attribute__((packed)) byte { BYTE = 200 };
typedef unsigned half __attribute__((mode(HI)));
typedef int loose __attribute__((aligned(1)));
_Static_assert(sizeof(struct tight) == 9 && offsetof(struct spaced, i) == 16, "attributes");
_Static_assert(_Alignof(struct spaced) == 32 && sizeof(enum byte) == 1 && (half)-1 == 65535, "");
_Static_assert(sizeof(struct paired) == 10 && sizeof(struct natural) == 16, "#pragma pack");
_Static_assert(sizeof(struct { char c; loose i; }) == 5 && sizeof(struct {}) == 0, "");

typedef union { int *i; long *l; } either __attribute__((transparent_union));
static int first_of(either e) { return e.i ? *e.i : -1; }

size_t length_of(const char *) __asm__("strlen");
extern int absent __attribute__((weak));
int also_absent(void);
#pragma weak also_absent
static int started;
__attribute__((constructor)) static void start(void) { started = 1; }
static void(__attribute__((unused)) * hook)(void) = start;

static int calls;
static int count(int value) { calls++; return value; }

#define FIND(x) ({ __label__ done; int i = 0; for (;; i++) if (i == (x)) goto done; done: i; })

static void syntax(void)
{
    __auto_type d = 1.5;
    typeof(d) *p = &d;
    __typeof__(int[3]) three;
    CHECK(sizeof three == 12 && *p == 1.5 && FIND(2) + FIND(3) == 5);
    CHECK((count(4) ?: 9) == 4 && (count(0) ?: 9) == 9 && calls == 2);
    switch (count(7)) {
    case 1 ... 6: CHECK(0);
    case 7 ... 9: __attribute__((fallthrough));
    default: break;
    }
    int ranged[8] = {[1 ... 5] = count(3), [2 ... 3] = 1};
    static char square[3][3] = {[0 ... 1][1 ... 2] = 'x'};
    CHECK(calls == 4 && ranged[1] == 3 && ranged[3] == 1 && ranged[5] == 3 && !ranged[6]);
    CHECK(((int[]){[0 ... 2] = count(5)})[1] == 5 && calls == 5);
    struct { int x, y[3]; } old = {y: {[2] 7}, x: 1};
    CHECK(old.x == 1 && old.y[2] == 7);
    CHECK(square[0][1] == 'x' && square[1][2] == 'x' && !square[1][0] && !square[2][2]);
    union number { int i; double d; };
    CHECK(((union number)2.5).d == 2.5 && first_of(&calls) == 5 && first_of(0) == -1);
    CHECK((char *)((void *)p + 1) == (char *)p + 1);
    assert(length_of("abc") == 3 && started && hook && !&absent && !also_absent);
}

static void builtins(unsigned bits, double zero)
{
    CHECK(__builtin_clz(bits) == 24 && __builtin_ctzll(bits) == 4 && __builtin_popcount(bits) == 4);
    CHECK(__builtin_ffs(bits) == 5 && !__builtin_ffs(bits & 1) && __builtin_parity(bits + 1));
    _Static_assert(__builtin_clzl(1) == 63 && __builtin_bswap16(0x1234) == 0x3412, "folded");
    CHECK(__builtin_bswap32(bits) == 0xf0000000 && __builtin_expect(bits, 0) == 0xf0);
    CHECK(__builtin_constant_p(1 + 2) && !__builtin_constant_p(count(0)));
    CHECK(__builtin_types_compatible_p(const int, int) && !__builtin_types_compatible_p(int, long));
    CHECK(sizeof __builtin_choose_expr(0, 1.0, 'c') == 4 && __builtin_strlen("four") == 4);

    long wide;
    unsigned char narrow;
    CHECK(__builtin_add_overflow(LONG_MAX, bits, &wide) && wide == LONG_MIN + 0xef);
    CHECK(!__builtin_sub_overflow(bits, 241, &wide) && wide == -1);
    CHECK(__builtin_mul_overflow(bits, 2, &narrow) && narrow == 0xe0);
    CHECK(!__builtin_mul_overflow(LONG_MIN / 2, 2, &wide) && __builtin_mul_overflow(wide, -1, &wide));
    CHECK(__builtin_umul_overflow(bits, 1 << 30, &bits) && !__builtin_saddl_overflow(bits, -1, &wide) && wide == -1);

    CHECK(isnan(zero / zero) && isinf(-1 / zero) == -1 && !isfinite(HUGE_VAL) && isnan(NAN));
    CHECK(signbit(-zero) && !signbit(zero) && isnormal(FLT_MIN) && !isnormal(FLT_MIN / 2));
    CHECK(fpclassify(zero) == FP_ZERO && fpclassify(zero + DBL_MIN / 2) == FP_SUBNORMAL);
    CHECK(fpclassify(zero + INFINITY) == FP_INFINITE && fpclassify(zero + 1.0L) == FP_NORMAL);
    static const long past = (long)&calls + 4, *const chosen = 1 ? &past : 0;
    static const _Bool exists = &calls;
    CHECK(*chosen - 4 == (long)&calls && exists && __builtin_assume_aligned(&wide, 8) == &wide);
    CHECK(__builtin_object_size(chosen, 0) >= sizeof past && __builtin_classify_type(zero) == 8);
    __builtin_prefetch(&wide + (calls = 0));
    if (calls)
        __builtin_unreachable();
    CHECK(isunordered(zero, NAN) && !islessgreater(zero, NAN) && isgreater(1, zero));
    CHECK(!strcmp(strcpy(__builtin_alloca(4), "abc"), "abc"));
}

int main(void)
{
    syntax();
    builtins(0xf0, 0);
    puts("ok");
}
