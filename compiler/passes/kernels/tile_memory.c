/* An automatic array that only one kernel touches, each PE its own, needs no room on every PE. It
   lives on the stack of the thread that runs the tile, where it stays in the cache. Its declaration
   zeroes it, and so is in that kernel too: no value passes from one launch to the next. */
#include "analysis/address.h"
#include "analysis/effects.h"
#include "passes/steps.h"

/* In bytes a PE, for each kernel. */
enum { MOST_TILE_MEMORY = 8192, MOST_ON_DEVICE = 2048 };

typedef struct Home {
    const IrInst *kernel;
    bool is_shared;
    IrType type;       /* of the last access */
    bool is_irregular; /* it is not used as an array of that */
} Home;

static void note_kernel(Home *homes, const IrInst *kernel)
{
    VEC_EACH (access, kernel->kernel->accesses) {
        if (!access->address.object)
            continue;
        Home *home = &homes[access->address.object->id];
        home->is_shared |=
            access->map.network != IR_OWN || (home->kernel && home->kernel != kernel);
        home->kernel = kernel;
        IrType type = access->holder ? access->holder->type : address_access_type(access->inst);
        home->is_irregular |=
            (home->type && home->type != type) || access->address.from_object % access->bytes ||
            access->address.stride % access->bytes || access->address.object->size < access->bytes;
        home->type = type;
    }
}

/* The ACU may compute an address in the array, but do nothing with it. */
static void find_homes(Home *homes, IrList *list)
{
    IR_EACH (inst, list) {
        if (inst->op == IR_KERNEL) {
            note_kernel(homes, inst);
            continue;
        }
        IR_EACH_OPERAND (operand, inst) {
            const IrObject *object = address_of(*operand).object;
            if (object && !(inst->op == IR_OFFSET && operand == &inst->a))
                homes[object->id].is_shared = true;
        }
        find_homes(homes, &inst->body);
        find_homes(homes, &inst->otherwise);
    }
}

static void place_locals(Pass *pass, IrFunction *function, const Home *homes)
{
    ir_number(function);
    int64_t *used = ARENA_ARRAY(&pass->scratch, int64_t, function->inst_count);
    bool is_on_device = pass->module->backend == MPL_ON_OPENCL;
    size_t kept = 0;
    VEC_EACH (entry, function->locals) {
        IrObject *object = *entry;
        const Home *home = &homes[object->id];
        int64_t size = object->size + 2 * (int64_t)MPL_MARGIN;
        object->is_in_tile =
            object->is_plural && object->is_private && home->kernel && !home->is_shared &&
            !(is_on_device && home->is_irregular) &&
            used[home->kernel->id] + size <= (is_on_device ? MOST_ON_DEVICE : MOST_TILE_MEMORY);
        if (object->is_in_tile)
            used[home->kernel->id] += size;
        else
            function->locals.items[kept++] = object;
    }
    bool has_moved = kept < function->locals.count;
    function->locals.count = kept;
    if (has_moved)
        effects_describe(&pass->scratch, pass->module, function);
}

void tile_memory_run(Pass *pass)
{
    Home *homes = ARENA_ARRAY(&pass->scratch, Home, pass->module->object_count);
    VEC_EACH (function, pass->module->functions) {
        if (!(*function)->uses_pes)
            continue;
        find_homes(homes, &(*function)->body);
        place_locals(pass, *function, homes);
    }
}
