// Simple loops stay in kernels and are counted afterwards, which must come to the same.
// RUN: export MPL_SHAPE=200x3
// RUN: env MPL_PROFILE=%t.slow %mplc run --profile -O0 %s
// RUN: %profiled %mplc run --profile -g %s
// RUN: %counts %s
// RUN: cmp %t.json %t.slow.json
// RUN: %mplc --profile --emit=ir %s | FileCheck %s
// CHECK-COUNT-2: call @mpl_profile_replay
// CHECK: call @mpl_profile_repeat

static plural int early(plural int n)
{
    for (; n < 300; n += 7)
        if (n % 5 == 0)
            return n;
    return 0;
}

int main(int argc, char **argv)
{
    plural int n = ixproc, sum = 0;

    if (iyproc > 0) {
        while (n > 0)
            n--; //= 199 add i32 33.33%
    }
    for (n = 0; n < 100; n++) {
        sum += n; //= 100 add i32 75.25%
        if (n == ixproc)
            break;
        sum *= 3; //= 100 multiply i32 74.75%
    }
    if (ixproc < 50)
        for (int i = 0; i < 999 + argc; i++)
            sum ^= sum >> i; //= 2000 logic i32 25%
    return reduceMax32(sum + early(iproc)) == 1;
}
