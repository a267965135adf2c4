/* Combining sends, and the contest for the router's ports. */
#include "array/cluster.h"
#include "host/vector.h"
#include "library/call.h"
#include "array/families.h"

/* Senders are taken in `iproc` order, which fixes the rounding. Adding 0 to the identity makes the
   sum of nothing 0.0 and not -0.0. */
#define DEFINE_SENDWITH(name, T, OPERATOR, identity) \
    MPL_ROUTINE void sendwith##name(void) \
    { \
        MplCall call = MPL_CALL(sizeof(T), sizeof(T), sizeof(int)); \
        const T *values = call.argument[0]; \
        const int32_t *targets = call.argument[1]; \
        T *results = call.result; \
        int64_t nproc = mpl_machine.nproc; \
\
        mpl_check_routes(targets); \
        mpl_fill(results, &(T){identity + 0}, sizeof(T), nproc); \
        for (int64_t tile = 0; tile < nproc; tile += MPL_GRAIN) \
            for (uint64_t bits = mpl_machine.active[tile / MPL_GRAIN]; bits; bits &= bits - 1) { \
                int64_t pe = tile + __builtin_ctzll(bits); \
                T *result = &results[targets[pe]]; \
                *result = OPERATOR(*result, values[pe]); \
            } \
    }

MPL_COMBINATIONS(DEFINE_SENDWITH)

enum { SENDING = 1, RECEIVING = 2 };

/* A cluster's port sends one message and receives one. The lowest PE that asks for it wins. */
MPL_ROUTINE void connected(void)
{
    MplCall call = MPL_CALL(sizeof(int), sizeof(int));
    const int32_t *targets = call.argument[0];
    int32_t *results = call.result;
    uint8_t *ports = mpl_plane(mpl_call_scratch(&call, 1));

    mpl_check_routes(targets);
    memset(ports, 0, mpl_cluster_of(mpl_machine.nproc - 1) + 1);
    MPL_EACH_ACTIVE (pe, 0, mpl_machine.nproc) {
        uint8_t *own = &ports[mpl_cluster_of(pe)];
        uint8_t *other = *own & SENDING ? NULL : &ports[mpl_cluster_of(targets[pe])];
        results[pe] = other && !(*other & RECEIVING);
        if (results[pe]) {
            *own |= SENDING;
            *other |= RECEIVING;
        }
    }
}
