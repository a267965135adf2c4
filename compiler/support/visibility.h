/* How far beyond its own executable or shared library an external name can be seen. */
#ifndef MPLC_SUPPORT_VISIBILITY_H
#define MPLC_SUPPORT_VISIBILITY_H

/* From the widest to the narrowest, which wins where files disagree. */
typedef enum Visibility {
    VISIBILITY_UNSET,
    VISIBILITY_DEFAULT,
    VISIBILITY_PROTECTED,
    VISIBILITY_HIDDEN,
} Visibility;

#define VISIBILITY_NAMES "default, protected, hidden or internal"

/* VISIBILITY_UNSET if the name is none of those. */
Visibility visibility_named(const char *name);

#endif
