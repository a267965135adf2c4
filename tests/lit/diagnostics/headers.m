// A well-known name that is not declared gets its header for a hint, and not a near miss.
// RUN: %verify %s
size_t size; // error: unknown type name 'size_t'; include <stddef.h>
int popen(), __trunc;

void f(void)
{
    FILE *file = 0; // error: unknown type name 'FILE'; include <stdio.h>
    file = NULL; // error: 'NULL' is not declared; include <stddef.h>
    open("", O_TRUNC); // warning: 'open'; include <fcntl.h> // error: include <fcntl.h>
    sqrtf(2); // warning: implicit declaration of the function 'sqrtf'; include <math.h>
}
