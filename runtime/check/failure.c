#include "check/failure.h"

#include "array/arena.h"
#include "array/claims.h"
#include "check/budget.h"
#include "check/report.h"
#include "check/shadow.h"
#include "host/fault.h"

#include <inttypes.h>

typedef struct Access {
    const MplSite *site;
    const char *routine; /* of the library, or NULL */
    int64_t pe, address, bytes;
} Access;

static bool is_object(const MplShadow *entry)
{
    return entry->kind >= MPL_SHADOW_VARIABLE;
}

/* The object that an address in a guard has most likely strayed from. */
static const MplShadow *nearest_object(int64_t address)
{
    const MplShadow *below = mpl_shadow_at(address), *above = below;
    while (below->kind == MPL_SHADOW_GUARD)
        below--;
    while (above->kind == MPL_SHADOW_GUARD)
        above++;
    if (!is_object(below) || !is_object(above))
        return is_object(below) ? below : above;
    return address - (below->low + below->size) < above->low - address ? below : above;
}

static MplPhrase object_phrase(const MplShadow *entry)
{
    if (entry->name)
        return mpl_phrase("'%s', which has %d", entry->name, entry->size);
    const char *origin = entry->kind == MPL_SHADOW_FREED       ? "freed"
                         : entry->kind == MPL_SHADOW_ALLOCATED ? "allocated"
                                                               : "made";
    return mpl_phrase("a block of %d, %s%s", entry->size, origin,
                      mpl_site_phrase(entry->site).text);
}

static _Noreturn void fail_pointer(Access access, const MplShadow *entry)
{
    MplPhrase where = mpl_pe_phrase(access.pe);
    if (access.routine)
        where = mpl_phrase("%s, in %s", where.text, access.routine);
    if (entry->kind == MPL_SHADOW_GUARD)
        entry = nearest_object(access.address);

    if (entry->kind == MPL_SHADOW_NULL)
        mpl_fail_on(access.site, access.pe, "null pointer on %s", where.text);
    if (entry->kind == MPL_SHADOW_FOREIGN ||
        (!is_object(entry) && mpl_claims_is_foreign(mpl_current, access.address)))
        mpl_fail_on(access.site, access.pe,
                    "pointer out of bounds on %s: it belongs to another array, or to this one "
                    "before mpl_set_shape",
                    where.text);
    if (!is_object(entry))
        mpl_fail_on(
            access.site, access.pe,
            "pointer out of bounds on %s: it leads to no plural object, or to a variable of a "
            "function that has returned",
            where.text);
    mpl_fail_on(access.site, access.pe, "%s on %s: %" PRId64 " byte%s at offset %" PRId64 " of %s",
                entry->kind == MPL_SHADOW_FREED ? "use after p_free" : "pointer out of bounds",
                where.text, access.bytes, access.bytes == 1 ? "" : "s", access.address - entry->low,
                object_phrase(entry).text);
}

static _Noreturn void fail_subscript(const MplSubject *subject, int64_t pe, int64_t index)
{
    MplPhrase array = subject->name ? mpl_phrase("'%s'", subject->name) : mpl_phrase("the array");
    MplPhrase range =
        subject->size < 0 ? (MplPhrase){""} : mpl_phrase(" (0 to %" PRId64 ")", subject->size - 1);

    mpl_fail_on(&subject->site, pe, "subscript out of bounds on %s: %" PRId64 " is outside %s%s",
                mpl_pe_phrase(pe).text, index, array.text, range.text);
}

void mpl_bad_pointer(const MplSite *site, const char *name, int64_t pe, uint64_t pointer,
                     uint64_t bytes)
{
    if (mpl_claims_is_foreign(mpl_current, (int64_t)pointer))
        mpl_fail_on(site, pe,
                    "%s was given a pointer on PE %" PRId64
                    " that belongs to another array, or to this one before mpl_set_shape",
                    name, pe);
    if (!(pointer & ~MPL_ACU_POINTER))
        mpl_fail_on(site, pe, "%s was given a null pointer on PE %" PRId64, name, pe);
    if (pointer > INT32_MAX)
        mpl_fail_on(site, pe,
                    "%s needs a pointer to plural data, but on PE %" PRId64
                    " it was given one to singular data",
                    name, pe);
    mpl_fail_on(site, pe,
                "%s would reach outside the memory of PE %" PRId64 ": %" PRId64
                " bytes at offset %" PRIu64,
                name, pe, (int64_t)bytes, pointer);
}

static _Noreturn void fail_routine(const MplSubject *subject, int64_t pe, int64_t value)
{
    MplRoutineCall call =
        subject->name ? (MplRoutineCall){subject->name, &subject->site} : mpl_current->routine;
    Access access = {call.site, call.name, pe, (uint32_t)value, value >> 32};

    if (subject->failure == MPL_FAILS_ROUTINE_OBJECT)
        fail_pointer(access, mpl_shadow_at(access.address));
    if (subject->failure == MPL_FAILS_ROUTINE_POINTER)
        mpl_bad_pointer(access.site, access.routine, pe, access.address, access.bytes);
    mpl_fail_on(access.site, access.pe,
                "%s would reach outside the memory of PE %" PRId64 ": %" PRId64 " bytes",
                access.routine, pe, value);
}

void mpl_checker_fail(const MplSubject *subject, int64_t pe, int64_t value)
{
    enum { SPARE_BITS = 64 - MPL_ORIGIN_SHIFT };

    switch ((MplViolation)subject->failure) {
    case MPL_FAILS_SUBSCRIPT: fail_subscript(subject, pe, value);
    case MPL_FAILS_NULL:
        mpl_fail_on(&subject->site, pe, "null pointer on %s", mpl_pe_phrase(pe).text);
    case MPL_FAILS_MEMORY:
        mpl_budget_fail(&subject->site, pe, value, mpl_phrase("'%s'", subject->name).text);
    case MPL_FAILS_ROUTINE_POINTER:
    case MPL_FAILS_ROUTINE_SIZE:
    case MPL_FAILS_ROUTINE_OBJECT: fail_routine(subject, pe, value);
    case MPL_FAILS_POINTER: break;
    }
    int64_t address = (int64_t)((uint64_t)value << SPARE_BITS) >> SPARE_BITS;
    fail_pointer((Access){&subject->site, NULL, pe, address, subject->size},
                 &mpl_checker()->shadow[(uint64_t)value >> MPL_ORIGIN_SHIFT]);
}

void mpl_checker_library_access(const char *name, int64_t pe, uint64_t pointer, uint64_t bytes)
{
    if (!mpl_shadow_allows(pointer, bytes))
        fail_pointer((Access){mpl_call_site(), name, pe, (int64_t)pointer, (int64_t)bytes},
                     mpl_shadow_at(pointer));
}
