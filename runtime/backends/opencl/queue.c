#include "backends/opencl/queue.h"

#include "host/fault.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    COMMANDS_A_FLUSH = 16,
    MOST_COMMANDS = 2048, /* the ACU runs no further ahead */
    LARGEST_STAGED = 256 << 10,
    MOST_STAGED = 8 << 20,
};

/* What a write that has yet to run will read. */
typedef struct Staged {
    struct Staged *next;
    char data[];
} Staged;

/* All under the device's lock. */
static struct {
    int commands;
    Staged *staged;
    int64_t staged_bytes;
    int64_t launches, waits, sent, received;
} queue;

static void note_idle(void)
{
    for (Staged *staged; (staged = queue.staged); free(staged))
        queue.staged = staged->next;
    queue.staged_bytes = queue.commands = 0;
    queue.waits++;
}

extern void *own_file __asm__("__dso_handle") __attribute__((visibility("hidden")));
void run_exit_handlers_of(void *file) __asm__("__cxa_finalize");

/* A driver that compiles as it goes registers destructors, which `exit` would run before the
   program's earlier handlers. So this is registered after them, and runs those handlers first. */
static void at_exit(void)
{
    static bool has_begun;
    const char *wanted = getenv("MPL_TRAFFIC");

    if (has_begun || mpl_device.is_inherited)
        return;
    has_begun = true;
    run_exit_handlers_of(own_file);
    if (!mpl_device.is_oclgrind)
        mpl_device.cl.Finish(mpl_device.queue);
    if (wanted && *wanted)
        fprintf(stderr,
                "mpl: %" PRId64 " launches, %" PRId64 " waits, %" PRId64
                " bytes to the device, %" PRId64 " bytes from it\n",
                queue.launches, queue.waits, queue.sent, queue.received);
}

/* Returns errno, which is the program's. */
static int begin(void)
{
    if (mpl_device.is_inherited)
        mpl_fail(NULL, "a child of fork cannot use its parent's OpenCL device; let it exec, or "
                       "compile without --gpu");
    mpl_device_lock();
    return errno;
}

static void finish(void)
{
    mpl_device_check(mpl_device.cl.Finish(mpl_device.queue), "finish its work");
    note_idle();
}

static void end(int saved_errno, int32_t status, const char *what)
{
    mpl_device_check(status, what);
    if (++queue.commands >= MOST_COMMANDS || queue.staged_bytes > MOST_STAGED)
        finish();
    else if (queue.commands % COMMANDS_A_FLUSH == 0)
        mpl_device.cl.Flush(mpl_device.queue);
    mpl_device_unlock();
    errno = saved_errno;
}

void mpl_device_wait(void)
{
    int saved = begin();
    finish();
    end(saved, 0, NULL);
}

MplBuffer mpl_buffer_new(int64_t bytes)
{
    int32_t status = 0, saved = begin();
    MplClHandle handle =
        mpl_device.cl.CreateBuffer(mpl_device.context, CL_MEM_READ_WRITE, bytes, NULL, &status);
    char what[64];

    snprintf(what, sizeof what, "supply %" PRId64 " bytes", bytes);
    end(saved, status, what);
    return (MplBuffer){handle, bytes};
}

void mpl_buffer_free(MplBuffer *buffer)
{
    MplClHandle handle = buffer->handle;

    *buffer = (MplBuffer){0};
    if (!handle || mpl_device.is_inherited)
        return;
    mpl_device_lock();
    mpl_device.cl.ReleaseMemObject(handle);
    mpl_device_unlock();
}

bool mpl_buffer_reserve(MplBuffer *buffer, int64_t bytes)
{
    if (bytes <= buffer->bytes)
        return false;
    mpl_buffer_free(buffer);
    *buffer = mpl_buffer_new(bytes);
    return true;
}

void mpl_buffer_read(MplBuffer buffer, int64_t at, int64_t bytes, void *to)
{
    int saved = begin();
    int32_t status = mpl_device.cl.EnqueueReadBuffer(mpl_device.queue, buffer.handle, true, at,
                                                     bytes, to, 0, NULL, NULL);
    if (!status)
        note_idle();
    queue.received += bytes;
    end(saved, status, "finish its work");
}

void mpl_buffer_write(MplBuffer buffer, int64_t at, int64_t bytes, const void *from)
{
    int saved = begin();
    Staged *staged = bytes <= LARGEST_STAGED ? malloc(sizeof *staged + bytes) : NULL;

    if (staged) {
        from = memcpy(staged->data, from, bytes);
        staged->next = queue.staged;
        queue.staged = staged;
        queue.staged_bytes += bytes;
    }
    queue.sent += bytes;
    queue.waits += !staged;
    end(saved,
        mpl_device.cl.EnqueueWriteBuffer(mpl_device.queue, buffer.handle, !staged, at, bytes, from,
                                         0, NULL, NULL),
        "take data");
}

void mpl_buffer_copy(MplBuffer to, int64_t to_at, MplBuffer from, int64_t from_at, int64_t bytes)
{
    if (bytes <= 0)
        return;
    int saved = begin();
    end(saved,
        mpl_device.cl.EnqueueCopyBuffer(mpl_device.queue, from.handle, to.handle, from_at, to_at,
                                        bytes, 0, NULL, NULL),
        "copy PE memory");
}

void mpl_buffer_fill(MplBuffer buffer, int64_t at, int64_t bytes, const void *value, int64_t size)
{
    if (bytes <= 0)
        return;
    int saved = begin();
    end(saved,
        mpl_device.cl.EnqueueFillBuffer(mpl_device.queue, buffer.handle, value, size, at, bytes, 0,
                                        NULL, NULL),
        "fill PE memory");
}

void mpl_buffer_clear(MplBuffer buffer, int64_t at, int64_t bytes)
{
    static const char zeros[16];
    int64_t unit = (at | bytes | sizeof zeros) & -(at | bytes | sizeof zeros);

    mpl_buffer_fill(buffer, at, bytes, zeros, unit);
}

void mpl_device_run(MplClHandle kernel, const MplClArgument *arguments, int count, MplRange range)
{
    int32_t status = 0, saved = begin();

    for (int i = 0; i < count && !status; i++)
        status = mpl_device.cl.SetKernelArg(kernel, i, arguments[i].size, arguments[i].value);
    if (!status)
        status = mpl_device.cl.EnqueueNDRangeKernel(mpl_device.queue, kernel, 1, NULL,
                                                    &(size_t){range.groups * range.items},
                                                    &range.items, 0, NULL, NULL);
    queue.launches++;
    if (mpl_device.has_new_kernel && !status) {
        mpl_device.has_new_kernel = false;
        status = mpl_device.cl.Finish(mpl_device.queue);
        atexit(at_exit);
    }
    end(saved, status, "launch a kernel");
}
