/* Refuses code that was compiled for another version of runtime/abi/abi.h. Nothing here touches the
   machine or calls the rest of the runtime, whose names another version may have taken over. */
#include "abi/remote.h"

#include <dlfcn.h>
#include <errno.h>
#include <fnmatch.h>
#include <link.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct link_map *file_holding(const void *address)
{
    Dl_info info;
    struct link_map *file = NULL;
    return dladdr1(address, &info, (void **)&file, RTLD_DL_LINKMAP) ? file : NULL;
}

static bool file_needs(const struct link_map *file, const char *library)
{
    uintptr_t strings = 0;
    for (const ElfW(Dyn) *entry = file->l_ld; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == DT_STRTAB)
            strings = entry->d_un.d_ptr;
    for (const ElfW(Dyn) *entry = file->l_ld; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == DT_NEEDED &&
            strcmp((const char *)(strings + entry->d_un.d_val), library) == 0)
            return true;
    return false;
}

/* Where the stale file is another runtime, what has to be rebuilt is the file that brought it. */
static const struct link_map *culprit_for(const struct link_map *stale)
{
    const char *slash = strrchr(stale->l_name, '/'), *name = slash ? slash + 1 : stale->l_name;
    if (fnmatch("libmpl.so*", name, 0) == 0 || fnmatch("libmpl-???.so*", name, 0) == 0)
        for (const struct link_map *file = stale->l_prev; file; file = file->l_prev)
            if (file_needs(file, name))
                return file;
    return stale;
}

/* `address` lies in the stale code, and `source` is what that was compiled from, or NULL. */
static _Noreturn void refuse(const void *address, int32_t version, const char *source)
{
    const struct link_map *stale = file_holding(address);
    const struct link_map *file = stale ? culprit_for(stale) : NULL;
    fprintf(stderr, "%s: error: '%s' holds code ", program_invocation_short_name,
            file && *file->l_name ? file->l_name : program_invocation_name);
    if (source && file == stale)
        fprintf(stderr, "from '%s' ", source);
    fprintf(stderr, "that %s mplc compiled (ABI %d, not %d); rebuild this file from its sources\n",
            version < MPL_ABI_VERSION ? "an older" : "a newer", version, MPL_ABI_VERSION);
    fflush(NULL);
    _exit(EXIT_FAILURE);
}

static _Noreturn void refuse_backend(int32_t backend, const char *source)
{
    const struct link_map *holder = file_holding(source);
    const struct link_map *file = holder ? culprit_for(holder) : NULL;
    if (file != holder)
        source = *file->l_name ? file->l_name : program_invocation_name;
    fprintf(stderr,
            "%s: error: '%s' was compiled %s, but the code that it runs with was compiled %s; a "
            "program has one back end, so give every command the same flag\n",
            program_invocation_short_name, source, mpl_backend_phrase(backend),
            mpl_backend_phrase(mpl_linked_kind));
    fflush(NULL);
    _exit(EXIT_FAILURE);
}

void mpl_require_abi(int32_t number, const char *source)
{
    static bool is_alone;
    if (number % MPL_ABI_BACKEND_UNIT != MPL_ABI_VERSION)
        refuse(source, number % MPL_ABI_BACKEND_UNIT, source);
    if (number / MPL_ABI_BACKEND_UNIT != (int32_t)mpl_linked_kind)
        refuse_backend(number / MPL_ABI_BACKEND_UNIT, source);
    /* A runtime of version 0 that came first would get the caller's other calls. */
    const void *first = is_alone ? NULL : dlsym(RTLD_DEFAULT, "mpl_register");
    if (first && file_holding(first) != file_holding(&is_alone))
        refuse(first, 0, NULL);
    is_alone = true;
}

/* Version 0 had no number. Its code called this when it was loaded, and the name is kept for
   nothing else. Any other name that it used must stay defined too, as three are below, or the
   loader would stop it before this message. */
void mpl_register(const void *module);
void mpl_register(const void *module)
{
    refuse(module, 0, NULL);
}

char mpl_machine, mpl_call_site, mpl_checker;
