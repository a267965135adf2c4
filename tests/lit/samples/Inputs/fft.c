#include <complex.h>
#include <math.h>

/* The largest difference between `got` and the transform of `input` by its definition. */
double fft_error(const double complex *input, const double complex *got, int width, int height)
{
    double worst = 0;

    for (int k = 0; k < width * height; k++) {
        double complex sum = 0;
        for (int i = 0; i < width * height; i++) {
            int rows = (k / width) * (i / width), columns = (k % width) * (i % width);
            sum +=
                input[i] * cexp(-2 * M_PI * I * ((double)columns / width + (double)rows / height));
        }
        if (!(cabs(sum - got[k]) <= worst))
            worst = isnan(cabs(got[k])) ? INFINITY : cabs(sum - got[k]);
    }
    return worst;
}
