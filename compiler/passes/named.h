/* Passes chosen by name, for --passes. */
#ifndef MPLC_PASSES_NAMED_H
#define MPLC_PASSES_NAMED_H

#include "passes/passes.h"

/* Runs only the passes that `names` lists, between commas. Returns NULL, or why it cannot.
   Kernels that should have records first get fresh ones, which the parser leaves empty. */
const char *passes_run_named(IrModule *module, const PassOptions *options, const char *names);

#endif
