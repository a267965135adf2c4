/* What closed kernels cannot do to ACU memory themselves. */
#include "array/active.h"
#include "backends/remote/remote.h"
#include "host/fault.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { PAGE = 4096 /* or a divisor of its size */, PIECE = 1 << 18 };

/* Linux reads the signal set before it finds that no such operation exists. */
static bool has_readable_page(uintptr_t address)
{
    enum { NO_OPERATION = -1, SET_BYTES = 8 };
    int saved = errno;

    syscall(SYS_rt_sigprocmask, NO_OPERATION, address & -(uintptr_t)SET_BYTES, NULL, SET_BYTES);
    bool is_readable = address >= PAGE && errno != EFAULT;
    errno = saved;
    return is_readable;
}

bool mpl_is_readable(const void *start, int64_t bytes)
{
    uintptr_t last = (uintptr_t)start + bytes - 1;

    for (uintptr_t at = (uintptr_t)start; has_readable_page(at); at = (at | (PAGE - 1)) + 1)
        if (at / PAGE == last / PAGE)
            return true;
    return false;
}

const void *mpl_readable(const void *address, int64_t bytes)
{
    static const long double zeros;
    return mpl_is_readable(address, bytes) ? address : &zeros;
}

static void follow_addresses(int64_t values, int64_t addresses, int64_t size, bool is_store)
{
    MplArray *array = mpl_current;
    const MplBackend *backend = array->backend;
    int64_t nproc = array->machine.nproc, most = mpl_min(mpl_round_up(nproc, MPL_GRAIN), PIECE);
    char **places = (char **)mpl_resize(NULL, most * (sizeof *places + size) + most / 8);
    char *data = (char *)(places + most);
    uint64_t *active = (uint64_t *)(data + most * size);

    mpl_remote_settle(array);
    for (MplStretch pes = {0}; pes.end < nproc;) {
        pes = (MplStretch){pes.end, mpl_min(pes.end + most, nproc)};
        int64_t count = pes.end - pes.begin;
        backend->read(array, array->machine.active, MPL_BITS, pes, active);
        if (mpl_next_member(active, 0, count) == count)
            continue;
        backend->read(array, addresses, sizeof *places, pes, (void *)places);
        if (is_store)
            backend->read(array, values, size, pes, data);
        else
            memset(data, 0, count * size);
        MPL_EACH_MEMBER (i, active, 0, count)
            memcpy(is_store ? places[i] : data + i * size, is_store ? data + i * size : places[i],
                   size);
        if (!is_store)
            backend->write(array, values, size, pes, data);
    }
    free((void *)places);
}

void mpl_gather_acu(int64_t values, int64_t addresses, int64_t size)
{
    if (!mpl_current->backend->gather_near || !MPL_ON_PES(gather_near, values, addresses, size))
        follow_addresses(values, addresses, size, false);
}

void mpl_scatter_acu(int64_t values, int64_t addresses, int64_t size)
{
    follow_addresses(values, addresses, size, true);
}
