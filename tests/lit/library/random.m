// p_random against a scalar Threefry, itself checked against the generator's published answers.
// RUN: %mplc %s -o %t && sh %S/Inputs/on-shapes.sh %t
#include "Inputs/property.h"

static unsigned long threefry(unsigned long key, unsigned long counter)
{
    static const int rotations[2][4] = {{13, 15, 26, 6}, {17, 29, 16, 24}};
    unsigned k[3] = {key, key >> 32, key ^ key >> 32 ^ 0x1bd11bda};
    unsigned a = counter + k[0], b = (counter >> 32) + k[1];

    for (int group = 1; group <= 5; group++) {
        for (int i = 0; i < 4; i++) {
            int r = rotations[group % 2 == 0][i];
            a += b;
            b = a ^ (b << r | b >> (32 - r));
        }
        a += k[group % 3];
        b += k[(group + 1) % 3] + group;
    }
    return (unsigned long)b << 32 | a;
}

int main(void)
{
    CHECK(threefry(0, 0) == 0x99ba4efe6b200159);
    CHECK(threefry(-1, -1) == 0xbb002be71cb996fc);
    CHECK(threefry(0x0370734413198a2e, 0x85a308d3243f6a88) == 0x483df7a0c4923a9c);

    unsigned *seeds = malloc(nproc * sizeof *seeds), *counts = calloc(nproc, sizeof *counts);
    for (int p = 0; p < nproc; p++)
        seeds[p] = 1;

    for (int round = 0; round < 16; round++) {
        plural int drawn;
        choose_set(round);
        if (round % 5 == 4) {
            if (is_chosen)
                p_srandom(round % 2 * iproc - 9);
            for (int p = 0; p < nproc; p++)
                if (chosen[p])
                    seeds[p] = round % 2 * p - 9, counts[p] = 0;
            continue;
        }
        if (is_chosen)
            drawn = p_random();
        EACH_CHOSEN(drawn, (int)((unsigned)threefry((long)p << 32 | seeds[p], counts[p]++) >> 1));
    }
    puts("ok");
}
