/* Passes chosen by name, for --passes. */
#ifndef MPLC_PASSES_NAMED_H
#define MPLC_PASSES_NAMED_H

#include "passes/passes.h"

/* Runs only the passes that `names` lists, between commas. Returns NULL, or why it cannot. */
const char *passes_run_named(IrModule *module, const PassOptions *options, const char *names);

#endif
