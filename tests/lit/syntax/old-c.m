// The old dialect: K&R definitions, implicit declarations, and redeclared library functions.
// RUN: %mplc -w -O0 %s -o %t && env MPL_SHAPE=3x1 %t | FileCheck %s --match-full-lines

extern int nproc;
extern plural int iproc;
extern int p_printf();
plural double p_sqrt();
plural char *p_malloc();
char *malloc();
double pow();
int globalor();

total, *where = &total;
static shared;

plural double halve();
double narrow(float);

main(argc, argv)
char **argv;
{
    // CHECK: 1.414 8 3
    printf("%.3f %g %d\n", sqrt(2), pow(2, 3), (int)strlen(strcpy(malloc(4), "abc")));

    // A call before the definition is matched to it: the 5 is converted and broadcast.
    // CHECK-NEXT: 2.5 1.0
    printf("%.1f %.1f\n", proc[2].halve(5), proc[2].halve(iproc));

    // CHECK-NEXT: 7 44 1.5
    bump(3);
    bump(4, "ignored");
    printf("%d %d %.1f\n", *where + shared, low_byte(300), narrow(1.5));

    // CHECK-NEXT: 0 2
    // CHECK-NEXT: 1 2
    // CHECK-NEXT: 2 2
    p_printf("%d %g\n", iproc, p_sqrt(4));

    // CHECK-NEXT: 3 3 x
    plural char *text = p_malloc(nproc);
    text[2] = 'x';
    printf("%d %d %c\n", nproc, globalor(iproc), proc[1].text[2]);

    // CHECK-NEXT: fewer
    report("fewer\n");
}

plural double halve(v)
plural float v;
{
    return v / 2;
}

static void bump(by)
register by;
{
    total += by;
}

low_byte(c)
char c;
{
    if (!c)
        return;
    return c;
}

double narrow(x)
float x;
{
    return x;
}

report(format, a, b)
char *format;
{
    printf(format, a, b);
}
