/* libFuzzer's target: any text goes through the scanner, the parser and the checker, and what they
   accept goes on through the lowering and the passes. */
#include "lower/lower.h"
#include "passes/passes.h"
#include "sema/sema.h"
#include "syntax/parse.h"
#include "syntax/print.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

/* One of each kind of thing that <mpl/library.h> declares. All of it would cost more to read than
   most inputs do. */
static const char library[] = "#pragma mpl library begin\n"
                              "int reduceAdd32(plural int); double reduceMaxd(plural double);\n"
                              "plural int enumerate(void); plural double p_sqrt(plural double);\n"
                              "plural void *p_malloc(unsigned long); void p_free(plural void *);\n"
                              "plural unsigned long p_strlen(const plural char *plural);\n"
                              "int p_printf(const char *, ...) __attribute__((mpl_mixed));\n"
                              "#pragma mpl library end\n"
                              "# 1 \"input.m\"\n";

static void compile(Arena *arena, Diagnostics *diagnostics, const char *text, size_t size)
{
    size_t start = strlen(library);
    char *whole = arena_alloc(arena, start + size + 1);
    memcpy(stpcpy(whole, library), text, size);
    source_provide(arena, &diagnostics->sources, "input.m", whole + start, size);

    ParseInput input = {"<library>", whole, start + size, .is_c89 = size % 8 == 0};
    const AstUnit *ast = parse_unit(arena, diagnostics, &input);
    if (size % 8 == 1)
        ast_print(diagnostics->stream, ast);
    const Unit *unit = sema_check(arena, diagnostics, ast);
    if (diagnostics->error_count)
        return;

    IrModule *module = ir_module_new(arena, "input.m", size % 3 ? 0 : 16, size % 3 ? 0 : 5);
    if (!lower_unit(module, unit))
        passes_run(module, &(PassOptions){.level = size % 2 ? 2 : 0});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static FILE *nowhere;
    if (!nowhere)
        nowhere = fopen("/dev/null", "w");
    Arena arena = {0};
    Diagnostics diagnostics = {&arena, nowhere, .all_warnings = true};
    compile(&arena, &diagnostics, (const char *)data, size);
    arena_free(&arena);
    return 0;
}

/* ---- Mutations. A changed byte is nearly always a syntax error; a changed phrase often is not. */

typedef struct Span {
    size_t start, end;
} Span;

static bool is_word_byte(uint8_t byte)
{
    return isalnum(byte) || byte == '_';
}

/* The first word from `at` on. */
static Span word_from(const uint8_t *text, size_t size, size_t at)
{
    while (at < size && !is_word_byte(text[at]))
        at++;
    Span span = {at, at};
    while (span.start > 0 && is_word_byte(text[span.start - 1]))
        span.start--;
    while (span.end < size && is_word_byte(text[span.end]))
        span.end++;
    return span;
}

/* What follows the next of `openers`, up to one of `closers` or the end of the brackets. */
static Span phrase_from(const uint8_t *text, size_t size, size_t at, const char *openers,
                        const char *closers)
{
    while (at < size && !strchr(openers, text[at]))
        at++;
    at += at < size;
    Span span = {at, at};
    for (int depth = 0; span.end < size; span.end++) {
        uint8_t byte = text[span.end];
        depth += (strchr("([{", byte) != NULL) - (strchr(")]}", byte) != NULL);
        if (depth < 0 || (depth == 0 && strchr(closers, byte)))
            break;
    }
    return span;
}

enum { WORD, EXPRESSION, STATEMENT, SPAN_KINDS };

static Span choose_span(const uint8_t *text, size_t size, int kind, unsigned *seed)
{
    size_t at = (size_t)rand_r(seed) % (size + 1);
    return kind == WORD         ? word_from(text, size, at)
           : kind == EXPRESSION ? phrase_from(text, size, at, "([,=", ",;")
                                : phrase_from(text, size, at, "{;", ";");
}

/* Writes `text` with one phrase replaced by a like one of `donor`'s. */
size_t LLVMFuzzerCustomCrossOver(const uint8_t *text, size_t size, const uint8_t *donor,
                                 size_t donor_size, uint8_t *out, size_t room, unsigned seed)
{
    int kind = rand_r(&seed) % SPAN_KINDS;
    Span old = choose_span(text, size, kind, &seed);
    Span new = choose_span(donor, donor_size, kind, &seed);
    size_t length = new.end - new.start;
    if (old.start + length + size - old.end > room)
        return 0;
    memcpy(out, text, old.start);
    memcpy(out + old.start, donor + new.start, length);
    memcpy(out + old.start + length, text + old.end, size - old.end);
    return old.start + length + size - old.end;
}

size_t LLVMFuzzerCustomMutator(uint8_t *text, size_t size, size_t room, unsigned seed)
{
    if (size == 0 || rand_r(&seed) % 3 == 0)
        return LLVMFuzzerMutate(text, size, room);
    uint8_t *copy = memcpy(malloc(size), text, size);
    size_t new_size = LLVMFuzzerCustomCrossOver(copy, size, copy, size, text, room, seed);
    free(copy);
    return new_size;
}
