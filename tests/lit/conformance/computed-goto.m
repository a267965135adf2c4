// Rule 2.1.5
// RUN: %everywhere %s
#include "check.h"

/* A threaded interpreter on the ACU, whose instructions act on the PEs. */
static plural int interpret(const char *code)
{
    static void *const handlers[] = {&&stop, &&add, &&twice};
    plural int v = 0;

    goto *handlers[*code++ - '0'];
add:
    v += iproc;
    goto *handlers[*code++ - '0'];
twice:
    if (iproc % 2)
        v *= 2;
    goto *handlers[*code++ - '0'];
stop:
    return v;
}

static int by_offset(int which)
{
    static const int offsets[] = {&&first - &&first, &&second - &&first};
    goto *(&&first + offsets[which]);
first:
    return 1;
second:
    return 2;
}

int main(void)
{
    plural int v = interpret("12120");
    EACH(v, p % 2 ? 6 * p : 2 * p);
    CHECK(by_offset(0) == 1 && by_offset(1) == 2);
    puts("ok");
}
