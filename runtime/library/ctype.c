/* Plural <ctype.h>, in the "C" locale. Any int is a valid argument, a negative char too. */
#include "library/map.h"

#define WITHIN(low, high) ((uint32_t)x - (low) <= (uint32_t)(high) - (low))
#define IS_UPPER WITHIN('A', 'Z')
#define IS_LOWER WITHIN('a', 'z')
#define IS_DIGIT WITHIN('0', '9')
#define IS_ALNUM (IS_UPPER | IS_LOWER | IS_DIGIT)

#define DEFINE(name, expression) MPL_DEFINE_MAP(name, int32_t, expression)

DEFINE(p_isalnum, IS_ALNUM)
DEFINE(p_isalpha, IS_UPPER | IS_LOWER)
DEFINE(p_isascii, WITHIN(0, 127))
DEFINE(p_isblank, (x == ' ') | (x == '\t'))
DEFINE(p_iscntrl, WITHIN(0, 31) | (x == 127))
DEFINE(p_isdigit, IS_DIGIT)
DEFINE(p_isgraph, WITHIN('!', '~'))
DEFINE(p_islower, IS_LOWER)
DEFINE(p_isprint, WITHIN(' ', '~'))
DEFINE(p_ispunct, WITHIN('!', '~') > IS_ALNUM)
DEFINE(p_isspace, (x == ' ') | WITHIN('\t', '\r'))
DEFINE(p_isupper, IS_UPPER)
DEFINE(p_isxdigit, IS_DIGIT | WITHIN('a', 'f') | WITHIN('A', 'F'))
DEFINE(p_toascii, x & 127)
DEFINE(p_tolower, IS_UPPER ? x - 'A' + 'a' : x)
DEFINE(p_toupper, IS_LOWER ? x - 'a' + 'A' : x)
