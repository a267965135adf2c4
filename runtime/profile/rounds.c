/* Letting the lowest PEs go first in every round comes to the same as taking the messages in PE
   order, and giving each the first round in which both its ports are free. So there is one pass
   over the PEs, however many rounds it takes, and a port's busy rounds are a set of bits. Programs
   repeat their patterns, so each one's outcome is kept, under a 64-bit fingerprint. */
#include "profile/rounds.h"

#include "array/active.h"
#include "array/cluster.h"
#include "host/vector.h"
#include "host/zeroed.h"

enum { MEMORY_BYTES = 8 << 20, MOST_OUTCOMES = 4096 };

/* What one pattern of messages comes to. */
typedef struct Outcome {
    uint64_t fingerprint;
    int64_t times; /* that are not yet in the totals */
    int64_t rounds;
    int32_t *received, *queueing; /* by cluster; NULL until first used */
} Outcome;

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
    Outcome *outcomes; /* by fingerprint */
    int64_t outcome_count;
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
    int64_t outcomes = mpl_clamp(MEMORY_BYTES / (2 * sizeof(int32_t) * count), 64, MOST_OUTCOMES);
    *ports = (MplPorts){count,
                        MPL_ZEROED(int32_t, mpl_machine()->nproc),
                        MPL_ZEROED(uint64_t, count),
                        MPL_ZEROED(uint64_t, count),
                        MPL_ZEROED(int64_t, count),
                        MPL_ZEROED(int64_t, count),
                        MPL_ZEROED(Late, mpl_machine()->nproc),
                        MPL_ZEROED(Outcome, outcomes),
                        outcomes};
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
    for (int64_t i = 0; i < ports->outcome_count; i++)
        free(ports->outcomes[i].received);
    free(ports->outcomes);
    free(ports);
}

static void add_to_totals(MplPorts *ports, Outcome *outcome)
{
    for (int64_t i = 0; outcome->received && i < ports->count; i++) {
        ports->received[i] += outcome->times * outcome->received[i];
        ports->queueing[i] += outcome->times * outcome->queueing[i];
    }
    outcome->times = 0;
}

void mpl_ports_add_up(MplPorts *ports)
{
    for (int64_t i = 0; i < ports->outcome_count; i++)
        add_to_totals(ports, &ports->outcomes[i]);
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
static int64_t finish(const MplPorts *ports, int64_t late_count, int32_t *queueing)
{
    LatePort *late = late_count ? route_late(ports, late_count) : NULL;
    int64_t most = 0;
    for (int64_t i = 0; i < ports->count; i++) {
        int64_t rounds =
            late && late[i].rounds ? 64 + late[i].rounds : rounds_in(ports->receiving[i]);
        queueing[i] = (int32_t)mpl_max(rounds - MPL_CLUSTER_PES, 0);
        most = mpl_max(most, rounds);
    }
    free(late);
    return most;
}

static void simulate(const MplPorts *ports, const int32_t *partners, Outcome *outcome)
{
    const MplPorts own = *ports; /* which no store below can change */
    const int64_t nproc = mpl_machine()->nproc;
    const uint64_t *active = mpl_active_set();
    int32_t *received = memset(outcome->received, 0, own.count * sizeof *received);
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
            received[to]++;
            if (!round)
                own.late[late_count++] = (Late){from, to};
        }
    }
    outcome->rounds = finish(ports, late_count, outcome->queueing);
}

MPL_INLINE uint64_t stir(uint64_t state, uint64_t word)
{
    state = (state ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return state ^ state >> 32;
}

MPL_VECTORIZED static uint64_t fingerprint_of(const int32_t *partners, const uint64_t *active,
                                              int64_t nproc)
{
    enum { LANES = MPL_GRAIN / 2 };
    uint64_t lanes[LANES] = {0}, whole = 1;
    int64_t pe = 0;

    for (; pe + MPL_GRAIN <= nproc; pe += MPL_GRAIN) {
        uint64_t bits = active[pe / MPL_GRAIN];
        whole = stir(whole + 1, bits);
        if (!bits)
            continue;
        for (uint64_t i = 0; i < LANES; i++) {
            uint64_t low = (uint32_t)partners[pe + i] & -(bits >> i & 1);
            uint64_t high = (uint32_t)partners[pe + LANES + i] & -(bits >> (LANES + i) & 1);
            lanes[i] = stir(lanes[i], high << 32 | low);
        }
    }
    for (; pe < nproc; pe++)
        whole = stir(whole + 1, mpl_set_has(active, pe) ? (uint32_t)partners[pe] : UINT64_MAX);
    for (int i = 0; i < LANES; i++)
        whole = stir(whole + 1, lanes[i]);
    return whole;
}

/* Of a few places for the fingerprint, the one that has it, or else the one least used. */
static Outcome *place_for(const MplPorts *ports, uint64_t fingerprint)
{
    enum { WAYS = 4 };
    Outcome *first = &ports->outcomes[fingerprint % (ports->outcome_count - WAYS)], *least = first;

    for (Outcome *outcome = first; outcome < first + WAYS; outcome++) {
        if (outcome->received && outcome->fingerprint == fingerprint)
            return outcome;
        least = outcome->times < least->times ? outcome : least;
    }
    return least;
}

int64_t mpl_ports_route(MplPorts *ports, const int32_t *partners)
{
    uint64_t fingerprint = fingerprint_of(partners, mpl_active_set(), mpl_machine()->nproc);
    Outcome *outcome = place_for(ports, fingerprint);

    if (!outcome->received || outcome->fingerprint != fingerprint) {
        add_to_totals(ports, outcome);
        outcome->fingerprint = fingerprint;
        outcome->received = mpl_resize(outcome->received, 2 * ports->count * sizeof(int32_t));
        outcome->queueing = outcome->received + ports->count;
        simulate(ports, partners, outcome);
    }
    outcome->times++;
    return outcome->rounds;
}
