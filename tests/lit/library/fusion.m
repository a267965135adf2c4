// The routines that are written in MPL join the kernel around them.
// RUN: %mplc --emit=ir %s -lm | FileCheck %s --implicit-check-not='{{kernel[.a-z]* [{]}}' --implicit-check-not='{{call[ ]}}'
//
// They stay calls where they count as one operation, or where another file may define them.
// RUN: for flag in -O0 --check --profile -c; do \
// RUN:   %mplc --emit=ir $flag %s | grep 'call .*@p_strlen' || exit 1; \
// RUN: done
plural char text[32], copy[32];
plural int n;
plural double x;

// CHECK-LABEL: function characters
// CHECK: kernel{{[.a-z]*}} {
void characters(void)
{
    n = p_toupper(n + 1) * 3 + p_isdigit(n);
}

// CHECK-LABEL: function numbers
// CHECK: kernel{{[.a-z]*}} {
void numbers(void)
{
    p_srandom(n + 1);
    if (n > 3)
        n = p_random() % 7;
}

// CHECK-LABEL: function strings
// CHECK: kernel{{[.a-z]*}} {
void strings(void)
{
    text[1] = n;
    n += p_strlen(text) + p_strcmp(text, "abc") + p_atoi(p_strchr(text, n));
}

// CHECK-LABEL: function memory
// CHECK: kernel{{[.a-z]*}} {
void memory(void)
{
    p_memset(text, n++, 9);
    p_memcpy(copy, text, sizeof text);
    n += copy[2];
}

// CHECK-LABEL: function maths
// CHECK: kernel{{[.a-z]*}} {
void maths(void)
{
    plural int exponent;
    x = p_frexp(x + 1, &exponent);
    x = p_ldexp(x, exponent / 2) + p_lround(x);
}
