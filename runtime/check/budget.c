#include "check/budget.h"

#include "array/active.h"
#include "check/report.h"
#include "check/state.h"
#include "host/fault.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

static int64_t read_limit(void)
{
    const char *text = getenv("MPL_PE_MEMORY");
    if (!text || !*text)
        return INT64_MAX;

    char *unit;
    int64_t count = strtoll(text, &unit, 10);
    int shift = strcasecmp(unit, "K") == 0 ? 10 : strcasecmp(unit, "M") == 0 ? 20 : 0;
    if (!isdigit((unsigned char)*text) || (*unit && !shift) || count > INT32_MAX >> shift)
        mpl_fail(NULL,
                 "MPL_PE_MEMORY is '%s', but a size is a number of bytes below 2048M, such as "
                 "4000, 16K or 1M",
                 text);
    return count << shift;
}

void mpl_budget_reset(void)
{
    mpl_checker()->room = mpl_check_state()->limit = read_limit();
}

static _Noreturn void fail(const MplSite *site, int64_t pe, int64_t automatic, int64_t more,
                           const char *what)
{
    int64_t limit = mpl_check_state()->limit, lasting = limit - mpl_checker()->room + more;

    mpl_fail_on(site, pe,
                "%s would bring %s and all others to %" PRId64
                " bytes, but MPL_PE_MEMORY is %" PRId64 " (%" PRId64
                " static or allocated, %" PRId64 " automatic)",
                what, mpl_pe_phrase(pe).text, lasting + automatic, limit, lasting, automatic);
}

void mpl_budget_spend(const MplSite *site, const char *what, int64_t bytes)
{
    if (mpl_checker()->automatic + bytes > mpl_checker()->room)
        fail(site, mpl_first_active(), mpl_checker()->automatic, bytes, what);
    mpl_checker()->room -= bytes;
}

void mpl_budget_fail(const MplSite *site, int64_t pe, int64_t automatic, const char *what)
{
    fail(site, pe, automatic, 0, what);
}
