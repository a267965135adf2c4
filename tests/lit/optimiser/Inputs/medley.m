#include "check.h"

static plural unsigned char twice(plural unsigned char v)
{
    return v + v;
}

int main(int argc, char **argv)
{
    plural int moving = iproc, sum = 0, parts[3], counts[20];

    for (int i = 0; i < 3; i++)
        parts[i] = twice(ixproc) + i;
    for (plural int i = 0; i < iproc % 20; i++)
        counts[i] = i;
    sum = counts[7 + argc] + parts[2];
    for (int step = 0; step < 20 * argc; step++)
        moving = xnetS[1].moving;
    for (int step = 0; step < 20 * argc; step++)
        sum = router[iproc ^ argc].sum + 1;
    EACH(sum + moving, (p % 20 > 8 ? 8 : 0) + 2 * x % 256 + 22 + at(x, y + 20));
    puts("ok");
}
