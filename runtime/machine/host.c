#include "machine/host.h"

#include "machine/numbers.h"

#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#define UNLIMITED INT64_MAX

/* The number in the given column, counted from 0, of the first line that starts with `key`. */
static int64_t read_number(const char *path, const char *key, int column, int64_t otherwise)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return otherwise;

    char line[256];
    int64_t number = 0;
    while (!number && fgets(line, sizeof line, file)) {
        if (strncmp(line, key, strlen(key)) != 0)
            continue;
        char *rest = line + strlen(key);
        for (int i = 0; i <= column; i++)
            number = strtoll(rest, &rest, 10);
    }
    fclose(file);
    return number > 0 ? number : otherwise;
}

static int64_t read_setting(const char *folder, const char *name, int column)
{
    char path[PATH_MAX + 32];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return read_number(path, "", column, UNLIMITED);
}

static int64_t group_memory(const char *folder, bool is_unified)
{
    return read_setting(folder, is_unified ? "memory.max" : "memory.limit_in_bytes", 0);
}

static int64_t group_processors(const char *folder, bool is_unified)
{
    int64_t quota = read_setting(folder, is_unified ? "cpu.max" : "cpu.cfs_quota_us", 0);
    if (quota == UNLIMITED)
        return UNLIMITED;
    return quota / read_setting(folder, is_unified ? "cpu.max" : "cpu.cfs_period_us", is_unified);
}

/* The tightest limit that a controller sets on this process's group or on any group above it. */
static int64_t group_limit(const char *controller, int64_t (*limit_in)(const char *, bool))
{
    FILE *file = fopen("/proc/self/cgroup", "re");
    if (!file)
        return UNLIMITED;

    int64_t limit = UNLIMITED;
    char line[PATH_MAX / 2];
    while (fgets(line, sizeof line, file)) {
        char *rest = line;
        strsep(&rest, ":");
        const char *controllers = strsep(&rest, ":");
        if (!rest || (*controllers && !strstr(controllers, controller)))
            continue;

        char folder[PATH_MAX];
        int root = snprintf(folder, sizeof folder, "/sys/fs/cgroup/%s", controllers);
        snprintf(folder + root, sizeof folder - root, "%s/", strsep(&rest, "\n"));
        for (char *slash; (slash = strrchr(folder + root, '/'));) {
            *slash = '\0';
            limit = mpl_min(limit, limit_in(folder, !*controllers));
        }
    }
    fclose(file);
    return limit;
}

int64_t mpl_host_memory(void)
{
    int64_t installed = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    int64_t available = read_number("/proc/meminfo", "MemAvailable:", 0, installed / 1024) * 1024;
    return mpl_min(available, group_limit("memory", group_memory));
}

static int64_t left_under(int resource, const char *usage_key)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur >= UNLIMITED)
        return UNLIMITED;
    return (int64_t)limit.rlim_cur - read_number("/proc/self/status", usage_key, 0, 0) * 1024;
}

int64_t mpl_host_address_space(void)
{
    return mpl_min(left_under(RLIMIT_AS, "VmSize:"), left_under(RLIMIT_DATA, "VmData:"));
}

int mpl_host_processors(void)
{
    cpu_set_t allowed;
    int count = sched_getaffinity(0, sizeof allowed, &allowed) ? CPU_SETSIZE : CPU_COUNT(&allowed);
    return mpl_clamp(group_limit("cpu", group_processors), 1, count);
}

bool mpl_host_stack_is_low(void)
{
    enum { MARGIN = 64 << 10 };
    static _Thread_local void *bottom;

    pthread_attr_t attributes;
    if (!bottom && pthread_getattr_np(pthread_self(), &attributes) == 0) {
        size_t size;
        pthread_attr_getstack(&attributes, &bottom, &size);
        pthread_attr_destroy(&attributes);
    }
    return (uintptr_t)__builtin_frame_address(0) - (uintptr_t)bottom < MARGIN;
}

int64_t mpl_host_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}
