// The sample's transform of random data, against the definition.
// RUN: %mplc -I%root %s %S/Inputs/fft.c -o %t.check
// RUN: for shape in "1 1" "2 1" "1 8" "32 4" "8 128"; do %t.check $shape || exit 1; done
//
// RUN: %sample(fft)
// RUN: %t | FileCheck %s
// RUN: %t 512 128 | FileCheck %s
// CHECK: @
// CHECK: back to within {{.*}}e-1{{[5-7]}}
// RUN: not %t 64 48 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: must be powers of two, not 64 and 48
#define main sample_main
#include "samples/fft.m"
#undef main

#include "check.h"

double fft_error(const Complex *input, const Complex *got, int width, int height);

int main(void)
{
    static Complex input[1024], got[1024];
    plural Complex z;

    z.re = p_random() * 0x1p-31;
    z.im = p_random() * 0x1p-31;
    input[iproc] = z;
    got[iproc] = fft(z, FORWARD);
    CHECK(fft_error(input, got, nxproc, nyproc) < 1e-10);
    return 0;
}
