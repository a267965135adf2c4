/* A 3x3 median filter on bytes. Once each column of the window is sorted, its median is the middle
   one of the greatest low, the middle middle and the least high. */
#include "job.h"

typedef plural unsigned char Pixel;

static Pixel image, filtered;

static Pixel least(Pixel a, Pixel b, Pixel c)
{
    return MIN(MIN(a, b), c);
}

static Pixel greatest(Pixel a, Pixel b, Pixel c)
{
    return MAX(MAX(a, b), c);
}

static Pixel middle(Pixel a, Pixel b, Pixel c)
{
    Pixel low = MIN(a, b), high = MAX(a, b);
    return MAX(low, MIN(high, c));
}

visible void job_setup(void)
{
    image = noise(iproc, 0);
}

visible void job_run(void)
{
    Pixel nw = xnetNW[1].image, n = xnetN[1].image, ne = xnetNE[1].image;
    Pixel w = xnetW[1].image, e = xnetE[1].image;
    Pixel sw = xnetSW[1].image, s = xnetS[1].image, se = xnetSE[1].image;

    filtered = middle(greatest(least(nw, w, sw), least(n, image, s), least(ne, e, se)),
                      middle(middle(nw, w, sw), middle(n, image, s), middle(ne, e, se)),
                      least(greatest(nw, w, sw), greatest(n, image, s), greatest(ne, e, se)));
}

visible double job_value(int pe)
{
    return proc[pe].filtered;
}
