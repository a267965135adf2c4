/* The limits of this process's control groups, version 1 or 2: the tightest that its own group or
   any above it sets. `root` comes before every path, and is empty outside the tests. */
#ifndef MPL_HOST_CGROUP_H
#define MPL_HOST_CGROUP_H

#include "host/figures.h"

/* The bytes that are left, or MPL_UNLIMITED. Cached files count as room, since they give way. */
int64_t mpl_cgroup_memory(const char *root);

/* The whole processors that the quota pays for, or MPL_UNLIMITED. */
int64_t mpl_cgroup_processors(const char *root);

#endif
