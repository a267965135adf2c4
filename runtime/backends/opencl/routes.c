/* Stores to other PEs: plain, combining, and of blocks. */
#include "array/active.h"
#include "backends/opencl/collectives.h"

MPL_OWN_PROGRAM(routes);

enum { FROM_PARTNER = 1, TO_PARTNER = 2, IF_ELECTED = 4 };

static void elect(MplArray *array, int64_t destinations)
{
    MplBuffer *scratch = &mpl_on_device(array)->scratch;
    int64_t nproc = array->machine.nproc, bytes = nproc * (int64_t)sizeof(uint32_t);

    mpl_buffer_reserve(scratch, bytes);
    mpl_buffer_clear(*scratch, 0, bytes);
    MPL_ON_DEVICE(array, elect, nproc, destinations);
}

void mpl_device_deliver(MplArray *array, MplDelivery delivery)
{
    elect(array, delivery.destinations);
    MPL_ON_DEVICE(array, deliver, array->machine.nproc, delivery.inbox, delivery.flags,
                  delivery.values, delivery.size);
}

void mpl_device_send(MplArray *array, MplCombination combination, MplOperands operands,
                     int64_t limit)
{
    MplDeviceNumber number = mpl_number_of(combination);
    MplCombine combine = mpl_kind_combine(number.kind);
    int64_t nproc = array->machine.nproc, size = mpl_kind_size(number.kind);

    /* The sum of nothing is 0.0, and not -0.0. */
    number.identity = combine == MPL_COMBINE_ADD ? 0 : number.identity;
    mpl_device_fill(array, operands.results, &number.identity, size);
    if (size == sizeof(int32_t) && mpl_kind_number(number.kind) < MPL_FLOAT &&
        combine != MPL_COMBINE_MUL) {
        MPL_ON_DEVICE(array, send_atomically, nproc, number.kind, operands.results, operands.values,
                      operands.control);
        return;
    }
    int64_t records = mpl_sort_senders(array, operands.control, limit);
    MPL_ON_DEVICE(array, send_in_order, nproc, number.kind, number.identity, operands.results,
                  operands.values, records);
}

static void put_from_acu(MplArray *array, const MplMove *move)
{
    MplPointers from = move->from;
    int64_t nproc = array->machine.nproc, to = (int64_t)move->to.common,
            bytes = (int64_t)move->bytes;

    if (!from.each) {
        if (mpl_is_acu(from.common))
            mpl_remote_put(array, (MplStrip){0, nproc, to, bytes}, mpl_acu(from.common), 0);
        return;
    }
    if (move->to_partner || move->to.each ||
        !mpl_is_acu(mpl_device_bounds(array, from.each, sizeof(void *)).high))
        return;
    const uint64_t *pointers = mpl_remote_view(array, from.each, sizeof *pointers);
    MPL_EACH_ACTIVE (pe)
        if (mpl_is_acu(pointers[pe]))
            mpl_remote_put(array, (MplStrip){pe, 1, to, bytes}, mpl_acu(pointers[pe]), 0);
}

void mpl_device_move(MplArray *array, const MplMove *move)
{
    int64_t nproc = array->machine.nproc;
    bool may_collide = move->partners && move->to_partner;

    if (may_collide && move->to.each) {
        int64_t records = mpl_sort_senders(array, move->partners, nproc);
        MPL_ON_DEVICE(array, move_in_order, nproc, move->to.each, 0, move->from.each,
                      move->from.common, move->bytes, records);
        return;
    }
    if (may_collide)
        elect(array, move->partners);
    MPL_ON_DEVICE(array, move, nproc, move->to.each, move->to.common, move->from.each,
                  move->from.common, move->bytes,
                  move->from_partner * FROM_PARTNER | move->to_partner * TO_PARTNER |
                      may_collide * IF_ELECTED,
                  move->partners, move->east, move->south);
    put_from_acu(array, move);
}

void mpl_device_copy(MplArray *array, MplStrip to, int64_t from_pe, int64_t from_offset)
{
    MPL_ON_DEVICE(array, copy_strip, to.count, to.offset, to.pe, from_offset, from_pe, to.bytes,
                  to.count);
}
