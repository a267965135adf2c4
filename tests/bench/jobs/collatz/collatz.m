/* A divergent loop on integers: the length and the peak of Collatz's sequence. */
#include "job.h"

int main(int argc, char **argv)
{
    plural unsigned sum = 0;
    for (int run = atoi(argv[1]); run > 0; run--) {
        plural unsigned value = HASH(iproc + run) % 65536 + 1, peak = value, steps = 0;
        while (value != 1) {
            if (value & 1) {
                value = 3 * value + 1;
                if (value > peak)
                    peak = value;
            } else {
                value /= 2;
            }
            steps++;
        }
        sum += steps + peak;
    }
    REPORT(sum);
}
