// RUN: %verify %s
// RUN: %mplc -w -O0 %s -o %t && %t | grep -x ok
// RUN: %mplc -w -O2 %s -o %t && %t | grep -x ok
int free(); // warning: ignoring this declaration of 'free'
#include "check.h"
#include <math.h>
#include <string.h>
#include <varargs.h>

/* Rule 2.1.7 */
struct last { int a; long float b }; // warning: expected ';' after 'b'
extern struct entry table[];
struct entry { int key; } table[] = {1, 2};
extern int later();
FILE *out = {stdout};
int errno;

static int later(void) // warning: 'later' is static here, but was not before
{
    static int inner(); // warning: should be declared at file scope
    return inner() + sizeof(struct last) + table[1].key;
}

static int inner(void) { return 100; }
static int restrict(int fine) { return fine / 2; }

static double total(count, va_alist)
int count;
va_dcl
{
    va_list list;
    double sum = 0;
    va_start(list);
    while (count--)
        sum += va_arg(list, int) * va_arg(list, double);
    va_end(list);
    return sum;
}

static void dialect(void)
{
    short cells[] = {1, 2, 3};
    void *cursor = cells;
    plural int own[] = {iproc, -iproc};
    plural int *plural each = own;

    CHECK(later() == 118 && restrict(8) == 4 && total(2, 3, 0.5, 4, 2.0) == 9.5 && out == stdout);
    CHECK(*((short *)cursor)++ == 1 && cursor == cells + 1); // warning: assigning to a cast
    (plural char *plural)each += iproc % 2 * sizeof(int); // warning: assigning to a cast
    EACH(*each, p % 2 ? -p : p);
    errno = 0;
    CHECK(!fopen("", "r") && errno == 2);
}

/* Rule 2.1.8 */
char *malloc(unsigned); // warning: ignoring this declaration of 'malloc'
double y1 = 1.5; // warning: this 'y1' hides the one that a system header declares
int index; // warning: this 'index' hides
enum { j0 = 7 }; // warning: this 'j0' hides
typedef short ssize_t; // warning: this 'ssize_t' hides
static int round(float x) { return x + 10.5; } // warning: this 'round' hides
#include <unistd.h>

static void own_names(void)
{
    char *text = strcpy(malloc(4), "abc");

    CHECK(y1 == 1.5 && index == 0 && j0 == 7 && round(1.7) == 12);
    CHECK(getline(text, 1) == 'b'); // warning: implicit declaration of the function 'getline'
    CHECK(sizeof(ssize_t) == sizeof(short) && sizeof read(0, text, 0) == sizeof(long));
    free(text);
}

int getline(text, place) // warning: this 'getline' hides
char *text;
int place;
{
    return text[place];
}

int main(void)
{
    dialect();
    own_names();
    fputs("ok\n", out);
}
