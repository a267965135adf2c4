#include "host/figures.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int64_t mpl_read_figure(const char *path, const char *key, int column, int64_t otherwise)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return otherwise;

    char line[256];
    int64_t number = 0;
    while (!number && fgets(line, sizeof line, file)) {
        if (strncmp(line, key, strlen(key)) != 0)
            continue;
        char *rest = line + strlen(key);
        for (int i = 0; i <= column; i++)
            number = strtoll(rest, &rest, 10);
    }
    fclose(file);
    return number > 0 ? number : otherwise;
}
