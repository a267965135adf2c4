#include "fixture.h"

/* The PE whose value this one should get, or -1. */
static int64_t model_sender(int64_t pe, int east, int south, int64_t distance)
{
    int64_t width = mpl_machine()->nxproc, height = mpl_machine()->nyproc;
    int64_t sign = distance < 0 ? -1 : 1;

    if (distance == 0)
        return is_active(pe) ? pe : -1;
    for (int64_t step = 1; step <= sign * distance; step++) {
        int64_t other = mpl_wrap(pe / width - step * sign * south, height) * width +
                        mpl_wrap(pe % width - step * sign * east, width);
        if (is_active(other))
            return other;
        if (other == pe)
            break;
    }
    return -1;
}

static void check_copy(int64_t size, int east, int south, int64_t distance)
{
    int64_t to = mpl_heap_allocate(mpl_current, size), from = mpl_heap_allocate(mpl_current, size);
    char *received = mpl_plane(mpl_current, to), *sent = mpl_plane(mpl_current, from);

    for (int64_t i = 0; i < mpl_machine()->nproc * size; i++)
        received[i] = sent[i] = 1 + random_below(255);
    mpl_xnet_copy(to, from, size, east, south, distance);
    for (int64_t pe = 0; pe < mpl_machine()->nproc; pe++) {
        int64_t sender = model_sender(pe, east, south, distance);
        if (memcmp(received + pe * size, sender < 0 ? (char[16]){0} : sent + sender * size, size) !=
            0)
            ck_abort_msg("PE %ld, step (%d, %d), distance %ld", pe, east, south, distance);
    }
    mpl_heap_free(mpl_current, to);
    mpl_heap_free(mpl_current, from);
}

static const int SMALL_SHAPES[][2] = {{1, 1}, {5, 3}, {1, 70}, {64, 1}, {16, 16}, {70, 9}};

START_TEST(matches_a_walk_upstream)
{
    int width = SMALL_SHAPES[_i][0], height = SMALL_SHAPES[_i][1];
    int64_t distances[] = {0, 1, 2, -3, 7, width - 1, width, height - 1, -height, 200, INT64_MAX};

    split_always();
    mpl_set_shape(width, height);
    for (int rarity = 1; rarity <= 1024; rarity *= 4) {
        activate_some(rarity);
        for (int step = 0; step < 9; step++)
            for (int i = 0; step != 4 && i < COUNT(distances); i++)
                check_copy(1 << random_below(5), step % 3 - 1, step / 3 - 1, distances[i]);
    }
}

Suite *test_suite(void)
{
    Suite *suite;
    TCase *tests = suite_with_case(&suite, "xnet_copy");

    tcase_add_loop_test(tests, matches_a_walk_upstream, 0, COUNT(SMALL_SHAPES));
    return suite;
}
