#include "sema/fixture.h"

static const char *const spellings[][2] = {
    {"long unsigned plural const x", "const plural unsigned long"},
    {"plural char *plural x[2][3]", "plural char *plural[2][3]"},
    {"int (*const x)[4]", "int (*const)[4]"},
    {"plural float (*x(int a[], void f(), ...))(void)",
     "plural float (*(int *, void (*)(), ...))(void)"},
    {"typedef short Row[2]; plural Row x", "plural short[2]"},
    {"extern int x[]; int x[5]", "int[5]"},
    {"int x(int (*)[], int (*)[2]); int x(int (*)[1], int (*)[]); int x()",
     "int (int (*)[1], int (*)[2])"},
    {"char x[] = {[8] = 1, 2}", "char[10]"},
};

START_TEST(declarations_give_these_types)
{
    const Unit *unit = check_text(arena_printf(&arena, "%s;", spellings[_i][0]));
    ck_assert_str_eq(type_spelling(&arena, find(unit, "x")->type), spellings[_i][1]);
}

static const char *const expressions[][2] = {
    {"c + c", "plural int"},
    {"c << 1L", "plural int"},
    {"1 << c", "plural int"},
    {"1u + 1L", "long"},
    {"1uL + 1LL", "unsigned long long"},
    {"iproc ? 1 : 2.0f", "plural float"},
    {"0x80000000", "unsigned int"},
    {"2147483648", "long"},
    {"+s.narrow", "plural int"},
    {"+s.full", "plural unsigned int"},
    {"table[iproc]", "plural int"},
    {"&table[iproc]", "int *plural"},
    {"&s.row[1]", "plural short *"},
    {"&s.row[c]", "plural short *plural"},
    {"proc[0].s.row[c]", "short"},
    {"xnetE[1].table[0]", "plural int"},
    {"(c, nproc)", "int"},
    {"nproc && c", "plural int"},
    {"sizeof c", "unsigned long"},
    {"globalor(c)", "int"},
};

START_TEST(expressions_have_these_types)
{
    const Unit *unit = check_text(
        arena_printf(&arena,
                     "plural char c; int table[4];"
                     "plural struct { unsigned narrow : 31, full : 32; short row[2]; } s;"
                     "typeof(%s) x;",
                     expressions[_i][0]));
    ck_assert_str_eq(type_spelling(&arena, find(unit, "x")->type), expressions[_i][1]);
}

static const struct {
    const char *declarations;
    bool are_compatible;
} pairs[] = {
    {"int a; signed b;", true},
    {"int a; plural int b;", false},
    {"char a; signed char b;", false},
    {"enum { E } a; unsigned b;", true},
    {"int *a; plural int *b;", false},
    {"extern int a[]; int b[3];", true},
    {"int a[2], b[3];", false},
    {"struct { int m; } a; struct { int m; } b;", false},
    {"int a(), b(double, int *);", true},
    {"int a(), b(float);", false},
    {"int a(), b(int, ...);", false},
    {"int a(const int), b(int);", true},
    {"int a(plural int), b(int);", false},
};

START_TEST(compatibility_is_cs_with_plural_as_a_qualifier)
{
    const Unit *unit = check_text(pairs[_i].declarations);
    const Type *first = find(unit, "a")->type, *second = find(unit, "b")->type;
    ck_assert_int_eq(type_compatible(first, second), pairs[_i].are_compatible);
    ck_assert_int_eq(type_compatible(second, first), pairs[_i].are_compatible);
}

Suite *test_suite(void)
{
    TCase *tests = front_open("types");
    tcase_add_loop_test(tests, declarations_give_these_types, 0, COUNT(spellings));
    tcase_add_loop_test(tests, expressions_have_these_types, 0, COUNT(expressions));
    tcase_add_loop_test(tests, compatibility_is_cs_with_plural_as_a_qualifier, 0, COUNT(pairs));
    return front_suite(tests);
}
