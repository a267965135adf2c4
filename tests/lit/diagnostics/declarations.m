// The rarer constraints on declarations, definitions and initialisers.
// RUN: %verify %s
int *static a; // error: 'static' belongs at the start of the declaration
int b[1L << 62]; // error: the array is too large
int c[1.5]; // error: must be an integer, not 'double'
int d[2](void); // error: an array cannot hold functions
struct later e[2]; // error: cannot have the incomplete type 'struct later'
extern struct later f[] = {0}; // error: cannot have the incomplete type
int g[const 2]; // error: only in a parameter's first brackets
int h[*]; // error: '[*]' is allowed only in a prototype
int i(int, void); // error: a parameter cannot have the type 'void'
int j(x, y); // warning: parameter names without types
int k(void) = 0; // error: is a function, so it cannot have an initialiser
typedef int L = 1; // error: is a typedef, so it cannot have an initialiser
_Alignas(1) int m; // error: cannot lower the alignment of 'int' from 4
inline int n; // warning: 'inline' is only for functions
int; // warning: this declares nothing
void o = 1; // error: has the incomplete type 'void'
#pragma weak p = n // error: '#pragma weak' with an alias is not supported

int text[] = "abc"; // error: a string of 'char' cannot initialise 'int[]'
int bare[2] = 1; // error: must be a list in braces or a string
int backward[4] = {[2 ... 1] = 1}; // error: the range of indices is empty
int no_members[1] = {.x = 1}; // error: has no members to designate
int no_parts = {[0] = 1}; // error: 'int' has no parts to designate
int two = {1, 2}; // warning: too many initialisers for 'int'

void twice(x, x) int x; {} // error: redefinition of 'x'
void preset(x) int x = 1; {} // error: the parameter 'x' cannot have an initialiser
void both(int x) int x; {} // error: expected ';' // error: expected a declaration
void starred(int x[][*]) {} // error: not in a definition
void nameless(int) {} // warning: should have a name
int value {} // error: has a body, but is not declared as a function
plural int main(void) {} // error: the parameters and result of 'main' must be singular

void locals(int length, ...)
{
    int filled[length] = {0}; // error: run-time size, so it cannot have an initialiser
    static int fixed[length]; // error: is static, so its size must be a constant
    extern int outside = 1; // error: is 'extern' in a block
    visible int shown; // error: cannot be 'visible'
    _Thread_local int own; // error: must be 'static' or 'extern'
    register int function(void); // error: no storage class but 'extern'
    __auto_type guess; // error: a plain name with a plain initialiser
    struct { int count, rest[]; } open = {1, {2}}; // error: only a static object
    (int[length]){0}; // error: a compound literal cannot have the type

    __builtin_va_list list;
    __builtin_va_arg(list, float); // warning: 'float' is passed through '...' as 'double'
    __builtin_va_arg(list, plural int); // error: cannot have the type 'plural int'
    __builtin_va_end(length); // error: takes a singular 'va_list', not 'int'
    __builtin_clz(); // error: too few arguments to '__builtin_clz'
    __builtin_add_overflow(1, 2, length); // error: takes a pointer to an integer
    __builtin_nan("1"); // error: a NaN with a payload is not supported
}
