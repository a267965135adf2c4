#include "fixture.h"

#include "host/cgroup.h"

#include <ftw.h>
#include <limits.h>
#include <sys/stat.h>

#define GROUPS "sys/fs/cgroup/"

/* A host as its files show it: pairs of a path and its text. */
static const struct {
    int64_t memory, processors;
    const char *files[12];
} HOSTS[] = {
    {MPL_UNLIMITED, MPL_UNLIMITED, {NULL}},
    {MPL_UNLIMITED,
     MPL_UNLIMITED,
     {"proc/self/cgroup", "0::/a\n", GROUPS "a/memory.max", "max\n", GROUPS "a/cpu.max",
      "max 100000\n"}},
    /* A container with a name space of its own. */
    {700,
     2,
     {"proc/self/cgroup", "0::/\n", GROUPS "memory.max", "1000\n", GROUPS "memory.stat",
      "anon_thp 50\nanon 300\nfile 600\n", GROUPS "cpu.max", "250000 100000\n"}},
    /* A group above is tighter in one limit, and looser in the other. */
    {400,
     0,
     {"proc/self/cgroup", "0::/a/b\n", GROUPS "a/memory.max", "400\n", GROUPS "a/b/memory.max",
      "900\n", GROUPS "a/cpu.max", "800000 100000\n", GROUPS "a/b/cpu.max", "5000 10000\n"}},
    {0,
     MPL_UNLIMITED,
     {"proc/self/cgroup", "0::/\n", GROUPS "memory.max", "1000\n", GROUPS "memory.stat",
      "anon 1200\n"}},
    /* Version 1, in a container that sees its own group at the top. */
    {900,
     3,
     {"proc/self/cgroup", "4:memory:/docker/c\n2:cpu,cpuacct:/docker/c\n1:name=systemd:/\n",
      GROUPS "memory/memory.limit_in_bytes", "1000\n", GROUPS "memory/memory.stat",
      "rss 5\ntotal_rss_huge 7\ntotal_rss 100\n", GROUPS "cpu,cpuacct/cpu.cfs_quota_us", "150000\n",
      GROUPS "cpu,cpuacct/cpu.cfs_period_us", "50000\n"}},
    {MPL_UNLIMITED,
     MPL_UNLIMITED,
     {"proc/self/cgroup", "4:memory:/\n2:cpu:/\nnonsense\n", GROUPS "memory/memory.limit_in_bytes",
      "9223372036854771712\n", GROUPS "cpu/cpu.cfs_quota_us", "-1\n"}},
};

static void write_file(const char *root, const char *name, const char *text)
{
    char path[PATH_MAX];

    snprintf(path, sizeof path, "%s/%s", root, name);
    for (char *slash = path + strlen(root); (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(path, S_IRWXU);
    }
    FILE *file = fopen(path, "we");
    ck_assert_ptr_nonnull(file);
    fputs(text, file);
    fclose(file);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

START_TEST(the_tightest_group_sets_each_limit)
{
    char root[] = "/tmp/cgroup-test-XXXXXX";

    ck_assert_ptr_nonnull(mkdtemp(root));
    for (const char *const *file = HOSTS[_i].files; *file; file += 2)
        write_file(root, file[0], file[1]);
    int64_t memory = mpl_cgroup_memory(root), processors = mpl_cgroup_processors(root);
    nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);

    ck_assert_int_eq(memory, HOSTS[_i].memory);
    ck_assert_int_eq(processors, HOSTS[_i].processors);
}

Suite *test_suite(void)
{
    Suite *suite;

    tcase_add_loop_test(suite_with_case(&suite, "cgroup"), the_tightest_group_sets_each_limit, 0,
                        COUNT(HOSTS));
    return suite;
}
