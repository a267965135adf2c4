// p_printf and its kin.
// RUN: %mplc -w %s -o %t && sh %S/Inputs/on-shapes.sh %t 1x1 5x3 100x7
// RUN: env MPL_SHAPE=3x2 %t show | FileCheck %s --match-full-lines
#include "Inputs/property.h"

enum { ROOM = 400 };

static plural char text[ROOM], word[8];
static plural int length;
static char expected[ROOM];

static void compare(int p, int expected_length)
{
    CHECK(proc[p].length == expected_length);
    for (int i = 0; i == 0 || expected[i - 1]; i++)
        if (proc[p].text[i] != expected[i])
            check_failed(__FILE__, __LINE__, p, expected);
}

/* The arguments use `n`, which is plural for p_sprintf and singular for sprintf. */
#define AGREE(...) \
    if (is_chosen) { \
        plural int n = iproc; \
        length = p_sprintf(text, __VA_ARGS__); \
    } \
    for (int n = 0; n < nproc; n++) \
        if (chosen[n]) \
    compare(n, sprintf(expected, __VA_ARGS__))

static void check_conversions(void)
{
    AGREE("");
    AGREE("100%% plain");
    AGREE("%d %5i|%-5u|%05d %+d % d %.4d", n, -n, n, -n, n, 7, n);
    AGREE("%x %#X %#o %hhd %hhu %hd %hx", -n, n, n, n * 9, -n, n * 999, -n);
    AGREE("%ld %llu %zx %jd %td", n * -5000000000, ~0ULL - n, n + 0UL, n + 0L, -1L);
    AGREE("%c|%3c|%-3c|", 'a' + n % 26, 'z', '0' + n % 10);
    AGREE("%f %.3e %10g %-+9.2f %a %G", n / 7.0, n * 1e100, n * 1e-7, -n / 3.0f, n * 0.5, 1 / 0.0);
#ifdef _MPL_GPU
    AGREE("%Lf %300.1f", 1.5L, n + 0.25);
#else
    AGREE("%Lf %Lg %300.1f", 1.5L, n / 4.0L, n + 0.25);
#endif
    AGREE("%*d|%.*f|%*.*s|", n % 9 - 4, n, n % 5 - 1, 1 / 3.0, 6, n % 4, "abc");
    AGREE("%s %8s %.2s %p", "singular", n & 1 ? "odd" : "even", "cut", (void *)expected);
    AGREE(n % 3 ? "%d apples" : "%x pears", n);
}

static void check_plural_strings(void)
{
    plural char format[8], cut[6];
    plural int seen;

    p_strcpy(format, "<%s>%n");
    p_strcpy(cut, "-----");
    if (is_chosen) {
        p_sprintf(word, "w%d", iproc);
        length = p_sprintf(text, format, word, &seen);
        CHECK(!globalor(p_snprintf(cut, iproc % 5, "%s", "abc") != 3));
        CHECK(!globalor(p_snprintf(0, 0, "%s!", word) != length - 1));
    }
    for (int p = 0; p < nproc; p++)
        if (chosen[p])
            compare(p, sprintf(expected, "<w%d>", p));
    EACH_CHOSEN(seen == length, 1);
    for (int i = 0; i < 5; i++)
        EACH_CHOSEN(cut[i], i >= p % 5 ? '-' : i == p % 5 - 1 ? '\0' : "abc"[i]);
}

static void check_full_disk(void)
{
    FILE *full = fopen("/dev/full", "w");

    setvbuf(full, NULL, _IONBF, 0);
    length = p_fprintf(full, "%d", iproc);
    EACH(length, -1);
    CHECK(ferror(full));
    fclose(full);
}

static void show(void)
{
    // CHECK: before
    // CHECK-NEXT: PE 1 of 6 at 1,0
    // CHECK-NEXT: PE 3 of 6 at 0,1
    // CHECK-NEXT: PE 5 of 6 at 2,1
    // CHECK-NEXT: bdf
    puts("before");
    if (iproc & 1) {
        p_printf("PE %d of %d at %d,%d\n", iproc, nproc, ixproc, iyproc);
        p_putchar('a' + iproc);
    }
    putchar('\n');

    // Old programs take int and long for the same.
    // CHECK-NEXT: -1 ffffffff 7 (null)
    if (iproc == 1)
        p_fprintf(stdout, "%ld %lx %d %s\n", -iproc, -iproc, 7L * iproc, (char *)0);
}

int main(int argc, char **argv)
{
    if (argc > 1) {
        show();
        return 0;
    }
    for (int kind = 0; kind < SET_KINDS; kind++) {
        choose_set(kind);
        check_conversions();
        check_plural_strings();
    }
    check_full_disk();
    puts("ok");
}
