#include "ir/text/reader.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static int read_id(Reader *reader, const IrToken *token, const char *digits)
{
    char *end = NULL;
    long id = strtol(digits, &end, 10);
    if (!isdigit((unsigned char)*digits) || *end)
        tokens_fail(&reader->tokens, token, "'%s' is not a name", token->text);
    if (id > READER_MOST_ID)
        tokens_fail(&reader->tokens, token, "the number in '%s' is too large", token->text);
    return (int)id;
}

ReaderName reader_name(Reader *reader, const IrToken *token, const char *text)
{
    ReaderName name = {.id = -1};
    size_t length = 0;
    if (*text == '"') {
        name.name = tokens_string(&reader->tokens, token, &text, &length);
    } else {
        while (isalnum((unsigned char)text[length]) || text[length] == '_')
            length++;
        name.name = length ? arena_strndup(reader->tokens.arena, text, length) : NULL;
        text += length;
    }
    if (*text || !name.name)
        name.id = read_id(reader, token, *text == '.' ? text + 1 : "");
    return name;
}

IrType reader_type(Reader *reader)
{
    for (IrType type = IR_I1; type <= IR_PTR; type++)
        if (tokens_accept(&reader->tokens, ir_type_name(type)))
            return type;
    tokens_want(&reader->tokens, "a type");
}

IrObject *reader_object(Reader *reader)
{
    const IrToken *token = reader->tokens.next;
    if (*token->text != '@')
        tokens_want(&reader->tokens, "an object");
    IrObject *object = map_get(&reader->scope.objects, token->text + 1);
    if (!object && !(object = map_get(&reader->globals, token->text + 1)))
        tokens_fail(&reader->tokens, token, "'%s' is not declared", token->text);
    reader->tokens.next++;
    return object;
}

static bool names_value(const IrToken *token)
{
    return *token->text == '%' || *token->text == '$';
}

static bool names_temp(const IrToken *token)
{
    return isdigit((unsigned char)token->text[1]);
}

/* The numbers that the text leaves out go to variables that nothing uses. */
static IrValue *value_new(Reader *reader, const IrToken *token, IrType type)
{
    IrFunction *function = reader->builder.function;
    bool is_plural = *token->text == '%';
    if (names_temp(token)) {
        int id = read_id(reader, token, token->text + 1), count = function->temp_count;
        IrValue *temp = ir_temp(&reader->builder, NULL, type, is_plural);
        temp->id = id;
        function->temp_count = id < count ? count : id + 1;
        return temp;
    }
    ReaderName name = reader_name(reader, token, token->text + 1);
    if (name.id < 0)
        tokens_fail(&reader->tokens, token, "a variable needs a number, as in '%s.0'", token->text);
    while (function->variables.count <= (size_t)name.id)
        ir_variable(&reader->builder, IR_I32, false, NULL);
    IrValue *variable = function->variables.items[name.id];
    *variable = (IrValue){.kind = IR_VARIABLE,
                          .type = type,
                          .is_plural = is_plural,
                          .id = name.id,
                          .name = name.name};
    return variable;
}

IrValue *reader_define(Reader *reader, const IrToken *token, IrType type)
{
    Arena *arena = reader->tokens.arena;
    if (!names_value(token))
        tokens_fail(&reader->tokens, token, "expected a temp or a variable, not '%s'", token->text);
    IrValue *value = map_get(&reader->scope.values, token->text);
    if (value && value->kind == IR_TEMP)
        tokens_fail(&reader->tokens, token, "'%s' is set in two places", token->text);
    if (value && value->type != type)
        tokens_fail(&reader->tokens, token, "'%s' has the type %s", token->text,
                    ir_type_name(value->type));
    if (value)
        return value;
    value = value_new(reader, token, type);
    const char *number = arena_printf(arena, "%d %d", value->kind, value->id);
    if (map_get(&reader->scope.values, number))
        tokens_fail(&reader->tokens, token, "the number of '%s' is taken", token->text);
    map_put(arena, &reader->scope.values, number, value);
    map_put(arena, &reader->scope.values, token->text, value);
    return value;
}

static IrValue *read_named(Reader *reader)
{
    const IrToken *token = reader->tokens.next;
    IrValue *value = map_get(&reader->scope.values, token->text);
    if (!value && names_temp(token))
        tokens_fail(&reader->tokens, token, "'%s' is used before it is set", token->text);
    if (!value) {
        const IrToken *type = map_get(&reader->scope.written_types, token->text);
        if (!type)
            tokens_fail(&reader->tokens, token, "'%s' is neither declared nor written",
                        token->text);
        reader->tokens.next = type;
        value = reader_define(reader, token, reader_type(reader));
    }
    reader->tokens.next = token + 1;
    return value;
}

bool reader_at_constant(const Reader *reader)
{
    const char *text = reader->tokens.next->text;
    text += *text == '-';
    return isdigit((unsigned char)*text) || strcmp(text, "inf") == 0 || strcmp(text, "nan") == 0;
}

static IrValue *read_constant(Reader *reader, IrType type)
{
    IrTokens *tokens = &reader->tokens;
    const IrToken *token = tokens->next++;
    if (tokens_accept(tokens, ":"))
        type = reader_type(reader);
    const IrToken *after = tokens->next;
    tokens->next = token;
    IrValue *constant;
    if (ir_type_is_floating(type)) {
        char *end = NULL;
        constant =
            ir_floating(&reader->builder, type, ir_round(type, real_parse(token->text, &end)));
        if (*end)
            tokens_want(tokens, "a number");
    } else {
        int bits = ir_type_bits(type);
        int64_t most = bits == 64 ? INT64_MAX : (INT64_C(1) << bits) - 1;
        int64_t least = bits == 64 ? INT64_MIN : -(INT64_C(1) << (bits - 1));
        constant = ir_integer(&reader->builder, type, tokens_integer(tokens, least, most));
    }
    tokens->next = after;
    return constant;
}

static int find_machine(const IrToken *token)
{
    for (IrMachine machine = 0; ir_machine_name(machine); machine++)
        if (token_is(token, ir_machine_name(machine)))
            return (int)machine;
    return -1;
}

bool reader_at_value(const Reader *reader)
{
    const IrToken *token = reader->tokens.next;
    return names_value(token) || *token->text == '@' || reader_at_constant(reader) ||
           find_machine(token) >= 0;
}

IrValue *reader_value(Reader *reader, IrType usual)
{
    const IrToken *token = reader->tokens.next;
    if (!reader_at_value(reader))
        tokens_want(&reader->tokens, "a value");
    if (names_value(token))
        return read_named(reader);
    if (*token->text == '@')
        return ir_address(&reader->builder, reader_object(reader));
    if (reader_at_constant(reader))
        return read_constant(reader, usual);
    return ir_machine(&reader->builder, (IrMachine)find_machine(reader->tokens.next++));
}

/* ---- Attributes ---- */

static void store_bits(const IrAttribute *attribute, void *record, uint64_t bits)
{
    memcpy((char *)record + attribute->offset, &bits, attribute->size);
}

static IrAggregate *read_aggregate(Reader *reader)
{
    IrTokens *tokens = &reader->tokens;
    IrAggregate *aggregate = ARENA_NEW(tokens->arena, IrAggregate);
    tokens_expect(tokens, "[");
    while (reader_attribute(reader, ir_aggregate_attributes, aggregate))
        continue;
    while (tokens_accept(tokens, ",")) {
        int64_t offset = tokens_integer(tokens, 0, READER_MOST_SIZE);
        tokens_expect(tokens, ":");
        VEC_PUSH(tokens->arena, aggregate->fields, (IrField){offset, reader_type(reader)});
    }
    tokens_expect(tokens, "]");
    return aggregate;
}

static uint64_t read_hexadecimal(IrTokens *tokens)
{
    char *end = NULL;
    uint64_t bits = strtoull(tokens->next->text, &end, 16);
    if (strncmp(tokens->next->text, "0x", 2) != 0 || *end)
        tokens_want(tokens, "a hexadecimal number");
    tokens->next++;
    return bits;
}

static uint64_t read_setting(Reader *reader, const IrAttribute *attribute)
{
    int64_t most = attribute->size == sizeof(int64_t) ? READER_MOST_SIZE : INT32_MAX;
    switch (attribute->kind) {
    case IR_ATTRIBUTE_NUMBER: return (uint64_t)tokens_integer(&reader->tokens, 0, most);
    case IR_ATTRIBUTE_BITS: return read_hexadecimal(&reader->tokens);
    case IR_ATTRIBUTE_VALUE: return (uintptr_t)reader_value(reader, IR_PTR);
    case IR_ATTRIBUTE_OBJECT: return (uintptr_t)reader_object(reader);
    case IR_ATTRIBUTE_AGGREGATE: return (uintptr_t)read_aggregate(reader);
    default: return true;
    }
}

/* Where the first `length` characters of `text` are among the words, or -1. */
static int find_choice(const char *words, const char *text, size_t length)
{
    size_t size = 0;
    for (size_t i = 0; ir_choice(words, i, &size); i++)
        if (size == length && strncmp(ir_choice(words, i, &size), text, length) == 0)
            return (int)i;
    return -1;
}

bool reader_attribute(Reader *reader, const IrAttribute *attributes, void *record)
{
    IrTokens *tokens = &reader->tokens;
    const char *text = tokens->next->text;
    for (const IrAttribute *it = attributes; record && it->words && *text != '.'; it++) {
        if (it->kind == IR_ATTRIBUTE_CHOICE) {
            int choice = find_choice(it->words, text, strlen(text));
            if (choice < 0)
                continue;
            tokens->next++;
            store_bits(it, record, (uint64_t)choice);
        } else if (tokens_accept(tokens, it->words)) {
            store_bits(it, record, read_setting(reader, it));
        } else if (strncmp(text, "not-", 4) == 0 && strcmp(text + 4, it->words) == 0) {
            tokens->next++;
            store_bits(it, record, 0);
        } else {
            continue;
        }
        return true;
    }
    return false;
}

bool reader_suffix(const char **suffixes, const IrAttribute *attributes, void *record)
{
    size_t length = strcspn(*suffixes + 1, ".") + 1;
    for (const IrAttribute *it = attributes; record && it->words; it++) {
        int choice = find_choice(it->words, *suffixes, length);
        if (choice >= 0) {
            store_bits(it, record, it->kind == IR_ATTRIBUTE_FLAG ? 1 : (uint64_t)choice);
            *suffixes += length;
            return true;
        }
    }
    return false;
}
