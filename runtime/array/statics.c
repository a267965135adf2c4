#include "array/statics.h"

#include "array/arena.h"
#include "array/heap.h"
#include "host/escape.h"
#include "host/fault.h"
#include "host/numbers.h"

#include <stdlib.h>
#include <string.h>

/* A static, as all the files that define it have it. */
typedef struct Static {
    int64_t size, align;
    bool is_pinned;
} Static;

/* What all arrays share. */
static struct {
    pthread_mutex_t lock; /* which also covers the images, while they hold one array's offsets */
    MplModule *modules, **end;
    Static *statics; /* those of the cells -1, -2 and so on */
    int64_t count;
} loaded = {.lock = PTHREAD_MUTEX_INITIALIZER, .end = &loaded.modules};

_Atomic int64_t mpl_started_modules;

/* ---- The object files ---- */

const MplModule *mpl_modules(void)
{
    return loaded.modules;
}

void mpl_modules_lock(void)
{
    pthread_mutex_lock(&loaded.lock);
}

void mpl_modules_unlock(void)
{
    pthread_mutex_unlock(&loaded.lock);
}

void mpl_modules_append(MplModule *module)
{
    pthread_mutex_lock(&loaded.lock);
    module->next = NULL;
    *loaded.end = module;
    loaded.end = &module->next;
    pthread_mutex_unlock(&loaded.lock);
}

static Static *static_of(const int64_t *symbol)
{
    return &loaded.statics[-*symbol - 1];
}

static void number_cells(const MplModule *module)
{
    loaded.statics =
        mpl_resize(loaded.statics, (loaded.count + module->static_count) * sizeof(Static));
    for (const MplStatic *entry = module->statics; entry < module->statics + module->static_count;
         entry++) {
        if (!*entry->symbol) {
            loaded.statics[loaded.count++] = (Static){0};
            *entry->symbol = -loaded.count;
        }
        Static *known = static_of(entry->symbol);
        known->size = mpl_max(known->size, entry->size);
        known->align = mpl_max(known->align, entry->align);
    }
}

void mpl_modules_start(void)
{
    int64_t count = 0;

    pthread_mutex_lock(&loaded.lock);
    for (const MplModule *module = loaded.modules; module; module = module->next)
        if (!module->is_started)
            number_cells(module);
    for (MplModule *module = loaded.modules; module; module = module->next, count++) {
        for (int64_t i = 0; i < module->fixup_count && !module->is_started; i++)
            if (module->fixups[i].is_singular && *module->fixups[i].symbol)
                static_of(module->fixups[i].symbol)->is_pinned = true;
        module->is_started = true;
    }
    mpl_started_modules = count;
    pthread_mutex_unlock(&loaded.lock);
}

/* ---- Their statics on one array ---- */

static void release_cells(void *holding)
{
    free(*(int64_t **)holding);
}

/* The table grows downward from cell 0, which a symbol that no MPL file defines is left with. */
static void add_cells(MplArray *array, bool is_idle)
{
    int64_t **table =
        (int64_t **)mpl_holding(array, MPL_HOLDING_CELLS, sizeof *table, release_cells);
    int64_t known = array->arena.cell_count;
    int64_t *larger = mpl_resize(NULL, (loaded.count + 1) * sizeof *larger);
    int64_t *cells = larger + loaded.count;

    if (known)
        memcpy(cells - known, array->machine.cells - known, known * sizeof *cells);
    free(*table);
    *table = larger;
    array->machine.cells = cells;
    cells[0] = 0;
    for (int64_t i = known; i < loaded.count; i++) {
        Static entry = loaded.statics[i];
        cells[-i - 1] = (entry.is_pinned && is_idle ? mpl_arena_pin : mpl_heap_reserve)(
            array, entry.size, entry.align);
    }
    array->arena.cell_count = loaded.count;
}

static void apply_fixups(const MplArray *array, const MplModule *module)
{
    for (int64_t i = 0; i < module->fixup_count; i++) {
        const MplFixup *fixup = &module->fixups[i];
        int64_t pointer = array->machine.cells[*fixup->symbol] + fixup->addend;
        if (!fixup->is_singular || array == &mpl_program_array)
            memcpy(fixup->where, &pointer, sizeof pointer);
    }
}

static bool is_zero(const char *bytes, int64_t count)
{
    return bytes[0] == 0 && memcmp(bytes, bytes + 1, count - 1) == 0;
}

/* Planes that stay zero are not touched, so that they cost no memory yet. */
static void copy_image(MplArray *array, const MplStatic *entry)
{
    int64_t unit = entry->unit ? entry->unit : 4;

    for (int64_t at = 0; at < entry->size; at += unit) {
        const char *value = (const char *)entry->image + at;
        int64_t offset = array->machine.cells[*entry->symbol] + at,
                bytes = mpl_min(unit, entry->size - at);
        if (is_zero(value, bytes))
            continue;
        if (entry->unit)
            array->backend->fill(array, offset, value, unit);
        else
            array->backend->put(array, (MplStrip){0, array->machine.nproc, offset, bytes}, value,
                                0);
    }
}

/* A library loaded later may share a static that is already in use. That one keeps its value. */
static void place_module(MplArray *array, const MplModule *module, int64_t old_cells)
{
    apply_fixups(array, module);
    for (int64_t i = 0; i < module->static_count; i++)
        if (module->statics[i].image && -*module->statics[i].symbol > old_cells)
            copy_image(array, &module->statics[i]);
}

static void let_go(void *unused __attribute__((unused)))
{
    mpl_modules_unlock();
}

void mpl_statics_place(bool is_idle)
{
    MplArray *array = mpl_current;
    MplArena *arena = &array->arena;
    int64_t old_modules = arena->module_count, old_cells = arena->cell_count;
    MplEscape escape; /* the statics may not fit */

    pthread_mutex_lock(&loaded.lock);
    mpl_escape_watch(&escape, let_go, NULL);
    for (const MplModule *module = loaded.modules; module; module = module->next) {
        arena->slot_bytes = mpl_max(arena->slot_bytes, module->slot_bytes);
        arena->is_checked |= module->observer != NULL;
    }
    add_cells(array, is_idle);
    arena->module_count = mpl_started_modules;

    const MplModule *module = loaded.modules;
    for (int64_t i = 0; module && module->is_started; i++, module = module->next) {
        if (i >= old_modules)
            place_module(array, module, old_cells);
        if (module->observer)
            module->observer(module, i >= old_modules);
    }
    mpl_escape_end(&escape, true);
}

int64_t mpl_statics_find(const MplArray *array, const void *address)
{
    const MplModule *module = loaded.modules;
    uint64_t nearest = UINT64_MAX;
    int64_t offset = 0;

    for (int64_t left = array->arena.module_count; left; left--, module = module->next)
        for (int64_t i = 0; i < module->static_count; i++) {
            const MplStatic *entry = &module->statics[i];
            uint64_t inside = (uintptr_t)address - (uintptr_t)entry->symbol;
            if (!entry->unit && inside < (uint64_t)entry->size && inside < nearest) {
                nearest = inside;
                offset = array->machine.cells[*entry->symbol] + inside;
            }
        }
    return offset;
}
