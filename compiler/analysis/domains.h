/* Finds for each kernel a set beyond which nothing that it does can be seen. */
#ifndef MPLC_ANALYSIS_DOMAINS_H
#define MPLC_ANALYSIS_DOMAINS_H

#include "analysis/liveness.h"

/* Completes the kernels' records. `is_consumed` says by temp whether it outlives its kernel. */
void domains_find(Arena *scratch, IrModule *module, IrFunction *function, const Liveness *liveness,
                  const bool *is_consumed);

#endif
