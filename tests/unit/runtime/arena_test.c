#include "fixture.h"
#include "host/host.h"

#include <sys/mman.h>
#include <sys/resource.h>

START_TEST(describes_the_shape)
{
    mpl_set_shape(100, 37);
    ck_assert_int_eq(mpl_machine()->nproc, 3700);
    ck_assert_int_eq(mpl_machine()->lnproc, 12);
    ck_assert_int_eq(mpl_machine()->lxproc, 7);
    ck_assert_int_eq(mpl_machine()->lyproc, 6);
    ck_assert_int_eq(mpl_machine()->stride, mpl_stride(3700));
    ck_assert_int_eq((uintptr_t)mpl_machine()->memory % 4096, 0);

    mpl_set_shape(1, 64);
    ck_assert_int_eq(mpl_machine()->lxproc, 0);
    ck_assert_int_eq(mpl_machine()->lyproc, 6);
}

START_TEST(starts_with_exactly_the_pes_active)
{
    use_shape(_i);
    for (int64_t pe = 0; pe < mpl_round_up(mpl_machine()->nproc, MPL_GRAIN); pe++)
        REQUIRE(is_active(pe) == (pe < mpl_machine()->nproc));
}

START_TEST(has_readable_margins)
{
    use_shape(_i);
    const volatile char *end = mpl_plane(mpl_current, mpl_current->arena.heap_top + MPL_MARGIN);
    ck_assert_int_eq(end[-1] + mpl_machine()->memory[0], 0);
    ck_assert_int_le(mpl_current->arena.heap_top + MPL_MARGIN, INT32_MAX);
}

static bool is_resident(const char *address)
{
    unsigned char flags;
    ck_assert_int_eq(mincore((void *)((intptr_t)address & -getpagesize()), 1, &flags), 0);
    return flags & 1;
}

START_TEST(holds_pages_only_while_they_are_used)
{
    mpl_set_shape(64, 64);
    int64_t base = mpl_heap_allocate(mpl_current, 16384);
    char *middle = mpl_plane(mpl_current, base + 8192);

    ck_assert(!is_resident(middle));
    *middle = 1;
    ck_assert(is_resident(middle));
    mpl_heap_free(mpl_current, base);
    ck_assert(!is_resident(middle));
}

START_TEST(keeps_its_pages_for_the_next_shape_and_clears_them)
{
    enum { BYTES = 16, STRAY = 4096 };
    mpl_set_shape(64, 64 << _i);
    mpl_stack_grow(NULL, MPL_FIRST_OBJECT + BYTES);
    int64_t places[] = {MPL_FIRST_OBJECT, mpl_heap_allocate(mpl_current, BYTES), STRAY};
    char *used[COUNT(places)];
    for (int i = 0; i < COUNT(places); i++)
        used[i] = memset(mpl_plane(mpl_current, places[i]), 1, BYTES * mpl_machine()->stride);
    int64_t size = BYTES * mpl_machine()->stride;

    mpl_set_shape(128, 100);
    ck_assert(is_resident(used[0]) && is_resident(used[1]) && !is_resident(used[2]));
    for (int i = 0; i < COUNT(places); i++)
        for (int64_t byte = 0; byte < size; byte++)
            REQUIRE(!used[i][byte]);
}

START_TEST(promises_no_more_than_the_host_has)
{
    mpl_set_shape(512, 512);
    int64_t installed = sysconf(_SC_PHYS_PAGES) * getpagesize();
    ck_assert_int_lt(mpl_current->arena.heap_top * mpl_machine()->stride, installed);
}

static void limit_address_space(int64_t more)
{
    struct rlimit limit = {INT64_C(1) << 60, INT64_C(1) << 60};
    setrlimit(RLIMIT_AS, &limit);
    limit.rlim_cur -= mpl_host_address_space() - more;
    setrlimit(RLIMIT_AS, &limit);
}

static void ask_for_the_largest_array(void)
{
    mpl_set_shape(16384, 16384);
}

START_TEST(stays_within_the_address_space_limit)
{
    limit_address_space(256 << 20);
    mpl_set_shape(64, 64);
    ck_assert_int_ne(mpl_heap_allocate(mpl_current, (128 << 20) / 4096), 0);
    ck_assert_int_eq(mpl_heap_allocate(mpl_current, (128 << 20) / 4096), 0);
    expect_fault(ask_for_the_largest_array,
                 "no room for an array of 16384x16384 PEs; the limit is address space");
}

/* Its margins alone take more than three quarters of the limit. */
START_TEST(fits_a_large_array_into_little_address_space)
{
    limit_address_space(INT64_C(3) << 30);
    mpl_set_shape(4096, 4096);
    ck_assert_int_ne(mpl_heap_allocate(mpl_current, 16), 0);
}

START_TEST(gives_the_heap_a_stack_that_is_out_of_use)
{
    limit_address_space(64 << 20);
    mpl_set_shape(64, 64);
    mpl_current->arena.slot_bytes = 32;
    mpl_stack_grow(NULL, mpl_current->arena.heap_floor);
    int64_t room = mpl_current->arena.heap_floor - MPL_FIRST_OBJECT - 32;
    char *slots_end = mpl_plane(mpl_current, MPL_FIRST_OBJECT + 32),
         *end = mpl_plane(mpl_current, mpl_current->arena.heap_floor);
    slots_end[-1] = slots_end[0] = end[-1] = 7;

    ck_assert_int_eq(mpl_heap_allocate(mpl_current, room + 1), 0);
    ck_assert_int_eq(mpl_heap_reserve(mpl_current, room, 16), MPL_FIRST_OBJECT + 32);
    ck_assert_int_eq(slots_end[-1], 7);
    ck_assert_int_eq(slots_end[0] | end[-1], 0);
}

static void grow_into_the_heap(void)
{
    mpl_stack_grow(&(MplSite){"deep.m", 7}, mpl_current->arena.heap_floor + 1);
}

START_TEST(stack_and_heap_share_the_room)
{
    mpl_set_shape(64, 64);
    mpl_stack_grow(NULL, mpl_current->arena.heap_floor - 32);
    mpl_machine()->stack_top = mpl_machine()->stack_limit;
    ck_assert_int_eq(mpl_heap_allocate(mpl_current, 33), 0);
    ck_assert_int_eq(mpl_heap_allocate(mpl_current, 32), mpl_machine()->stack_limit);
    expect_fault(grow_into_the_heap, "deep.m:7: error: out of PE memory: the PE stack needs");
}

Suite *test_suite(void)
{
    Suite *suite;
    TCase *tests = suite_with_case(&suite, "arena");

    tcase_add_test(tests, describes_the_shape);
    tcase_add_loop_test(tests, starts_with_exactly_the_pes_active, 0, COUNT(SHAPES));
    tcase_add_loop_test(tests, has_readable_margins, 0, COUNT(SHAPES));
    tcase_add_test(tests, holds_pages_only_while_they_are_used);
    tcase_add_loop_test(tests, keeps_its_pages_for_the_next_shape_and_clears_them, 0, 3);
    tcase_add_test(tests, promises_no_more_than_the_host_has);
    tcase_add_test(tests, stays_within_the_address_space_limit);
    tcase_add_test(tests, fits_a_large_array_into_little_address_space);
    tcase_add_test(tests, gives_the_heap_a_stack_that_is_out_of_use);
    tcase_add_test(tests, stack_and_heap_share_the_room);
    return suite;
}
