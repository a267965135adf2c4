#include "host/host.h"

#include "host/cgroup.h"
#include "host/numbers.h"

#include <sched.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

/* A figure from Linux's files, which take longer to read than a small array takes to make. */
typedef struct Recent {
    _Atomic int64_t value, expiry;
} Recent;

static int64_t recall(Recent *recent, int64_t measure(void))
{
    enum { LIFETIME_NS = 20000000 };
    int64_t now = mpl_host_nanoseconds();

    if (now >= recent->expiry) {
        recent->value = measure();
        recent->expiry = now + LIFETIME_NS;
    }
    return recent->value;
}

static int64_t measure_memory(void)
{
    int64_t installed = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    int64_t available =
        mpl_read_figure("/proc/meminfo", "MemAvailable:", 0, installed / 1024) * 1024;
    return mpl_min(available, mpl_cgroup_memory(""));
}

int64_t mpl_host_memory(void)
{
    static Recent memory;
    return recall(&memory, measure_memory);
}

static int64_t left_under(int resource, const char *usage_key)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur >= MPL_UNLIMITED)
        return MPL_UNLIMITED;
    return (int64_t)limit.rlim_cur - mpl_read_figure("/proc/self/status", usage_key, 0, 0) * 1024;
}

int64_t mpl_host_address_space(void)
{
    return mpl_min(left_under(RLIMIT_AS, "VmSize:"), left_under(RLIMIT_DATA, "VmData:"));
}

static int64_t measure_quota(void)
{
    return mpl_cgroup_processors("");
}

int mpl_host_processors(void)
{
    static Recent quota;
    cpu_set_t allowed;
    int count = sched_getaffinity(0, sizeof allowed, &allowed) ? CPU_SETSIZE : CPU_COUNT(&allowed);
    return mpl_clamp(recall(&quota, measure_quota), 1, count);
}

int64_t mpl_host_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}
