/* The directives that survive preprocessing: line markers and pragmas. */
#include "syntax/token.h"

#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static void skip_blanks(const char **text)
{
    *text += strspn(*text, " \t");
}

static size_t name_length(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    return length;
}

/* Steps over `word`, a name or one punctuation mark, if it comes next. */
static bool accept(const char **text, const char *word)
{
    skip_blanks(text);
    size_t length = strlen(word);
    if (strncmp(*text, word, length) != 0 || name_length(*text) != name_length(word))
        return false;
    *text += length;
    return true;
}

/* Reads up to the closing quote. gcc escapes `"`, `\` and newline; clang also writes octal. */
static const char *read_path(Arena *arena, const char **text)
{
    char *path = arena_alloc(arena, strlen(*text) + 1);
    const char *at = *text;
    for (char *out = path; *at && *at != '"'; out++) {
        if (*at != '\\' || !at[1]) {
            *out = *at++;
        } else if (strspn(at + 1, "01234567") >= 3) {
            *out = (char)((at[1] - '0') * 64 + (at[2] - '0') * 8 + (at[3] - '0'));
            at += 4;
        } else {
            *out = at[1] == 'n' ? '\n' : at[1] == 't' ? '\t' : at[1];
            at += 2;
        }
    }
    *text = at + (*at == '"');
    return path;
}

static bool is_own_header(const Scanner *scanner, const char *path)
{
    if (!scanner->include_dir)
        return false;
    size_t length = strlen(scanner->include_dir);
    return strncmp(path, scanner->include_dir, length) == 0 && path[length] == '/';
}

static const SourceFile *new_file(Scanner *scanner, const char *path, Location included_from,
                                  bool is_system)
{
    SourceFile *file = ARENA_NEW(scanner->arena, SourceFile);
    *file = (SourceFile){path, included_from, is_system && !is_own_header(scanner, path)};
    return file;
}

/* `# 12 "path" flags`: 1 enters an included file, 2 returns from one, and 3 marks a system header.
   gcc also puts a 3 on what a system header's macro expands to, so only the first marker of a file
   decides what the file is. */
static void read_line_marker(Scanner *scanner, const char *text)
{
    char *after = NULL;
    long line = strtol(text, &after, 10);
    text = after;
    const SourceFile *file = scanner->next.file;
    if (accept(&text, "\"")) {
        const char *path = read_path(scanner->arena, &text);
        bool is_system = strchr(text, '3');
        if (strchr(text, '2') && file->included_from.file)
            file = file->included_from.file;
        if (strchr(text, '1'))
            file = new_file(scanner, path, scanner->start, is_system);
        else if (strcmp(path, file->path) != 0)
            file = new_file(scanner, path, file->included_from, is_system);
    }
    /* The marker's own newline is still to come. */
    scanner->next = (Location){file, (int)(line < INT32_MAX ? line : INT32_MAX) - 1, 1};
}

static void warn(Scanner *scanner, const char *message)
{
    diag_report(scanner->diagnostics, SEVERITY_WARNING, scanner->start, "%s", message);
}

/* Returns the name or number that comes next, or "". */
static const char *read_word(Scanner *scanner, const char **text)
{
    skip_blanks(text);
    size_t length = name_length(*text);
    *text += length;
    return arena_strndup(scanner->arena, *text - length, length);
}

/* Goes back to before the last push of that name, or else to before the last of all. */
static void pop_pack(Scanner *scanner, const char *name)
{
    size_t count = scanner->pushed_packs.count, depth = count;
    if (!count) {
        warn(scanner, "ignoring '#pragma pack(pop)' without a push");
        return;
    }
    while (*name && depth && strcmp(scanner->pushed_packs.items[depth - 1].name, name) != 0)
        depth--;
    if (!depth)
        warn(scanner, "'#pragma pack(pop)' finds no push of that name, and undoes the last one");
    scanner->pushed_packs.count = (depth ? depth : count) - 1;
    scanner->pack = scanner->pushed_packs.items[scanner->pushed_packs.count].pack;
}

/* pack(), pack(N), pack(push[, name][, N]) and pack(pop[, name][, N]). */
static void read_pack(Scanner *scanner, const char *text)
{
    if (!accept(&text, "(")) {
        warn(scanner, "ignoring '#pragma pack' without '('");
        return;
    }
    bool pushes = accept(&text, "push"), pops = !pushes && accept(&text, "pop");
    const char *name = "";
    long limit = accept(&text, ")") && !pushes && !pops ? 0 : -1;
    do {
        const char *word = read_word(scanner, &text);
        if (isdigit((unsigned char)*word))
            limit = strtol(word, NULL, 0);
        else if (*word)
            name = word;
    } while (accept(&text, ","));

    if (limit > 16 || (limit > 0 && (limit & (limit - 1))) || (limit < 0 && !pushes && !pops)) {
        warn(scanner, "ignoring '#pragma pack': the alignment must be 1, 2, 4, 8 or 16");
        return;
    }
    if (pushes)
        VEC_PUSH(scanner->arena, scanner->pushed_packs, (SavedPack){name, scanner->pack});
    if (pops)
        pop_pack(scanner, name);
    if (limit >= 0)
        scanner->pack = (int)limit;
}

/* push(NAME) and pop. */
static void read_visibility(Scanner *scanner, const char *text)
{
    if (accept(&text, "pop")) {
        if (scanner->pushed_visibilities.count)
            scanner->visibility =
                scanner->pushed_visibilities.items[--scanner->pushed_visibilities.count];
        else
            warn(scanner, "ignoring '#pragma GCC visibility pop' without a push");
        return;
    }
    Visibility visibility = accept(&text, "push") && accept(&text, "(")
                                ? visibility_named(read_word(scanner, &text))
                                : VISIBILITY_UNSET;
    if (!visibility) {
        warn(scanner, "ignoring '#pragma GCC visibility': it must pop, or push " VISIBILITY_NAMES);
        return;
    }
    VEC_PUSH(scanner->arena, scanner->pushed_visibilities, scanner->visibility);
    scanner->visibility = visibility;
}

static void read_weak(Scanner *scanner, const char *text)
{
    skip_blanks(&text);
    size_t length = name_length(text);
    if (strchr(text, '='))
        diag_report(scanner->diagnostics, SEVERITY_ERROR, scanner->start,
                    "'#pragma weak' with an alias is not supported");
    else
        VEC_PUSH(scanner->arena, scanner->weak_names,
                 (AstName){arena_strndup(scanner->arena, text, length), scanner->start});
}

static void read_pragma(Scanner *scanner, const char *text)
{
    if (accept(&text, "pack"))
        read_pack(scanner, text);
    else if (accept(&text, "weak"))
        read_weak(scanner, text);
    else if (accept(&text, "mpl") && accept(&text, "library"))
        scanner->is_library = accept(&text, "begin");
    else if (accept(&text, "GCC") && accept(&text, "visibility"))
        read_visibility(scanner, text);
    else if (accept(&text, "redefine_extname") || accept(&text, "scalar_storage_order"))
        warn(scanner, "ignoring this pragma, which changes what the program means to gcc");
}

void scanner_directive(Scanner *scanner, const char *text)
{
    accept(&text, "line");
    if (isdigit((unsigned char)text[strspn(text, " \t")]))
        read_line_marker(scanner, text);
    else if (accept(&text, "pragma"))
        read_pragma(scanner, text);
    else if (!accept(&text, "ident") && !accept(&text, "sccs"))
        diag_report(scanner->diagnostics, SEVERITY_ERROR, scanner->start, "stray '#'");
}
