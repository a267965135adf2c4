#include "support/diagnostics.h"

#include <ctype.h>

#define BOLD "\033[1m"
#define GREEN "\033[1;32m"
#define PLAIN "\033[0m"

/* Of a longer line, only this many bytes on each side of the caret are shown. */
enum { EXCERPT_REACH = 120 };

static const struct {
    const char *word, *color;
} severities[] = {
    [SEVERITY_NOTE] = {"note", "\033[1;36m"},
    [SEVERITY_WARNING] = {"warning", "\033[1;35m"},
    [SEVERITY_ERROR] = {"error", "\033[1;31m"},
};

static void set_color(const Diagnostics *diagnostics, const char *color)
{
    if (diagnostics->use_color)
        fputs(color, diagnostics->stream);
}

static void show_include_stack(const Diagnostics *diagnostics, const SourceFile *file)
{
    const char *lead = "In file included from";
    for (Location at = file->included_from; at.file; at = at.file->included_from) {
        /* A header that the command line includes has no #include to point at. */
        if (at.file->path[0] == '<')
            break;
        fprintf(diagnostics->stream, "%s %s:%d:\n", lead, at.file->path, at.line);
        lead = "                 from";
    }
}

static bool is_word_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_';
}

static bool continues_character(char byte)
{
    return (byte & 0xc0) == 0x80;
}

/* Puts the caret under line[caret], and underlines the word that starts there. */
static void show_caret(const Diagnostics *diagnostics, const char *line, size_t caret, size_t end)
{
    FILE *stream = diagnostics->stream;
    fputs("      | ", stream);
    for (size_t i = 0; i < caret; i++)
        if (!continues_character(line[i]))
            fputc(line[i] == '\t' ? '\t' : ' ', stream);
    set_color(diagnostics, GREEN);
    fputc('^', stream);
    for (size_t i = caret; i + 1 < end && is_word_byte(line[i]) && is_word_byte(line[i + 1]); i++)
        fputc('~', stream);
    set_color(diagnostics, PLAIN);
    fputc('\n', stream);
}

static void show_excerpt(Diagnostics *diagnostics, Location location)
{
    const SourceText *text =
        source_load(diagnostics->arena, &diagnostics->sources, location.file->path);
    size_t length = 0;
    const char *line = source_line(text, location.line, &length);
    if (!line || location.column < 1 || (size_t)location.column > length + 1)
        return;

    size_t caret = (size_t)location.column - 1;
    size_t start = caret > EXCERPT_REACH ? caret - EXCERPT_REACH : 0;
    size_t end = length > caret + EXCERPT_REACH ? caret + EXCERPT_REACH : length;
    while (start > 0 && continues_character(line[start]))
        start--;
    while (end < length && continues_character(line[end]))
        end++;

    fprintf(diagnostics->stream, "%5d | ", location.line);
    for (size_t i = start; i < end; i++) {
        bool is_control = iscntrl((unsigned char)line[i]) && line[i] != '\t';
        fputc(is_control ? ' ' : line[i], diagnostics->stream);
    }
    fputc('\n', diagnostics->stream);
    show_caret(diagnostics, line + start, caret - start, end - start);
}

static void show_heading(Diagnostics *diagnostics, Severity severity, Location location)
{
    if (location.file && location.file != diagnostics->last_file && severity != SEVERITY_NOTE) {
        show_include_stack(diagnostics, location.file);
        diagnostics->last_file = location.file;
    }
    set_color(diagnostics, BOLD);
    if (location.file)
        fprintf(diagnostics->stream, "%s:%d:%d: ", location.file->path, location.line,
                location.column);
    else
        fputs("mplc: ", diagnostics->stream);
    set_color(diagnostics, severities[severity].color);
    fprintf(diagnostics->stream, "%s: ", severities[severity].word);
    set_color(diagnostics, PLAIN BOLD);
}

static bool is_hidden(const Diagnostics *diagnostics, Severity severity, Location location)
{
    if (severity == SEVERITY_NOTE)
        return diagnostics->last_was_hidden || !location.file;
    if (diagnostics->error_count >= DIAG_MAX_ERRORS)
        return true;
    if (severity == SEVERITY_ERROR)
        return false;
    return diagnostics->suppress_warnings || location_is_system(location) ||
           (severity == SEVERITY_ADVICE && !diagnostics->all_warnings);
}

void diag_vreport(Diagnostics *diagnostics, Severity severity, Location location,
                  const char *format, va_list arguments)
{
    bool hidden = is_hidden(diagnostics, severity, location);
    if (severity != SEVERITY_NOTE)
        diagnostics->last_was_hidden = hidden;
    if (!hidden && (severity == SEVERITY_ADVICE || severity == SEVERITY_WARNING))
        severity = diagnostics->warnings_are_errors ? SEVERITY_ERROR : SEVERITY_WARNING;
    if (severity == SEVERITY_ERROR && diagnostics->error_count++ == DIAG_MAX_ERRORS)
        fputs("mplc: too many errors; the rest are not shown\n", diagnostics->stream);
    if (hidden)
        return;

    show_heading(diagnostics, severity, location);
    vfprintf(diagnostics->stream, format, arguments);
    set_color(diagnostics, PLAIN);
    fputc('\n', diagnostics->stream);
    if (location.file)
        show_excerpt(diagnostics, location);
}

void diag_report(Diagnostics *diagnostics, Severity severity, Location location, const char *format,
                 ...)
{
    va_list arguments;
    va_start(arguments, format);
    diag_vreport(diagnostics, severity, location, format, arguments);
    va_end(arguments);
}
