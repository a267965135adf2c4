#include "driver/mplimit.h"

#include "driver/report.h"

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

bool mplimit_run(char **words)
{
    if (*words && strcmp(*words, "--help") == 0) {
        printf("Usage: %s\nFor old makefiles. It changes nothing: memory grows as needed.\n",
               usage);
        return true;
    }
    while (*words && strncmp(*words, "-Z", 2) == 0)
        words++;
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
