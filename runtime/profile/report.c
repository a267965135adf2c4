/* Writes the summary and the two files when a profiled program exits. */
#include "host/draft.h"
#include "host/fault.h"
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
        origin.folder = get_current_dir_name();
    }
    mpl_count_unit(unit);
}

typedef struct Output {
    const char *suffix;
    void (*write)(FILE *, const MplBill *);
    char *name;
    int error;
} Output;

static char *joined(const char *a, const char *b, const char *c)
{
    char *text = mpl_resize(NULL, strlen(a) + strlen(b) + strlen(c) + 1);
    stpcpy(stpcpy(stpcpy(text, a), b), c);
    return text;
}

static void save(Output *output, const MplBill *bill)
{
    const char *stem = getenv("MPL_PROFILE");
    output->name = stem && *stem ? joined(stem, "", output->suffix)
                                 : joined(bill->program, ".profile", output->suffix);
    bool is_relative = *output->name != '/' && origin.folder;
    char *path = joined(is_relative ? origin.folder : "", is_relative ? "/" : "", output->name);

    MplDraft draft;
    output->error = mpl_draft_open(&draft, path);
    if (!output->error) {
        output->write(draft.stream, bill);
        output->error = mpl_draft_commit(&draft);
    }
    free(path);
}

static void announce(const Output *output, const char *program)
{
    if (output->error)
        fprintf(stderr, "%s: error: cannot write '%s': %s; MPL_PROFILE can name another place\n",
                program, output->name, strerror(output->error));
    else
        fprintf(stderr, "Wrote %s\n", output->name);
}

/* The priority puts it after the program's own destructors. The files come first, as writing to a
   closed pipe ends the process. */
__attribute__((destructor(101))) static void report(void)
{
    if (origin.process != getpid())
        return;
    /* The program's locale might write a decimal comma. */
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL), own = uselocale(plain);
    MplBill bill = mpl_bill_new(program_invocation_short_name, mpl_count_finish());
    Output outputs[] = {{.suffix = ".html", .write = mpl_page_write},
                        {.suffix = ".json", .write = mpl_document_write}};
    const Output *end = outputs + sizeof outputs / sizeof *outputs;

    for (Output *output = outputs; output < end; output++)
        save(output, &bill);
    fflush(stdout);
    mpl_summary_write(stderr, &bill);
    for (const Output *output = outputs; output < end; output++) {
        announce(output, bill.program);
        free(output->name);
    }
    mpl_bill_free(&bill);
    uselocale(own);
    freelocale(plain);
}
