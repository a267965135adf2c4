// The router, scans, sends, sorts and xnetc give what they give on threads. The largest shape takes
// two rounds of letters.
// RUN: %mplc -fno-inline %s -o %t.threads && %mplc -fno-inline --mpi %s -o %t.ranks
// RUN: sh %S/Inputs/agree.sh %t 3:64x64 5:67x53 4:5000x1 2:1x2100 2:1024x520
#include "Inputs/digest.inc"

static plural int anywhere, value;
static plural float real;

static void routes(void)
{
    plural double got = -1;
    plural short pair[2] = {iproc, -iproc};

    router[anywhere].got = real;
    DIGEST(got + router[anywhere].value + router[anywhere].pair[iproc & 1]);
    DIGEST(router[nproc - 1 - iproc].real);
    DIGEST(sendwithAddf(real, anywhere / 50) + sendwithMax32(value, anywhere));
    DIGEST(connected(anywhere));
}

static void orders(void)
{
    DIGEST(scanAddf(real, value % 3000 == 0));
    DIGEST(scanAdd32(value, value % 3000 == 0) + enumerate() + selectFirst());
    DIGEST(rank8(value) + rankf(real));
    DIGEST(psortd(real));
}

static void moves(void)
{
    plural char from[12], to[12] = {0};
    plural int number;

    for (int i = 0; i < 12; i++)
        from[i] = value + i;
    pp_rsend(anywhere / 2, from + (iproc & 1), to + (value & 3), 5);
    ss_rsend(anywhere / 2, from, to + 8, 2);
    ps_xfetch(-3, 2, from + (iproc & 3), to + 10, 2);
    all for (int i = 0; i < 12; i++)
        number = number * 7 + to[i];
    all DIGEST(number);
}

#define COPY(direction, distance) \
    do { \
        got = 0; \
        if (noise(3) % gap == 0) \
            xnetc##direction[distance].got = value; \
        DIGEST(got); \
    } while (0)

static void copies(unsigned gap)
{
    plural int got;

    COPY(E, nxproc);
    COPY(W, 7);
    COPY(S, nyproc / 2);
    COPY(NE, nproc);
    COPY(SW, 40);
}

int main(void)
{
    anywhere = noise(1) % nproc, value = noise(2), real = value * 1e-3f;
    for (int round = 0; round < 2 - (nproc > 100000); round++)
        if (round || (iproc > nproc / 3 && value % 4))
            routes(), orders(), moves();
    copies(3);
    copies(nproc / 5);
}
