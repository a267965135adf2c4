/* printf's conversions for one PE, with arguments that may be singular or plural. */
#ifndef MPL_LIBRARY_IO_FORMAT_H
#define MPL_LIBRARY_IO_FORMAT_H

#include "abi/abi.h"

#include <stdio.h>

typedef struct MplFormatCall {
    const char *name;        /* of the routine, for faults */
    MplStretch pes;          /* the piece of the array in hand */
    const uint64_t *formats; /* each PE's pointer */
    int64_t count;
    const MplArgument *arguments;
} MplFormatCall;

/* Returns the characters written, or -1 if the stream failed. */
int mpl_format(FILE *stream, const MplFormatCall *call, int64_t pe);

#endif
