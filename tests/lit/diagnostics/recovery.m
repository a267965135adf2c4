// After a syntax error, parsing and checking go on, and say nothing that only follows from it.
// RUN: %verify %s
struct pair { int a, b } pair; // warning: expected ';' after 'b'
int first // error: expected ';' after 'first'
int declared(void) // error: expected ';' after ')'
int table[] = {1, 2 3, 4}; // error: expected '}' before '3'
typedef struct { int x y; } Broken; // error: expected ';' before 'y'
} // error: expected a declaration before '}'

int statements(int n, Broken *broken)
{
    int lost = (1 + ; // error: expected an expression before ';'
    n = first + pair.b // error: expected ';' after 'b'
    n = lost + table[0] + declared();
    if (n > 1 { // error: expected ')' before '{'
        n = 1;
    } else {
        n = 2;
    }
    for (n = 0; n < 3 n++) // error: expected ';' before 'n'
        n = 0;
    n = table[1; // error: expected ']' before ';'
    n = 1 @ 2; // error: stray '@'
    n = 2; else n = 3; // error: 'else' without an 'if'
    int nested(void) { return 1; } // error: a function cannot be defined here
    return missing; // error: 'missing' is not declared
}

void unfinished(void)
{
    first = 1; // error: expected '}' at the end of the file
