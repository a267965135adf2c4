/* Writes the summary and the two files when a profiled program exits. */
#include "machine/fault.h"
#include "profile/document.h"
#include "profile/page.h"
#include "profile/summary.h"

#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct {
    pid_t process; /* the one that reports: a forked child would overwrite its files */
    char *folder;  /* where the program started, or NULL if that is gone */
} origin;

void mpl_profile_register(MplUnit *unit)
{
    if (!origin.process) {
        origin.process = getpid();
        origin.folder = getcwd(NULL, 0);
    }
    mpl_count_unit(unit);
}

static void save(const MplBill *bill, const char *suffix, void write(FILE *, const MplBill *))
{
    const char *chosen = getenv("MPL_PROFILE");
    bool is_chosen = chosen && *chosen;
    const char *stem = is_chosen ? chosen : bill->program;
    bool is_relative = *stem != '/' && origin.folder;
    char *path;
    if (asprintf(&path, "%s%s%s%s.%s", is_relative ? origin.folder : "", is_relative ? "/" : "",
                 stem, is_chosen ? "" : ".profile", suffix) < 0)
        mpl_fail(NULL, "out of memory");

    const char *name = path + (is_relative ? strlen(origin.folder) + 1 : 0);
    FILE *out = fopen(path, "we");
    if (out)
        write(out, bill);
    bool is_whole = out && !ferror(out);
    if (out && fclose(out) == 0 && is_whole)
        fprintf(stderr, "Wrote %s\n", name);
    else
        fprintf(stderr, "%s: error: cannot write '%s': %s; MPL_PROFILE can name another place\n",
                bill->program, name, strerror(errno));
    free(path);
}

/* The priority puts it after the program's own destructors. */
__attribute__((destructor(101))) static void report(void)
{
    if (origin.process != getpid())
        return;
    /* The program's locale might write a decimal comma. */
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL), own = uselocale(plain);
    MplBill bill = mpl_bill_new(program_invocation_short_name, mpl_count_finish());
    fflush(stdout);
    mpl_summary_write(stderr, &bill);
    save(&bill, "html", mpl_page_write);
    save(&bill, "json", mpl_document_write);
    mpl_bill_free(&bill);
    uselocale(own);
    freelocale(plain);
}
