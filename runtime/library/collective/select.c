/* Questions about the active set itself. */
#include "library/call.h"

MPL_NEEDS(enumerate);

MPL_ROUTINE int selectFirst(void)
{
    return mpl_first_active();
}

MPL_ROUTINE int selectOne(void)
{
    return mpl_first_active();
}

MPL_ROUTINE void enumerate(void)
{
    MplCall call = MPL_CALL(sizeof(int));
    MPL_ON_PES(enumerate, mpl_call_operands(&call));
}
