#include "driver/files/file.h"

#include "driver/files/path.h"
#include "driver/report.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool file_read(Arena *arena, const char *path, Bytes *bytes)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return report_error("cannot read '%s': %s", path, strerror(errno));
    struct stat status;
    bool ok = fstat(fileno(file), &status) == 0;
    if (ok) {
        char *data = arena_alloc(arena, (size_t)status.st_size + 1);
        *bytes = (Bytes){data, fread(data, 1, (size_t)status.st_size, file)};
        ok = !ferror(file);
    }
    if (!ok)
        report_error("cannot read '%s': %s", path, strerror(errno));
    fclose(file);
    return ok;
}

/* Takes over the descriptor, which may be -1. Returns 0 or an errno value, as do the next two. */
static int write_and_close(int descriptor, Bytes bytes)
{
    if (descriptor < 0)
        return errno;
    int error = 0;
    for (size_t done = 0; done < bytes.size && !error;) {
        ssize_t count = write(descriptor, bytes.data + done, bytes.size - done);
        if (count < 0)
            error = errno;
        else
            done += (size_t)count;
    }
    return close(descriptor) != 0 && !error ? errno : error;
}

static int write_and_rename(char *pattern, const char *path, Bytes bytes, mode_t mode)
{
    int descriptor = mkostemp(pattern, O_CLOEXEC);
    if (descriptor < 0)
        return errno;
    mode_t mask = umask(0);
    umask(mask);
    fchmod(descriptor, mode & ~mask);

    int error = write_and_close(descriptor, bytes);
    if (!error && rename(pattern, path) != 0)
        error = errno;
    if (error)
        unlink(pattern);
    return error;
}

static int replace(Arena *arena, const char *path, Bytes bytes, mode_t mode)
{
    char resolved[PATH_MAX];
    if (realpath(path, resolved))
        path = resolved;
    char *pattern = path_beside(arena, path, ".mplc-XXXXXX");

    /* Signals wait, so that none finds the half-written file beside the output. */
    sigset_t all, previous;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &previous);
    int error = write_and_rename(pattern, path, bytes, mode);
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    return error;
}

bool file_write(Arena *arena, const char *path, Bytes bytes, mode_t mode)
{
    struct stat status;
    int error = 0;
    if (path_is_stream(path) || strcmp(path, "/dev/stdout") == 0) {
        path = "standard output";
        error = write_and_close(dup(STDOUT_FILENO), bytes);
    } else if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        error = write_and_close(open(path, O_WRONLY | O_CLOEXEC), bytes);
    } else {
        error = replace(arena, path, bytes, mode);
    }

    if (error == ENOSPC || error == EDQUOT)
        return report_error("cannot write '%s': the disk is full", path);
    return !error || report_error("cannot write '%s': %s", path, strerror(error));
}

bool file_is_same(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}
