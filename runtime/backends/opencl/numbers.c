#include "backends/opencl/collectives.h"
#include "host/fault.h"

#include <string.h>

#define NUMBER_OF(T) \
    (MPL_IS_FLOATING(T) ? (sizeof(T) == sizeof(float) ? MPL_FLOAT : MPL_DOUBLE) \
     : (T) - 1 > 0      ? MPL_UNSIGNED \
                        : MPL_SIGNED)
#define KIND_OF(T) (sizeof(T) | NUMBER_OF(T) << 8)

enum {
    COMBINE_MPL_ADD = MPL_COMBINE_ADD,
    COMBINE_MPL_MUL = MPL_COMBINE_MUL,
    COMBINE_MPL_MIN = MPL_COMBINE_MIN,
    COMBINE_MPL_MAX = MPL_COMBINE_MAX,
    COMBINE_MPL_AND = MPL_COMBINE_AND,
    COMBINE_MPL_OR = MPL_COMBINE_OR,
};

MplDeviceNumber mpl_number_of(MplCombination combination)
{
#define KIND(name, T, OPERATOR, identity) KIND_OF(T) | COMBINE_##OPERATOR << 16,
#define IDENTITY(name, T, OPERATOR, identity) &(const T){identity},
    static const uint32_t kinds[] = {MPL_COMBINATIONS(KIND)};
    const void *identities[] = {MPL_COMBINATIONS(IDENTITY)};
    MplDeviceNumber number = {kinds[combination], 0};

    if (mpl_kind_number(number.kind) == MPL_DOUBLE && !mpl_device.has_doubles)
        mpl_fail(mpl_call_site(),
                 "the device '%s' has no doubles; use float, or try another MPL_DEVICE",
                 mpl_device.name);
    memcpy(&number.identity, identities[combination], mpl_kind_size(number.kind));
    return number;
}

uint64_t mpl_kind_of(MplScalar type)
{
#define SCALAR_KIND(suffix, T, ...) KIND_OF(T),
    static const uint32_t kinds[] = {MPL_TYPES(SCALAR_KIND, )};
    return kinds[type];
}
