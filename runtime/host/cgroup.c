#include "host/cgroup.h"

#include "host/numbers.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

/* Where a group publishes a figure. */
typedef struct Figure {
    const char *file, *key;
    int column;
} Figure;

typedef struct Version {
    Figure memory_limit, memory_used, quota, period;
} Version;

static const Version VERSION_1 = {{"memory.limit_in_bytes", "", 0},
                                  {"memory.stat", "total_rss ", 0},
                                  {"cpu.cfs_quota_us", "", 0},
                                  {"cpu.cfs_period_us", "", 0}};

static const Version VERSION_2 = {
    {"memory.max", "", 0}, {"memory.stat", "anon ", 0}, {"cpu.max", "", 0}, {"cpu.max", "", 1}};

typedef int64_t Limit(const char *folder, const Version *version);

static int64_t read_from(const char *folder, Figure figure, int64_t otherwise)
{
    char path[PATH_MAX + 32];
    snprintf(path, sizeof path, "%s/%s", folder, figure.file);
    return mpl_read_figure(path, figure.key, figure.column, otherwise);
}

static int64_t memory_in(const char *folder, const Version *version)
{
    /* Version 1 writes "no limit" as a huge number, and the usage is slow to read. */
    int64_t limit = read_from(folder, version->memory_limit, MPL_UNLIMITED);
    if (limit > MPL_UNLIMITED / 2)
        return MPL_UNLIMITED;
    return mpl_max(limit - read_from(folder, version->memory_used, 0), 0);
}

static int64_t processors_in(const char *folder, const Version *version)
{
    int64_t quota = read_from(folder, version->quota, MPL_UNLIMITED);
    return quota == MPL_UNLIMITED ? quota : quota / read_from(folder, version->period, 1);
}

/* A line reads NUMBER:CONTROLLERS:PATH, and version 2 names no controllers. A container may see
   only the top of the path, so a folder that is missing is no reason to stop. */
static int64_t limit_of_line(const char *root, char *line, const char *controller, Limit *limit_in)
{
    strsep(&line, ":");
    const char *controllers = strsep(&line, ":");
    if (!line || (*controllers && !strstr(controllers, controller)))
        return MPL_UNLIMITED;

    char folder[PATH_MAX];
    int top = snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s", root, controllers);
    snprintf(folder + top, sizeof folder - top, "%s/", strsep(&line, "\n"));

    int64_t limit = MPL_UNLIMITED;
    for (char *slash; (slash = strrchr(folder + top, '/'));) {
        *slash = '\0';
        limit = mpl_min(limit, limit_in(folder, *controllers ? &VERSION_1 : &VERSION_2));
    }
    return limit;
}

static int64_t tightest(const char *root, const char *controller, Limit *limit_in)
{
    char line[PATH_MAX / 2];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *file = fopen(line, "re");
    if (!file)
        return MPL_UNLIMITED;

    int64_t limit = MPL_UNLIMITED;
    while (fgets(line, sizeof line, file))
        limit = mpl_min(limit, limit_of_line(root, line, controller, limit_in));
    fclose(file);
    return limit;
}

int64_t mpl_cgroup_memory(const char *root)
{
    return tightest(root, "memory", memory_in);
}

int64_t mpl_cgroup_processors(const char *root)
{
    return tightest(root, "cpu", processors_in);
}
