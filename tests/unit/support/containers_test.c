#include "front_end.h"

#include <stdalign.h>
#include <stdint.h>

START_TEST(arena_memory_is_aligned_zeroed_and_apart)
{
    static const size_t sizes[] = {1, 0, 17, 1 << 20, 3, 200000, 100000};
    unsigned char *blocks[COUNT(sizes)];
    for (int i = 0; i < COUNT(sizes); i++) {
        blocks[i] = arena_alloc(&arena, sizes[i]);
        ck_assert_uint_eq((uintptr_t)blocks[i] % alignof(max_align_t), 0);
        ck_assert(!sizes[i] || (blocks[i][0] == 0 && blocks[i][sizes[i] - 1] == 0));
        memset(blocks[i], i + 1, sizes[i]);
    }
    for (int i = 0; i < COUNT(sizes); i++)
        ck_assert(!sizes[i] || (blocks[i][0] == i + 1 && blocks[i][sizes[i] - 1] == i + 1));
}

START_TEST(arena_strings_are_whole_and_ended)
{
    ck_assert_str_eq(arena_strndup(&arena, "plural", 4), "plur");
    ck_assert_uint_eq(strlen(arena_printf(&arena, "%500000d!", 1)), 500001);
}

START_TEST(a_vector_keeps_its_order_as_it_grows)
{
    VEC(int) numbers = {0};
    VEC_EACH (number, numbers)
        ck_abort_msg("an empty vector holds %d", *number);
    VEC_PUSH(&arena, numbers, 0);
    /* The item is read from the array that the push moves. */
    for (size_t i = 1; i < 1000; i++)
        VEC_PUSH(&arena, numbers, numbers.items[i - 1] + 1);
    int expected = 0;
    VEC_EACH (number, numbers)
        ck_assert_int_eq(*number, expected++);
    ck_assert_int_eq(expected, 1000);
}

START_TEST(a_map_finds_what_was_put_last)
{
    static char values[5000];
    Map map = {0};
    ck_assert_ptr_null(map_get(&map, ""));
    for (int i = 0; i < COUNT(values); i++)
        map_put(&arena, &map, arena_printf(&arena, "key%d", i), &values[i]);
    map_put(&arena, &map, "key7", NULL);
    ck_assert_uint_eq(map.count, COUNT(values));
    for (int i = 0; i < COUNT(values); i++)
        ck_assert_ptr_eq(map_get(&map, arena_printf(&arena, "key%d", i)),
                         i == 7 ? NULL : &values[i]);
    ck_assert_ptr_null(map_get(&map, "key"));
}

Suite *test_suite(void)
{
    TCase *tests = front_open("containers");
    tcase_add_test(tests, arena_memory_is_aligned_zeroed_and_apart);
    tcase_add_test(tests, arena_strings_are_whole_and_ended);
    tcase_add_test(tests, a_vector_keeps_its_order_as_it_grows);
    tcase_add_test(tests, a_map_finds_what_was_put_last);
    return front_suite(tests);
}
