/* Declarations across files. Each object file lists, in a section of its own, how it passes the
   names that it defines and uses. The linker joins the lists, and they are compared afterwards.
   A record is three strings: a head, the name, and the place. The head is a letter, the signature
   in hex, a colon and IrLinkRecord.passing. D marks a definition, U a use, and O a use that only
   the program's own definition can serve. */
#include "llvm/acu/acu.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct Record {
    char kind;
    uint64_t signature;
    const char *passing, *name, *place;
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
        char *head =
            arena_printf(arena, "%c%" PRIx64 ":%s", kind, record->signature, record->passing);
        char *key = arena_printf(arena, "%s %s", head, record->name);
        if (map_get(&seen, key) || !at->file || at->file->is_system)
            continue;
        map_put(arena, &seen, key, key);
        append(arena, &text, head);
        append(arena, &text, record->name);
        append(arena, &text, arena_printf(arena, "%s:%d:%d", at->file->path, at->line, at->column));
    }
    if (text.count)
        emit_in_section(emitter, CODEGEN_RECORDS,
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

static const char *passing_phrase(char letter)
{
    switch (letter) {
    case IR_PASS_FLOAT: return "a float";
    case IR_PASS_DOUBLE: return "a double";
    case IR_PASS_LONG_DOUBLE: return "a long double";
    default: return "an integer or pointer";
    }
}

/* Old programs call a function that has no declaration for its effect alone, so a result that is
   taken for an int proves nothing. */
static const char *warning_of(Arena *arena, const Record *use, const Record *definition)
{
    for (int i = 0; definition && use->passing[i] && definition->passing[i]; i++) {
        char here = use->passing[i], there = definition->passing[i];
        if (here == there || here == IR_PASS_OTHER || there == IR_PASS_OTHER ||
            (i == 0 && here == IR_PASS_WORD))
            continue;
        return arena_printf(arena,
                            "%s: warning: %s of '%s' travels as %s here, but as %s in its "
                            "definition; give both files one prototype\n"
                            "%s: note: '%s' is defined here\n",
                            use->place, i ? arena_printf(arena, "argument %d", i) : "the result",
                            use->name, passing_phrase(here), passing_phrase(there),
                            definition->place, use->name);
    }
    return NULL;
}

static void add_lines(Arena *arena, const char **text, const char *lines)
{
    if (lines)
        *text = arena_printf(arena, "%s%s", *text ? *text : "", lines);
}

LinkReport codegen_check_link(Arena *arena, const char *records, size_t size)
{
    VEC(Record *) parsed = {0};
    Map definitions = {0};
    const char *cursor = memcpy(arena_alloc(arena, size + 1), records, size), *end = cursor + size;
    while (cursor < end) {
        const char *head = next_string(&cursor, end);
        if (!*head)
            continue;
        Record *record = ARENA_NEW(arena, Record);
        char *rest;
        *record = (Record){.kind = *head, .signature = strtoull(head + 1, &rest, 16)};
        record->passing = rest + (*rest == ':');
        record->name = next_string(&cursor, end);
        record->place = next_string(&cursor, end);
        VEC_PUSH(arena, parsed, record);
        if (record->kind == 'D' && !map_get(&definitions, record->name))
            map_put(arena, &definitions, record->name, record);
    }
    LinkReport report = {0};
    VEC_EACH (record, parsed) {
        const Record *definition = map_get(&definitions, (*record)->name);
        const char *complaint = complaint_of(arena, *record, definition);
        add_lines(arena, &report.errors, complaint);
        if (!complaint)
            add_lines(arena, &report.warnings, warning_of(arena, *record, definition));
    }
    return report;
}
