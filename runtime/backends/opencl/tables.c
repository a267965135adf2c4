/* Copies on the device of the ACU objects that kernels read. One is sent again only if it has
   changed. When the buffer is full, it starts afresh. */
#include "backends/opencl/state.h"
#include "host/fault.h"
#include "host/numbers.h"

#include <stdlib.h>
#include <string.h>

enum { ALIGN = 16, LEAST_BYTES = 64 << 10, MOST_IDLE_BYTES = 64 << 20, MOST_COPIES = 512 };

struct MplTableCopy {
    MplTableCopy *next;
    const void *key;
    int64_t bytes, place;
    bool is_constant;
    char sent[]; /* unless it is constant */
};

void mpl_tables_forget(MplOnDevice *state)
{
    for (MplTableCopy *copy; (copy = state->copies); free(copy))
        state->copies = copy->next;
    state->tables_used = 0;
}

static MplTableCopy *find(const MplOnDevice *state, const void *key, int64_t bytes,
                          bool is_constant)
{
    MplTableCopy *copy = state->copies;
    while (copy && (copy->key != key || copy->bytes != bytes || copy->is_constant != is_constant))
        copy = copy->next;
    return copy;
}

/* Returns the place, or -1 if there is no room. */
static int64_t send(MplOnDevice *state, const void *key, const void *data, MplTable table)
{
    MplTableCopy *copy = find(state, key, table.bytes, table.is_constant);

    if (copy && (table.is_constant || memcmp(copy->sent, data, table.bytes) == 0))
        return copy->place;
    if (!copy) {
        /* Each takes some room however small, which bounds the list. */
        int64_t room = mpl_round_up(mpl_max(table.bytes, state->tables.bytes / MOST_COPIES), ALIGN);
        if (state->tables_used + room > state->tables.bytes)
            return -1;
        copy = mpl_resize(NULL, sizeof *copy + (table.is_constant ? 0 : table.bytes));
        *copy =
            (MplTableCopy){state->copies, key, table.bytes, state->tables_used, table.is_constant};
        state->copies = copy;
        state->tables_used += room;
    }
    if (!table.is_constant)
        memcpy(copy->sent, data, table.bytes);
    mpl_buffer_write(state->tables, copy->place, table.bytes, data);
    return copy->place;
}

static bool try_sending(MplOnDevice *state, const MplDeviceKernel *kernel, uint64_t *words)
{
    int64_t count = kernel->kernel.capture_bytes / (int64_t)sizeof *words, place = 0;

    for (int i = 0; i < kernel->table_count && place >= 0; i++) {
        const void *address = (const void *)words[kernel->tables[i].capture / sizeof *words];
        words[count++] = place = send(state, address, address, kernel->tables[i]);
    }
    if (place >= 0 && count > MPL_MOST_ARGUMENTS)
        state->machine.captures = place =
            send(state, kernel, words, (MplTable){.bytes = count * (int64_t)sizeof *words});
    return place >= 0;
}

void mpl_tables_send(MplOnDevice *state, const MplDeviceKernel *kernel, uint64_t *words)
{
    for (int tries = 0; !try_sending(state, kernel, words); tries++) {
        mpl_tables_forget(state);
        if (tries || state->tables.bytes < MOST_IDLE_BYTES)
            mpl_buffer_reserve(&state->tables, mpl_max(2 * state->tables.bytes, LEAST_BYTES));
    }
}
