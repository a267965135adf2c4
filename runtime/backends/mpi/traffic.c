#include "backends/mpi/traffic.h"

#include "backends/mpi/link.h"
#include "host/figures.h"
#include "host/numbers.h"
#include "host/zeroed.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct Account {
    MplSent sent[MPL_TRAFFIC_COUNT];
    int64_t peak_kilobytes;
} Account;

bool mpl_traffic_is_wanted(void)
{
    const char *setting = getenv("MPL_TRAFFIC");
    return setting && *setting && strcmp(setting, "0") != 0;
}

static void print_row(const char *name, const Account *accounts, MplTraffic traffic)
{
    MplSent all = {0}, most = {0};

    for (int rank = 0; rank < mpl_world.size; rank++) {
        MplSent sent = accounts[rank].sent[traffic];
        all.messages += sent.messages;
        all.bytes += sent.bytes;
        most = (MplSent){mpl_max(most.messages, sent.messages), mpl_max(most.bytes, sent.bytes),
                         mpl_max(most.furthest, sent.furthest)};
    }
    fprintf(stderr, "%-10s %10" PRId64 " %14" PRId64 " %14" PRId64 " %14" PRId64 " %9" PRId64 "\n",
            name, all.messages, all.bytes, most.messages, most.bytes, most.furthest);
}

void mpl_traffic_report(void)
{
    Account own = {.peak_kilobytes = mpl_read_figure("/proc/self/status", "VmHWM:", 0, 0)};
    Account *accounts = MPL_ZEROED(Account, mpl_world.size);
    int64_t peak = 0;

    memcpy(own.sent, mpl_world.sent, sizeof own.sent);
    mpl_link_gather_all(&own, sizeof own, accounts);
    for (int rank = 0; rank < mpl_world.size; rank++)
        peak = mpl_max(peak, accounts[rank].peak_kilobytes);
    if (mpl_world.rank == 0) {
        fflush(stdout);
        fprintf(stderr, "%-10s %10s %14s %14s %14s %9s\n", "traffic", "messages", "bytes",
                "most messages", "most bytes", "furthest");
#define X(constant, name) print_row(name, accounts, MPL_TRAFFIC_##constant);
        MPL_TRAFFICS(X)
#undef X
        fprintf(stderr, "ranks %d, of which the largest held %" PRId64 " kB\n", mpl_world.size,
                peak);
    }
    free(accounts);
}
