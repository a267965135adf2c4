// The classic mistakes of MPL, and what each message says to write instead.
// RUN: %verify %s
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

struct cell { plural int v; }; // error: declare the whole struct or union plural
plural int v, a[4], *far;
plural double d;
int n, *near, table[4];
int (*plural each)(void); // error: a function pointer must be singular
plural int start = iproc; // error: must be a constant; assign a plural value in a function
_Thread_local plural int own; // error: cannot be '_Thread_local'
void take(int);

int singular(void)
{
    n = v; // error: assigning 'plural int' to 'int'; take one PE's value with 'proc[n].(...)', or combine them all with 'globalor' or a reduction such as 'reduceAdd32'
    n += d; // error: 'reduceAddd'
    int copy = a[0]; // error: initialising 'int' with 'plural int'
    n = (int)v; // error: cast to 'plural int', or take one PE's value
    near = &table[iproc]; // error: assigning 'int *plural' to 'int *'
    table[0] = v; // error: cannot become singular
    table[v] = v;
    take(v); // error: passing 'plural int' as 'int' in argument 1 of 'take'
    printf("%d\n", v); // error: call 'p_printf' to do it on every PE, or pass one PE's value with 'proc[n].(...)'
    d = sqrt(d); // error: call 'p_sqrt'
    d = sinf(d); // error: call 'fp_sin'
    v = strlen(far + v); // warning: implicit declaration // error: call 'p_strlen'
    int sized[v]; // error: an array's length must be singular
    n = v[3]; // error: one PE's copy of x is 'proc[n].x'
    n = globalor(d); // error: compare with zero
    iproc = 0; // error: cannot assign to 'iproc', which is read-only
    (v ? singular : 0)(); // error: choose between the calls with 'if' or 'switch'
    return v; // error: returning 'plural int' as 'int'
}

void networks(void)
{
    v = xnetE[v].v; // error: an xnet distance must be singular, not 'plural int'; for each PE to choose its own partner, write 'router[pe].expression'
    n = proc[v].v; // error: a proc index must be singular
    n = proc[0][v].v; // error: a proc index must be singular
    v = router[d].v; // error: a router index must be an integer, not 'plural double'
    v = router[0][1].v; // error: write 'router[row * nxproc + column]'
    proc[0].v = v; // error: cannot become singular
    n = xnetN[1].n; // error: cannot become singular
    xnetN[1].n = v; // error: only the ACU holds it
    xnetN[1].(v + 1) = v; // error: a value that is not an object
    (xnetN[1].a)[v] = 1; // error: cannot assign
    far = &xnetN[1].v; // error: cannot take the address of data on another PE
    far = xnetN[1].a; // error: put the subscript after the dot
}

void pointers(void)
{
    near = far; // warning: one pointer's target is plural and the other's is singular: assigning 'plural int *' to 'int *'
    far = malloc(4); // warning: assigning 'void *' to 'plural int *'
    n = near == far; // warning: one pointer's target is plural
    far = (plural int *)near;
    far = NULL;
    p_free(near);
    p_strcpy((plural char *)far, "either kind");
    p_strcpy("read-only", "text"); // warning: in argument 1 of 'p_strcpy'
}

int last_wins(void)
{
    if (v)
        return 1; // warning: a singular value is returned under a plural condition
    all return 0;
}

void early(void)
{
    later(v); // warning: implicit declaration // error: in argument 1 of 'later'
    v = p_abs(v);
}

int later(x) int x; { return x; }
int p_abs(int x) { return x; } // error: declare this one before its first use

#include <ctype.h>

plural int through_macro(plural char letter)
{
    return isdigit(letter); // error: call 'p_isdigit' to do it on every PE
}
