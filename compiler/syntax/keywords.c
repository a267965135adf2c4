#include "syntax/keywords.h"

#include "syntax/parser.tab.h"

#include <string.h>

typedef struct Keyword {
    const char *text;
    int kind;
    AstWord value;
} Keyword;

#define AS_MODIFIER(name, spelling) {spelling, TOKEN_MODIFIER, WORD_##name},
#define AS_TYPE_WORD(name, spelling) {spelling, TOKEN_TYPE_WORD, WORD_##name},

/* clang-format off */
static const Keyword specifiers[] = {
    AST_MODIFIER_WORDS(AS_MODIFIER)
    AST_TYPE_WORDS(AS_TYPE_WORD)
    {"struct", TOKEN_STRUCT, 0}, {"union", TOKEN_UNION, 0}, {"enum", TOKEN_ENUM, 0},
    {"typeof", TOKEN_TYPEOF, 0}, {"_Alignas", TOKEN_ALIGNAS, 0}, {0},
};

static const Keyword statements[] = {
    {"if", TOKEN_IF, 0}, {"else", TOKEN_ELSE, 0}, {"while", TOKEN_WHILE, 0}, {"do", TOKEN_DO, 0},
    {"for", TOKEN_FOR, 0}, {"switch", TOKEN_SWITCH, 0}, {"case", TOKEN_CASE, 0},
    {"default", TOKEN_DEFAULT, 0}, {"goto", TOKEN_GOTO, 0}, {"break", TOKEN_BREAK, 0},
    {"continue", TOKEN_CONTINUE, 0}, {"return", TOKEN_RETURN, 0}, {"all", TOKEN_ALL, 0}, {0},
};

#define AS_NETWORK(text) {text, TOKEN_NETWORK, 0}
#define EVERY_DIRECTION(xnet) \
    AS_NETWORK(xnet "N"), AS_NETWORK(xnet "NE"), AS_NETWORK(xnet "E"), AS_NETWORK(xnet "SE"), \
    AS_NETWORK(xnet "S"), AS_NETWORK(xnet "SW"), AS_NETWORK(xnet "W"), AS_NETWORK(xnet "NW")

static const Keyword networks[] = {
    AS_NETWORK("proc"), AS_NETWORK("router"),
    EVERY_DIRECTION("xnet"), EVERY_DIRECTION("xnetp"), EVERY_DIRECTION("xnetc"), {0},
};

static const Keyword others[] = {
    {"sizeof", TOKEN_SIZEOF, 0}, {"_Alignof", TOKEN_ALIGNOF, 0}, {"_Generic", TOKEN_GENERIC, 0},
    {"_Static_assert", TOKEN_STATIC_ASSERT, 0}, {"asm", TOKEN_ASM, 0},
    {"__attribute__", TOKEN_ATTRIBUTE, 0}, {"__label__", TOKEN_LOCAL_LABEL, 0},
    {"__real__", TOKEN_COMPLEX_PART, 0}, {"__imag__", TOKEN_COMPLEX_PART, 0},
    {"__builtin_va_arg", TOKEN_VA_ARG, 0}, {"__builtin_offsetof", TOKEN_OFFSETOF, 0},
    {"__builtin_types_compatible_p", TOKEN_TYPES_COMPATIBLE, 0}, {0},
};

/* GNU's other spellings. */
static const char *const synonyms[][2] = {
    {"__alignof", "_Alignof"}, {"__alignof__", "_Alignof"}, {"__asm", "asm"}, {"__asm__", "asm"},
    {"__attribute", "__attribute__"}, {"__complex", "_Complex"}, {"__complex__", "_Complex"},
    {"__const", "const"}, {"__const__", "const"}, {"__imag", "__imag__"}, {"__real", "__real__"},
    {"__inline", "inline"}, {"__inline__", "inline"}, {"__restrict", "restrict"},
    {"__restrict__", "restrict"}, {"__signed", "signed"}, {"__signed__", "signed"},
    {"__thread", "_Thread_local"}, {"__typeof", "typeof"}, {"__typeof__", "typeof"},
    {"__volatile", "volatile"}, {"__volatile__", "volatile"},
};
/* clang-format on */

Word *word_intern(Arena *arena, Map *words, const char *text)
{
    Word *word = map_get(words, text);
    if (!word) {
        word = ARENA_NEW(arena, Word);
        word->text = arena_strndup(arena, text, strlen(text));
        map_put(arena, words, word->text, word);
    }
    return word;
}

static void add_table(Arena *arena, Map *words, const Keyword *table)
{
    for (; table->text; table++) {
        Word *word = word_intern(arena, words, table->text);
        word->keyword = table->kind;
        word->value = (int)table->value;
        word->is_mpl = table->kind == TOKEN_NETWORK || table->kind == TOKEN_ALL ||
                       table->value == WORD_PLURAL || table->value == WORD_VISIBLE;
    }
}

void words_add_keywords(Arena *arena, Map *words, bool is_c89)
{
    add_table(arena, words, specifiers);
    add_table(arena, words, statements);
    add_table(arena, words, networks);
    add_table(arena, words, others);
    for (size_t i = 0; i < sizeof synonyms / sizeof *synonyms; i++) {
        const Word *usual = word_intern(arena, words, synonyms[i][1]);
        Word *synonym = word_intern(arena, words, synonyms[i][0]);
        synonym->keyword = usual->keyword;
        synonym->value = usual->value;
    }
    if (is_c89)
        word_intern(arena, words, "restrict")->keyword = 0;
}

static void offer_table(Speller *speller, const Keyword *table)
{
    for (; table->text; table++)
        speller_offer(speller, table->text);
}

void keywords_offer_specifiers(Speller *speller)
{
    offer_table(speller, specifiers);
}

void keywords_offer_statements(Speller *speller)
{
    offer_table(speller, statements);
}

void keywords_offer_networks(Speller *speller)
{
    offer_table(speller, networks);
}
