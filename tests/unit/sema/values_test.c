#include "sema/fixture.h"

#include <stddef.h>

/* The compiler of this file is the reference: each row holds a text, and what C makes of it. */
#define INTEGER(...) {#__VA_ARGS__, (long)(__VA_ARGS__)}

static const struct {
    const char *text;
    long value;
} integers[] = {
    INTEGER(-7 / 2 * 10 + -7 % 2),
    INTEGER(-1U / 2),
    INTEGER(-8 >> 1),
    INTEGER((unsigned char)300 + (signed char)200),
    INTEGER('\377' + '\x41' + L'\xffff'),
    INTEGER(0777 + 0xfULL),
    INTEGER((_Bool)0.25 + (int)-2.75),
    INTEGER(16777216.0F + 1 == 16777216.0),
    INTEGER(0.1 + 0.2 > 0.3),
    INTEGER(0x1.8p4),
    INTEGER(__builtin_clz(5) + __builtin_popcountl(-2L) + __builtin_bswap16(0x1234)),
    INTEGER(sizeof "a"
                   "\u20ac" +
            sizeof u"\U0001f600"),
    INTEGER(sizeof(struct {
        char a;
        int b : 25;
        long c : 40;
        short : 0;
        char d;
    })),
    INTEGER(sizeof(struct __attribute__((packed)) {
        char a;
        int b : 25;
        long c;
    })),
    INTEGER(sizeof(union {
        char a[9];
        _Alignas(4) char b;
    })),
    INTEGER(_Alignof(struct {
        char a;
        long double b[];
    })),
    INTEGER(__builtin_offsetof(
        struct {
            char a;
            struct {
                short b;
                double c[3];
            };
        },
        c[2])),
};

START_TEST(constants_fold_as_the_system_compilers_do)
{
    const Unit *unit = check_text(arena_printf(&arena, "long x = %s;", integers[_i].text));
    ck_assert_ptr_nonnull(find(unit, "x")->image);
    ck_assert_mem_eq(find(unit, "x")->image, &integers[_i].value, sizeof(long));
}

static const struct {
    const char *text, *bytes;
    int64_t size;
} images[] = {
    {"char x[2][3] = {1, 2, 3, 4};", "\1\2\3\4\0\0", 6},
    {"char x[4] = \"abcd\";", "abcd", 4},
    {"char x[] = {[1 ... 3] = 7, [2] = 8, 9};", "\0\7\10\11", 4},
    {"char x[2][2] = {[0] = {1, 2}, [0] = {3}, 4};", "\3\0\4\0", 4},
    {"struct { unsigned char a : 3, : 2, b : 3; short c; } x = {5, 7, -2};", "\345\0\376\377", 4},
    {"union { int a; char b; } x = {.a = -1, .b = 1};", "\1\0\0\0", 4},
    {"struct { char n, rest[]; } x = {2, {5, 6}};", "\2\5\6", 3},
    {"plural float x = (plural int)1;", "\0\0\200\77", 4},
};

START_TEST(initialisers_give_these_bytes)
{
    const Symbol *x = find(check_text(images[_i].text), "x");
    ck_assert_int_eq(x->image_size, images[_i].size);
    ck_assert_mem_eq(x->image, images[_i].bytes, (size_t)images[_i].size);
}

START_TEST(addresses_are_left_to_the_linker)
{
    const Unit *unit =
        check_text("plural struct { int a, b[4]; } s[3]; plural int *x[] = {0, &s[1].b[2] + 1};");
    const Symbol *x = find(unit, "x");
    ck_assert_uint_eq(x->relocations.count, 1);
    ck_assert_ptr_eq(x->relocations.items[0].target, find(unit, "s"));
    ck_assert_int_eq(x->relocations.items[0].offset, 8);
    ck_assert_int_eq(x->relocations.items[0].addend, 20 + 4 + 12);
}

START_TEST(zeros_need_no_image)
{
    ck_assert_ptr_null(find(check_text("int x[1000000] = {0, [999] = 0};"), "x")->image);
}

Suite *test_suite(void)
{
    TCase *tests = front_open("values");
    tcase_add_loop_test(tests, constants_fold_as_the_system_compilers_do, 0, COUNT(integers));
    tcase_add_loop_test(tests, initialisers_give_these_bytes, 0, COUNT(images));
    tcase_add_test(tests, addresses_are_left_to_the_linker);
    tcase_add_test(tests, zeros_need_no_image);
    return front_suite(tests);
}
