#include "fixture.h"

enum { ALLOCATIONS = 64 };

static bool holds_only(int64_t offset, int64_t bytes, char value)
{
    const char *memory = mpl_plane(mpl_current, offset);
    int64_t count = bytes * mpl_machine()->stride;
    return memory[0] == value && memcmp(memory, memory + 1, count - 1) == 0;
}

/* Each live allocation is filled with its own number, so an overlap shows. */
START_TEST(allocations_are_zero_and_apart)
{
    int64_t offsets[ALLOCATIONS] = {0}, sizes[ALLOCATIONS];

    mpl_set_shape(5, 3);
    for (int round = 0; round < 20000; round++) {
        int i = random_below(ALLOCATIONS);
        if (offsets[i]) {
            REQUIRE(holds_only(offsets[i], sizes[i], i + 1));
            mpl_heap_free(mpl_current, offsets[i]);
            offsets[i] = 0;
            continue;
        }
        sizes[i] = 1 + random_below(1 << random_below(11));
        offsets[i] = mpl_heap_allocate(mpl_current, sizes[i]);
        REQUIRE(offsets[i] % 16 == 0 && mpl_heap_size(mpl_current, offsets[i]) >= sizes[i]);
        REQUIRE(holds_only(offsets[i], sizes[i], 0));
        memset(mpl_plane(mpl_current, offsets[i]), i + 1, sizes[i] * mpl_machine()->stride);
    }
    for (int i = 0; i < ALLOCATIONS; i++)
        mpl_heap_free(mpl_current, offsets[i]);
    ck_assert_int_eq(mpl_current->arena.heap_floor, mpl_current->arena.heap_top);
}

START_TEST(a_large_allocation_is_zero_again_and_spares_its_neighbours)
{
    mpl_set_shape(100, 37);
    int64_t above = mpl_heap_allocate(mpl_current, 16), base = mpl_heap_allocate(mpl_current, 4000);
    int64_t below = mpl_heap_allocate(mpl_current, 16);
    memset(mpl_plane(mpl_current, below), 7, (above + 16 - below) * mpl_machine()->stride);

    mpl_heap_free(mpl_current, base);
    ck_assert_int_eq(mpl_heap_allocate(mpl_current, 4000), base);
    ck_assert(holds_only(base, 4000, 0));
    ck_assert(holds_only(above, 16, 7) && holds_only(below, 16, 7));
}

START_TEST(holes_do_not_merge_across_a_static)
{
    mpl_set_shape(5, 3);
    int64_t first = mpl_heap_allocate(mpl_current, 32),
            kept = mpl_heap_reserve(mpl_current, 16, 16);
    int64_t second = mpl_heap_allocate(mpl_current, 32);
    mpl_heap_allocate(mpl_current, 16);

    mpl_heap_free(mpl_current, first);
    mpl_heap_free(mpl_current, second);
    ck_assert_int_le(mpl_heap_allocate(mpl_current, 64) + 64, kept);
}

START_TEST(ignores_what_it_did_not_allocate)
{
    mpl_set_shape(5, 3);
    int64_t kept = mpl_heap_reserve(mpl_current, 16, 16),
            freed = mpl_heap_allocate(mpl_current, 16);
    int64_t base = mpl_heap_allocate(mpl_current, 64);
    mpl_heap_free(mpl_current, freed);

    int64_t foreign[] = {0, kept, freed, base + 16, (intptr_t)&kept, -1};
    for (int i = 0; i < COUNT(foreign); i++) {
        mpl_heap_free(mpl_current, foreign[i]);
        ck_assert_int_eq(mpl_heap_size(mpl_current, foreign[i]), 0);
    }
    ck_assert_int_eq(mpl_heap_size(mpl_current, base), 64);
    ck_assert_int_eq(mpl_heap_allocate(mpl_current, 16), freed);
    ck_assert_int_lt(mpl_heap_allocate(mpl_current, 16), base);
}

START_TEST(takes_the_smallest_hole_that_fits_among_many)
{
    enum { HOLES = 60000 };
    static int64_t small[HOLES];

    mpl_set_shape(1, 1);
    int64_t roomy = mpl_heap_allocate(mpl_current, 64);
    mpl_heap_allocate(mpl_current, 16);
    int64_t snug = mpl_heap_allocate(mpl_current, 48);
    for (int i = 0; i < HOLES; i++) {
        mpl_heap_allocate(mpl_current, 16);
        small[i] = mpl_heap_allocate(mpl_current, 32);
    }
    int64_t floor = mpl_heap_allocate(mpl_current, 16);
    mpl_heap_free(mpl_current, snug);
    mpl_heap_free(mpl_current, roomy);
    for (int i = 0; i < HOLES; i++)
        mpl_heap_free(mpl_current, small[i]);

    ck_assert_int_eq(mpl_heap_allocate(mpl_current, 48), snug);
    ck_assert_int_eq(mpl_heap_allocate(mpl_current, 48), roomy + 16);
    for (int i = 0; i < HOLES; i++)
        REQUIRE(mpl_heap_allocate(mpl_current, 48) < floor);
    for (int i = 0; i < HOLES; i++)
        REQUIRE(mpl_heap_allocate(mpl_current, 32) > floor);
}

static void reserve_too_much(void)
{
    mpl_heap_reserve(mpl_current, INT64_C(1) << 31, 4);
}

START_TEST(refuses_what_does_not_fit)
{
    mpl_set_shape(1, 1);
    ck_assert_int_eq(mpl_heap_allocate(mpl_current, UINT64_MAX), 0);
    ck_assert_int_eq(mpl_heap_allocate(mpl_current, mpl_current->arena.heap_top), 0);
    expect_fault(reserve_too_much, "a plural static needs 2147483648 more bytes");
}

Suite *test_suite(void)
{
    Suite *suite;
    TCase *tests = suite_with_case(&suite, "heap");

    tcase_add_test(tests, allocations_are_zero_and_apart);
    tcase_add_test(tests, a_large_allocation_is_zero_again_and_spares_its_neighbours);
    tcase_add_test(tests, holes_do_not_merge_across_a_static);
    tcase_add_test(tests, ignores_what_it_did_not_allocate);
    tcase_add_test(tests, takes_the_smallest_hole_that_fits_among_many);
    tcase_add_test(tests, refuses_what_does_not_fit);
    return suite;
}
