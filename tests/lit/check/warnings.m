// A warning comes once for a line, and the program goes on. The array is 8x4.
// RUN: %python %S/Inputs/cases.py %mplc %s
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    plural int v = iproc, local[2];
    plural char *block = p_malloc(8);

    puts("started");
    for (int round = 0; round < 3; round++) {
        switch (atoi(argv[argc - 1])) {
        case 1:
            router[iproc ^ 1].v = v;
            v = router[0].v;
            router[iproc == 20 ? 3 : iproc].v = 1; // 1: warning: router stores collide: PE 3 (ixproc 3, iyproc 0) and PE 20 (ixproc 4, iyproc 2) both store to PE 3 (ixproc 3, iyproc 0), and only the highest sender's value stays
            if (iproc > 29)
                router[9].local[1] += 2; // 1: warning: router stores collide: PE 30 (ixproc 6, iyproc 3) and PE 31 (ixproc 7, iyproc 3) both store to PE 9 (ixproc 1, iyproc 1), and only the highest sender's value stays
            if (iproc == 5)
                router[0].v = 1;
            ss_rsend(iproc ^ 1, &v, local, 4);
            ss_rsend(iproc & ~1, &v, local, 4); // 1: warning: router stores collide: PE 0 (ixproc 0, iyproc 0) and PE 1 (ixproc 1, iyproc 0) both store to PE 0 (ixproc 0, iyproc 0), and only the highest sender's value stays
            break;
        case 2:
            v = xnetpE[1].v + xnetpN[0].v + xnetE[5].v;
            if (ixproc % 4 == 0) {
                v = xnetpE[4].v;
                xnetpW[5].v = 1; // 2: warning: PE 4 (ixproc 4, iyproc 0) is active inside the xnetp path of PE 0 (ixproc 0, iyproc 0); a MasPar needs the PEs between to be inactive
            }
            if (ixproc == 2)
                v = xnetpE[1000000000000].v;
            if (iproc == 0 || iproc == 31) {
                v = xnetpNE[2].v;
                v = xnetpSE[-2].v; // 2: warning: PE 31 (ixproc 7, iyproc 3) is active inside the xnetp path of PE 0 (ixproc 0, iyproc 0); a MasPar needs the PEs between to be inactive
            }
            break;
        case 3:
            p_free(NULL);
            p_free(local);     // 3: warning: p_free ignores a pointer that p_malloc did not return, on PE 0 (ixproc 0, iyproc 0)
            p_free(block + 1); // 3: warning: p_free ignores a pointer that p_malloc did not return, on PE 0 (ixproc 0, iyproc 0)
            block[7] = 1;
            break;
        case 4:
            // 4: warning: p_free ignores a block that was freed at {A}, on PE 0 (ixproc 0, iyproc 0)
            p_free(block); // line A
            break;
        }
    }
}
