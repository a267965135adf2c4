/* The report of messages that MPL_TRAFFIC asks for. */
#ifndef MPL_BACKENDS_MPI_TRAFFIC_H
#define MPL_BACKENDS_MPI_TRAFFIC_H

#include <stdbool.h>

bool mpl_traffic_is_wanted(void);

/* All ranks call it, and rank 0 prints. */
void mpl_traffic_report(void);

#endif
