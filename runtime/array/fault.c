/* The words for the faults that compiled code reports. */
#include "host/fault.h"

#include "array/array.h"

#include <inttypes.h>

static _Noreturn void fail_range(const MplSite *site, const char *what, int64_t value, int count)
{
    mpl_fail(site, "proc %s %" PRId64 " is outside the %dx%d array (0 to %d)", what, value,
             mpl_machine()->nxproc, mpl_machine()->nyproc, count - 1);
}

void mpl_fault(const MplSite *site, MplFault fault, int64_t pe, int64_t value)
{
    const MplMachine *machine = mpl_machine();

    switch (fault) {
    case MPL_FAULT_DIVIDE: mpl_fail_on(site, pe, "division by zero on PE %" PRId64, pe);
    case MPL_FAULT_ROUTER:
        mpl_fail_on(site, pe,
                    "router index %" PRId64 " on PE %" PRId64
                    " is outside the %dx%d array (0 to %d)",
                    value, pe, machine->nxproc, machine->nyproc, machine->nproc - 1);
    case MPL_FAULT_PROC: fail_range(site, "index", value, machine->nproc);
    case MPL_FAULT_PROC_ROW: fail_range(site, "row", value, machine->nyproc);
    case MPL_FAULT_PROC_COLUMN: fail_range(site, "column", value, machine->nxproc);
    case MPL_FAULT_BIN:
        mpl_fail_on(site, pe, "index %" PRId64 " on PE %" PRId64 " is outside the bins", value, pe);
    case MPL_FAULT_SHAPE:
        mpl_fail(site,
                 "the array has the shape %dx%d, but the code was compiled with --shape=%dx%d",
                 machine->nxproc, machine->nyproc, (int32_t)value, (int32_t)(value >> 32));
    case MPL_FAULT_SIGNATURE: break;
    }
    mpl_fail(site, "this function and its caller disagree on which arguments or result are plural; "
                   "declare it with a prototype");
}
