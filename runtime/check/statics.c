/* Turns checking on, and enters the plural statics in the shadow whenever some have been placed. */
#include "array/statics.h"
#include "array/arena.h"
#include "check/budget.h"
#include "check/report.h"
#include "check/shadow.h"
#include "host/numbers.h"

/* The first of several tentative definitions may be the smallest. */
static void watch(const MplWatchedStatic *watched)
{
    const MplSubject *subject = &watched->subject;
    int64_t offset = mpl_machine()->cells[*watched->symbol];
    const MplShadow *known = mpl_shadow_at(offset);
    bool is_known = known->kind == MPL_SHADOW_VARIABLE && known->low == offset;
    int64_t more = subject->size - (is_known ? known->size : 0);
    if (is_known && more <= 0)
        return;

    MplPhrase what = subject->name ? mpl_phrase("'%s'", subject->name) : mpl_phrase("this object");
    mpl_budget_spend(&subject->site, what.text, more);
    mpl_shadow_paint(offset, subject->size, MPL_SHADOW_VARIABLE, subject->name, &subject->site);
}

/* An unchecked static has no guard, so a pointer to its end is also one to the start of the next,
   whose first granule is opened too. So is a variable that an unchecked file makes larger. */
static void open_unchecked(const MplStatic *entry)
{
    int64_t offset = mpl_machine()->cells[*entry->symbol];
    const MplShadow *known = mpl_shadow_at(offset);
    if (known->kind != MPL_SHADOW_VARIABLE || known->size < entry->size)
        mpl_shadow_open(offset, mpl_min(entry->size + 1, mpl_current->arena.heap_top - offset));
}

void mpl_checker_start(const MplModule *module, bool is_new)
{
    if (!mpl_checker()->shadow) {
        mpl_shadow_create();
        mpl_budget_reset();
    }
    if (is_new)
        for (const MplWatchedStatic *watched = module->observed; watched; watched = watched->next)
            watch(watched);

    for (const MplModule *other = mpl_modules(); other && other->is_started; other = other->next)
        for (int64_t i = 0; i < other->static_count && other->observer != mpl_checker_start; i++)
            open_unchecked(&other->statics[i]);
}
