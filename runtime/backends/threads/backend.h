/* The back end whose PE memory is the host's own, and whose kernels run on its threads. */
#ifndef MPL_BACKENDS_THREADS_BACKEND_H
#define MPL_BACKENDS_THREADS_BACKEND_H

#include "array/backend.h"

extern const MplBackend mpl_threads_backend;

#endif
