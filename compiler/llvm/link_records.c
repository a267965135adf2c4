/* Plurality across files. Each object file lists, in a section of its own, what is plural about the
   names that it defines and uses. The linker joins the lists, and they are compared afterwards.
   A record is three strings: a letter with the signature in hex, the name, and the place. D marks
   a definition, U a use, and O a use that only the program's own definition can serve. */
#include "llvm/emitter.h"

#include <inttypes.h>
#include <llvm-c/Object.h>
#include <stdlib.h>
#include <string.h>

static const char section_name[] = ".mpl.plurality";

typedef struct Record {
    char kind;
    uint64_t signature;
    const char *name, *place;
} Record;

typedef VEC(char) Text;

static void append(Arena *arena, Text *text, const char *string)
{
    for (size_t i = 0; i <= strlen(string); i++)
        VEC_PUSH(arena, *text, string[i]);
}

void emit_link_records(Emitter *emitter)
{
    Arena *arena = emitter->arena;
    Text text = {0};
    Map seen = {0};
    VEC_EACH (record, emitter->ir->link_records) {
        const Location *at = &record->location;
        char kind = record->is_definition ? 'D' : record->contradicts_library ? 'O' : 'U';
        char *head = arena_printf(arena, "%c%" PRIx64, kind, record->signature);
        char *key = arena_printf(arena, "%s %s", head, record->name);
        if (map_get(&seen, key) || !at->file || at->file->is_system)
            continue;
        map_put(arena, &seen, key, key);
        append(arena, &text, head);
        append(arena, &text, record->name);
        append(arena, &text, arena_printf(arena, "%s:%d:%d", at->file->path, at->line, at->column));
    }
    if (text.count)
        emit_in_section(emitter, section_name,
                        LLVMConstStringInContext2(emitter->context, text.items, text.count, true));
}

static const char *next_string(const char **cursor, const char *end)
{
    const char *string = *cursor;
    *cursor += *cursor < end ? strlen(string) + 1 : 0;
    return string;
}

static const char *disagreement(Arena *arena, const Record *use, const Record *definition)
{
    uint64_t difference = use->signature ^ definition->signature;
    int bit = __builtin_ctzll(difference);
    const char *part = bit == 63 ? arena_printf(arena, "'%s'", use->name)
                                 : arena_printf(arena, "argument %d of '%s'", bit + 1, use->name);
    bool is_plural = use->signature >> bit & 1;
    return arena_printf(
        arena,
        "%s: error: %s is %s here, but %s in its definition\n%s: note: '%s' is defined here\n",
        use->place, part, is_plural ? "plural" : "singular", is_plural ? "singular" : "plural",
        definition->place, use->name);
}

/* A C file leaves no record of what it defines, but cannot define anything plural. */
static const char *complaint_of(Arena *arena, const Record *use, const Record *definition)
{
    if (definition)
        return definition->signature == use->signature ? NULL
                                                       : disagreement(arena, use, definition);
    if (use->kind != 'O' || !use->signature)
        return NULL;
    return arena_printf(arena,
                        "%s: error: the program declares '%s' with other types than the library's, "
                        "and does not define it; remove the declaration\n",
                        use->place, use->name);
}

static const char *compare_records(Arena *arena, const char *bytes, size_t size)
{
    VEC(Record *) records = {0};
    Map definitions = {0};
    const char *cursor = memcpy(arena_alloc(arena, size + 1), bytes, size), *end = cursor + size;
    while (cursor < end) {
        const char *head = next_string(&cursor, end);
        if (!*head)
            continue;
        Record *record = ARENA_NEW(arena, Record);
        *record = (Record){.kind = *head, .signature = strtoull(head + 1, NULL, 16)};
        record->name = next_string(&cursor, end);
        record->place = next_string(&cursor, end);
        VEC_PUSH(arena, records, record);
        if (record->kind == 'D' && !map_get(&definitions, record->name))
            map_put(arena, &definitions, record->name, record);
    }
    const char *report = NULL;
    VEC_EACH (record, records) {
        const Record *definition = map_get(&definitions, (*record)->name);
        const char *complaint = complaint_of(arena, *record, definition);
        if (complaint)
            report = arena_printf(arena, "%s%s", report ? report : "", complaint);
    }
    return report;
}

const char *codegen_check_link(Arena *arena, const char *path)
{
    LLVMMemoryBufferRef file;
    char *error = NULL;
    if (LLVMCreateMemoryBufferWithContentsOfFile(path, &file, &error)) {
        LLVMDisposeMessage(error);
        return NULL;
    }
    const char *report = NULL;
    LLVMBinaryRef binary = LLVMCreateBinary(file, NULL, &error);
    if (binary) {
        LLVMSectionIteratorRef section = LLVMObjectFileCopySectionIterator(binary);
        for (; !LLVMObjectFileIsSectionIteratorAtEnd(binary, section);
             LLVMMoveToNextSection(section)) {
            const char *name = LLVMGetSectionName(section);
            if (name && strcmp(name, section_name) == 0)
                report = compare_records(arena, LLVMGetSectionContents(section),
                                         LLVMGetSectionSize(section));
        }
        LLVMDisposeSectionIterator(section);
        LLVMDisposeBinary(binary);
    }
    LLVMDisposeMessage(error);
    LLVMDisposeMemoryBuffer(file);
    return report;
}
