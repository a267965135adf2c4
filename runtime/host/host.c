#include "host/host.h"

#include "host/cgroup.h"
#include "host/numbers.h"

#include <sched.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

int64_t mpl_host_memory(void)
{
    int64_t installed = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    int64_t available =
        mpl_read_figure("/proc/meminfo", "MemAvailable:", 0, installed / 1024) * 1024;
    return mpl_min(available, mpl_cgroup_memory(""));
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

int mpl_host_processors(void)
{
    cpu_set_t allowed;
    int count = sched_getaffinity(0, sizeof allowed, &allowed) ? CPU_SETSIZE : CPU_COUNT(&allowed);
    return mpl_clamp(mpl_cgroup_processors(""), 1, count);
}

int64_t mpl_host_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}
