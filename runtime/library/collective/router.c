/* Combining sends, and the contest for the router's ports. */
#include "array/cluster.h"
#include "host/zeroed.h"
#include "library/call.h"

MPL_NEEDS(send);

static void send(MplCall call, MplCombination combination)
{
    int64_t limit = mpl_check_routes(call.argument[1]);
    MPL_ON_PES(send, combination, mpl_call_operands(&call), limit);
}

#define DEFINE_SENDWITH(name, T, ...) \
    MPL_ROUTINE void sendwith##name(void) \
    { \
        send(MPL_CALL(sizeof(T), sizeof(T), sizeof(int)), MPL_COMBINATION_##name); \
    }

MPL_COMBINATIONS(DEFINE_SENDWITH)

enum { SENDING = 1, RECEIVING = 2 };

/* A cluster's port sends one message and receives one. The lowest PE that asks for it wins. */
MPL_ROUTINE void connected(void)
{
    MplCall call = MPL_CALL(sizeof(int), sizeof(int));
    mpl_check_routes(call.argument[0]);
    const int32_t *targets = mpl_call_view(&call, 0);
    int32_t *results = mpl_call_results(&call);
    uint8_t *ports = MPL_ZEROED(uint8_t, mpl_cluster_of(mpl_machine()->nproc - 1) + 1);

    MPL_EACH_ACTIVE (pe) {
        uint8_t *own = &ports[mpl_cluster_of(pe)];
        uint8_t *other = *own & SENDING ? NULL : &ports[mpl_cluster_of(targets[pe])];
        results[pe] = other && !(*other & RECEIVING);
        if (results[pe]) {
            *own |= SENDING;
            *other |= RECEIVING;
        }
    }
    free(ports);
    MPL_ON_PES(commit);
}
