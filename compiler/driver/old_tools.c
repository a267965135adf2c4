#include "driver/old_tools.h"

#include "driver/report.h"
#include "support/platform.h"
#include "support/vec.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char usage[] = "mplimit PROGRAM [cmem SIZE] [pmem SIZE]";

static bool is_size(const char *text)
{
    size_t digits = strspn(text, "0123456789");
    return digits && (!text[digits] || (strchr("kKmM", text[digits]) && !text[digits + 1]));
}

/* -Zq and -Zn silenced the banners of MasPar's tools. */
static char **after_quiet_flags(char **words)
{
    while (*words && strncmp(*words, "-Z", 2) == 0)
        words++;
    return words;
}

bool old_tools_limit(char **words)
{
    if (*words && strcmp(*words, "--help") == 0) {
        printf("Usage: %s\nFor old makefiles. It changes nothing: memory grows as needed.\n",
               usage);
        return true;
    }
    words = after_quiet_flags(words);
    if (!*words)
        return report_error("usage: %s", usage);
    if (access(*words, F_OK) != 0)
        return report_error("cannot find '%s': %s", *words, strerror(errno));

    for (words++; *words; words += 2) {
        if (strcmp(words[0], "cmem") != 0 && strcmp(words[0], "pmem") != 0)
            return report_error("unknown limit '%s'; usage: %s", words[0], usage);
        if (!words[1] || !is_size(words[1]))
            return report_error("'%s' needs a size after it, such as 64K", words[0]);
    }
    return true;
}

bool old_tools_become(const char *tool, char **words)
{
    Arena arena = {0};
    VEC(char *) argv = {0};
    VEC_PUSH(&arena, argv,
             arena_printf(&arena, "%s%s", TARGET_IS_CROSS ? "aarch64-linux-gnu-" : "", tool));
    words = after_quiet_flags(words);
    do
        VEC_PUSH(&arena, argv, *words);
    while (*words++);
    execvp(argv.items[0], argv.items);
    report_error("cannot run '%s': %s", argv.items[0], strerror(errno));
    arena_free(&arena);
    return false;
}
