#include "check/report.h"

#include <errno.h>
#include <inttypes.h>
#include <search.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

MplPhrase mpl_phrase(const char *format, ...)
{
    MplPhrase phrase;
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(phrase.text, sizeof phrase.text, format, arguments);
    va_end(arguments);
    return phrase;
}

MplPhrase mpl_pe_phrase(int64_t pe)
{
    return mpl_phrase("PE %" PRId64 " (ixproc %" PRId64 ", iyproc %" PRId64 ")", pe,
                      pe % mpl_machine()->nxproc, pe / mpl_machine()->nxproc);
}

MplPhrase mpl_site_phrase(const MplSite *site)
{
    return site ? mpl_phrase(" at %s:%" PRId64, site->file, site->line) : (MplPhrase){""};
}

/* A line of a header has a site in each object file that includes it. */
static int compare_sites(const void *left, const void *right)
{
    const MplSite *a = left, *b = right;
    return a->line != b->line ? (a->line > b->line) - (a->line < b->line)
                              : strcmp(a->file, b->file);
}

/* C code may call the library before any MPL code has. */
static const MplSite *present_site(void)
{
    static const MplSite front_end = {"<front end>", 0};
    return mpl_call_site() ? mpl_call_site() : &front_end;
}

/* All arrays share the warnings. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

bool mpl_has_warned(const MplWarning *warning)
{
    pthread_mutex_lock(&lock);
    bool is_known = tfind(present_site(), &warning->lines, compare_sites);
    pthread_mutex_unlock(&lock);
    return is_known;
}

void mpl_warn_once(MplWarning *warning, MplPhrase message)
{
    if (mpl_has_warned(warning))
        return;
    const MplSite *site = present_site();
    int program_errno = errno;

    pthread_mutex_lock(&lock);
    tsearch(site, &warning->lines, compare_sites);
    pthread_mutex_unlock(&lock);
    fflush(stdout);
    fprintf(stderr, "%s:%" PRId64 ": warning: %s\n", site->file, site->line, message.text);
    errno = program_errno;
}
