/* The segmented scans. */
#include "library/call.h"

MPL_NEEDS(scan);

static void scan(MplCall call, MplCombination combination)
{
    MPL_ON_PES(scan, combination, mpl_call_operands(&call));
}

#define DEFINE_SCAN(name, T, ...) \
    MPL_ROUTINE void scan##name(void) \
    { \
        scan(MPL_CALL(sizeof(T), sizeof(T), sizeof(int)), MPL_COMBINATION_##name); \
    }

MPL_COMBINATIONS(DEFINE_SCAN)
