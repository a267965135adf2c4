#include "driver/binary.h"

#include <ar.h>
#include <elf.h>
#include <string.h>

/* No bytes, unless all of them lie within `whole`. */
static Bytes slice(Bytes whole, uint64_t offset, uint64_t size)
{
    bool fits = whole.data && offset <= whole.size && size <= whole.size - offset;
    return fits ? (Bytes){whole.data + offset, size} : (Bytes){0};
}

/* Members of an archive are not aligned, so records are copied out. */
static bool fetch(Bytes whole, uint64_t offset, void *record, size_t size)
{
    Bytes part = slice(whole, offset, size);
    return part.data && memcpy(record, part.data, size);
}

static bool has_string(Bytes table, uint64_t offset, const char *string)
{
    Bytes part = slice(table, offset, strlen(string) + 1);
    return part.data && memcmp(part.data, string, part.size) == 0;
}

static bool fetch_header(Bytes file, Elf64_Ehdr *header)
{
    return fetch(file, 0, header, sizeof *header) &&
           memcmp(header->e_ident, ELFMAG, SELFMAG) == 0 && header->e_ident[EI_CLASS] == ELFCLASS64;
}

static bool fetch_section(Bytes file, const Elf64_Ehdr *header, size_t index, Elf64_Shdr *section)
{
    return index < header->e_shnum &&
           fetch(file, header->e_shoff + index * sizeof *section, section, sizeof *section);
}

static Bytes section_contents(Bytes file, const Elf64_Ehdr *header, size_t index)
{
    Elf64_Shdr section;
    return fetch_section(file, header, index, &section)
               ? slice(file, section.sh_offset, section.sh_size)
               : (Bytes){0};
}

Bytes binary_section(Bytes file, const char *name)
{
    Elf64_Ehdr header;
    if (!fetch_header(file, &header))
        return (Bytes){0};
    Bytes names = section_contents(file, &header, header.e_shstrndx);
    Elf64_Shdr section;
    for (size_t i = 0; fetch_section(file, &header, i, &section); i++)
        if (has_string(names, section.sh_name, name))
            return section_contents(file, &header, i);
    return (Bytes){0};
}

Mention binary_mention(Bytes file, const char *name)
{
    Elf64_Ehdr header;
    if (!fetch_header(file, &header))
        return MENTION_NONE;
    Elf64_Shdr section;
    for (size_t i = 0; fetch_section(file, &header, i, &section); i++) {
        if (section.sh_type != (header.e_type == ET_REL ? SHT_SYMTAB : SHT_DYNSYM))
            continue;
        Bytes symbols = section_contents(file, &header, i);
        Bytes names = section_contents(file, &header, section.sh_link);
        Elf64_Sym symbol;
        for (size_t at = 0; fetch(symbols, at, &symbol, sizeof symbol); at += sizeof symbol)
            if (has_string(names, symbol.st_name, name))
                return symbol.st_shndx == SHN_UNDEF ? MENTION_USE : MENTION_DEFINITION;
    }
    return MENTION_NONE;
}

static uint64_t decimal(const char *digits, size_t width)
{
    uint64_t number = 0;
    for (size_t i = 0; i < width && digits[i] >= '0' && digits[i] <= '9'; i++)
        number = number * 10 + (uint64_t)(digits[i] - '0');
    return number;
}

/* A name ends in a slash. One that begins with a slash is a place in the table of long ones. */
static Bytes member_name(Bytes field, Bytes long_names)
{
    if (field.data[0] == '/') {
        uint64_t offset = decimal(field.data + 1, field.size - 1);
        if (offset < long_names.size)
            field = (Bytes){long_names.data + offset, long_names.size - offset};
    }
    const char *end = memchr(field.data, '/', field.size);
    return end ? (Bytes){field.data, (size_t)(end - field.data)} : field;
}

bool binary_next_member(ArchiveMember *member)
{
    Bytes archive = member->archive;
    if (archive.size < SARMAG || memcmp(archive.data, ARMAG, SARMAG) != 0)
        return false;
    size_t at = member->next ? member->next : SARMAG;
    struct ar_hdr header;
    if (!fetch(archive, at, &header, sizeof header))
        return false;
    uint64_t size = decimal(header.ar_size, sizeof header.ar_size);
    member->contents = slice(archive, at + sizeof header, size);
    member->name =
        member_name((Bytes){archive.data + at, sizeof header.ar_name}, member->long_names);
    member->next = at + sizeof header + size + size % 2;
    if (memcmp(header.ar_name, "//", 2) == 0)
        member->long_names = member->contents;
    return true;
}
