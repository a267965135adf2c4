#include "backends/mpi/names.h"

#include "host/fault.h"
#include "host/numbers.h"

#include <dlfcn.h>
#include <link.h>

enum { OFFSET_BITS = 48 };

typedef struct File {
    intptr_t begin, end;
} File;

static File *files;
static int64_t file_count;

static int note_file(struct dl_phdr_info *info, size_t size __attribute__((unused)),
                     void *context __attribute__((unused)))
{
    File file = {INTPTR_MAX, 0};

    for (const ElfW(Phdr) *it = info->dlpi_phdr; it < info->dlpi_phdr + info->dlpi_phnum; it++) {
        if (it->p_type != PT_LOAD)
            continue;
        file.begin = mpl_min(file.begin, info->dlpi_addr + it->p_vaddr);
        file.end = mpl_max(file.end, info->dlpi_addr + it->p_vaddr + it->p_memsz);
    }
    files = mpl_resize(files, (file_count + 1) * sizeof *files);
    files[file_count++] = file;
    return 0;
}

/* Hosts may differ in their system libraries, which hold nothing that is named. */
int64_t mpl_names_start(void)
{
    dl_iterate_phdr(note_file, NULL);
    return (int64_t)mpl_name_of(&files) * 31 + (files->end - files->begin) + (file_count << 32);
}

MplName mpl_name_of(const void *address)
{
    Dl_info info;

    for (int64_t i = 0; i < file_count; i++)
        if ((intptr_t)address >= files[i].begin && (intptr_t)address < files[i].end)
            return (MplName)i << OFFSET_BITS | ((intptr_t)address - files[i].begin);
    mpl_fail(NULL,
             "'%s' was loaded by dlopen, so the other ranks do not have it; with --mpi, link the "
             "program with its MPL libraries",
             dladdr(address, &info) ? info.dli_fname : "a library");
}

const void *mpl_named(MplName name)
{
    return (const char *)files[name >> OFFSET_BITS].begin + name % ((MplName)1 << OFFSET_BITS);
}
