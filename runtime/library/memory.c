/* p_memcpy, p_memmove and p_memset. Neighbouring PEs with the same arguments are served together.
 */
#include "library/call.h"
#include "machine/vector.h"

/* The end of the run of active PEs from `pe` on whose arguments are the same. */
MPL_INLINE int64_t alike_until(const MplCall *call, int64_t pe, int64_t end, bool is_fill)
{
    const uint64_t *targets = call->argument[0], *sources = call->argument[1];
    const uint64_t *sizes = call->argument[2];
    const int32_t *fillers = call->argument[1];

#define DIFFERENCE(other) \
    ((targets[other] ^ targets[pe]) | (sizes[other] ^ sizes[pe]) | \
     (is_fill ? (uint32_t)(fillers[other] ^ fillers[pe]) : sources[other] ^ sources[pe]))

    int64_t next = pe + 1;
    if (next == end || DIFFERENCE(next))
        return next;
    for (next = pe; next + MPL_TILE <= end; next += MPL_TILE) {
        uint64_t difference = 0;
        for (int64_t other = next; other < next + MPL_TILE; other++)
            difference |= DIFFERENCE(other);
        if (difference)
            break;
    }
    while (next < end && !DIFFERENCE(next))
        next++;
    return next;
#undef DIFFERENCE
}

static void fill(MplPatch patch, int filler)
{
    char bytes[64];

    memset(bytes, filler, sizeof bytes);
    for (int64_t end = patch.offset + patch.bytes; patch.offset < end;
         patch.offset += patch.bytes) {
        patch.bytes = mpl_min(end - patch.offset, sizeof bytes - patch.offset % 4);
        mpl_words_store(patch, bytes, 0);
    }
}

MPL_INLINE void serve_range(const MplCall *call, int64_t begin, int64_t end, bool is_fill)
{
    const uint64_t *targets = call->argument[0], *sources = call->argument[1];
    const uint64_t *sizes = call->argument[2];

    memcpy((uint64_t *)call->result + begin, targets + begin, (end - begin) * sizeof *targets);
    for (int64_t pe = mpl_next_active(begin, end); pe < end; pe = mpl_next_active(pe, end)) {
        for (int64_t active_end = mpl_next_inactive(pe, end), stop; pe < active_end; pe = stop) {
            stop = alike_until(call, pe, active_end, is_fill);
            MplPatch patch = {pe, stop - pe, targets[pe], sizes[pe]};
            mpl_check_target(call->name, pe, targets[pe], sizes[pe]);
            if (is_fill) {
                fill(patch, ((const int32_t *)call->argument[1])[pe]);
            } else {
                mpl_check_source(call->name, pe, sources[pe], sizes[pe]);
                mpl_copy_from(patch, pe, sources[pe]);
            }
        }
    }
}

MPL_VECTORIZED static void copy_range(const MplCall *call, int64_t begin, int64_t end)
{
    serve_range(call, begin, end, false);
}

MPL_VECTORIZED static void fill_range(const MplCall *call, int64_t begin, int64_t end)
{
    serve_range(call, begin, end, true);
}

MPL_KERNEL(copy_all, MplCall, copy_range, MPL_KERNEL_UNEVEN)
MPL_KERNEL(fill_all, MplCall, fill_range, MPL_KERNEL_UNEVEN)

MPL_ROUTINE void p_memcpy(void)
{
    MplCall call = MPL_CALL(MPL_POINTER, MPL_POINTER, MPL_POINTER, sizeof(size_t));
    copy_all(&call);
}

MPL_ROUTINE void p_memmove(void)
{
    MplCall call = MPL_CALL(MPL_POINTER, MPL_POINTER, MPL_POINTER, sizeof(size_t));
    copy_all(&call);
}

MPL_ROUTINE void p_memset(void)
{
    MplCall call = MPL_CALL(MPL_POINTER, MPL_POINTER, sizeof(int), sizeof(size_t));
    fill_all(&call);
}
