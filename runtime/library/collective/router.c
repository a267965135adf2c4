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

/* A cluster's port sends one message and receives one. The lowest PE that asks for it wins. */
MPL_ROUTINE void connected(void)
{
    MplCall call = MPL_CALL(sizeof(int), sizeof(int));
    mpl_check_routes(call.argument[0]);
    int64_t words = mpl_cluster_of(mpl_machine()->nproc - 1) / 64 + 1;
    uint64_t *sending = MPL_ZEROED(uint64_t, 2 * words), *receiving = sending + words;

    MPL_EACH_PIECE (piece) {
        const int32_t *targets = mpl_call_view(&call, 0, piece);
        int32_t *results = mpl_call_results(&call, piece);
        MPL_EACH_ACTIVE_IN (pe, piece) {
            int64_t own = mpl_cluster_of(pe);
            results[pe] =
                !mpl_set_has(sending, own) && !mpl_set_has(receiving, mpl_cluster_of(targets[pe]));
            if (results[pe]) {
                mpl_set_add(sending, own);
                mpl_set_add(receiving, mpl_cluster_of(targets[pe]));
            }
        }
    }
    free(sending);
}
