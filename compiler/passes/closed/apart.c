/* What follows for a whole module from the PEs' lying apart from the ACU: its addresses mean
   nothing there unless they are sent, and its clocks run on while they work. */
#include "passes/steps.h"

#include <string.h>

static bool reads_clock(const IrInst *inst)
{
    static const char *const names[] = {"clock",           "clock_gettime", "gettimeofday",
                                        "getrusage",       "time",          "times",
                                        "timespec_get",    "ftime",         "dpuTimerStart",
                                        "dpuTimerElapsed", "dpuTimerTicks", "omp_get_wtime"};
    const IrObject *callee = ir_callee(inst);
    for (size_t i = 0; callee && callee->name && !callee->is_defined && i < COUNT_OF(names); i++)
        if (strcmp(callee->name, names[i]) == 0)
            return true;
    return false;
}

static void wait_for_clock(void *context, IrList *list, IrInst *inst)
{
    const IrBuilder *place = context;
    if (!reads_clock(inst))
        return;
    IrBuilder builder = ir_builder_before(place->module, place->function, list, inst);
    ir_runtime_call(&builder, "mpl_finish", NULL, 0);
}

void apart_run(Pass *pass)
{
    IrModule *module = pass->module;
    VEC_EACH (function, module->functions)
        ir_walk(&(*function)->body, wait_for_clock,
                &(IrBuilder){.module = module, .function = *function});
    VEC_EACH (object, module->globals)
        (*object)->is_captured = !(*object)->is_plural;
}
