#include "driver/stale.h"

#include "driver/binary.h"
#include "driver/files/path.h"
#include "driver/report.h"
#include "runtime/abi/remote.h"

#include <string.h>
#include <sys/stat.h>

/* Version 0 had no number, and is known by names that only compiled code uses. */
static int32_t number_of(Bytes file, int32_t wanted)
{
    if (binary_mention(file, "mpl_register") == MENTION_USE)
        return 0;
    Bytes numbers = binary_section(file, MPL_ABI_SECTION);
    for (size_t at = 0; at + sizeof(int32_t) <= numbers.size; at += sizeof(int32_t)) {
        int32_t number;
        memcpy(&number, numbers.data + at, sizeof number);
        if (number != wanted)
            return number;
    }
    bool is_compiled = binary_mention(file, "mpl_machine") == MENTION_USE ||
                       binary_mention(file, "mpl_turn_enter") == MENTION_USE;
    return is_compiled && !binary_mention(file, "mpl_require_abi") ? 0 : wanted;
}

static bool check_code(Bytes file, const char *name, int32_t backend)
{
    int32_t number = number_of(file, MPL_ABI_VERSION + backend * MPL_ABI_BACKEND_UNIT);
    int32_t version = number % MPL_ABI_BACKEND_UNIT, theirs = number / MPL_ABI_BACKEND_UNIT;
    if (version == MPL_ABI_VERSION && theirs != backend)
        return report_error(
            "'%s' was compiled %s, but is linked %s; a program has one back end, so "
            "give every command the same flag",
            name, mpl_backend_phrase(theirs), mpl_backend_phrase(backend));
    return version == MPL_ABI_VERSION ||
           report_error("'%s' was compiled by %s mplc (ABI %d, not %d); rebuild this file", name,
                        version < MPL_ABI_VERSION ? "an older" : "a newer", version,
                        MPL_ABI_VERSION);
}

static bool is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static bool check_file(const char *path, int32_t backend)
{
    /* The runtime's own C uses those names too. */
    if (!is_file(path) || strcmp(path_name(path), "libmpl.a") == 0)
        return true;
    Arena arena = {0};
    ArchiveMember member = {0};
    bool ok = file_read(&arena, path, &member.archive) && check_code(member.archive, path, backend);
    while (binary_next_member(&member))
        ok &= check_code(
            member.contents,
            arena_printf(&arena, "%s(%.*s)", path, (int)member.name.size, member.name.data),
            backend);
    arena_free(&arena);
    return ok;
}

/* Returns the file that -lNAME stands for, or NULL if it is in none of the folders. */
static const char *find_library(Arena *arena, Words folders, const char *name, bool is_static)
{
    VEC_EACH (folder, folders) {
        const char *shared = arena_printf(arena, "%s/lib%s.so", *folder, name);
        const char *other = name[0] == ':' ? arena_printf(arena, "%s/%s", *folder, name + 1)
                                           : arena_printf(arena, "%s/lib%s.a", *folder, name);
        if (!is_static && is_file(shared))
            return shared;
        if (is_file(other))
            return other;
    }
    return NULL;
}

bool stale_check_inputs(const Options *options)
{
    Arena arena = {0};
    bool ok = true, is_static = false;
    VEC_EACH (input, options->inputs) {
        const char *path = input->kind == INPUT_BINARY ? input->text : NULL;
        if (input->kind == INPUT_FLAG && strncmp(input->text, "-l", 2) == 0)
            path = find_library(&arena, options->library_folders, input->text + 2, is_static);
        else if (input->kind == INPUT_FLAG)
            is_static =
                !strstr(input->text, "-Bdynamic") && (is_static || strstr(input->text, "-Bstatic"));
        ok &= !path || check_file(path, options->backend);
    }
    arena_free(&arena);
    return ok;
}
