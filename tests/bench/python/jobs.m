/* The jobs of versus.py. Edges wrap round. */

visible plural float stencil(plural float t, int steps)
{
    for (int step = 0; step < steps; step++)
        t += 0.2f * (xnetN[1].t + xnetS[1].t + xnetE[1].t + xnetW[1].t - 4 * t);
    return t;
}

visible plural int mandelbrot(plural float cx, plural float cy, int limit)
{
    plural float x = 0, y = 0;
    plural int n = 0;

    while (n < limit && x * x + y * y <= 4) {
        plural float next_x = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = next_x;
        n++;
    }
    return n;
}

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

/* Blur, Sobel's gradient, threshold, dilate. */
visible plural Pixel pipeline(plural Pixel image)
{
    return dilate(gradient(blur(image)) > 250);
}
