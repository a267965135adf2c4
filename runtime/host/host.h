/* What the host lets this process have. */
#ifndef MPL_HOST_HOST_H
#define MPL_HOST_HOST_H

#include <stdint.h>

/* Bytes that can be touched, given free RAM and the control group. */
int64_t mpl_host_memory(void);

/* Bytes that can still be mapped, given the resource limits. */
int64_t mpl_host_address_space(void);

/* Processors that can run at once, given the affinity mask and the control group. */
int mpl_host_processors(void);

int64_t mpl_host_nanoseconds(void);

#endif
