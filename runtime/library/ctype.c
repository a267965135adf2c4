/* Plural <ctype.h>, in the "C" locale. Any int is a valid argument, a negative char too. */
#include "library/call.h"
#include "machine/vector.h"

#define WITHIN(low, high) ((uint32_t)c - (low) <= (uint32_t)(high) - (low))
#define IS_UPPER WITHIN('A', 'Z')
#define IS_LOWER WITHIN('a', 'z')
#define IS_DIGIT WITHIN('0', '9')
#define IS_ALNUM (IS_UPPER | IS_LOWER | IS_DIGIT)

/* Inactive PEs are computed too, as that is faster and does no harm. */
#define DEFINE(name, expression) \
    MPL_VECTORIZED static void name##_some(const MplCall *call, int64_t begin, int64_t end) \
    { \
        const int32_t *restrict characters = call->argument[0]; \
        int32_t *restrict results = call->result; \
        for (int64_t tile = begin; tile < end; tile += MPL_TILE) \
            for (int64_t i = 0; i < MPL_TILE; i++) { \
                int32_t c = characters[tile + i]; \
                results[tile + i] = expression; \
            } \
    } \
\
    MPL_KERNEL(name##_all, MplCall, name##_some, 0) \
\
    MPL_ROUTINE void name(void) \
    { \
        MplCall call = MPL_CALL(sizeof(int), sizeof(int)); \
        name##_all(&call); \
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
DEFINE(p_ispunct, WITHIN('!', '~') > IS_ALNUM)
DEFINE(p_isspace, (c == ' ') | WITHIN('\t', '\r'))
DEFINE(p_isupper, IS_UPPER)
DEFINE(p_isxdigit, IS_DIGIT | WITHIN('a', 'f') | WITHIN('A', 'F'))
DEFINE(p_toascii, c & 127)
DEFINE(p_tolower, IS_UPPER ? c - 'A' + 'a' : c)
DEFINE(p_toupper, IS_LOWER ? c - 'a' + 'A' : c)
