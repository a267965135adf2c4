/* The rest of plural <string.h>, p_atoi and p_atol. The loops count with singular variables, so
   that PEs which are given the same pointer read whole vectors. */
#include "library/mpl/pointers.h"

typedef plural char *plural Text;
typedef plural unsigned char Byte;

#define UNBOUNDED UINT64_MAX

/* One byte of a source, checked. */
static inline Byte peek(Source at)
{
    if (IS_SINGULAR_DATA(at))
        return ON_ACU(char, at);
    plural int is_bad = (Size)at - MPL_FIRST_OBJECT >= MEMORY_END - MPL_FIRST_OBJECT;
    mpl_fail_if(is_bad, MPL_FAILS_ROUTINE_POINTER, 1ul << 32 | (plural unsigned)(Size)at);
    check_shadow((Size)at, 1);
    return ON_PE(char, is_bad ? 0 : at);
}

/* strnlen, which also stops at the end of PE memory. There it tests four bytes at a time. */
static inline Size length_of(Source text, Size limit)
{
    Size length = 0;

    if (!check_source(text, limit != 0))
        return 0;
    if (IS_ON_ACU(text)) {
        for (unsigned long i = 0; i < limit && ON_ACU(char, text + i); i++)
            length++;
        return length;
    }
    Size room = MEMORY_END - (Size)text;
    plural unsigned skipped = (Size)text & 3, end = (limit < room ? limit : room) + skipped;
    plural unsigned passed = 0, nulls;
    for (unsigned long i = 0;; i += 4) {
        plural unsigned word = ON_PE(unsigned, WORD_OF(text) + i) | (i ? 0 : (1u << 8 * skipped) - 1);
        nulls = (word - 0x01010101) & ~word & 0x80808080;
        if ((nulls != 0) | (passed + 4 >= end))
            break;
        passed += 4;
    }
    passed += nulls & 0x80 ? 0 : nulls & 0x8000 ? 1 : nulls & 0x800000 ? 2 : nulls ? 3 : 4;
    return (passed < end ? passed : end) - skipped;
}

static inline plural int compare(Source a, Source b, Size limit, int is_text)
{
    plural int difference = 0;

    for (unsigned long i = 0; i < limit; i++) {
        Byte left = peek(a + i);
        difference = left - peek(b + i);
        if ((difference != 0) | (is_text & !left))
            break;
    }
    return difference;
}

/* Copies at most `limit` characters, and a null. */
static inline void put_text(Text to, Source from, Size limit)
{
    Size length = length_of(from, limit);

    if (check_target(to, length + 1)) {
        move_bytes(to, from, length);
        to[length] = '\0';
    }
}

static inline Source find_character(Source text, Byte wanted, int is_last)
{
    Source found = 0;

    for (unsigned long i = 0;; i++) {
        Byte c = peek(text + i);
        if (c == wanted)
            found = text + i;
        if (!c | (!is_last & (c == wanted)))
            break;
    }
    return found;
}

/* How many characters at the start of `text` are, or are not, among those of `set`. */
static inline Size span(Source text, Source set, int is_among)
{
    Size length = 0;

    for (unsigned long i = 0;; i++) {
        Byte c = peek(text + i);
        if (!c || (find_character(set, c, 0) != 0) != is_among)
            break;
        length++;
    }
    return length;
}

static inline Text unless_at_end(Source text)
{
    return peek(text) ? (Text)PLAIN(text) : 0;
}

PUBLIC Target ROUTINE(p_memchr)(Source start, plural int wanted, Size bytes)
{
    for (unsigned long i = 0; i < bytes; i++)
        if (peek(start + i) == (Byte)wanted)
            return (Target)PLAIN(start + i);
    return 0;
}

PUBLIC plural int ROUTINE(p_memcmp)(Source a, Source b, Size bytes)
{
    return ON_SOURCES(compare, a, b, bytes, 0);
}

PUBLIC Size ROUTINE(p_strlen)(Source text)
{
    return length_of(text, UNBOUNDED);
}

PUBLIC Text ROUTINE(p_strcpy)(Text to, Source from)
{
    put_text(to, from, UNBOUNDED);
    return to;
}

PUBLIC Text ROUTINE(p_strncpy)(Text to, Source from, Size size)
{
    Size length = length_of(from, size);

    if (check_target(to, size)) {
        move_bytes(to, from, length);
        fill_bytes(to + length, 0, size - length);
    }
    return to;
}

PUBLIC Text ROUTINE(p_strcat)(Text to, Source from)
{
    put_text(to + length_of(to, UNBOUNDED), from, UNBOUNDED);
    return to;
}

PUBLIC Text ROUTINE(p_strncat)(Text to, Source from, Size limit)
{
    put_text(to + length_of(to, UNBOUNDED), from, limit);
    return to;
}

PUBLIC plural int ROUTINE(p_strcmp)(Source a, Source b)
{
    return ON_SOURCES(compare, a, b, UNBOUNDED, 1);
}

PUBLIC plural int ROUTINE(p_strncmp)(Source a, Source b, Size limit)
{
    return ON_SOURCES(compare, a, b, limit, 1);
}

PUBLIC Text ROUTINE(p_strchr)(Source text, plural int wanted)
{
    return (Text)PLAIN(find_character(text, wanted, 0));
}

PUBLIC Text ROUTINE(p_strrchr)(Source text, plural int wanted)
{
    return (Text)PLAIN(find_character(text, wanted, 1));
}

PUBLIC Text ROUTINE(p_strstr)(Source text, Source wanted)
{
    Size length = length_of(wanted, UNBOUNDED);

    for (unsigned long i = 0;; i++) {
        if (compare(text + i, wanted, length, 1) == 0)
            return (Text)PLAIN(text + i);
        if (!peek(text + i))
            return 0;
    }
}

PUBLIC Text ROUTINE(p_strpbrk)(Source text, Source set)
{
    return unless_at_end(text + ON_SOURCES(span, text, set, 0));
}

PUBLIC Size ROUTINE(p_strspn)(Source text, Source set)
{
    return ON_SOURCES(span, text, set, 1);
}

PUBLIC Size ROUTINE(p_strcspn)(Source text, Source set)
{
    return ON_SOURCES(span, text, set, 0);
}

PUBLIC Text ROUTINE(p_strtok)(Text text, Source separators)
{
    Text start = text ? text : mpl_strtok_rest;
    Text token = start ? unless_at_end(start + span(start, separators, 1)) : 0;
    Text end = token ? unless_at_end(token + span(token, separators, 0)) : 0;

    mpl_strtok_rest = end ? end + 1 : 0;
    if (end && check_target(end, 1))
        *end = '\0';
    return token;
}

/* As strtol does, it gives the nearest long to a number that is out of range. */
PUBLIC plural long ROUTINE(p_atol)(Source text)
{
    const unsigned long too_large = 1ul << 63;
    Size length = length_of(text, UNBOUNDED), magnitude = 0;
    plural int has_begun = 0, is_negative = 0;

    for (unsigned long i = 0; i < length; i++) {
        plural unsigned c = fetch_byte(text + i), digit = c - '0';
        plural int is_space = (c == ' ') | (c - '\t' <= '\r' - '\t');
        if (digit <= 9)
            magnitude = magnitude > too_large / 10 ? too_large : magnitude * 10 + digit;
        else if (has_begun | !(is_space | (c == '+') | (c == '-')))
            break;
        is_negative |= c == '-';
        has_begun = !is_space;
    }
    if (magnitude >= too_large)
        return is_negative ? INT64_MIN : INT64_MAX;
    return is_negative ? -magnitude : magnitude;
}

PUBLIC plural int ROUTINE(p_atoi)(Source text)
{
    return ROUTINE(p_atol)(text);
}
