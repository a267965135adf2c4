#include "host/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/statfs.h>
#include <sys/xattr.h>
#include <time.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

static int error_of(int result)
{
    return result < 0 ? errno : 0;
}

/* ---- Opening ---- */

/* Follows symbolic links, to a file that need not exist. */
static int find_target(MplDraft *draft, const char *path)
{
    char link[PATH_MAX];
    for (int links = 0; links <= MOST_LINKS; links++) {
        const char *base = *path == '/' ? "" : draft->folder;
        if (snprintf(draft->target, PATH_MAX, "%s%s", base, path) >= PATH_MAX)
            return ENAMETOOLONG;
        size_t folder_length = strrchr(draft->target, '/') + 1 - draft->target;
        *(char *)mempcpy(draft->folder, draft->target, folder_length) = '\0';

        ssize_t length = readlink(draft->target, link, sizeof link - 1);
        if (length < 0)
            return 0;
        link[length] = '\0';
        path = link;

        /* /dev/stdout and its kin lead through /proc, and mean a file that is open. */
        struct statfs system;
        if (statfs(draft->folder, &system) == 0 && system.f_type == PROC_SUPER_MAGIC) {
            draft->must_overwrite = true;
            return 0;
        }
    }
    return ELOOP;
}

/* It has other names or an access list, or is empty, which suggests that its maker holds it open.
 */
static bool is_irreplaceable(const MplDraft *draft)
{
    return draft->status.st_nlink != 1 || draft->status.st_size == 0 ||
           fgetxattr(draft->old, "system.posix_acl_access", NULL, 0) > 0;
}

static mode_t mode_of(const MplDraft *draft)
{
    return draft->old < 0 ? DEFFILEMODE : draft->status.st_mode & ACCESSPERMS;
}

/* Not every file system has nameless files, and not every folder may be written. */
static int open_nameless(const MplDraft *draft)
{
    int fd = open(draft->folder, O_TMPFILE | O_RDWR | O_CLOEXEC, mode_of(draft));
    return fd >= 0 ? fd : memfd_create("draft", MFD_CLOEXEC);
}

static int open_stream(MplDraft *draft, const char *path)
{
    if (draft->old >= 0 && fstat(draft->old, &draft->status) != 0)
        return errno;
    draft->is_direct = draft->old >= 0 && !S_ISREG(draft->status.st_mode);
    draft->must_overwrite = draft->old >= 0 && is_irreplaceable(draft);
    int error = draft->is_direct ? 0 : find_target(draft, path);
    if (error)
        return error;
    int fd = draft->is_direct ? fcntl(draft->old, F_DUPFD_CLOEXEC, 0) : open_nameless(draft);
    if (fd < 0)
        return errno;
    draft->stream = fdopen(fd, "w");
    if (draft->stream)
        return 0;
    close(fd);
    return ENOMEM;
}

int mpl_draft_open(MplDraft *draft, const char *path)
{
    *draft = (MplDraft){.old = open(path, O_WRONLY | O_CLOEXEC), .folder = "./"};
    if (draft->old < 0 && (errno != ENOENT || !*path))
        return errno;
    int error = open_stream(draft, path);
    if (error)
        mpl_draft_discard(draft);
    return error;
}

void mpl_draft_discard(MplDraft *draft)
{
    if (draft->stream)
        fclose(draft->stream);
    if (draft->old >= 0)
        close(draft->old);
}

/* ---- Committing ---- */

static int link_as(const MplDraft *draft, const char *name)
{
    char self[32];
    snprintf(self, sizeof self, "/proc/self/fd/%d", fileno(draft->stream));
    return error_of(linkat(AT_FDCWD, self, AT_FDCWD, name, AT_SYMLINK_FOLLOW));
}

/* The room is taken first, so that a full disk refuses before any old byte is lost. A network file
   system tells of failure only when it syncs. */
static int copy_to(const MplDraft *draft, int fd)
{
    off_t size = ftello(draft->stream);
    if (size && fallocate(fd, FALLOC_FL_KEEP_SIZE, 0, size) != 0 && errno != EOPNOTSUPP)
        return errno;
    for (off_t done = 0; done < size;) {
        ssize_t sent = sendfile(fd, fileno(draft->stream), &done, size - done);
        if (sent <= 0)
            return sent ? errno : EIO;
    }
    return ftruncate(fd, size) != 0 ? errno : error_of(fdatasync(fd));
}

static int inherit(const MplDraft *draft, int fd)
{
    if (draft->old < 0)
        return 0;
    if (fchown(fd, draft->status.st_uid, draft->status.st_gid) != 0)
        return errno;
    return error_of(fchmod(fd, mode_of(draft)));
}

/* A link cannot replace a file, so the draft has a name of its own for a moment. */
static int replace(const MplDraft *draft)
{
    char name[PATH_MAX + 64];
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    snprintf(name, sizeof name, "%s.mpl-%d-%ld", draft->folder, gettid(), now.tv_nsec);

    int error = inherit(draft, fileno(draft->stream));
    if (error)
        return error;
    if (link_as(draft, name) != 0) {
        int copy = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode_of(draft));
        if (copy < 0)
            return errno;
        error = inherit(draft, copy);
        error = error ? error : copy_to(draft, copy);
        close(copy);
    }
    error = error ? error : error_of(rename(name, draft->target));
    if (error)
        unlink(name);
    return error;
}

/* The folder, the owner or a mount forbids another file in this one's place. */
static bool is_refusal(int error)
{
    return error == EACCES || error == EPERM || error == EROFS || error == EBUSY || error == EINVAL;
}

static int put_in_place(const MplDraft *draft)
{
    int old = draft->old;
    if (old < 0)
        return link_as(draft, draft->target) == 0 ? 0 : replace(draft);
    int error = draft->must_overwrite ? EPERM : replace(draft);
    return is_refusal(error) ? copy_to(draft, old) : error;
}

int mpl_draft_commit(MplDraft *draft)
{
    int error = 0;
    if (fflush(draft->stream) != 0 || ferror(draft->stream)) {
        error = errno ? errno : EIO;
    } else if (!draft->is_direct) {
        sigset_t all, before;
        sigfillset(&all);
        pthread_sigmask(SIG_BLOCK, &all, &before);
        error = put_in_place(draft);
        pthread_sigmask(SIG_SETMASK, &before, NULL);
    }
    mpl_draft_discard(draft);
    return error;
}
