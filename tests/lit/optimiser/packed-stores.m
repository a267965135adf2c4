// A store to table[iproc] takes whole vectors where it can, and still touches only what active PEs name.
// RUN: %everywhere %s
// RUN: %mplc --remarks -c %s -o %t.o 2>&1 | not grep scatter
// RUN: %mplc --emit=llvm -O2 %s | grep 'store <[0-9]* x i16> .* align 1'
#include <check.h>

#define TRY(T) \
    do { \
        T *table = calloc(nproc + 64, sizeof(T)); \
        if (iproc % 200 != 130) \
            table[iproc] = iproc % 100 + 1; \
        for (int i = 0; i < nproc + 64; i++) \
            CHECK(table[i] == (T)(i < nproc && i % 200 != 130 ? i % 100 + 1 : 0)); \
        table[iproc] = 7; \
        for (int i = 0; i < nproc + 64; i++) \
            CHECK(table[i] == (T)(i < nproc ? 7 : 0)); \
        free(table); \
    } while (0)

int main(void)
{
    TRY(_Bool);
    TRY(char);
    TRY(short);
    TRY(float);
    TRY(long);
    puts("ok");
}
