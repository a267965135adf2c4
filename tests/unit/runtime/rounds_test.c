#include "array/cluster.h"
#include "fixture.h"
#include "profile/rounds.h"

/* The port rule, a round at a time. Adds to each port's queueing. */
static int64_t rounds_one_by_one(const int32_t *partners, int64_t *queueing)
{
    int64_t nproc = mpl_machine()->nproc, rounds = 0, waiting_count = 0;
    int32_t *waiting = calloc(nproc, sizeof *waiting);
    int64_t *last_sent = calloc(nproc, sizeof *last_sent);
    int64_t *last_received = calloc(nproc, sizeof *last_received);

    MPL_EACH_ACTIVE (pe)
        waiting[waiting_count++] = pe;
    while (waiting_count) {
        int64_t left = 0;
        rounds++;
        for (int64_t i = 0; i < waiting_count; i++) {
            int64_t from = mpl_cluster_of(waiting[i]), to = mpl_cluster_of(partners[waiting[i]]);
            if (last_sent[from] < rounds && last_received[to] < rounds)
                last_sent[from] = last_received[to] = rounds;
            else
                waiting[left++] = waiting[i];
        }
        waiting_count = left;
    }
    for (int64_t port = 0; port < nproc; port++)
        queueing[port] += mpl_max(last_received[port] - MPL_CLUSTER_PES, 0);
    free(waiting);
    free(last_sent);
    free(last_received);
    return rounds;
}

START_TEST(rounds_follow_the_port_rule)
{
    use_shape(_i);
    int64_t nproc = mpl_machine()->nproc;
    int32_t *partners = calloc(nproc, sizeof *partners);
    int64_t *queueing = calloc(nproc, sizeof *queueing);
    MplPorts *ports = mpl_ports_new();

    /* From a few hot spots to all of the array. */
    for (int64_t reach = nproc / 500 + 1, rarity = 1; reach <= nproc; reach *= 3, rarity ^= 2) {
        activate_some(rarity);
        for (int64_t pe = 0; pe < nproc; pe++)
            partners[pe] = is_active(pe) ? random_below(reach) : -1;
        /* The same pattern again, and then one that differs on a single PE. */
        for (int time = 0; time < 3; time++) {
            partners[mpl_first_active()] +=
                time == 2 ? nproc - 1 - partners[mpl_first_active()] : 0;
            ck_assert_int_eq(mpl_ports_route(ports, partners),
                             rounds_one_by_one(partners, queueing));
        }
    }
    mpl_ports_add_up(ports);
    for (int64_t port = 0; port <= mpl_cluster_of(nproc - 1); port++)
        REQUIRE(mpl_ports_queueing(ports)[port] == queueing[port]);
    free(queueing);
    mpl_ports_free(ports);
    free(partners);
}
END_TEST

START_TEST(more_patterns_than_are_kept_all_count)
{
    enum { PATTERNS = 10000 };
    int32_t partners[64];
    int64_t received[4] = {0};
    mpl_set_shape(8, 8);
    MplPorts *ports = mpl_ports_new();

    for (int i = 0; i < PATTERNS; i++) {
        for (int pe = 0; pe < 64; pe++)
            received[mpl_cluster_of(partners[pe] = i % 3 ? random_below(64) : 0)]++;
        mpl_ports_route(ports, partners);
    }
    mpl_ports_add_up(ports);
    ck_assert_mem_eq(mpl_ports_received(ports), received, sizeof received);
    mpl_ports_free(ports);
}
END_TEST

START_TEST(bad_partners_are_left_to_the_fault)
{
    mpl_set_shape(2, 2);
    MplPorts *ports = mpl_ports_new();
    ck_assert_int_eq(mpl_ports_route(ports, (int32_t[]){-1, 4, INT32_MIN, 3}), 1);
    mpl_ports_free(ports);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite;
    TCase *tests = suite_with_case(&suite, "rounds");
    tcase_add_loop_test(tests, rounds_follow_the_port_rule, 0, COUNT(SHAPES));
    tcase_add_test(tests, more_patterns_than_are_kept_all_count);
    tcase_add_test(tests, bad_partners_are_left_to_the_fault);
    return suite;
}
