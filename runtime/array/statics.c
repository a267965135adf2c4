#include "array/statics.h"

#include "array/heap.h"
#include "backends/threads/words.h"
#include "host/fault.h"
#include "host/numbers.h"
#include "host/vector.h"

#include <stdlib.h>

typedef struct Statics {
    MplStatic *items;
    int64_t count;
} Statics;

/* Several files may define one static. While its cell has no offset yet, it holds the negated
   position of its entry in the list, counted from 1. */
static void merge(Statics *list, const MplStatic *entry)
{
    if (*entry->cell == 0) {
        list->items[list->count++] = *entry;
        *entry->cell = -list->count;
    } else if (*entry->cell < 0) {
        MplStatic *known = &list->items[-*entry->cell - 1];
        known->size = mpl_max(known->size, entry->size);
        known->align = mpl_max(known->align, entry->align);
    }
}

static Statics list_unplaced(const MplModule *modules)
{
    int64_t capacity = 0;
    for (const MplModule *module = modules; module; module = module->next)
        capacity += module->static_count;

    Statics list = {.items = mpl_resize(NULL, capacity * sizeof *list.items)};
    for (const MplModule *module = modules; module; module = module->next)
        for (int64_t i = 0; i < module->static_count; i++)
            merge(&list, &module->statics[i]);
    return list;
}

static void apply_fixups(const MplModule *module)
{
    for (int64_t i = 0; i < module->fixup_count; i++) {
        const MplFixup *fixup = &module->fixups[i];
        int64_t pointer = *fixup->cell + fixup->addend;
        memcpy(fixup->where, &pointer, sizeof pointer);
    }
}

static bool is_zero(const char *bytes, int64_t count)
{
    return bytes[0] == 0 && memcmp(bytes, bytes + 1, count - 1) == 0;
}

/* Planes that stay zero are not touched, so that they cost no memory yet. */
static void copy_image(const MplStatic *entry)
{
    int64_t unit = entry->unit ? entry->unit : 4;

    for (int64_t at = 0; at < entry->size; at += unit) {
        const char *value = (const char *)entry->image + at;
        int64_t offset = *entry->cell + at, bytes = mpl_min(unit, entry->size - at);
        if (is_zero(value, bytes))
            continue;
        if (entry->unit)
            mpl_fill(mpl_plane(offset), value, unit, mpl_machine.nproc);
        else
            mpl_words_store((MplPatch){0, mpl_machine.nproc, offset, bytes}, value, 0);
    }
}

void mpl_statics_place(MplModule *modules)
{
    int64_t old_floor = mpl_arena.heap_floor;

    for (const MplModule *module = modules; module; module = module->next)
        mpl_arena.slot_bytes = mpl_max(mpl_arena.slot_bytes, module->slot_bytes);

    Statics list = list_unplaced(modules);
    for (int64_t i = 0; i < list.count; i++)
        *list.items[i].cell = mpl_heap_reserve(list.items[i].size, list.items[i].align);
    free(list.items);

    for (MplModule *module = modules; module; module = module->next)
        if (!module->is_started)
            apply_fixups(module);

    /* A library loaded later may share a static that is already in use. That one keeps its value.
     */
    for (MplModule *module = modules; module; module = module->next) {
        for (int64_t i = 0; i < module->static_count; i++)
            if (module->statics[i].image && *module->statics[i].cell < old_floor)
                copy_image(&module->statics[i]);
        if (module->observer)
            module->observer(module);
        module->is_started = true;
    }
}

void mpl_statics_forget(MplModule *modules)
{
    for (MplModule *module = modules; module; module = module->next) {
        for (int64_t i = 0; i < module->static_count; i++)
            *module->statics[i].cell = 0;
        module->is_started = false;
    }
}

int64_t mpl_statics_find(const MplModule *modules, const void *address)
{
    uint64_t nearest = UINT64_MAX;
    int64_t offset = 0;

    for (const MplModule *module = modules; module; module = module->next)
        for (int64_t i = 0; i < module->static_count; i++) {
            const MplStatic *entry = &module->statics[i];
            uint64_t inside = (uintptr_t)address - (uintptr_t)entry->cell;
            if (!entry->unit && inside < (uint64_t)entry->size && inside < nearest) {
                nearest = inside;
                offset = *entry->cell + inside;
            }
        }
    return offset;
}
