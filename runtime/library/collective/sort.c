/* rank and psort. */
#include "library/call.h"

MPL_NEEDS(sort);

#define DEFINE_SORTS(suffix, T, ...) \
    MPL_ROUTINE void rank##suffix(void) \
    { \
        MplCall call = MPL_CALL(sizeof(int), sizeof(T)); \
        MPL_ON_PES(rank, MPL_SCALAR_##suffix, mpl_call_operands(&call)); \
    } \
\
    MPL_ROUTINE void psort##suffix(void) \
    { \
        MplCall call = MPL_CALL(sizeof(T), sizeof(T)); \
        MPL_ON_PES(sort, MPL_SCALAR_##suffix, mpl_call_operands(&call)); \
    }

MPL_TYPES(DEFINE_SORTS, )
