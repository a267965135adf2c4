/* Letting the lowest PEs go first in every round comes to the same as taking the messages in PE
   order, and giving each the first round in which both its ports are free. So there is one pass
   over the PEs, however many rounds it takes, and a port's busy rounds are a set of bits. */
#include "profile/rounds.h"

#include "array/active.h"
#include "array/cluster.h"
#include "host/zeroed.h"

/* A message for which the first 64 rounds had no room. */
typedef struct Late {
    int32_t from, to;
} Late;

struct MplPorts {
    int64_t count;
    int32_t *cluster_of;           /* by PE */
    uint64_t *sending, *receiving; /* by cluster: the first 64 rounds */
    int64_t *received, *queueing;
    Late *late;
};

/* A port's rounds after the first 64. */
typedef struct LatePort {
    int32_t sends[MPL_CLUSTER_PES], send_count;
    int64_t arrivals, rounds;
    uint64_t *receiving;
    int64_t full_words;
} LatePort;

MplPorts *mpl_ports_new(void)
{
    MplPorts *ports = MPL_ZEROED(MplPorts, 1);
    int64_t count = mpl_cluster_of(mpl_machine()->nproc - 1) + 1;
    *ports = (MplPorts){count,
                        MPL_ZEROED(int32_t, mpl_machine()->nproc),
                        MPL_ZEROED(uint64_t, count),
                        MPL_ZEROED(uint64_t, count),
                        MPL_ZEROED(int64_t, count),
                        MPL_ZEROED(int64_t, count),
                        MPL_ZEROED(Late, mpl_machine()->nproc)};
    for (int32_t pe = 0; pe < mpl_machine()->nproc; pe++)
        ports->cluster_of[pe] = (int32_t)mpl_cluster_of(pe);
    return ports;
}

void mpl_ports_free(MplPorts *ports)
{
    if (!ports)
        return;
    free(ports->cluster_of);
    free(ports->sending);
    free(ports->receiving);
    free(ports->received);
    free(ports->queueing);
    free(ports->late);
    free(ports);
}

const int64_t *mpl_ports_received(const MplPorts *ports)
{
    return ports->received;
}

const int64_t *mpl_ports_queueing(const MplPorts *ports)
{
    return ports->queueing;
}

static int64_t rounds_in(uint64_t busy)
{
    return busy ? 64 - __builtin_clzll(busy) : 0;
}

static void book_late_round(LatePort *from, LatePort *to)
{
    while (to->receiving[to->full_words] == UINT64_MAX)
        to->full_words++;
    for (int64_t word = to->full_words;; word++) {
        uint64_t busy = to->receiving[word];
        for (int i = 0; i < from->send_count; i++)
            busy |= (uint64_t)(from->sends[i] / 64 == word) << from->sends[i] % 64;
        if (busy != UINT64_MAX) {
            int bit = __builtin_ctzll(~busy);
            to->receiving[word] |= UINT64_C(1) << bit;
            from->sends[from->send_count++] = (int32_t)(64 * word + bit);
            to->rounds = mpl_max(to->rounds, 64 * word + bit + 1);
            return;
        }
    }
}

/* A message waits only for those to its own port, and for the others of its cluster. */
static int64_t words_for(int64_t arrivals)
{
    return (arrivals + MPL_CLUSTER_PES) / 64 + 1;
}

/* By cluster, for the caller to free. */
static LatePort *route_late(const MplPorts *ports, int64_t late_count)
{
    LatePort *all = MPL_ZEROED(LatePort, ports->count);
    uint64_t *words =
        MPL_ZEROED(uint64_t, words_for(late_count + 64 * ports->count) + ports->count);

    for (int64_t i = 0; i < late_count; i++)
        all[ports->late[i].to].arrivals++;
    for (int64_t i = 0, used = 0; i < ports->count; used += words_for(all[i++].arrivals))
        all[i].receiving = words + used;
    for (const Late *late = ports->late; late < ports->late + late_count; late++)
        book_late_round(&all[late->from], &all[late->to]);
    free(words);
    return all;
}

/* Notes each port's queueing, and returns the rounds that the slowest took. */
static int64_t finish(MplPorts *ports, int64_t late_count)
{
    LatePort *late = late_count ? route_late(ports, late_count) : NULL;
    int64_t most = 0;
    for (int64_t i = 0; i < ports->count; i++) {
        int64_t rounds =
            late && late[i].rounds ? 64 + late[i].rounds : rounds_in(ports->receiving[i]);
        ports->queueing[i] += mpl_max(rounds - MPL_CLUSTER_PES, 0);
        most = mpl_max(most, rounds);
    }
    free(late);
    return most;
}

int64_t mpl_ports_route(MplPorts *ports, const int32_t *partners)
{
    const MplPorts own = *ports; /* which no store below can change */
    const int64_t nproc = mpl_machine()->nproc;
    const uint64_t *active = mpl_active_set();
    int64_t late_count = 0;

    memset(own.sending, 0, own.count * sizeof *own.sending);
    memset(own.receiving, 0, own.count * sizeof *own.receiving);
    for (int64_t grain = 0; grain < nproc; grain += MPL_GRAIN) {
        for (uint64_t bits = active[grain / MPL_GRAIN]; bits; bits &= bits - 1) {
            int64_t pe = grain + __builtin_ctzll(bits);
            if ((uint32_t)partners[pe] >= nproc)
                continue;
            int32_t from = own.cluster_of[pe], to = own.cluster_of[partners[pe]];
            uint64_t sending = own.sending[from], receiving = own.receiving[to];
            uint64_t round = ~(sending | receiving) & ((sending | receiving) + 1);
            own.sending[from] = sending | round;
            own.receiving[to] = receiving | round;
            own.received[to]++;
            if (!round)
                own.late[late_count++] = (Late){from, to};
        }
    }
    return finish(ports, late_count);
}
