#include "support/visibility.h"

#include <stdbool.h>
#include <string.h>

Visibility visibility_named(const char *name)
{
    if (strcmp(name, "default") == 0)
        return VISIBILITY_DEFAULT;
    if (strcmp(name, "protected") == 0)
        return VISIBILITY_PROTECTED;
    bool is_hidden = strcmp(name, "hidden") == 0 || strcmp(name, "internal") == 0;
    return is_hidden ? VISIBILITY_HIDDEN : VISIBILITY_UNSET;
}
