/* Following the pointers that a routine is given. A target must be in PE memory, and a source may
   be in the ACU's. All arguments are plural, but the optimiser sees which are the same everywhere,
   as long as no variable that holds one is assigned twice. */
#pragma once

#include "library/mpl/routine.h"

typedef plural unsigned long Size;
typedef plural void *plural Target;
typedef const plural void *plural Source;

/* No offset in PE memory is this large. */
#define IS_ON_ACU(pointer) ((Size)(pointer) > INT32_MAX)

/* A pointer into a singular argument goes back to the program as the C pointer that it is. */
#define PLAIN(pointer) ((Size)(pointer) & ~MPL_ACU_POINTER)

#define MEMORY_END ((unsigned long)mpl_this_machine.memory_end)

/* The bits that some active PE has set, and those that all have. */
#define SOME(x) reduceOr64u((Size)(x))
#define EVERY(x) reduceAnd64u((Size)(x))

/* Calls a function of two sources. If all PEs have the same two, it can read whole vectors: an
   expanded call knows that already, and libmpl's variants find it out. */
#ifdef IS_EXPANDED
#define ON_SOURCES(function, a, b, ...) function(a, b, ##__VA_ARGS__)
#else
#define ON_SOURCES(function, a, b, ...) \
    ({ \
        unsigned long one_a = SOME(a), one_b = SOME(b), all_a = EVERY(a), all_b = EVERY(b); \
        (one_a == all_a) & (one_b == all_b) \
            ? function((plural void *)one_a, (plural void *)one_b, ##__VA_ARGS__) \
            : function(a, b, ##__VA_ARGS__); \
    })
#endif

/* With --check, a program calls libmpl's variant. */
static inline void check_shadow(Size at, Size bytes)
{
#ifndef IS_EXPANDED
    if (!mpl_this_machine.checker.shadow)
        return;
    unsigned long last = mpl_this_machine.checker.last, top = mpl_this_machine.stack_top;
    Size index = at >> __builtin_ctz(MPL_GRANULE);
    const MplShadow *plural entry = mpl_this_machine.checker.shadow + (index < last ? index : last);
    plural int low = entry->low, own_high = entry->high;
    plural long high = low | own_high ? own_high : top;
    mpl_fail_if((bytes != 0) & ((plural long)(at + bytes) > high), MPL_FAILS_ROUTINE_OBJECT,
                bytes << 32 | at);
#endif
}

/* Faults unless the bytes are in PE memory. A tile without active PEs passes any test and may go
   on, so the caller must use the count that comes back, which is 0 for a bad pointer. */
static inline Size check_target(Source pointer, Size bytes)
{
    Size at = (Size)pointer;
    plural int is_bad =
        (bytes != 0) & ((at < MPL_FIRST_OBJECT) | (at > MEMORY_END) | (bytes > MEMORY_END - at));
    Size brief = PLAIN(at) == 0 ? 0 : IS_ON_ACU(at) ? UINT32_MAX : at;
    plural int is_huge = ((plural int)bytes != (plural long)bytes) & (brief == at) & (at != 0);

    mpl_fail_if(is_bad & !is_huge, MPL_FAILS_ROUTINE_POINTER, bytes << 32 | brief);
    mpl_fail_if(is_huge, MPL_FAILS_ROUTINE_SIZE, bytes);
    check_shadow(at, bytes);
    return is_bad ? 0 : bytes;
}

#define IS_SINGULAR_DATA(pointer) (IS_ON_ACU(pointer) & (PLAIN(pointer) != 0))

static inline Size check_source(Source pointer, Size bytes)
{
    plural int is_singular = IS_SINGULAR_DATA(pointer);
    Size checked = check_target(pointer, is_singular ? 0 : bytes);
    return is_singular ? bytes : checked;
}

#define WORD_OF(at) ((Size)(at) & ~3ul)
#define ON_ACU(T, at) (*(const T *plural)PLAIN(at))
#define ON_PE(T, at) (*(plural T * plural)(at))

/* A byte of a source that has been checked. */
static inline plural unsigned char fetch_byte(Source at)
{
    return IS_ON_ACU(at) ? ON_ACU(char, at) : ON_PE(char, at);
}

/* Four of them. PE memory is fast only in whole words. */
static inline plural unsigned fetch_word(Source at)
{
    if (IS_ON_ACU(at))
        return ON_ACU(unsigned, at);
    plural unsigned shift = ((Size)at & 3) * 8, word = ON_PE(unsigned, WORD_OF(at));
    if (shift)
        word = word >> shift | ON_PE(unsigned, WORD_OF(at) + 4) << (32 - shift);
    return word;
}

/* How many of the bytes come before the first whole word. */
static inline Size head_of(Target to, Size bytes)
{
    return (-(Size)to & 3) < bytes ? (-(Size)to & 3) : bytes;
}

/* Copies between checked places, which may overlap: some bytes, whole words, and more bytes. */
static inline void move_bytes(Target to, Source from, Size bytes)
{
    plural int is_backward = (Size)to - (Size)from < bytes;
    Size head = head_of(to, bytes), tail = (bytes - head) & 3;
    Size first = is_backward ? tail : head, last = is_backward ? head : tail;

#define AT(done, size) (is_backward ? bytes - (size) - (done) : (done))
    for (unsigned long i = 0; i < first; i++)
        ON_PE(char, to + AT(i, 1)) = fetch_byte(from + AT(i, 1));
    for (unsigned long i = 0; i < bytes - head - tail; i += 4)
        ON_PE(unsigned, WORD_OF(to + AT(first + i, 4))) = fetch_word(from + AT(first + i, 4));
    for (unsigned long i = 0; i < last; i++)
        ON_PE(char, to + AT(bytes - last + i, 1)) = fetch_byte(from + AT(bytes - last + i, 1));
#undef AT
}

static inline void fill_bytes(Target to, plural unsigned char filler, Size bytes)
{
    Size head = head_of(to, bytes), tail = (bytes - head) & 3;

    for (unsigned long i = 0; i < head + tail; i++)
        ON_PE(char, to + (i < head ? i : bytes - head - tail + i)) = filler;
    for (unsigned long i = 0; i < bytes - head - tail; i += 4)
        ON_PE(unsigned, WORD_OF(to + head + i)) = filler * 0x01010101u;
}
