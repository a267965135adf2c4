/* What the runtime's tests share. Check runs each test in a process of its own, so each gets a
   fresh machine, and a fault ends only that test. */
#ifndef MPL_TESTS_RUNTIME_FIXTURE_H
#define MPL_TESTS_RUNTIME_FIXTURE_H

#include "array/active.h"
#include "array/arena.h"
#include "array/heap.h"
#include "backends/threads/planes.h"

#include <check.h>
#include <mpl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

/* ck_assert writes a record to a file each time that it passes, which is too slow for inner loops.
 */
#define REQUIRE(condition) \
    do { \
        if (!(condition)) \
            ck_abort_msg("failed: %s", #condition); \
    } while (0)

static const struct {
    int width, height;
} SHAPES[] = {{1, 1}, {5, 3}, {1, 70}, {64, 1}, {64, 64}, {100, 37}, {131, 129}};

/* Splits every kernel between three threads, however short it is. */
static inline void split_always(void)
{
    setenv("MPL_THREADS", "3", true);
    setenv("MPL_SPLIT", "always", true);
}

static inline void use_shape(int index)
{
    mpl_set_shape(SHAPES[index].width, SHAPES[index].height);
}

/* The same sequence in every run. */
static inline int64_t random_below(int64_t limit)
{
    static uint64_t state;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (int64_t)(state >> 33) % limit;
}

/* Makes about one PE in `rarity` active, and never none. */
static inline void activate_some(int64_t rarity)
{
    int64_t set = mpl_heap_allocate(mpl_current, 1);
    uint64_t *bits = mpl_plane(mpl_current, set);
    int64_t certain = random_below(mpl_machine()->nproc);

    for (int64_t pe = 0; pe < mpl_machine()->nproc; pe++)
        bits[pe / 64] |= (uint64_t)(pe == certain || random_below(rarity) == 0) << pe % 64;
    mpl_machine()->active = set;
}

static inline bool is_active(int64_t pe)
{
    return mpl_set_has(mpl_active_set(), pe);
}

static inline void expect_fault(void (*action)(void), const char *text)
{
    FILE *errors = tmpfile();
    ck_assert_ptr_nonnull(errors);
    pid_t child = fork();
    if (child == 0) {
        dup2(fileno(errors), STDERR_FILENO);
        action();
        _exit(0);
    }

    int status;
    char message[512] = "";
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert_int_ge(pread(fileno(errors), message, sizeof message - 1, 0), 0);
    fclose(errors);
    ck_assert_msg(strstr(message, text), "wanted '%s' in '%s'", text, message);
    ck_assert_msg(strchr(message, '\n') == strrchr(message, '\n'), "not one line: '%s'", message);
    ck_assert(WIFEXITED(status) && WEXITSTATUS(status) == 1);
}

/* Makes a suite of one case, and returns the case. */
static inline TCase *suite_with_case(Suite **suite, const char *name)
{
    TCase *tests = tcase_create(name);

    unsetenv("MPL_SHAPE");
    unsetenv("MPL_THREADS");
    unsetenv("MPL_SPLIT");
    tcase_set_timeout(tests, 120);
    *suite = suite_create(name);
    suite_add_tcase(*suite, tests);
    return tests;
}

#endif
