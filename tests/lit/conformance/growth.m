// The generated code, and with it the compile time, must not explode with nesting or with large
// plural structs. Doubling the nesting may not triple the code, and the size of a struct
// may hardly matter.
//
// RUN: lines() { %mplc -O2 --emit=llvm "$@" %s -o %t.ll && wc -l < %t.ll; }
// RUN: base=$(lines -DNEST=NEST16 -DLENGTH=512)
// RUN: test $(lines -DNEST=NEST32 -DLENGTH=512) -lt $((3 * base))
// RUN: test $(lines -DNEST=NEST16 -DLENGTH=4096) -lt $((5 * base / 4))
// RUN: %mplc -O2 -DNEST=NEST32 -DLENGTH=4096 %s -o %t && env MPL_SHAPE=20x7 %t | grep -x ok
#include "check.h"

#define NEST1(inner) if (depth < limit) { depth++; inner } else { stops++; }
#define NEST4(inner) NEST1(NEST1(NEST1(NEST1(inner))))
#define NEST16(inner) NEST4(NEST4(NEST4(NEST4(inner))))
#define NEST32(inner) NEST16(NEST16(inner))

struct large {
    int cell[LENGTH];
};

static plural struct large changed(plural struct large it)
{
    it.cell[LENGTH - 1 - iproc % 2] += iproc;
    return it;
}

int main(void)
{
    plural int limit = iproc % 40, depth = 0, stops = 0;
    plural struct large it = {{1}};

    NEST(depth += 100;)
    EACH(depth + 1000 * stops, p % 40 < 32 ? p % 40 + 1000 : 132);

    if (iproc % 3 == 0)
        it = changed(it);
    it = xnetE[1].it;
    EACH(it.cell[0] + it.cell[LENGTH - 1], at(x + 1, y) % 6 == 0 ? 1 + at(x + 1, y) : 1);
    puts("ok");
}
