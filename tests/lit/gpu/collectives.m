// The collectives give the host's bits, on PoCL and under Oclgrind's watch for races.
// RUN: %mplc %s -o %t.host && %mplc --gpu %s -o %t.gpu
// RUN: env MPL_SHAPE=70x61 %t.host > %t.expected && env MPL_SHAPE=70x61 %t.gpu | diff %t.expected -
// RUN: env MPL_SHAPE=12x9 %t.host > %t.expected && env MPL_SHAPE=12x9 on-oclgrind %t.gpu | diff %t.expected -
#include <stdio.h>

static plural long result;

__attribute__((noinline)) static void show(const char *name, plural long value)
{
    unsigned long digest = 0;

    all result = 0;
    result = value;
    for (int pe = 0; pe < nproc; pe++)
        digest = digest * 1000003 + proc[pe].result;
    printf("%s %lx\n", name, digest);
}

#define SHOW(value) show(#value, value)
#define SHOW_REAL(value) show(#value, (value) * 0x1p40f)

int main(void)
{
    plural unsigned bits = iproc * 2654435761u >> 7;
    plural float real = (plural int)(bits % 2001 - 1000) / 7.0f;
    plural int to = bits % 23, word[2] = {bits, iproc}, inbox[3] = {0};

    if (bits % 5) {
        printf("%a %d\n", reduceAddf(real), selectFirst());
        SHOW(enumerate());
        SHOW(scanMin16(bits, bits % 13 == 0));
        SHOW_REAL(scanAddf(real, bits % 13 == 0));
        SHOW_REAL(scanAddf(real, 0));
        SHOW_REAL(psortf(real));
        SHOW(rank8(bits));
        sp_rsend(to, word, inbox + (bits & 1), sizeof word);
        ss_xfetch(1, -2, inbox, word, 5);
        router[to].bits = iproc;
        xnetcSW[3].to = to;
    }
    SHOW(sendwithAdd32(bits, to));
    SHOW_REAL(sendwithAddf(real, to));
    SHOW(bits ^ to ^ word[0] ^ word[1] ^ inbox[2]);
}
