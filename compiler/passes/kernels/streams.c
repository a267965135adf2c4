/* Each plane that a kernel walks is a stream, and a processor's own prefetcher follows about 32 of
   them. Past that, as with plural structs, a kernel on a large array must prefetch for itself. */
#include "ir/kernel.h"
#include "passes/steps.h"
#include "support/map.h"

#include <inttypes.h>

/* Less data stays in the cache, where prefetching only costs. */
enum { FEWEST_STREAMS = 32, FEWEST_BYTES = 4 << 20 };

/* Names the run of memory that an access walks, or gives NULL if it walks none. */
static const char *stream_of(Arena *arena, const IrAccess *access)
{
    const IrAddress *address = &access->address;
    if (!access->on_pe || access->map.network == IR_ROUTER || access->map.network == IR_PROC ||
        (address->root && address->root->is_plural) ||
        (address->object && address->object->is_in_tile))
        return NULL;
    if (address->object && !address->stride)
        return arena_printf(arena, "%p %" PRId64, (void *)address->object, address->from_object);
    return arena_printf(arena, "%p %" PRId64, (void *)address->root, address->from_root);
}

/* A loop would prefetch the same lines on every turn. */
static void choose(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    Pass *pass = context;
    IrKernel *kernel = inst->op == IR_KERNEL ? inst->kernel : NULL;
    if (!kernel || kernel->traits & IR_LOOPS || kernel->accesses.count < FEWEST_STREAMS)
        return;
    Map seen = {0};
    int64_t count = 0, bytes = 0;
    VEC_EACH (access, kernel->accesses) {
        const char *stream = stream_of(&pass->scratch, access);
        if (!stream || map_get(&seen, stream))
            continue;
        map_put(&pass->scratch, &seen, stream, access);
        count++;
        bytes += access->bytes;
    }
    const IrModule *module = pass->module;
    bool is_large = !module->width || bytes * module->width * module->height >= FEWEST_BYTES;
    kernel->prefetches = count >= FEWEST_STREAMS && is_large;
}

void streams_run(Pass *pass, IrFunction *function)
{
    ir_walk(&function->body, choose, pass);
}
