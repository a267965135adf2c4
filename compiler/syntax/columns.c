/* The preprocessor keeps lines but not columns. To get them back, each line's tokens are matched
   with those of the file as written, much as diff matches lines. What a macro's expansion adds is
   placed at the macro's name. */
#include "syntax/parser.tab.h"
#include "syntax/token.h"

#include <stdint.h>

/* Beyond this many pairs of tokens, all of a line's macros count as one. It keeps time linear. */
enum { MAX_PAIRS = 1 << 16 };

typedef struct Span {
    Token *items;
    size_t count;
} Span;

typedef struct Matcher {
    Scanner *scanner;
    Map originals; /* path -> Tokens */
    uint16_t *scores;
} Matcher;

static const Tokens *original_tokens(Matcher *matcher, const SourceFile *file)
{
    Tokens *tokens = map_get(&matcher->originals, file->path);
    if (tokens)
        return tokens;
    Arena *arena = matcher->scanner->arena;
    const SourceText *text =
        source_load(arena, &matcher->scanner->diagnostics->sources, file->path);
    Scanner raw = {
        .arena = arena, .words = matcher->scanner->words, .is_raw = true, .next = {file, 1, 1}};
    scanner_run(&raw, text->bytes, text->size);
    tokens = ARENA_NEW(arena, Tokens);
    *tokens = raw.tokens;
    tokens->count--;
    map_put(arena, &matcher->originals, file->path, tokens);
    return tokens;
}

static size_t first_from_line(const Tokens *tokens, int line)
{
    size_t low = 0;
    for (size_t high = tokens->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (tokens->items[middle].location.line < line)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The tokens written on `line`. A macro call that runs on is expanded where it began, so they go
   on to its closing parenthesis, if no output comes from the lines between. */
static Span written_on(const Tokens *tokens, int line, int next_output_line)
{
    size_t first = first_from_line(tokens, line);
    size_t end = first;
    for (int depth = 0; end < tokens->count; end++) {
        const Token *token = &tokens->items[end];
        if (token->location.line > line && (depth == 0 || token->location.line > next_output_line))
            break;
        depth += (token->kind == '(') - (token->kind == ')' && depth > 0);
    }
    return (Span){tokens->items + first, end - first};
}

static void place(Token *token, const Token *original)
{
    token->location.line = original->location.line;
    token->location.column = original->location.column;
}

/* Names and literals say more about a position than punctuation does. */
static int match_score(const Token *a, const Token *b)
{
    if (a->word != b->word)
        return 0;
    return a->kind > UINT8_MAX ? 3 : 1;
}

/* scores[i * width + j] becomes the best total for the output from i and the original from j. */
static void fill_scores(uint16_t *scores, size_t width, Span output, Span original)
{
    for (size_t i = output.count + 1; i-- > 0;) {
        for (size_t j = original.count + 1; j-- > 0;) {
            uint16_t *score = &scores[i * width + j];
            if (i == output.count || j == original.count) {
                *score = 0;
                continue;
            }
            int gain = match_score(&output.items[i], &original.items[j]);
            int skipping = score[1] > score[width] ? score[1] : score[width];
            *score = (uint16_t)(gain ? gain + score[width + 1] : skipping);
        }
    }
}

static void match_middle(Matcher *matcher, Span output, Span original)
{
    size_t width = original.count + 1;
    bool is_small = (output.count + 1) * width <= MAX_PAIRS;
    if (is_small)
        fill_scores(matcher->scores, width, output, original);

    const Token *macro = original.items;
    for (size_t i = 0, j = 0; i < output.count;) {
        const uint16_t *score =
            is_small && j < original.count ? &matcher->scores[i * width + j] : 0;
        if (score && match_score(&output.items[i], &original.items[j])) {
            place(&output.items[i++], &original.items[j++]);
        } else if (score && score[1] >= score[width]) {
            if (original.items[j].kind == TOKEN_NAME)
                macro = &original.items[j];
            j++;
        } else {
            place(&output.items[i++], macro);
        }
    }
}

static void match_line(Matcher *matcher, Span output, Span original)
{
    while (output.count && original.count && output.items->word == original.items->word) {
        place(output.items++, original.items++);
        output.count--;
        original.count--;
    }
    while (output.count && original.count > 1 &&
           output.items[output.count - 1].word == original.items[original.count - 1].word)
        place(&output.items[--output.count], &original.items[--original.count]);
    if (output.count && original.count)
        match_middle(matcher, output, original);
}

void scanner_restore_columns(Scanner *scanner)
{
    Matcher matcher = {scanner, .scores = ARENA_ARRAY(scanner->arena, uint16_t, MAX_PAIRS)};
    Token *end = scanner->tokens.items + scanner->tokens.count - 1;
    for (Token *first = scanner->tokens.items, *next = first; first < end; first = next) {
        Location at = first->location;
        while (next < end && next->location.file == at.file && next->location.line == at.line)
            next++;
        if (at.file->is_system || first->is_library)
            continue;
        int next_line =
            next < end && next->location.file == at.file ? next->location.line : INT32_MAX;
        match_line(&matcher, (Span){first, (size_t)(next - first)},
                   written_on(original_tokens(&matcher, at.file), at.line, next_line));
    }
    if (end > scanner->tokens.items)
        end->location = end[-1].location;
}
