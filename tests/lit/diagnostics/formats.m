// RUN: %verify %s -Wall
#include <stdio.h>

void right(int n, long wide, float x, char *text, short *half, plural int v, plural char *own)
{
    char name[8];
    printf("%% %-5d %lu %zx %*.*f %Lg %c %s %p %hhd %m %d", n, wide, sizeof n, n, n, x, 1.0L, *text,
           name, half, n, n);
    printf("%2$d %1$s", text, n);
    printf(text, n);
    sscanf(text, "%*d %d %ld %f %hd %7s %[^]%d] %c%n", &n, &wide, &x, half, name, &name, text, &n);
    p_printf("%d %s %s %g", v, own, text, v * x);
}

void wrong(int n, long wide, double x, char *text, plural int v, plural char *own)
{
    printf("%d", x); // warning: '%d' takes 'int', not 'double'
    printf("%5.1f", n); // warning: '%5.1f' takes 'double', not 'int'
    printf("%ld", n); // warning: '%ld' takes 'long', not 'int'
    printf("%d", wide); // warning: '%d' takes 'int', not 'long'
    fprintf(stderr, "%s", n); // warning: '%s' takes 'char *', not 'int'
    printf("%*d", x, n); // warning: '%*' takes 'int', not 'double'
    sprintf(text, "%d and %d", n); // warning: '%d' has no argument
    printf("%d", n, n); // warning: the format has no use for this argument
    scanf("%d", n); // warning: '%d' takes 'int *', not 'int'
    scanf("%d", &wide); // warning: '%d' takes 'int *', not 'long *'
    scanf("%f", &x); // warning: '%f' takes 'float *', not 'double *'
    scanf("%d", &v); // warning: '%d' cannot store on the PEs; read into a singular variable
    printf("%s", own); // warning: '%s' cannot reach a string on the PEs; call 'p_printf'
    p_printf("%f", v); // warning: '%f' takes 'double', not 'plural int'
}
