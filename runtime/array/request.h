/* Calls that the runtime makes to the program, with all PEs active. */
#ifndef MPL_ARRAY_REQUEST_H
#define MPL_ARRAY_REQUEST_H

#include "array/array.h"

typedef struct MplRequest {
    MplEntry entry;
    int64_t epoch, active;
} MplRequest;

void mpl_request_begin(MplRequest *request);
void mpl_request_end(MplRequest *request);

/* Holds the current array's turn, with all its PEs active, until the end of the scope. A file that
   uses this is built with -fexceptions, so that an exception ends the request too. */
#define MPL_REQUEST() \
    __attribute__((cleanup(mpl_request_end))) MplRequest request; \
    mpl_request_begin(&request)

#endif
