/* Turns checking on, and enters the plural statics in the shadow whenever some have been placed. */
#include "array/arena.h"
#include "check/budget.h"
#include "check/report.h"
#include "check/shadow.h"
#include "host/numbers.h"
#include "loader/start.h"

/* The first of several tentative definitions may be the smallest. */
static void watch(const MplWatchedStatic *watched)
{
    const MplSubject *subject = &watched->subject;
    const MplShadow *known = mpl_shadow_at(watched->offset);
    bool is_known = known->kind == MPL_SHADOW_VARIABLE && known->low == watched->offset;
    int64_t more = subject->size - (is_known ? known->size : 0);
    if (is_known && more <= 0)
        return;

    MplPhrase what = subject->name ? mpl_phrase("'%s'", subject->name) : mpl_phrase("this object");
    mpl_budget_spend(&subject->site, what.text, more);
    mpl_shadow_paint(watched->offset, subject->size, MPL_SHADOW_VARIABLE, subject->name,
                     &subject->site);
}

/* An unchecked static has no guard, so a pointer to its end is also one to the start of the next,
   whose first granule is opened too. So is a variable that an unchecked file makes larger. */
static void open_unchecked(const MplStatic *entry)
{
    int64_t offset = *entry->cell;
    const MplShadow *known = mpl_shadow_at(offset);
    if (known->kind != MPL_SHADOW_VARIABLE || known->size < entry->size)
        mpl_shadow_open(offset, mpl_min(entry->size + 1, mpl_arena.heap_top - offset));
}

void mpl_checker_start(const MplModule *module)
{
    static int64_t epoch;
    if (epoch != mpl_arena.epoch) {
        epoch = mpl_arena.epoch;
        mpl_shadow_create();
        mpl_budget_reset();
    }
    if (!module->is_started)
        for (const MplWatchedStatic *watched = module->observed; watched; watched = watched->next)
            watch(watched);

    for (const MplModule *other = mpl_modules(); other; other = other->next)
        for (int64_t i = 0; i < other->static_count && other->observer != mpl_checker_start; i++)
            open_unchecked(&other->statics[i]);
}
