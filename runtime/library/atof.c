/* p_atof. It alone of the string routines is in C, for strtod's correct rounding. */
#include "library/call.h"

#include <stdlib.h>

typedef struct Parsing {
    const char *name;
    MplPiece piece;
    const uint64_t *texts;
    double *results;
} Parsing;

static void parse_some(const Parsing *parsing, int64_t begin, int64_t end)
{
    MplPiece piece = parsing->piece;

    MPL_EACH_MEMBER (pe, piece.active, mpl_max(begin, piece.pes.begin),
                     mpl_min(end, piece.pes.end)) {
        char *text = mpl_text_copy(parsing->name, pe, parsing->texts[pe], UINT64_MAX);
        parsing->results[pe] = strtod(text, NULL);
        free(text);
    }
}

MPL_KERNEL(parse_all, Parsing, parse_some, MPL_KERNEL_UNEVEN)

MPL_ROUTINE void p_atof(void)
{
    MplCall call = MPL_CALL(sizeof(double), MPL_POINTER);

    MPL_EACH_PIECE (piece)
        parse_all(mpl_current, &(Parsing){call.name, piece, mpl_call_view(&call, 0, piece),
                                          mpl_call_results(&call, piece)});
}
