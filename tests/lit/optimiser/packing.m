// A send to enumerate() packs every pattern of active lanes, and leaves the PEs beyond alone.
// RUN: %everywhere %s
#include "check.h"

#define IS_KEPT(pe) ((pe) / 8 * 77 % 256 >> (pe) % 8 & 1)

#define PACK(T) \
    do { \
        static plural T packed, own; \
        packed = -iproc; \
        own = iproc; \
        plural int is_kept = IS_KEPT(iproc); \
        CHECK(proc[0].packed == 0); \
        if (is_kept) \
            router[enumerate()].packed = own; \
        int count = 0; \
        for (int pe = 0; pe < nproc; pe++) \
            if (IS_KEPT(pe)) { \
                CHECK(proc[count].packed == pe); \
                count++; \
            } \
        for (int pe = count; pe < nproc; pe++) \
            CHECK(proc[pe].packed == -pe); \
    } while (0)

int main(void)
{
    PACK(int);
    PACK(float);
    PACK(double);
    puts("ok");
}
