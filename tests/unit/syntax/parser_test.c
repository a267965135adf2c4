#include "front_end.h"
#include "syntax/ast.h"
#include "syntax/parse.h"
#include "syntax/print.h"

static const AstUnit *parse(const char *text)
{
    provide(text);
    return parse_unit(&arena, &diagnostics, &(ParseInput){"t.m", text, .size = strlen(text)});
}

static const char *tree_of(const char *body)
{
    size_t start = strlen(reported());
    ast_print(diagnostics.stream,
              parse(arena_printf(&arena, "typedef int T; void f() { %s }", body)));
    ck_assert_msg(diagnostics.error_count == 0, "%s", reported());
    return arena_printf(&arena, "%s", reported() + start);
}

/* What is written, how it groups, and how it does not. */
static const char *const groupings[][3] = {
    {"a - b - c;", "(a - b) - c;", "a - (b - c);"},
    {"a = b += c;", "a = (b += c);", "(a = b) += c;"},
    {"a | b ^ c & d == e < f << g + h * i;", "a | (b ^ (c & (d == (e < (f << (g + (h * i)))))));",
     "(a | b) ^ c & d == e < f << g + h * i;"},
    {"a ? b : c ? d : e;", "a ? b : (c ? d : e);", "(a ? b : c) ? d : e;"},
    {"(T)-a * sizeof b[0];", "((T)(-a)) * (sizeof(b[0]));", "(T)(-a * sizeof b[0]);"},
    {"xnetE[1].a[i].f + 1;", "(xnetE[1].(a[i].f)) + 1;", "(xnetE[1].a)[i].f + 1;"},
    {"router[i].p->n++;", "(router[i].(p->n))++;", "router[i].(p->n++);"},
    {"proc[y][x].xnetN[1].f(a);", "proc[y][x].(xnetN[1].(f(a)));", "(proc[y][x].xnetN[1].f)(a);"},
    {"T *a; (a) - b;", "T(*a); a - b;", "T *a; (T)-b;"},
    {"{ int T; T * a; } T *b;", "{ int T; (T * a); } T(*b);", "{ int T; T, a; } T *b;"},
    {"int *a[2], (*b)();", "int *(a[2]), ((*b)());", "int (*a)[2], *b();"},
    {"struct s a = {m: 1, [2] 3};", "struct s a = {.m = 1, [2] = 3};", "struct s a = {1, 3};"},
};

START_TEST(phrases_group_as_the_grammar_says)
{
    const char *tree = tree_of(groupings[_i][0]);
    const char *same = tree_of(groupings[_i][1]);
    const char *other = tree_of(groupings[_i][2]);
    ck_assert_str_eq(tree, same);
    ck_assert_str_ne(tree, other);
}

START_TEST(else_belongs_to_the_nearest_if)
{
    const AstUnit *unit = parse("f() { if (a) all if (b) c; else d; }");
    const AstStmt *outer = unit->declarations.items[0]->function.body->block.items.items[0];
    ck_assert_ptr_null(outer->control.otherwise);
    ck_assert_int_eq(outer->control.body->kind, AST_ALL);
    ck_assert_ptr_nonnull(outer->control.body->control.body->control.otherwise);
}

START_TEST(a_missing_semicolon_loses_nothing)
{
    const AstUnit *unit = parse("int a\nint b;\nint c;");
    ck_assert_int_eq(diagnostics.error_count, 1);
    ck_assert_uint_eq(unit->declarations.count, 3);
    ck_assert_uint_eq(unit->damaged_names.count, 0);
}

START_TEST(a_broken_declaration_is_skipped_and_its_names_are_noted)
{
    const AstUnit *unit = parse("int a; int b = {1 2}, c; int d;");
    ck_assert_int_eq(diagnostics.error_count, 1);
    ck_assert_uint_eq(unit->declarations.count, 2);
    ck_assert(map_get(&unit->damaged_names, "c") && !map_get(&unit->damaged_names, "d"));
}

START_TEST(every_form_of_the_language_is_printed)
{
    const char *tree = tree_of(
        "__label__ out; static _Alignas(8) typeof(a) v[const 2] asm(\"w\") __attribute__((unused));"
        "enum e { A = 1 } e; union { int bits : 3; _Static_assert(1, \"why\"); } u; int g(int, "
        "...);"
        "for (int i = 0; i < 'x'; i--) do continue; while (0);"
        "switch (a) { case 1 ... 2: break; default: goto out; } while (1) goto *&&out;"
        "out: return _Generic(a, T: (T){0}, default: ({ __builtin_offsetof(T, m[1]); }));");
    static const char *const lines[] = {"__label__ out\n",
                                        "label address out\n",
                                        "character 'x'\n",
                                        "postfix --\n",
                                        "continue\n",
                                        "up to\n",
                                        "goto out\n",
                                        "association\n",
                                        "literal\n",
                                        "offsetof\n",
                                        "\"why\"",
                                        "unused",
                                        "bits"};
    for (int i = 0; i < COUNT(lines); i++)
        ck_assert_msg(strstr(tree, lines[i]), "no %s in:\n%s", lines[i], tree);
}

Suite *test_suite(void)
{
    TCase *tests = front_open("parser");
    tcase_add_loop_test(tests, phrases_group_as_the_grammar_says, 0, COUNT(groupings));
    tcase_add_test(tests, else_belongs_to_the_nearest_if);
    tcase_add_test(tests, a_missing_semicolon_loses_nothing);
    tcase_add_test(tests, a_broken_declaration_is_skipped_and_its_names_are_noted);
    tcase_add_test(tests, every_form_of_the_language_is_printed);
    return front_suite(tests);
}
