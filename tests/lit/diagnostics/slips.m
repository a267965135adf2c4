// RUN: %verify %s -Wall
struct pair { int a, b[2]; };

int *meant(int n, long wide, char *text, plural int v, plural float x)
{
    static struct pair kept;
    if ((n & 1) == 0 | n > 2 || text != 0 || "" == 0) {}
    if (wide << 40 || (char)n << 31 || globalor(v << 40))
        ;
    return kept.b + reduceAdd32(x > 0) + (int)reduceAddf(x);
}

int *slipped(int n, char *text, plural float x)
{
    struct pair local;
    n = n & 1 == 0; // warning: the comparison is made before '&'
    n = text == "yes"; // warning: '==' compares a string's address
    n = 1 << 40; // warning: the count is outside the width of 'int'
    if (n); // warning: this ';' is the whole body of the 'if'
    n = reduceAdd32(x); // warning: 'reduceAdd32' takes 'plural int', so this 'plural float' loses
    n = reduceAdd(x); // warning: add a type's suffix, as in 'reduceAddf'
    return local.b; // warning: returning the address of 'local'
}
