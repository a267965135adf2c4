// C's own constraints, and the sloppiness that only draws a warning.
// RUN: %verify %s
long short a; // error: do not make one type
static extern int b; // error: cannot join another storage class
int c; double c; // error: conflicting types for 'c': 'double' here, but 'int' before
int d = 1; int d = 2; // error: redefinition of 'd'
int e; static int e; // error: 'e' is static here, but was not before
int f[-1]; // error: cannot be negative
int g[d]; // error: its array lengths must be constants
int h = d; // error: must be a constant
int i[2] = {[2] = 1}; // error: the index is outside 'int[2]'
int j[1] = {1, 2}; // warning: too many initialisers for 'int[1]'
char k[2] = "abc"; // warning: the string is too long for 'char[2]'
int l(void)[2]; // error: cannot return an array
int m(char); int m(); // error: 'int ()' here, but 'int (char)' before
struct never n; // error: has the incomplete type 'struct never'
struct bits { int wide : 33; }; // error: must be 1 to 32
struct twice { int x; struct { int x; }; }; // error: duplicate member 'x'
struct open { int x, tail[], y; }; // error: must be the last member
union bits *o; // error: already the tag of 'struct bits'
enum { TOP = 2147483647, OVER }; // error: the value of 'OVER' overflows
_Alignas(3) int p; // error: a power of two
_Static_assert(sizeof(long) == 4, "32-bit"); // error: static assertion failed: 32-bit
char q[1L << 50]; // error: larger than any address space
int r = 08, s = 1e, t = ''; // error: invalid number '08' // error: invalid number '1e' // error: empty character
long u = 99999999999999999999; // error: too large for any integer type
implicit; // warning: the type of 'implicit' defaults to 'int'
void old(x) int x, y; {} // error: 'y' is not in the list of parameters

struct pair { const int x; unsigned flag : 1; } pair;
void two(int, const char *(*)[3]);

int expressions(const int fixed, int *pointer, register int fast)
{
    fixed = 1; // error: cannot assign to 'fixed', which is const
    pair = pair; // error: has a const member
    (int)fast = 1; // error: a value that is not an object
    &fast; // error: the register variable 'fast'
    &pair.flag; // error: a bit-field
    pointer + pointer; // error: invalid operands to '+': 'int *' and 'int *'
    fast += pointer; // error: invalid operands to '+='
    1.0 % 2; // error: invalid operands to '%'
    *fast; // error: '*' needs a pointer
    (double)pointer; // error: cannot cast 'int *' to 'double'
    if (pair); // error: a test must be a number or a pointer
    fast = two(1, 0); // error: incompatible types: assigning 'void' to 'int'
    two(1); // error: too few arguments to 'two': it takes 2, not 1
    two(1, pointer); // warning: passing 'int *' as 'const char *(*)[3]'
    pointer = &fixed; // warning: 'const' is discarded
    pointer = fast; // warning: an integer becomes a pointer
    fast = pointer; // warning: a pointer becomes an integer
    _Generic(1.0, int: 1); // error: no choice for the type 'double'
    return; // warning: 'return' without a value
}

void refused(int n)
{
    _Complex float z; // error: the type '_Complex float' is not supported
    _Atomic int atom; // error: the type '_Atomic int' is not supported
    n = (__int128)n; // error: '__int128_t' is not supported
    int vector __attribute__((vector_size(16))); // error: is not supported
    int guard __attribute__((cleanup(refused))); // error: the attribute 'cleanup' is not supported
    __asm__("nop"); // error: inline assembly is not supported
    goto *n; // error: 'goto *' needs a singular pointer, not 'int'
    __sync_fetch_and_add(&n, 1); // error: the atomic operation '__sync_fetch_and_add' is not supported
    __builtin_return_address(0); // error: '__builtin_return_address' is not supported
}
