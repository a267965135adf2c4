#include "fixture.h"
#include "host/draft.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <sys/resource.h>

enum { NOBODY = 65534 };

static char folder[] = "/tmp/mpl-draft-XXXXXX";

static void enter_folder(void)
{
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
    /* Root may write anything. */
    if (geteuid() == 0)
        ck_assert(chown(".", NOBODY, -1) == 0 && seteuid(NOBODY) == 0);
    umask(022);
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void leave_folder(void)
{
    ck_assert(seteuid(getuid()) == 0 && nftw(folder, remove_one, 4, FTW_DEPTH | FTW_PHYS) == 0);
}

static int save(const char *path, const char *text)
{
    MplDraft draft;
    int error = mpl_draft_open(&draft, path);
    if (error)
        return error;
    fputs(text, draft.stream);
    return mpl_draft_commit(&draft);
}

static void expect_read(int fd, const char *wanted)
{
    char text[64] = "";
    ck_assert_int_ge(read(fd, text, sizeof text - 1), 0);
    ck_assert_str_eq(text, wanted);
    close(fd);
}

static void expect_text(const char *path, const char *wanted)
{
    expect_read(open(path, O_RDONLY), wanted);
}

static void expect_files(int wanted)
{
    DIR *listing = opendir(".");
    int count = -2;
    ck_assert_ptr_nonnull(listing);
    while (readdir(listing))
        count++;
    closedir(listing);
    ck_assert_int_eq(count, wanted);
}

static struct stat status_of(const char *path)
{
    struct stat status;
    ck_assert_int_eq(lstat(path, &status), 0);
    return status;
}

START_TEST(modes_are_kept)
{
    ck_assert_int_eq(save("a", "the first"), 0);
    ck_assert_int_eq(status_of("a").st_mode, S_IFREG | 0644);
    chmod("a", 0660);
    int reader = open("a", O_RDONLY);
    ck_assert_int_eq(save("a", "second"), 0);
    ck_assert_int_eq(status_of("a").st_mode, S_IFREG | 0660);
    expect_read(reader, "the first");
    chmod("a", 0444);
    ck_assert_int_eq(save("a", "third"), EACCES);
    expect_text("a", "second");
    expect_files(1);
}
END_TEST

START_TEST(links_are_kept)
{
    ck_assert(mkdir("in", 0777) == 0 && symlink("in/b", "a") == 0 && symlink("c", "in/b") == 0);
    ck_assert_int_eq(save("a", "through two"), 0);
    ck_assert_int_eq(save("a", "and again"), 0);
    expect_text("in/c", "and again");
    ck_assert_int_eq(link("in/c", "hard"), 0);
    ck_assert_int_eq(save("a", "short"), 0);
    expect_text("hard", "short");
    ck_assert(S_ISLNK(status_of("a").st_mode) && S_ISLNK(status_of("in/b").st_mode));
}
END_TEST

START_TEST(open_files_get_the_bytes)
{
    int empty = open("a", O_RDONLY | O_CREAT, 0666), ends[2];
    ck_assert_int_eq(save("a", "not empty"), 0);
    expect_read(empty, "not empty");

    char path[32];
    int held = open("a", O_RDONLY);
    snprintf(path, sizeof path, "/dev/fd/%d", held);
    ck_assert_int_eq(save(path, "held"), 0);
    expect_read(held, "held");

    ck_assert_int_eq(pipe(ends), 0);
    snprintf(path, sizeof path, "/dev/fd/%d", ends[1]);
    ck_assert_int_eq(save(path, "piped"), 0);
    expect_read(ends[0], "piped");
}
END_TEST

START_TEST(a_locked_folder_has_its_files_overwritten)
{
    ck_assert_int_eq(save("a", "the first"), 0);
    chmod(".", 0555);
    ck_assert_int_eq(save("a", "second"), 0);
    ck_assert_int_eq(save("b", "new"), EACCES);
    chmod(".", 0755);
    expect_text("a", "second");
    expect_files(1);
}
END_TEST

START_TEST(names_are_taken_as_by_fopen)
{
    char longest[NAME_MAX + 1] = "";
    memset(longest, 'n', NAME_MAX);
    ck_assert(save(longest, "one") == 0 && save(longest, "two") == 0);
    expect_text(longest, "two");
    ck_assert_int_eq(save("", "x"), ENOENT);
    ck_assert_int_eq(save("absent/a", "x"), ENOENT);
    ck_assert_int_eq(save(".", "x"), EISDIR);
    ck_assert_int_eq(save("/dev/full", "x"), ENOSPC);
    expect_files(1);
}
END_TEST

static const char *const victims[] = {"old", "linked", "empty", "new"};

static void make_victims(void)
{
    ck_assert(save("old", "old") == 0 && save("linked", "linked") == 0 && save("empty", "") == 0);
    ck_assert_int_eq(link("linked", "twin"), 0);
}

static void expect_victims_whole(void)
{
    expect_text("old", "old");
    expect_text("linked", "linked");
    expect_text("empty", "");
    expect_files(4);
}

/* The limit would also stop Check's own writing, so a child has it. */
static int status_after(const char *path, rlim_t most_bytes, int signal_number)
{
    pid_t child = fork();
    if (child == 0) {
        MplDraft draft;
        signal(SIGXFSZ, SIG_IGN);
        signal(SIGTERM, SIG_DFL);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){most_bytes, most_bytes});
        if (mpl_draft_open(&draft, path) != 0)
            _exit(0);
        fprintf(draft.stream, "%20000d", 1);
        raise(signal_number);
        _exit(mpl_draft_commit(&draft));
    }
    int status;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    return status;
}

START_TEST(a_failure_leaves_things_as_they_were)
{
    make_victims();
    ck_assert_int_eq(status_after(victims[_i], 100, 0), W_EXITCODE(EFBIG, 0));
    ck_assert_int_eq(status_after(victims[_i], 19999, 0), W_EXITCODE(EFBIG, 0));
    ck_assert_int_eq(status_after(victims[_i], 20000, SIGTERM), SIGTERM);
    ck_assert_int_eq(status_after(victims[_i], 20000, SIGKILL), SIGKILL);

    MplDraft draft;
    ck_assert_int_eq(mpl_draft_open(&draft, victims[_i]), 0);
    fputs("unwanted", draft.stream);
    mpl_draft_discard(&draft);
    expect_victims_whole();
}
END_TEST

/* As on a file system with no nameless files, the draft cannot be linked: its folder comes late. */
START_TEST(a_draft_from_elsewhere_is_copied)
{
    MplDraft draft;
    ck_assert_int_eq(mpl_draft_open(&draft, "late/a"), 0);
    fputs("copied", draft.stream);
    ck_assert(mkdir("late", 0777) == 0 && mpl_draft_commit(&draft) == 0 && chdir("late") == 0);
    expect_text("a", "copied");
    ck_assert_int_eq(status_of("a").st_mode, S_IFREG | 0644);
    expect_files(1);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite;
    TCase *tests = suite_with_case(&suite, "draft");
    tcase_add_checked_fixture(tests, enter_folder, leave_folder);
    tcase_add_test(tests, modes_are_kept);
    tcase_add_test(tests, links_are_kept);
    tcase_add_test(tests, open_files_get_the_bytes);
    tcase_add_test(tests, a_locked_folder_has_its_files_overwritten);
    tcase_add_test(tests, names_are_taken_as_by_fopen);
    tcase_add_loop_test(tests, a_failure_leaves_things_as_they_were, 0, COUNT(victims));
    tcase_add_test(tests, a_draft_from_elsewhere_is_copied);
    return suite;
}
