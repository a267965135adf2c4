// RUN: %verify %s
#include <stdio.h>

struct point { int weight; } point, *pointer;
typedef int Count;
plurl int a; // error: unknown type name 'plurl'; did you mean 'plural'?
Cuont b; // error: did you mean 'Count'?
point c; // error: did you mean 'struct point'?
Tree *root; // error: unknown type name 'Tree'
int visit(int depth, Tree *tree); // error: unknown type name 'Tree'

void spelling(plural int value)
{
    value = iporc; // error: 'iporc' is not declared; did you mean 'iproc'?
    value = iporc + a + b;
    FIEL *file = stdin; // error: did you mean 'FILE'?
    value = xnetw[1].value; // error: did you mean 'xnetW'?
    value = ruoter[0].(value + 1); // error: did you mean 'router'?
    value = vaule; // error: did you mean 'value'?
    reduceadd32(value); // warning: did you mean 'reduceAdd32'?
    point.wieght = 1; // error: 'struct point' has no member 'wieght'; did you mean 'weight'?
    point->weight = 1; // error: did you mean '.'?
    pointer.weight = 1; // error: did you mean '->'?
    whlie (value) { value--; } // error: did you mean 'while'?
    retrun 0; // error: did you mean 'return'?
}

void keywords(void)
{
    int all; // error: 'all' is a keyword in MPL and cannot be used as a name
    int n = proc + 1; // error: 'proc' is a keyword in MPL, and is written 'proc[...].expression'
}
