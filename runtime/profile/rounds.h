/* Simulates the router. In a round each cluster's port sends at most one message and receives at
   most one, and the lowest PEs go first, as they do in `connected`. */
#ifndef MPL_PROFILE_ROUNDS_H
#define MPL_PROFILE_ROUNDS_H

#include <stdint.h>

typedef struct MplPorts MplPorts;

/* For the machine's present shape. */
MplPorts *mpl_ports_new(void);
void mpl_ports_free(MplPorts *ports);

/* The rounds until every active PE has reached its partner. One that names no PE is passed over. */
int64_t mpl_ports_route(MplPorts *ports, const int32_t *partners);

/* Brings the totals below up to date. */
void mpl_ports_add_up(MplPorts *ports);

/* By cluster, the messages that have arrived in all. */
const int64_t *mpl_ports_received(const MplPorts *ports);

/* By cluster, the rounds beyond 16 until its last message arrived, summed over all operations. */
const int64_t *mpl_ports_queueing(const MplPorts *ports);

#endif
