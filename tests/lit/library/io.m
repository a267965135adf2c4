// Plural read, write and lseek: on files, at their end, on a slow pipe and on a full disk.
// RUN: %mplc %s -o %t && sh %S/Inputs/on-shapes.sh %t 1x1 5x3 100x37 211x101
#include "Inputs/property.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CHUNK = 13, UNTOUCHED = 255 };

static plural unsigned char buffer[CHUNK];
static plural long result;
static int active_count;

/* What every test file holds at a position. */
static int byte_at(long position)
{
    return position % 251;
}

static int empty_file(void)
{
    FILE *file = tmpfile();
    int fd = dup(fileno(file));
    fclose(file);
    return fd;
}

static void write_pattern(int fd, long size, long piece)
{
    unsigned char *bytes = malloc(size + 1);

    for (long i = 0; i < size; i++)
        bytes[i] = byte_at(i);
    for (long i = 0; i < size; i += piece)
        CHECK(write(fd, bytes + i, size - i < piece ? size - i : piece) > 0);
    free(bytes);
}

static int file_of(long size)
{
    int fd = empty_file();

    write_pattern(fd, size, size);
    lseek(fd, 0, SEEK_SET);
    p_memset(buffer, UNTOUCHED, CHUNK);
    return fd;
}

static void expect_pattern(int fd, long size)
{
    unsigned char *bytes = malloc(size + 1);

    CHECK(pread(fd, bytes, size + 1, 0) == size);
    for (long i = 0; i < size; i++)
        CHECK(bytes[i] == byte_at(i));
    free(bytes);
    close(fd);
}

/* Checks a PE's read of `wanted` bytes at `position`, and returns how many it should have got. */
static long expect_chunk(int p, long position, long wanted, long size)
{
    long got = position >= size ? 0 : size - position < wanted ? size - position : wanted;

    for (int i = 0; i < CHUNK; i++)
        CHECK(proc[p].buffer[i] == (i < got ? byte_at(position + i) : UNTOUCHED));
    return got;
}

static void check_whole_chunks(int fd, long size)
{
    long wanted = (long)active_count * CHUNK, total = 0, position = 0;

    if (is_chosen)
        total = p_read(fd, buffer, CHUNK);
    CHECK(total == (size < wanted ? size : wanted));
    for (int p = 0; p < nproc; p++)
        position += expect_chunk(p, position, chosen[p] * CHUNK, size);
}

static void check_file(void)
{
    long size = (long)active_count * CHUNK;
    int fd = file_of(size + 5), copy = empty_file();

    check_whole_chunks(fd, size + 5);
    CHECK(lseek(fd, 0, SEEK_CUR) == size);
    if (is_chosen)
        CHECK(p_write(copy, buffer, CHUNK) == size);
    expect_pattern(copy, size);
    close(fd);

    fd = file_of(size / 2);
    check_whole_chunks(fd, size / 2);
    CHECK(p_read(fd, buffer, CHUNK) == 0);
    close(fd);
}

static void ignore(int signal) {}

/* The writer sends little at a time, and interrupts the reader with signals. */
static void check_pipe(void)
{
    long size = (long)active_count * CHUNK - 3;
    int ends[2];

    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = ignore}, NULL);
    CHECK(pipe(ends) == 0);
    if (fork() == 0) {
        usleep(2000);
        kill(getppid(), SIGUSR1);
        usleep(2000);
        write_pattern(ends[1], size, 7 + size / 50);
        _exit(0);
    }
    close(ends[1]);
    p_memset(buffer, UNTOUCHED, CHUNK);
    check_whole_chunks(ends[0], size);
    result = pp_lseek(ends[0], 0, SEEK_SET);
    CHECK(errno == ESPIPE);
    EACH(result, -1);
    close(ends[0]);
    wait(NULL);
}

static void check_own_sizes(void)
{
    long size = active_count * 5L, position = 0;
    int fd = file_of(size), copy = empty_file();

    if (is_chosen) {
        result = pp_read(fd, buffer, iproc % CHUNK);
        CHECK(!globalor(pp_write(copy, buffer, result) != result));
    }
    for (int p = 0; p < nproc; p++) {
        long got = expect_chunk(p, position, chosen[p] * (p % CHUNK), size);
        CHECK(!chosen[p] || proc[p].result == got);
        position += got;
    }
    expect_pattern(copy, position);
    close(fd);
}

static void check_own_positions(void)
{
    long size = 3L * nproc;
    int fd = file_of(size), copy = empty_file();

    if (is_chosen) {
        CHECK(!globalor(pp_lseek(fd, -iproc - 1, SEEK_END) != size - iproc - 1));
        CHECK(!globalor(pp_lseek(fd, -size - 1, SEEK_CUR) != -1) && errno == EINVAL);
        result = pp_read(fd, buffer, 2);
        result += pp_read(fd, buffer + 2, 3);
    }
    for (int p = 0; p < nproc; p++) {
        long got = expect_chunk(p, size - p - 1, chosen[p] * 5, size);
        CHECK(!chosen[p] || proc[p].result == got);
    }
    CHECK(lseek(fd, 0, SEEK_CUR) == 0);

    /* Backwards through the file. */
    pp_lseek(fd, 3L * (nproc - 1 - iproc), SEEK_SET);
    pp_lseek(copy, pp_lseek(fd, 0, SEEK_CUR), SEEK_SET);
    pp_write(copy, buffer, pp_read(fd, buffer, 3));
    expect_pattern(copy, size);

    /* A file that gets the same number starts afresh. */
    int other = file_of(size);
    dup2(other, fd);
    result = pp_read(fd, buffer, 3);
    EACH(result, expect_chunk(p, 3L * p, 3, size));
    close(other);
    close(fd);
}

static void check_failures(void)
{
    int full = open("/dev/full", O_WRONLY);

    CHECK(p_write(full, buffer, CHUNK) == -1 && errno == ENOSPC);
    result = pp_write(full, "abc", iproc % 3 + 1);
    CHECK(errno == ENOSPC);
    EACH(result, -1);
    CHECK(p_read(full, buffer, CHUNK) == -1 && errno == EBADF);
    CHECK(p_write(full, buffer, 0) == 0);

    /* A disk that fills in the middle of a PE's chunk. */
    long room = nproc / 2 * 4 + 1;
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    long total = 0;
    /* A device's driver writes files as it first meets the code. */
    for (volatile int is_limited = 0; is_limited <= 1; is_limited++) {
        setrlimit(RLIMIT_FSIZE, is_limited ? &(struct rlimit){room, usual.rlim_max} : &usual);
        total = p_write(empty_file(), buffer, 4);
        result = pp_write(empty_file(), buffer, 4);
    }
    setrlimit(RLIMIT_FSIZE, &usual);
    CHECK(total == room && errno == EFBIG);
    EACH(result, p < nproc / 2 ? 4 : p == nproc / 2 ? 1 : -1);
}

int main(void)
{
    for (int kind = 0; kind < SET_KINDS; kind++) {
        choose_set(kind);
        active_count = reduceAdd32(is_chosen);
        check_file();
        check_pipe();
        check_own_sizes();
        check_own_positions();
    }
    check_failures();
    puts("ok");
}
