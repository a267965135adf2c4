/* Plural <ctype.h>, in the "C" locale. Any int is a valid argument, a negative char too. */
#include "library/mpl/routine.h"

#define WITHIN(low, high) ((plural unsigned)c - (low) <= (high) - (low))
#define IS_UPPER WITHIN('A', 'Z')
#define IS_LOWER WITHIN('a', 'z')
#define IS_DIGIT WITHIN('0', '9')
#define IS_ALNUM (IS_UPPER | IS_LOWER | IS_DIGIT)

#define DEFINE(name, expression) \
    PUBLIC plural int ROUTINE(name)(plural int c) \
    { \
        return expression; \
    }

DEFINE(p_isalnum, IS_ALNUM)
DEFINE(p_isalpha, IS_UPPER | IS_LOWER)
DEFINE(p_isascii, WITHIN(0, 127))
DEFINE(p_isblank, (c == ' ') | (c == '\t'))
DEFINE(p_iscntrl, WITHIN(0, 31) | (c == 127))
DEFINE(p_isdigit, IS_DIGIT)
DEFINE(p_isgraph, WITHIN('!', '~'))
DEFINE(p_islower, IS_LOWER)
DEFINE(p_isprint, WITHIN(' ', '~'))
DEFINE(p_ispunct, WITHIN('!', '~') & !IS_ALNUM)
DEFINE(p_isspace, (c == ' ') | WITHIN('\t', '\r'))
DEFINE(p_isupper, IS_UPPER)
DEFINE(p_isxdigit, IS_DIGIT | WITHIN('a', 'f') | WITHIN('A', 'F'))
DEFINE(p_toascii, c & 127)
DEFINE(p_tolower, IS_UPPER ? c - 'A' + 'a' : c)
DEFINE(p_toupper, IS_LOWER ? c - 'a' + 'A' : c)
