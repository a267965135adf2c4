/* Router stores, fetches and combining sends, on typed planes. */
#include "backends/mpi/collectives/post.h"
#include "backends/mpi/kernels/halos.h"
#include "backends/mpi/operations.h"
#include "host/vector.h"

/* ---- Stores ---- */

typedef struct Inbox {
    char *values, *flags;
    int32_t *leaders;
    int64_t size;
} Inbox;

static void keep_highest(void *context, const MplParcel *parcel)
{
    Inbox inbox = *(const Inbox *)context;

    for (int64_t i = 0; i < parcel->count; i++) {
        if (!mpl_parcel_leads(parcel, i, inbox.leaders))
            continue;
        inbox.flags[parcel->targets[i]] = 1;
        mpl_fill(inbox.values + parcel->targets[i] * inbox.size, parcel->letters + i * inbox.size,
                 inbox.size, 1);
    }
}

static void run_delivery(MplShare *share, const void *arguments)
{
    const MplDelivery *delivery = arguments;
    Inbox inbox = {mpl_share_plane(share, delivery->inbox, delivery->size),
                   mpl_share_plane(share, delivery->flags, 1),
                   mpl_share_scratch(share, sizeof(int32_t)), delivery->size};

    mpl_halos_forget(share);
    memset(inbox.flags + share->pes.begin, 0, share->pes.end - share->pes.begin);
    mpl_post(share, &(MplPost){mpl_share_active(share),
                               mpl_share_plane(share, delivery->destinations, sizeof(int32_t)),
                               .letter_size = delivery->size,
                               .letters = mpl_share_plane(share, delivery->values, delivery->size),
                               .serve = keep_highest, .context = &inbox});
    mpl_share_free_scratch(share, inbox.leaders, sizeof(int32_t));
}

void mpl_mpi_deliver(MplArray *array, MplDelivery delivery)
{
    mpl_mpi_order(array, run_delivery, &delivery, sizeof delivery);
}

/* ---- Fetches ---- */

typedef struct Fetch {
    int64_t inbox, values, sources, size;
} Fetch;

static void run_fetch(MplShare *share, const void *arguments)
{
    const Fetch *fetch = arguments;

    mpl_halos_forget(share);
    mpl_post_fetch(share, mpl_share_active(share),
                   mpl_share_plane(share, fetch->sources, sizeof(int32_t)),
                   mpl_share_plane(share, fetch->values, fetch->size), fetch->size,
                   mpl_share_plane(share, fetch->inbox, fetch->size));
}

void mpl_fetch(int64_t inbox, int64_t values, int64_t sources, int64_t size)
{
    mpl_mpi_order(mpl_current, run_fetch, &(Fetch){inbox, values, sources, size}, sizeof(Fetch));
}

/* ---- Combining sends ---- */

typedef struct Send {
    MplCombination combination;
    MplOperands operands;
} Send;

/* Adding 0 to the identity makes the sum of nothing 0.0 and not -0.0. */
#define DEFINE_SEND(name, T, OPERATOR, identity) \
    static void clear##name(void *results, MplStretch pes) \
    { \
        mpl_fill((T *)results + pes.begin, &(T){identity + 0}, sizeof(T), pes.end - pes.begin); \
    } \
\
    static void take##name(void *results, const MplParcel *parcel) \
    { \
        for (int64_t i = 0; i < parcel->count; i++) { \
            T *result = (T *)results + parcel->targets[i]; \
            *result = OPERATOR(*result, ((const T *)parcel->letters)[i]); \
        } \
    }

MPL_COMBINATIONS(DEFINE_SEND)

static void run_send(MplShare *share, const void *arguments)
{
#define TYPE(name, T, ...) {clear##name, take##name, sizeof(T), MPL_IS_FLOATING(T)},
    static const struct SendType {
        void (*clear)(void *results, MplStretch pes);
        void (*take)(void *results, const MplParcel *parcel);
        int64_t size;
        bool is_floating;
    } types[] = {MPL_COMBINATIONS(TYPE)};
    const Send *send = arguments;
    const struct SendType *type = &types[send->combination];
    void *results = mpl_share_plane(share, send->operands.results, type->size);

    mpl_halos_forget(share);
    type->clear(results, share->pes);
    mpl_post(share,
             &(MplPost){mpl_share_active(share),
                        mpl_share_plane(share, send->operands.control, sizeof(int32_t)),
                        .letter_size = type->size,
                        .letters = mpl_share_plane(share, send->operands.values, type->size),
                        .serve = type->take, .context = results, .is_in_order = type->is_floating});
}

void mpl_mpi_send(MplArray *array, MplCombination combination, MplOperands operands,
                  int64_t limit __attribute__((unused)))
{
    mpl_mpi_order(array, run_send, &(Send){combination, operands}, sizeof(Send));
}
