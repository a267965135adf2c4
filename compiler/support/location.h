/* Places in source files. */
#ifndef MPLC_SUPPORT_LOCATION_H
#define MPLC_SUPPORT_LOCATION_H

#include <stdbool.h>

typedef struct SourceFile SourceFile;

/* Lines and columns count from 1. A zeroed Location is nowhere. */
typedef struct Location {
    const SourceFile *file;
    int line, column;
} Location;

/* One inclusion of a file. */
struct SourceFile {
    const char *path;
    Location included_from;
    bool is_system;
};

static inline bool location_is_system(Location location)
{
    return location.file && location.file->is_system;
}

#endif
