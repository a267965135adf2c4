#include "driver/files/path.h"

#include <string.h>

bool path_is_stream(const char *path)
{
    return strcmp(path, "-") == 0;
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_suffix(const char *path)
{
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

const char *path_with_suffix(Arena *arena, const char *path, const char *suffix)
{
    return arena_printf(arena, "%.*s%s", (int)(path_suffix(path) - path), path, suffix);
}

char *path_beside(Arena *arena, const char *path, const char *name)
{
    return arena_printf(arena, "%.*s%s", (int)(path_name(path) - path), path, name);
}
