/* ss_xfetch and its kin: bytes move between each active PE and a partner that the xnet or the
   router names. */
#include "library/call.h"

MPL_NEEDS(move);

/* Checks the active PEs' pointers, and returns the least and the greatest. */
static MplBounds check_pointers(const char *name, MplPointers pointers, uint64_t bytes,
                                void (*check)(const char *, int64_t, uint64_t, uint64_t))
{
    if (!pointers.each) {
        int64_t pe = mpl_first_active();
        if (pe == mpl_machine()->nproc)
            return (MplBounds){UINT64_MAX, 0};
        check(name, pe, pointers.common, bytes);
        return (MplBounds){pointers.common, pointers.common};
    }
    if (mpl_current->backend->bounds && !mpl_checker()->shadow) {
        MplBounds bounds = MPL_ON_PES(bounds, pointers.each, MPL_POINTER);
        if (mpl_is_in_arena(bounds.low, bytes) && mpl_is_in_arena(bounds.high, bytes))
            return bounds;
    }
    MplBounds bounds = {UINT64_MAX, 0};

    MPL_EACH_PIECE (piece) {
        const uint64_t *each = mpl_piece_view(piece.pes, pointers.each, MPL_POINTER);
        MPL_EACH_ACTIVE_IN (pe, piece) {
            uint64_t pointer = each[pe];
            if (pointer != bounds.low)
                check(name, pe, pointer, bytes);
            bounds.low = pointer < bounds.low ? pointer : bounds.low;
            bounds.high = pointer > bounds.high ? pointer : bounds.high;
        }
    }
    return bounds;
}

static void run_move(MplCall *call, MplMove move)
{
    if (move.partners)
        mpl_check_routes(move.partners);
    if (!move.bytes)
        return;
    MplBounds from = check_pointers(call->name, move.from, move.bytes, mpl_check_source);
    MplBounds to = check_pointers(call->name, move.to, move.bytes, mpl_check_target);
    if (mpl_checker()->shadow && move.partners && move.to_partner && to.low == to.high)
        mpl_checker_router_store(move.partners);

    /* All PEs read before any writes. Where that could show, the bytes rest on the active PE. So do
       those from an ACU that lies apart. */
    if ((from.low < to.high + move.bytes && to.low < from.high + move.bytes) ||
        (mpl_is_acu(from.high) && mpl_current->backend->read)) {
        MplMove first = move;
        first.to = move.from = (MplPointers){.common = mpl_call_scratch(call, move.bytes)};
        first.to_partner = move.from_partner = false;
        MPL_ON_PES(move, &first);
    }
    MPL_ON_PES(move, &move);
}

static void by_xnet(MplCall call, int north, int east, uint64_t from, uint64_t to, uint64_t bytes,
                    bool is_send)
{
    run_move(&call, (MplMove){
                        .from = {call.argument[2], from},
                        .to = {call.argument[3], to},
                        .bytes = bytes,
                        .from_partner = !is_send,
                        .to_partner = is_send,
                        .east = mpl_wrap(east, mpl_machine()->nxproc),
                        .south = mpl_wrap(-(int64_t)north, mpl_machine()->nyproc),
                    });
}

static void by_router(MplCall call, uint64_t from, uint64_t to, uint64_t bytes, bool is_send)
{
    run_move(&call, (MplMove){
                        .from = {call.argument[1], from},
                        .to = {call.argument[2], to},
                        .bytes = bytes,
                        .from_partner = !is_send,
                        .to_partner = is_send,
                        .partners = call.argument[0],
                    });
}

/* A singular pointer is a C parameter; a plural one has a slot. */
#define PARAMETER_s(name) uint64_t name,
#define PARAMETER_p(name)
#define VALUE_s(name) name
#define VALUE_p(name) 0
#define SLOT_s MPL_SINGULAR
#define SLOT_p MPL_POINTER

#define DEFINE_MOVES(X, Y, verb, is_send) \
    MPL_ROUTINE void X##Y##_x##verb(int north, int east, \
                                    PARAMETER_##X(from) PARAMETER_##Y(to) uint64_t bytes) \
    { \
        by_xnet(MPL_CALL(MPL_SINGULAR, MPL_SINGULAR, MPL_SINGULAR, SLOT_##X, SLOT_##Y), north, \
                east, VALUE_##X(from), VALUE_##Y(to), bytes, is_send); \
    } \
\
    MPL_ROUTINE void X##Y##_r##verb(PARAMETER_##X(from) PARAMETER_##Y(to) uint64_t bytes) \
    { \
        by_router(MPL_CALL(MPL_SINGULAR, sizeof(int), SLOT_##X, SLOT_##Y), VALUE_##X(from), \
                  VALUE_##Y(to), bytes, is_send); \
    }

#define DEFINE_BOTH_WAYS(X, Y) DEFINE_MOVES(X, Y, fetch, false) DEFINE_MOVES(X, Y, send, true)

DEFINE_BOTH_WAYS(s, s)
DEFINE_BOTH_WAYS(s, p)
DEFINE_BOTH_WAYS(p, s)
DEFINE_BOTH_WAYS(p, p)
