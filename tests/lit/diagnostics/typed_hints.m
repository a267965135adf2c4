// A hint names the routine for the type at hand.
// RUN: %verify %s
#include <math.h>
#include <stdlib.h>

void twins(plural float x, plural double d, plural long wide, int *plural pointer, int *one)
{
    sqrt(x); // error: call 'fp_sqrt'
    sqrt(d); // error: call 'p_sqrt'
    sqrt(iproc); // error: call 'p_sqrt'
    pow(2, x); // error: call 'fp_pow'
    abs(x); // error: call 'fp_fabs'
    abs(wide); // error: call 'p_labs'
    p_abs(d); // warning: loses its fraction; call 'p_fabs'
    p_sqrtf(x); // warning: did you mean 'fp_sqrt'?
    *one = x; // error: or combine them all with a reduction such as 'reduceAddf'
    *one = wide; // error: 'globalor' or a reduction such as 'reduceAdd64'
    int row[wide]; // error: such as 'reduceMax64'
    *one = (plural _Bool)x; // error: 'reduceAdd32'
}

void families(plural float x, plural double d, plural unsigned char byte)
{
    reduceAdd(x); // warning: add a type's suffix, as in 'reduceAddf'
    reduceMax(d); // warning: as in 'reduceMaxd'
    psort(byte); // warning: as in 'psort8u'
    reduceOr(x); // warning: as in 'reduceOr32'
    reducemin(x); // warning: did you mean 'reduceMinf'?
    reduceMin32(x); // warning: loses its fraction; call 'reduceMinf'
    scanAdd16u(d, 0); // warning: loses its fraction; call 'scanAddd'
}

void outer(void)
{
    int one(void) { return 1; } // error: nested functions are not supported; move it to file scope
    static plural int inner(plural int v) // the brace has a line of its own
    { // error: nested functions are not supported
        return v;
    }
}

void old_outer(void)
{
    int sum(a, b) int a, b; // error: nested functions are not supported
    { return a + b; }
}

void unclosed(void)
{
int next(void) { return 1; } // error: is a '}' missing above?
int last; // error: at the end of the file
