// Pointers of unknown origin, at every misalignment.
// RUN: %everywhere %s
#include "check.h"

#define TRY(T) \
    static __attribute__((noinline)) void update_##T(plural T *p, plural T *q, int turns) \
    { \
        for (int i = 0; i < turns; i++) \
            if (iproc % 3) \
                *p += xnetNE[1].q[0]; \
    } \
    static void try_##T(plural char *bytes, int skew) \
    { \
        p_memset(bytes, 0x55, 48); \
        plural T *to = (plural T *)(bytes + 4 + skew), *from = (plural T *)(bytes + 29 - skew); \
        *to = 1000; \
        *from = iproc % 999; \
        update_##T(to, from, 2); \
        EACH(*to, 1000 + (p % 3 ? 2 * (at(x + 1, y - 1) % 999) : 0)); \
        EACH(bytes[3 + skew] == 0x55 && bytes[4 + skew + sizeof(T)] == 0x55, 1); \
    }

TRY(short)
TRY(int)
TRY(double)

int main(void)
{
    plural char *bytes = p_malloc(48);
    for (int skew = 0; skew < 4; skew++) {
        try_short(bytes, skew);
        try_int(bytes, skew);
        try_double(bytes, skew);
    }
    puts("ok");
}
