/* Each plane that a kernel walks is a stream, and a processor's own prefetcher follows about 32 of
   them. Past that, as with plural structs, a kernel on a large array must prefetch for itself. */
#include "analysis/address.h"
#include "passes/steps.h"
#include "support/map.h"

#include <inttypes.h>

/* Less data stays in the cache, where prefetching only costs. */
enum { FEWEST_STREAMS = 32, FEWEST_BYTES = 4 << 20 };

typedef struct Streams {
    Pass *pass;
    Map seen;
    int count;
    int64_t bytes; /* on each PE */
    bool has_loop;
} Streams;

static void note_stream(Streams *streams, void *base, int64_t offset, IrType type)
{
    Arena *arena = &streams->pass->scratch;
    const char *name = arena_printf(arena, "%p %" PRId64, base, offset);
    if (map_get(&streams->seen, name))
        return;
    map_put(arena, &streams->seen, name, base);
    streams->count++;
    streams->bytes += ir_type_size(type);
}

static void note_access(Streams *streams, const IrInst *inst)
{
    if (!inst->on_pe || inst->a->is_plural || (inst->object && inst->object->is_in_tile))
        return;
    Address address = address_of(inst->a);
    if (address.object && !address.stride)
        note_stream(streams, address.object, address.from_object, address_access_type(inst));
    else
        note_stream(streams, address.root, address.from_root, address_access_type(inst));
}

static void examine(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    Streams *streams = context;
    streams->has_loop |= inst->op == IR_LOOP;
    if (inst->remote.network == IR_ROUTER || inst->remote.network == IR_PROC)
        return;
    if (inst->op == IR_LOAD || inst->op == IR_STORE)
        note_access(streams, inst);
    else if ((inst->op == IR_FILL || inst->op == IR_SPILL || inst->op == IR_FETCH) &&
             inst->a->plane)
        note_stream(streams, inst->a->plane, 0, inst->a->type);
}

/* A loop would prefetch the same lines on every turn. */
static void choose(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    if (inst->op != IR_KERNEL)
        return;
    Streams streams = {.pass = context};
    ir_walk(&inst->body, examine, &streams);
    const IrModule *module = streams.pass->module;
    bool is_large =
        !module->width || streams.bytes * module->width * module->height >= FEWEST_BYTES;
    inst->prefetches = streams.count >= FEWEST_STREAMS && is_large && !streams.has_loop;
}

void streams_run(Pass *pass, IrFunction *function)
{
    ir_walk(&function->body, choose, pass);
}
