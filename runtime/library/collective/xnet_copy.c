/* The xnetc store. */
#include "array/backend.h"
#include "host/numbers.h"

MPL_NEEDS(xnet_copy);

void mpl_xnet_copy(int64_t to, int64_t from, int64_t size, int32_t east, int32_t south,
                   int64_t distance)
{
    int64_t sign = distance < 0 ? -1 : 1;

    MPL_ON_PES(xnet_copy, (MplXnetCopy){to, from, size, sign * east, sign * south,
                                        sign * mpl_clamp(distance, -MPL_MAX_PES, MPL_MAX_PES)});
}
