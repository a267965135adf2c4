/* The rest of plural <string.h>, and atoi and its kin. Each routine is written for one PE. */
#include "library/call.h"

#include <stdlib.h>
#include <string.h>

/* One PE's view of a call. A null result is 0. */
typedef struct Local {
    const char *name;
    int64_t pe;
    uint64_t a, b, c; /* the arguments */
    uint64_t *rest;   /* where p_strtok goes on */
} Local;

#define UNBOUNDED UINT64_MAX

static unsigned char peek(const Local *local, uint64_t pointer)
{
    return mpl_peek(local->name, local->pe, pointer);
}

static uint64_t length_of(const Local *local, uint64_t text, uint64_t limit)
{
    return mpl_text_length(local->name, local->pe, text, limit);
}

static uint64_t find_byte(const Local *local)
{
    for (uint64_t i = 0; i < local->c; i++)
        if (peek(local, local->a + i) == (unsigned char)local->b)
            return local->a + i;
    return 0;
}

static int compare(const Local *local, uint64_t limit, bool is_text)
{
    for (uint64_t i = 0; i < limit; i++) {
        int a = peek(local, local->a + i), b = peek(local, local->b + i);
        if (a != b || (is_text && !a))
            return a - b;
    }
    return 0;
}

/* Writes `length` bytes of the second argument at `to`, and zeros up to `size` bytes in all. */
static uint64_t put(const Local *local, uint64_t to, uint64_t length, uint64_t size)
{
    mpl_check_target(local->name, local->pe, to, size);
    mpl_copy_from((MplPatch){local->pe, 1, to, length}, local->pe, local->b);
    for (uint64_t i = length; i < size; i++)
        *mpl_byte(local->pe, to + i) = '\0';
    return local->a;
}

static uint64_t put_text(const Local *local, uint64_t to, uint64_t limit)
{
    uint64_t length = length_of(local, local->b, limit);
    return put(local, to, length, length + 1);
}

static uint64_t append(const Local *local, uint64_t limit)
{
    return put_text(local, local->a + length_of(local, local->a, UNBOUNDED), limit);
}

static uint64_t find_character(const Local *local, uint64_t text, unsigned char wanted,
                               bool is_last)
{
    for (uint64_t found = 0;; text++) {
        unsigned char c = peek(local, text);
        if (c == wanted)
            found = text;
        if (!c || (found && !is_last))
            return found;
    }
}

static uint64_t find_text(const Local *local)
{
    uint64_t length = length_of(local, local->b, UNBOUNDED);

    for (Local rest = *local;; rest.a++) {
        if (compare(&rest, length, true) == 0)
            return rest.a;
        if (!peek(local, rest.a))
            return 0;
    }
}

/* Skips the characters that are, or are not, among those of the second argument. */
static uint64_t skip(const Local *local, uint64_t text, bool is_among)
{
    for (unsigned char c; (c = peek(local, text)); text++)
        if ((find_character(local, local->b, c, false) != 0) != is_among)
            break;
    return text;
}

static uint64_t unless_at_end(const Local *local, uint64_t text)
{
    return peek(local, text) ? text : 0;
}

static uint64_t next_token(const Local *local)
{
    uint64_t text = local->a ? local->a : *local->rest;
    uint64_t token = text ? unless_at_end(local, skip(local, text, true)) : 0;
    uint64_t end = token ? unless_at_end(local, skip(local, token, false)) : 0;

    *local->rest = end ? end + 1 : 0;
    if (end)
        put(local, end, 0, 1);
    return token;
}

/* A double is returned as its bits. */
static uint64_t parse_number(const Local *local, bool is_floating)
{
    char *text = mpl_text_copy(local->name, local->pe, local->a, UNBOUNDED);
    uint64_t bits;

    if (is_floating)
        memcpy(&bits, &(double){strtod(text, NULL)}, sizeof bits);
    else
        bits = strtol(text, NULL, 10);
    free(text);
    return bits;
}

/* ---- From one PE to all ---- */

typedef struct Routine {
    uint64_t (*run)(const Local *);
    int sizes[MPL_MAX_PARAMETERS + 1];
} Routine;

typedef struct Task {
    const Routine *routine;
    MplCall call;
    uint64_t *rests;
} Task;

static uint64_t argument_on(const Task *task, int index, int64_t pe)
{
    const void *plane = task->call.argument[index];
    if (!plane)
        return 0;
    bool is_int = task->routine->sizes[index + 1] == sizeof(int);
    return is_int ? ((const uint32_t *)plane)[pe] : ((const uint64_t *)plane)[pe];
}

static void run_range(const Task *task, int64_t begin, int64_t end)
{
    MPL_EACH_ACTIVE (pe, begin, end) {
        Local local = {
            .name = task->call.name,
            .pe = pe,
            .a = argument_on(task, 0, pe),
            .b = argument_on(task, 1, pe),
            .c = argument_on(task, 2, pe),
            .rest = task->rests ? task->rests + pe : NULL,
        };
        uint64_t result = task->routine->run(&local);
        if (task->routine->sizes[0] == sizeof(int))
            ((int32_t *)task->call.result)[pe] = result;
        else
            ((uint64_t *)task->call.result)[pe] = result;
    }
}

MPL_KERNEL(run_task, Task, run_range, MPL_KERNEL_UNEVEN)

enum { INT = sizeof(int), LONG = sizeof(long), POINTER = MPL_POINTER };

/* The expression gives one PE's result; the sizes are those of the result and the parameters. */
#define DEFINE(name, expression, ...) \
    static uint64_t name##_on_one(const Local *l) \
    { \
        return expression; \
    } \
\
    MPL_ROUTINE void name(void) \
    { \
        static const Routine routine = {name##_on_one, {__VA_ARGS__}}; \
        run_task(&(Task){&routine, mpl_call_open(#name, routine.sizes), NULL}); \
    }

/* A pointer into a singular argument comes back as the plain C pointer that it is. */
#define PLAIN(pointer) ((pointer) & ~MPL_ACU_POINTER)

DEFINE(p_memchr, PLAIN(find_byte(l)), POINTER, POINTER, INT, LONG)
DEFINE(p_memcmp, compare(l, l->c, false), INT, POINTER, POINTER, LONG)
DEFINE(p_strlen, length_of(l, l->a, UNBOUNDED), LONG, POINTER)
DEFINE(p_strcpy, put_text(l, l->a, UNBOUNDED), POINTER, POINTER, POINTER)
DEFINE(p_strncpy, put(l, l->a, length_of(l, l->b, l->c), l->c), POINTER, POINTER, POINTER, LONG)
DEFINE(p_strcat, append(l, UNBOUNDED), POINTER, POINTER, POINTER)
DEFINE(p_strncat, append(l, l->c), POINTER, POINTER, POINTER, LONG)
DEFINE(p_strcmp, compare(l, UNBOUNDED, true), INT, POINTER, POINTER)
DEFINE(p_strncmp, compare(l, l->c, true), INT, POINTER, POINTER, LONG)
DEFINE(p_strchr, PLAIN(find_character(l, l->a, l->b, false)), POINTER, POINTER, INT)
DEFINE(p_strrchr, PLAIN(find_character(l, l->a, l->b, true)), POINTER, POINTER, INT)
DEFINE(p_strstr, PLAIN(find_text(l)), POINTER, POINTER, POINTER)
DEFINE(p_strpbrk, PLAIN(unless_at_end(l, skip(l, l->a, false))), POINTER, POINTER, POINTER)
DEFINE(p_strspn, skip(l, l->a, true) - l->a, LONG, POINTER, POINTER)
DEFINE(p_strcspn, skip(l, l->a, false) - l->a, LONG, POINTER, POINTER)
DEFINE(p_atoi, parse_number(l, false), INT, POINTER)
DEFINE(p_atol, parse_number(l, false), LONG, POINTER)
DEFINE(p_atof, parse_number(l, true), sizeof(double), POINTER)

MPL_ROUTINE void p_strtok(void)
{
    static const Routine routine = {next_token, {POINTER, POINTER, POINTER}};
    static MplKept rests;
    MplCall call = mpl_call_open(__func__, routine.sizes);

    run_task(&(Task){&routine, call, mpl_kept_plane(&rests, POINTER)});
}
