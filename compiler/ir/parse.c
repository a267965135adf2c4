/* Reads the declarations: of the module, its objects and its functions. */
#include "ir/parse.h"

#include "ir/text/reader.h"
#include "ir/verify.h"

#include <string.h>

static const struct {
    const char *keyword;
    IrStorage storage;
} automatics[] = {{"slot", IR_INCOMING},
                  {"local", IR_LOCAL},
                  {"temporary", IR_LOCAL},
                  {"tile", IR_LOCAL},
                  {"outgoing", IR_OUTGOING}};

/* The name that a line declares, less any sigil. */
static const char *declared_name(Reader *reader, const IrToken *token, bool has_sigil)
{
    reader->tokens.next = token;
    if (has_sigil ? *token->text != '@' : strchr("(\n", *token->text) != NULL)
        tokens_want(&reader->tokens, "a name");
    reader->tokens.next++;
    return token->text + has_sigil;
}

/* An object keeps the number in its name. */
static IrObject *object_new(Reader *reader, Map *names, IrStorage storage, bool has_sigil)
{
    IrTokens *tokens = &reader->tokens;
    const IrToken *token = tokens->next;
    const char *text = declared_name(reader, token, has_sigil);
    ReaderName name = reader_name(reader, token, text);
    if (map_get(names, text) || map_get(&reader->globals, text))
        tokens_fail(tokens, token, "'%s' is declared twice", token->text);
    if (storage == IR_CODE && !name.name)
        tokens_fail(tokens, token, "a function needs a name");
    IrModule *module = reader->builder.module;
    IrObject *object = ir_object_new(module, storage, name.name);
    map_put(tokens->arena, names, text, object);
    if (name.id >= 0) {
        const char *number = arena_printf(tokens->arena, "%d", name.id);
        if (map_get(&reader->numbers, number))
            tokens_fail(tokens, token, "the number of '%s' is taken", token->text);
        map_put(tokens->arena, &reader->numbers, number, object);
        object->id = name.id;
        module->object_count--;
    } else if (storage <= IR_CODE) {
        map_put(tokens->arena, &module->externals, name.name, object);
    }
    return object;
}

/* The objects that the text does not number come after those that it does. */
static void reserve_numbers(Reader *reader)
{
    IrModule *module = reader->builder.module;
    for (const IrToken *token = reader->tokens.next; *token->text; token++) {
        bool is_function = token_is(token, "function") && strchr(token[1].text, '.');
        if (*token->text != '@' && !is_function)
            continue;
        int id =
            reader_name(reader, token + is_function, token[is_function].text + !is_function).id;
        module->object_count = id < module->object_count ? module->object_count : id + 1;
    }
}

/* Any line may name any global, so they are all made first. */
static void make_globals(Reader *reader)
{
    IrTokens *tokens = &reader->tokens;
    const IrToken *first = tokens->next;
    for (const IrToken *line = first; *line->text; line = token_next_line(line)) {
        bool is_function = token_is(line, "function"), is_declared = token_is(line, "declare");
        if (!is_function && !is_declared && !token_is(line, "static"))
            continue;
        tokens->next = line + 1;
        bool is_plural = !is_function && tokens_accept(tokens, "plural");
        bool is_code = is_function || (is_declared && !is_plural && token_is(line + 2, "("));
        IrObject *object =
            object_new(reader, &reader->globals, is_code ? IR_CODE : IR_STATIC, !is_function);
        object->is_plural = is_plural;
        object->is_defined = !is_declared;
    }
    tokens->next = first;
}

static void read_image(IrTokens *tokens, IrObject *object)
{
    const char *text = tokens->next->text;
    size_t size = 0;
    if (*text != '"')
        tokens_want(tokens, "a string");
    object->image = (const unsigned char *)tokens_string(tokens, tokens->next, &text, &size);
    object->image_size = (int64_t)size;
    if (*text || object->image_size > object->size)
        tokens_want(tokens, "one string that fits in the object");
    tokens->next++;
}

static void read_relocation(Reader *reader, IrObject *object)
{
    IrTokens *tokens = &reader->tokens;
    IrRelocation relocation = {.offset = tokens_integer(tokens, 0, object->size)};
    tokens_expect(tokens, ":");
    relocation.target = reader_object(reader);
    if (tokens_accept(tokens, "+"))
        relocation.addend = tokens_integer(tokens, INT64_MIN, INT64_MAX);
    relocation.is_to_symbol = tokens_accept(tokens, "symbol");
    VEC_PUSH(tokens->arena, object->relocations, relocation);
}

/* All that follows an object's name. */
static void read_properties(Reader *reader, IrObject *object)
{
    IrTokens *tokens = &reader->tokens;
    tokens_expect(tokens, object->storage == IR_CODE ? "( )" : ":");
    if (object->storage != IR_CODE) {
        object->size = tokens_integer(tokens, 0, READER_MOST_SIZE);
        tokens_expect(tokens, "bytes");
    }
    ir_make_object_usual(object);
    while (tokens_accept(tokens, ",")) {
        if (tokens_accept(tokens, "image"))
            read_image(tokens, object);
        else if (tokens_at_integer(tokens))
            read_relocation(reader, object);
        else if (!reader_attribute(reader, ir_object_attributes, object))
            tokens_want(tokens, "a property of an object");
    }
    tokens_expect(tokens, "\n");
}

static bool read_automatic(Reader *reader)
{
    IrTokens *tokens = &reader->tokens;
    IrFunction *function = reader->builder.function;
    const IrToken *keyword = tokens->next;
    size_t i = 0;
    while (i < COUNT_OF(automatics) && !tokens_accept(tokens, automatics[i].keyword))
        i++;
    if (i == COUNT_OF(automatics))
        return false;
    bool is_plural = tokens_accept(tokens, "plural");
    IrObject *object = object_new(reader, &reader->scope.objects, automatics[i].storage, true);
    object->is_plural = is_plural;
    object->is_in_tile = token_is(keyword, "tile");
    if (token_is(keyword, "slot"))
        VEC_PUSH(tokens->arena, function->slots, object);
    if (token_is(keyword, "local"))
        VEC_PUSH(tokens->arena, function->locals, object);
    read_properties(reader, object);
    return true;
}

static IrValue *read_typed(Reader *reader)
{
    const IrToken *name = reader->tokens.next;
    if (!reader_at_value(reader))
        tokens_want(&reader->tokens, "a temp or a variable");
    reader->tokens.next++;
    tokens_expect(&reader->tokens, ":");
    return reader_define(reader, name, reader_type(reader));
}

static bool read_variable(Reader *reader)
{
    IrTokens *tokens = &reader->tokens;
    if (!tokens_accept(tokens, "variable"))
        return false;
    const IrToken *name = tokens->next;
    IrValue *variable = read_typed(reader);
    if (variable->kind != IR_VARIABLE)
        tokens_fail(tokens, name, "'%s' is not a variable", name->text);
    while (tokens_accept(tokens, ","))
        if (!reader_attribute(reader, ir_value_attributes, variable))
            tokens_want(tokens, "a property of a variable");
    tokens_expect(tokens, "\n");
    return true;
}

static IrArgument read_parameter(Reader *reader, bool is_result)
{
    const IrToken *name = reader->tokens.next;
    IrArgument parameter = {.value = read_typed(reader)};
    while (reader_attribute(reader, ir_argument_attributes, &parameter))
        continue;
    IrValueKind kind = is_result && !parameter.aggregate ? IR_VARIABLE : IR_TEMP;
    if (parameter.value->kind != kind || parameter.value->is_plural)
        tokens_fail(&reader->tokens, name, "'%s' must be a singular %s", name->text,
                    kind == IR_TEMP ? "temp" : "variable");
    return parameter;
}

static void read_heading(Reader *reader, IrFunction *function)
{
    IrTokens *tokens = &reader->tokens;
    tokens_expect(tokens, "(");
    while (!tokens_accept(tokens, ")")) {
        if (function->parameters.count)
            tokens_expect(tokens, ",");
        VEC_PUSH(tokens->arena, function->parameters, read_parameter(reader, false));
    }
    if (tokens_accept(tokens, "->"))
        function->result = read_parameter(reader, true);
    while (tokens_accept(tokens, ","))
        if (!reader_attribute(reader, ir_object_attributes, function->object) &&
            !reader_attribute(reader, ir_function_attributes, function))
            tokens_want(tokens, "a property of a function");
    tokens_expect(tokens, "{");
    tokens_expect(tokens, "\n");
}

/* The records are yet to be made. Passes leave the other functions in the first stage. */
static void verify_function(Reader *reader, IrFunction *function)
{
    IrStage stage = function->uses_pes ? reader->builder.module->stage : IR_STAGE_PLURAL;
    const IrInst *culprit;
    const char *rule =
        ir_broken_rule(function, stage < IR_STAGE_FUSED ? stage : IR_STAGE_FUSED, &culprit);
    if (rule)
        tokens_fail(&reader->tokens, &(IrToken){.location = culprit->location}, "%s", rule);
}

static void read_function(Reader *reader)
{
    IrTokens *tokens = &reader->tokens;
    IrFunction *function = reader->builder.function = ARENA_NEW(tokens->arena, IrFunction);
    function->location = tokens->next->location;
    function->object = map_get(&reader->globals, tokens->next++->text);
    function->object->function = function;
    function->uses_pes = true;
    VEC_PUSH(tokens->arena, reader->builder.module->functions, function);
    read_heading(reader, function);
    while (read_automatic(reader) || read_variable(reader))
        continue;
    reader_body(reader);
    tokens_expect(tokens, "\n");
    verify_function(reader, function);
    reader->scope = (ReaderScope){0};
}

static void read_module(Reader *reader)
{
    IrTokens *tokens = &reader->tokens;
    IrModule *module = reader->builder.module;
    const IrToken *first = tokens->next;
    if (tokens_accept(tokens, "module")) {
        while (!tokens_accept(tokens, "\n"))
            if (!reader_attribute(reader, ir_module_attributes, module))
                tokens_want(tokens, "a stage, or a property of the module");
        if (!module->width != !module->height ||
            (int64_t)module->width * module->height > MPL_MAX_PES)
            tokens_fail(tokens, first, "no array has this width and height");
    }
    reserve_numbers(reader);
    make_globals(reader);
    while (*tokens->next->text) {
        if (tokens_accept(tokens, "function")) {
            read_function(reader);
            continue;
        }
        if (!tokens_accept(tokens, "static") && !tokens_accept(tokens, "declare"))
            tokens_want(tokens, "'static', 'declare' or 'function'");
        tokens_accept(tokens, "plural");
        read_properties(reader, reader_object(reader));
    }
}

IrModule *ir_parse(Arena *arena, Diagnostics *diagnostics, const char *path, const char *text,
                   size_t size)
{
    SourceFile *file = ARENA_NEW(arena, SourceFile);
    file->path = path;
    source_provide(arena, &diagnostics->sources, path, text, size);
    Reader reader = {.tokens = {.arena = arena, .diagnostics = diagnostics},
                     .builder.module = ir_module_new(arena, path, 0, 0)};
    if (setjmp(reader.tokens.on_error))
        return NULL;
    tokens_scan(&reader.tokens, file, text, size);
    read_module(&reader);
    return reader.builder.module;
}
