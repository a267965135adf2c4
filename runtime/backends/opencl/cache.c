/* A file holds the binary and then its hash, as a driver may crash on a damaged one. */
#include "backends/opencl/cache.h"

#include "host/draft.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned __int128 Hash;

/* FNV-1a. */
#define HASH_START ((Hash)0x6c62272e07bb0142 << 64 | 0x62b821756295c58d)

static Hash hash_on(Hash hash, const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ (unsigned char)bytes[i]) * ((Hash)1 << 88 | 0x13b);
    return hash;
}

static const char *setting(const char *name)
{
    const char *value = secure_getenv(name);
    return value && *value ? value : NULL;
}

bool mpl_cache_find(MplCacheEntry *entry, const char *const *texts, size_t count)
{
    const char *own = setting("MPL_DEVICE_CACHE"), *shared = setting("XDG_CACHE_HOME");
    const char *root = own ? own : shared ? shared : setting("HOME");
    Hash hash = HASH_START;

    if (!root || strcmp(root, "off") == 0)
        return false;
    for (size_t i = 0; i < count; i++)
        hash = hash_on(hash, texts[i], strlen(texts[i]) + 1);
    return snprintf(entry->path, sizeof entry->path, "%s%s/%016" PRIx64 "%016" PRIx64, root,
                    own      ? ""
                    : shared ? "/mplc/opencl"
                             : "/.cache/mplc/opencl",
                    (uint64_t)(hash >> 64), (uint64_t)hash) < (int)sizeof entry->path;
}

char *mpl_cache_load(const MplCacheEntry *entry, size_t *size)
{
    FILE *file = fopen(entry->path, "rbe");
    struct stat status;
    Hash hash;

    if (!file)
        return NULL;
    bool is_long = fstat(fileno(file), &status) == 0 && status.st_size > (off_t)sizeof hash;
    *size = is_long ? status.st_size - sizeof hash : 0;
    char *bytes = is_long ? malloc(*size) : NULL;
    bool is_sound = bytes && fread(bytes, *size, 1, file) && fread(&hash, sizeof hash, 1, file) &&
                    hash == hash_on(HASH_START, bytes, *size);
    fclose(file);
    if (is_sound)
        return bytes;
    free(bytes);
    return NULL;
}

void mpl_cache_save(const MplCacheEntry *entry, const char *bytes, size_t size)
{
    MplCacheEntry folder = *entry;
    Hash hash = hash_on(HASH_START, bytes, size);
    MplDraft draft;

    for (char *slash = folder.path; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(folder.path, S_IRWXU);
    }
    if (mpl_draft_open(&draft, entry->path) != 0)
        return;
    fwrite(bytes, 1, size, draft.stream);
    fwrite(&hash, sizeof hash, 1, draft.stream);
    mpl_draft_commit(&draft);
}
