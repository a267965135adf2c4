// A long list of constants is copied from one image, and a struct of many members moves by a loop.
// RUN: %everywhere %s
// RUN: test $(%mplc --emit=ir %s | wc -l) -lt 1000
#include "check.h"

#define TEN(n) n##0, n##1, n##2, n##3, n##4, n##5, n##6, n##7, n##8, n##9
#define FIFTY(n) TEN(n##0), TEN(n##1), TEN(n##2), TEN(n##3), TEN(n##4)
#define LIST FIFTY(1), FIFTY(2), FIFTY(3), FIFTY(4)
#define VALUE(i) (100 * ((i) / 50 + 1) + (i) % 50)

struct four { char a; short b; float c; double d; };
struct sixteen { struct four a, b, c, d; };
struct many { struct { struct sixteen a, b, c, d; } a, b, c, d; };

int main(void)
{
    plural int v = 0;
    plural struct many from, to;
    short singular[201] = {LIST};

    CHECK(singular[0] == 100 && singular[199] == 449 && singular[200] == 0);
    if (iproc % 3) {
        plural float row[201] = {LIST};
        plural struct { unsigned low : 3; int rest[200]; } whole = {5, LIST};
        row[iproc % 200] += whole.rest[iproc % 200] + whole.low + row[200];
        v = row[iproc % 200];
        all EACH(row[200 - 1 - iproc % 2] + whole.low != 0, p % 3 != 0);
    }
    EACH(v, p % 3 ? 2 * VALUE(p % 200) + 5 : 0);

    from.a.a.a.a = 1;
    from.d.d.d.d = iproc + 0.5;
    if (iproc % 2)
        to = xnetE[1].from;
    EACH(to.a.a.a.a + to.d.d.d.d, p % 2 ? at(x + 1, y) + 1.5 : 0);
    puts("ok");
}
