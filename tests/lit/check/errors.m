// Each case stops with its line, PE and cause, at either level. The array is 8x4.
// RUN: %python %S/Inputs/cases.py %mplc %s
#include <stdio.h>
#include <stdlib.h>

struct Item {
    int key, pair[2];
    unsigned flag : 3;
};

plural int global[10];
plural struct Item items[3];
int table[6];

static plural int peek(plural int *plural p)
{
    return *p; // 8: error: pointer out of bounds on PE 9 (ixproc 1, iyproc 1): 4 bytes at offset 16 of 'local', which has 16
}

static void fill(plural int *p, int from, int to)
{
    for (int i = from; i < to; i++)
        // 9: error: pointer out of bounds on PE 0 (ixproc 0, iyproc 0): 4 bytes at offset 40 of 'global', which has 40
        // 10: error: pointer out of bounds on PE 0 (ixproc 0, iyproc 0): 4 bytes at offset -4 of 'local', which has 16
        // 11: error: pointer out of bounds on PE 30 (ixproc 6, iyproc 3): 4 bytes at offset 12 of 'varying', which has 12
        p[i] = 1;
}

static plural int *dangling(void)
{
    plural int gone = 1;
    plural int *p = &gone;
    return p;
}

int main(int argc, char **argv)
{
    int three = argc + 1;
    plural int local[4], matrix[2][3], varying[three], v = 0, k = iproc == 9;
    plural int *block = p_malloc(10); // line A
    plural int *other = p_malloc(4000);
    plural int *plural walker = local;
    plural struct Item *item = items;
    int *nowhere = NULL;

    puts("started");
    switch (atoi(argv[1])) {
    case 1:
        v = local[4 * k]; // 1: error: subscript out of bounds on PE 9 (ixproc 1, iyproc 1): 4 is outside 'local' (0 to 3)
        break;
    case 2:
        global[-k] = 1; // 2: error: subscript out of bounds on PE 9 (ixproc 1, iyproc 1): -1 is outside 'global' (0 to 9)
        break;
    case 3:
        if (iyproc == 2)
            matrix[0][three]++; // 3: error: subscript out of bounds on PE 16 (ixproc 0, iyproc 2): 3 is outside the array (0 to 2)
        break;
    case 4:
        v = table[6 * k]; // 4: error: subscript out of bounds on PE 9 (ixproc 1, iyproc 1): 6 is outside 'table' (0 to 5)
        break;
    case 5:
        item->pair[2 * k] = 1; // 5: error: subscript out of bounds on PE 9 (ixproc 1, iyproc 1): 2 is outside 'pair' (0 to 1)
        break;
    case 6:
        v = varying[3 * k]; // 6: error: subscript out of bounds on PE 9 (ixproc 1, iyproc 1): 3 is outside 'varying'
        break;
    case 7:
        v = local[(plural long)k << 40]; // 7: error: subscript out of bounds on PE 9 (ixproc 1, iyproc 1): 1099511627776 is outside 'local' (0 to 3)
        break;
    case 8: v = peek(local + 4 * k); break;
    case 9: fill(global, 0, 11); break;
    case 10: fill(local, -1, 2); break;
    case 11:
        if (iproc >= 30)
            fill(varying, 0, 4);
        break;
    case 12:
        v = block[2 * k]; // 12: error: pointer out of bounds on PE 9 (ixproc 1, iyproc 1): 4 bytes at offset 8 of a block of 10, allocated at {A}
        break;
    case 13: /* far enough to land inside a neighbour */
        block[-100 * k] = 1; // 13: error: pointer out of bounds on PE 9 (ixproc 1, iyproc 1): 4 bytes at offset -400 of a block of 10, allocated at {A}
        break;
    case 14:
        p_free(block); // line B
        other = p_malloc(10);
        if (k)
            v = *block; // 14: error: use after p_free on PE 9 (ixproc 1, iyproc 1): 4 bytes at offset 0 of a block of 10, freed at {B}
        break;
    case 15:
        other = p_realloc(block, 9); // line C
        block[1] = 0; // 15: error: use after p_free on PE 0 (ixproc 0, iyproc 0): 4 bytes at offset 4 of a block of 10, freed at {C}
        break;
    case 16:
        if (k)
            walker = NULL;
        v = walker[1000 * k]; // 16: error: null pointer on PE 9 (ixproc 1, iyproc 1)
        break;
    case 17:
        v = nowhere[iproc]; // 17: error: null pointer on PE 0 (ixproc 0, iyproc 0)
        break;
    case 18:
        v = *dangling(); // 18: error: pointer out of bounds on PE 0 (ixproc 0, iyproc 0): it leads to no plural object, or to a variable of a function that has returned
        break;
    case 19:
        if (iproc == 31)
            v = *(plural int *)argv; // 19: error: pointer out of bounds on PE 31 (ixproc 7, iyproc 3): it leads to no plural object, or to a variable of a function that has returned
        break;
    case 20: /* the subscript is the addressed PE's */
        v = xnetE[1].local[4 * k]; // 20: error: subscript out of bounds on PE 9 (ixproc 1, iyproc 1): 4 is outside 'local' (0 to 3)
        break;
    case 21:
        router[nproc - 1 - iproc].walker[4 * k] = 1; // 21: error: pointer out of bounds on PE 9 (ixproc 1, iyproc 1): 4 bytes at offset 16 of 'local', which has 16
        break;
    case 22:
        return proc[1][2].global[three + 7]; // 22: error: subscript out of bounds on PE 10 (ixproc 2, iyproc 1): 10 is outside 'global' (0 to 9)
    case 23:
        items[0] = item[three]; // 23: error: pointer out of bounds on PE 0 (ixproc 0, iyproc 0): 16 bytes at offset 48 of 'items', which has 48
        break;
    case 24:
        item[3 * k].flag = 1; // 24: error: pointer out of bounds on PE 9 (ixproc 1, iyproc 1): 1 byte at offset 60 of 'items', which has 48
        break;
    case 25:
        p_memset(local, 0, 16 + k); // 25: error: pointer out of bounds on PE 9 (ixproc 1, iyproc 1), in p_memset: 17 bytes at offset 0 of 'local', which has 16
        break;
    case 26:
        walker -= k;
        v = *walker; // 26: error: pointer out of bounds on PE 9 (ixproc 1, iyproc 1): 4 bytes at offset -4 of 'local', which has 16
        break;
    case 27:
        ss_xfetch(0, 1, other, block, 12); // 27: error: pointer out of bounds on PE 0 (ixproc 0, iyproc 0), in ss_xfetch: 12 bytes at offset 0 of a block of 10, allocated at {A}
        break;
    }
    return globalor(v);
}
