/* An image pipeline on bytes, a function to a stage: blur, Sobel's gradient, threshold, dilate. */
#include "job.h"

typedef unsigned char Pixel;

static plural Pixel blur(plural Pixel p)
{
    plural short across = xnetW[1].p + 2 * p + xnetE[1].p;
    return (xnetN[1].across + 2 * across + xnetS[1].across + 8) >> 4;
}

static plural short gradient(plural Pixel p)
{
    plural short dx = xnetNE[1].p + 2 * xnetE[1].p + xnetSE[1].p - xnetNW[1].p - 2 * xnetW[1].p - xnetSW[1].p;
    plural short dy = xnetSW[1].p + 2 * xnetS[1].p + xnetSE[1].p - xnetNW[1].p - 2 * xnetN[1].p - xnetNE[1].p;
    return p_abs(dx) + p_abs(dy);
}

static plural Pixel dilate(plural Pixel p)
{
    return p | xnetN[1].p | xnetS[1].p | xnetE[1].p | xnetW[1].p;
}

int main(int argc, char **argv)
{
    plural Pixel image = HASH(iproc);
    for (int run = atoi(argv[1]); run > 0; run--)
        image = image * 5 + 1 + dilate(gradient(blur(image)) > 250);
    REPORT(image);
}
