/* The forms of IR that the samples lack. */
#include <math.h>
#include <mpl.h>
#include <stdarg.h>

struct pair { double x, y; };
static int counts[4] = {1, 2}, *last = &counts[3];
static _Thread_local volatile int ticks;
extern int odd_name __asm__("odd.name") __attribute__((weak));
static plural float tiny = 1e-40f;

static struct pair turn(struct pair pair, ...)
{
    va_list list, copy;
    va_start(list, pair);
    va_copy(copy, list);
    pair.x = va_arg(list, struct pair).y + va_arg(copy, double) * 0.1L;
    va_end(copy);
    va_end(list);
    return pair;
}

plural int forms(int n, plural int k)
{
    plural int row[n];
    int on_acu[n];
    struct pair pair = turn((struct pair){-0.0, INFINITY}, (struct pair){NAN, 1.0 / 3});
again:
    switch (n) {
    case -3 ... 4: on_acu[0] = ticks++; break;
    case 7: goto again;
    default: on_acu[0] = *last + odd_name;
    }
    router[k].row[0] = proc[n].k / k;
    tiny += p_trunc(tiny * pair.x);
    if (k > on_acu[0])
        return row[k];
    return (plural int)tiny;
}
