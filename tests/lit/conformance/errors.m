// RUN: %verify %s
//
// Rule 1.4.1
// RUN: (%mplc -c %s -o %t.o; echo "status $?") 2>&1 | FileCheck %s
#include <stdio.h>

plural int v;
int n;

/* Rule 1.1.3 */
void machine_values(void)
{
    // CHECK: errors.m:[[#@LINE+1]]:{{[0-9]+}}: error:
    nproc = 4; // error: nproc
    iproc++;   // error: iproc
}

/* Rule 2.1.6 */
double _Complex declared_only(double _Complex, __int128);

void refused(void)
{
    double _Complex z = 1; // error: _Complex
    __int128 wide = 1;     // error: __int128
    _Atomic int shared = 1; // error: _Atomic
    __asm__("nop");        // error: assembly
}

#if !__STDC_NO_ATOMICS__ || !__STDC_NO_COMPLEX__ || defined __SIZEOF_INT128__
#error the macros promise what is refused
#endif

/* Rule 3.1.3 */
struct members {
    plural int *fine;
    plural int own;        // error: plural
    int *plural direction; // error: plural
};

/* Rule 3.2.3 */
int to_singular(void)
{
    // CHECK: errors.m:[[#@LINE+4]]:{{[0-9]+}}: error:
    // CHECK-DAG: proc[
    // CHECK-DAG: globalor
    // CHECK-DAG: reduce
    n = v;               // error: plural
    n += v;              // error: plural
    n = (int)v;          // error: plural
    int first = v;       // error: plural
    putchar(v);          // error: plural
    return first + v;    // error: plural
}

/* Rule 3.4.4 */
int (*plural which)(void); // error: function

/* Rule 3.4.5 */
void variadic(void)
{
    p_printf("%d %d", n, v);
    printf("%d %d", n, v); // error: plural
}

/* Rule 4.1.2 */
plural int not_constant = iproc; // error: constant

/* Rule 4.2.4 */
void targets(void)
{
    int *to_acu = &v;       // warning: plural
    plural int *to_pe = &n; // warning: plural
    to_acu = (int *)to_pe;
    to_pe = (plural int *)to_acu;
}

/* Rule 5.4.3 */
int singular_result(void)
{
    if (v)
        return 1; // warning: plural
    return 2;
}

/* Rules 6.1.2, 6.2.5 and 6.3.1 */
void communication(void)
{
    n = proc[v].v;     // error: plural
    n = proc[0][v].v;  // error: plural
    v = xnetE[v].v;    // error: plural
    v = router[0.5].v; // error: integer
    n = xnetE[1].v;    // error: plural
    proc[0].v = v;     // error: plural
    xnetE[1].(v + 1) = v; // error: assign
    (void)&xnetE[1].v; // error: address
    (void)&proc[0].v;  // error: address
}

// CHECK: status 1
