/* p_atof. It alone of the string routines is in C, for strtod's correct rounding. */
#include "library/call.h"

#include <stdlib.h>

static void parse_some(const MplCall *call, int64_t begin, int64_t end)
{
    const uint64_t *texts = call->argument[0];

    MPL_EACH_ACTIVE (pe, begin, end) {
        char *text = mpl_text_copy(call->name, pe, texts[pe], UINT64_MAX);
        ((double *)call->result)[pe] = strtod(text, NULL);
        free(text);
    }
}

MPL_KERNEL(parse_all, MplCall, parse_some, MPL_KERNEL_UNEVEN)

MPL_ROUTINE void p_atof(void)
{
    MplCall call = MPL_CALL(sizeof(double), MPL_POINTER);
    parse_all(&call);
}
