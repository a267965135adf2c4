#include "library/call.h"

#include "array/statics.h"
#include "host/vector.h"

void mpl_call_check(const char *name, uint64_t signature)
{
    if (signature && signature != mpl_machine()->signature)
        mpl_fail(NULL,
                 "a call of %s disagrees with the library on which arguments or result are plural; "
                 "remove the program's own declaration of it",
                 name);
}

MplCall mpl_call_open(const char *name, const int *sizes)
{
    MplCall call = {.name = name, .sizes = sizes, .top = mpl_machine()->stack_top};
    uint64_t signature = 0;

    for (int i = -1; i < MPL_MAX_PARAMETERS; i++) {
        if (sizes[i + 1] == MPL_SINGULAR)
            continue;
        signature |= i < 0 ? MPL_SIGNATURE_RESULT : UINT64_C(1) << i;
        *(i < 0 ? &call.result : &call.argument[i]) = call.top;
        call.top += mpl_round_up(sizes[i + 1], MPL_SLOT_ALIGN);
    }
    mpl_call_check(name, signature);
    mpl_machine()->signature = 0;
    return call;
}

int64_t mpl_offset_of(const void *pointer)
{
    int64_t offset = mpl_statics_find(mpl_current, pointer);
    return offset ? offset : mpl_is_in_arena((uintptr_t)pointer, 1) ? (intptr_t)pointer : 0;
}

typedef struct Routes {
    const uint32_t *indices;
    const uint64_t *active;
} Routes;

MPL_VECTORIZED static uint32_t greatest_route(const Routes *routes, int64_t begin, int64_t end)
{
    const uint32_t *indices = routes->indices;
    uint32_t greatest = 0;

    for (int64_t grain = begin, stop; grain < end; grain = stop + MPL_GRAIN) {
        for (stop = grain; stop < end && routes->active[stop / MPL_GRAIN] == UINT64_MAX;)
            stop += MPL_GRAIN;
        for (int64_t pe = grain; pe < stop; pe++)
            greatest = indices[pe] > greatest ? indices[pe] : greatest;
        uint64_t some = stop < end ? routes->active[stop / MPL_GRAIN] : 0;
        for (int64_t pe = stop; some; pe += 32, some >>= 32)
            for (uint32_t i = 0; i < 32; i++) {
                uint32_t index = indices[pe + i] & -((uint32_t)some >> i & 1);
                greatest = index > greatest ? index : greatest;
            }
    }
    return greatest;
}

static void survey_routes(MplArray *array __attribute__((unused)), const void *routes,
                          int64_t begin, int64_t end, uint64_t *results)
{
    results[0] = greatest_route(routes, begin, end);
}

static void report_route(int64_t plane)
{
    MPL_EACH_PIECE (piece) {
        const uint32_t *indices = mpl_piece_view(piece.pes, plane, sizeof *indices);
        MPL_EACH_ACTIVE_IN (pe, piece)
            if (indices[pe] >= (uint32_t)mpl_machine()->nproc)
                mpl_fault(mpl_call_site(), MPL_FAULT_ROUTER, pe, (int32_t)indices[pe]);
    }
}

int64_t mpl_check_routes(int64_t plane)
{
    static const MplKernel survey = {.run = survey_routes,
                                     .cost = 4,
                                     .result_count = 1,
                                     .results = {{MPL_COMBINE_MAX, MPL_UNSIGNED}}};
    uint64_t greatest[MPL_MAX_RESULTS], nproc = mpl_machine()->nproc;

    if (mpl_current->backend->bounds) {
        greatest[0] = MPL_ON_PES(bounds, plane, sizeof(int32_t)).high;
    } else {
        Routes routes = {MPL_ON_PES(view, plane, sizeof(int32_t)), mpl_active_set()};
        MPL_ON_PES(share, &survey, &routes, greatest);
    }
    if (greatest[0] >= nproc)
        report_route(plane);
    return (int64_t)greatest[0] + 1;
}

void mpl_load_from(MplStrip from, char *buffer)
{
    if (mpl_is_acu(from.offset))
        mpl_fill(buffer, mpl_acu(from.offset), from.bytes, from.count);
    else
        MPL_ON_PES(get, from, buffer, from.bytes);
}

uint64_t mpl_text_length(const char *name, int64_t pe, uint64_t text, uint64_t limit)
{
    if (!limit)
        return 0;
    mpl_check_source(name, pe, text, 1);
    if (mpl_is_acu(text))
        return strnlen(mpl_acu(text), limit);

    uint64_t room = mpl_machine()->memory_end - text;
    return MPL_ON_PES(text_length, pe, text, limit < room ? limit : room);
}

char *mpl_text_copy(const char *name, int64_t pe, uint64_t text, uint64_t limit)
{
    uint64_t length = mpl_text_length(name, pe, text, limit);
    char *copy = mpl_resize(NULL, length + 1);

    mpl_load_from((MplStrip){pe, 1, text, length}, copy);
    copy[length] = '\0';
    return copy;
}
