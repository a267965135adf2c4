/* The values of numbers, characters and strings (C11 6.4.4 and 6.4.5). */
#include "sema/expr/expr.h"
#include "sema/types/compatible.h"
#include "sema/types/target.h"
#include "support/utf8.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static Expr *invalid_number(Checker *c, const AstExpr *ast, const char *suffix)
{
    if (strpbrk(suffix, "iIjJ") && strspn(suffix, "iIjJfFlL") == strlen(suffix))
        return sema_unsupported(c, ast->location, "an imaginary constant");
    return sema_fail(c, ast->location, "invalid number '%.60s'", ast->text);
}

static Expr *check_floating(Checker *c, const AstExpr *ast, bool is_hex)
{
    static const struct {
        const char *text;
        TypeKind kind;
    } suffixes[] = {
        {"", TYPE_DOUBLE},     {"f", TYPE_FLOAT},     {"l", TYPE_LDOUBLE},    {"f32", TYPE_FLOAT},
        {"f64", TYPE_DOUBLE},  {"f32x", TYPE_DOUBLE}, {"f64x", TYPE_LDOUBLE}, {"f16", TYPE_OPAQUE},
        {"f128", TYPE_OPAQUE}, {"q", TYPE_OPAQUE},
    };
    char *suffix = NULL;
    Real value = real_parse(ast->text, &suffix);
    TypeKind kind = TYPE_ERROR;
    for (size_t i = 0; i < sizeof suffixes / sizeof *suffixes; i++)
        if (strcasecmp(suffix, suffixes[i].text) == 0)
            kind = suffixes[i].kind;
    if (kind == TYPE_ERROR || (is_hex && !strpbrk(ast->text, "pP")))
        return invalid_number(c, ast, suffix);
    if (kind == TYPE_OPAQUE)
        return sema_unsupported(c, ast->location,
                                arena_printf(c->arena, "a constant with the suffix '%s'", suffix));

    /* Rounded once, from the digits. */
    if (kind != TYPE_LDOUBLE)
        value = kind == TYPE_FLOAT ? strtof(ast->text, NULL) : strtod(ast->text, NULL);
    if (isinf(value))
        sema_warning(c, ast->location, "the constant is too large for '%s'",
                     sema_spell(c, type_basic(kind)));
    return expr_floating(c, ast->location, type_basic(kind), value);
}

static bool skip_unsigned_suffix(const char **suffix)
{
    bool is_unsigned = tolower((unsigned char)**suffix) == 'u';
    *suffix += is_unsigned;
    return is_unsigned;
}

static Expr *check_integer(Checker *c, const AstExpr *ast)
{
    bool is_binary = strncasecmp(ast->text, "0b", 2) == 0 && isdigit((unsigned char)ast->text[2]);
    char *end = NULL;
    errno = 0;
    uint64_t value = strtoull(ast->text + (is_binary ? 2 : 0), &end, is_binary ? 2 : 0);
    if (errno == ERANGE)
        return sema_fail(c, ast->location, "the constant is too large for any integer type");

    const char *suffix = end;
    bool is_unsigned = skip_unsigned_suffix(&suffix);
    int longs = tolower((unsigned char)suffix[0]) == 'l' ? 1 + (suffix[1] == suffix[0]) : 0;
    suffix += longs;
    is_unsigned = is_unsigned || skip_unsigned_suffix(&suffix);
    if (*suffix)
        return invalid_number(c, ast, end);

    /* The first type that holds it. A decimal is unsigned only on request. */
    for (TypeKind kind = TYPE_INT + 2 * longs; kind <= TYPE_ULLONG; kind++) {
        const Type *type = type_basic(kind);
        bool is_signed = type_is_signed(type);
        bool is_allowed = is_signed ? !is_unsigned : is_unsigned || ast->text[0] == '0';
        if (is_allowed && value <= UINT64_MAX >> (64 - 8 * type_size(type) + is_signed))
            return expr_integer(c, ast->location, type, value);
    }
    sema_warning(c, ast->location, "the constant is so large that it is unsigned");
    return expr_integer(c, ast->location, type_basic(TYPE_ULLONG), value);
}

Expr *check_number(Checker *c, const AstExpr *ast)
{
    bool is_hex = strncasecmp(ast->text, "0x", 2) == 0;
    if (strpbrk(ast->text, is_hex ? ".pP" : ".eE"))
        return check_floating(c, ast, is_hex);
    return check_integer(c, ast);
}

/* Decodes quoted text into `string`, whose bytes have room enough. */
typedef struct Decoder {
    Checker *c;
    Location location;
    String string;
    int64_t width;
} Decoder;

static void put_element(Decoder *decoder, uint32_t value)
{
    unsigned char *bytes = decoder->string.bytes + decoder->string.length++ * decoder->width;
    for (int64_t i = 0; i < decoder->width; i++)
        bytes[i] = (unsigned char)(value >> 8 * i);
}

static void put_code_point(Decoder *decoder, uint32_t code_point)
{
    if (decoder->width == 1) {
        char *end = (char *)decoder->string.bytes + decoder->string.length;
        decoder->string.length += (int64_t)utf8_encode(end, code_point);
    } else if (decoder->width == 2 && code_point > 0xffff) {
        put_element(decoder, 0xd800 + ((code_point - 0x10000) >> 10));
        put_element(decoder, 0xdc00 + (code_point & 0x3ff));
    } else {
        put_element(decoder, code_point);
    }
}

/* Reads at most `limit` digits. A value beyond 32 bits stays beyond them. */
static uint64_t read_digits(const char **text, int base, size_t limit, size_t *count)
{
    const char *digits = base == 8 ? "01234567" : "0123456789abcdefABCDEF";
    uint64_t value = 0;
    for (*count = 0; *count < limit && **text && strchr(digits, **text); ++*count, ++*text) {
        int digit = isdigit((unsigned char)**text) ? **text - '0' : tolower(**text) - 'a' + 10;
        if (value <= UINT32_MAX)
            value = value * (uint64_t)base + (uint64_t)digit;
    }
    return value;
}

static void decode_numeric_escape(Decoder *decoder, const char **text)
{
    char letter = **text;
    bool is_universal = letter == 'u' || letter == 'U';
    bool is_octal = isdigit((unsigned char)letter);
    size_t limit = is_octal ? 3 : letter == 'x' ? SIZE_MAX : letter == 'u' ? 4 : 8;
    *text += !is_octal;
    size_t count = 0;
    uint64_t value = read_digits(text, is_octal ? 8 : 16, limit, &count);

    if (count == 0 || (is_universal && count < limit)) {
        sema_error(decoder->c, decoder->location, "too few digits after '\\%c'", letter);
    } else if (!is_universal) {
        if (value >> 8 * decoder->width)
            sema_warning(decoder->c, decoder->location, "the escape sequence is out of range");
        put_element(decoder, (uint32_t)value);
    } else if (value > UNICODE_MAX || (value >= 0xd800 && value <= 0xdfff)) {
        sema_error(decoder->c, decoder->location, "invalid universal character name");
    } else {
        put_code_point(decoder, (uint32_t)value);
    }
}

static void decode_escape(Decoder *decoder, const char **text)
{
    static const char letters[] = "abeEfnrtv\\'\"?";
    static const char values[] = "\a\b\033\033\f\n\r\t\v\\'\"?";
    if (strchr("01234567xuU", **text)) {
        decode_numeric_escape(decoder, text);
        return;
    }
    const char *known = strchr(letters, **text);
    if (!known)
        sema_warning(decoder->c, decoder->location, "unknown escape sequence '\\%c'", **text);
    put_element(decoder, (unsigned char)(known ? values[known - letters] : **text));
    ++*text;
}

static void decode_quoted(Decoder *decoder, const char *spelling)
{
    const char *text = strpbrk(spelling, "'\"");
    char quote = *text++;
    while (*text && *text != quote) {
        uint32_t code_point = 0;
        if (*text == '\\' && text[1]) {
            text++;
            decode_escape(decoder, &text);
        } else if (decoder->width == 1) {
            put_element(decoder, (unsigned char)*text++);
        } else if (utf8_decode(text, &code_point)) {
            text += utf8_decode(text, &code_point);
            put_code_point(decoder, code_point);
        } else {
            sema_error(decoder->c, decoder->location,
                       "a wide literal must be written in UTF-8, and this one is not");
            return;
        }
    }
}

static TypeKind element_kind(const char *spelling)
{
    switch (spelling[0]) {
    case 'L': return TARGET_WCHAR_T;
    case 'U': return TYPE_UINT;
    case 'u': return spelling[1] == '8' ? TYPE_CHAR : TYPE_USHORT;
    default: return TYPE_CHAR;
    }
}

String string_decode(Checker *c, Location location, AstStrings pieces)
{
    TypeKind kind = TYPE_CHAR;
    size_t room = 1;
    VEC_EACH (piece, pieces) {
        TypeKind own = element_kind(*piece);
        if (own != TYPE_CHAR && kind != TYPE_CHAR && own != kind)
            sema_error(c, location, "cannot join strings of different kinds");
        kind = own == TYPE_CHAR ? kind : own;
        room += strlen(*piece);
    }
    Decoder decoder = {c, location, {.element = type_basic(kind)}, type_size(type_basic(kind))};
    decoder.string.bytes = arena_alloc(c->arena, room * (size_t)decoder.width);
    VEC_EACH (piece, pieces)
        decode_quoted(&decoder, *piece);
    put_element(&decoder, 0);
    return decoder.string;
}

const char *expr_string_text(const Expr *pointer)
{
    while (pointer->kind == EXPR_CONVERT)
        pointer = pointer->operand;
    if (pointer->kind != EXPR_ADDRESS || pointer->operand->kind != EXPR_SYMBOL)
        return NULL;
    const Symbol *symbol = pointer->operand->symbol;
    return symbol->is_literal && symbol->type->base->kind == TYPE_CHAR ? (const char *)symbol->image
                                                                       : NULL;
}

Symbol *string_symbol(Checker *c, Location location, String string)
{
    const Type *type = type_array(c->arena, string.element, string.length);
    Symbol *symbol = symbol_new(c, (AstName){NULL, location}, type);
    symbol->is_defined = symbol->is_literal = true;
    symbol->image = string.bytes;
    symbol->image_size = type_size(type);
    return symbol;
}

Expr *check_character(Checker *c, const AstExpr *ast)
{
    const char *spelling = ast->text;
    String string = string_decode(c, ast->location, (AstStrings){&spelling, 1, 1});
    int64_t count = string.length - 1;
    int64_t width = type_size(string.element);
    if (count == 0 && spelling[strlen(spelling) - 2] == '\'')
        return sema_fail(c, ast->location, "empty character constant");
    if (count > 1)
        sema_warning(c, ast->location, "a character constant with more than one character");

    /* As in gcc, narrow characters pack into an int, and of wide ones the last counts. */
    uint64_t value = 0;
    if (width == 1)
        for (int64_t i = 0; i < count; i++)
            value = value << 8 | string.bytes[i];
    else if (count > 0)
        for (int64_t i = 1; i <= width; i++)
            value = value << 8 | string.bytes[count * width - i];
    const Type *type = width == 1 && count > 1 ? type_basic(TYPE_INT) : string.element;
    Expr *character = expr_integer(c, ast->location, type, value);
    return width == 1 ? expr_promote(c, character) : character;
}
