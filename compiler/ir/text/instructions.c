/* Reads a function's instructions. */
#include "ir/kernel.h"
#include "ir/text/reader.h"

#include <ctype.h>
#include <string.h>

/* Everything that walks the IR recurses as deep as it nests. */
enum { MOST_OPERANDS = 8, MOST_NESTING = 20000 };

/* Returns what follows the operation's name in `text`, or NULL if it has none. Some names, such as
   trunc, are also those of maths functions. */
static const char *find_op(IrInst *inst, const char *text, IrType type)
{
#define X(name, text, form, flags) IR_##name,
    static const IrOp ops[] = {IR_OPS(X)};
#undef X
    if (ir_type_is_floating(type) && ir_math_find(text)) {
        *inst = (IrInst){.op = IR_MATH, .arithmetic.math = ir_math_find(text)};
        return "";
    }
    for (size_t i = 0; i < COUNT_OF(ops); i++) {
        size_t length = strlen(ir_op_name(ops[i]));
        if (ops[i] != IR_MATH && strncmp(text, ir_op_name(ops[i]), length) == 0 &&
            (!text[length] || text[length] == '.')) {
            inst->op = ops[i];
            return text + length;
        }
    }
    return NULL;
}

static void read_operation(Reader *reader, IrInst *inst, IrType type)
{
    IrTokens *tokens = &reader->tokens;
    const IrToken *token = tokens->next;
    const char *suffixes = find_op(inst, token->text, type);
    if (!suffixes)
        tokens_want(tokens, "an operation");
    if (inst->op == IR_CALL)
        inst->call = ARENA_NEW(tokens->arena, IrCall);
    if (inst->op == IR_KERNEL && reader->builder.module->stage >= IR_STAGE_DESCRIBED)
        inst->kernel = ARENA_NEW(tokens->arena, IrKernel);
    while (*suffixes)
        if (!reader_suffix(&suffixes, ir_form_attributes(inst->op), ir_form_record(inst)))
            tokens_fail(tokens, token, "'%s' cannot take '%s' here", ir_op_name(inst->op),
                        suffixes);
    char result = *ir_operand_letters(inst);
    if (result == (type ? '-' : '='))
        tokens_fail(tokens, token, "'%s' %s", token->text,
                    type ? "has no result" : "needs a result");
    tokens->next++;
}

/* A constant's usual type may depend on a later operand, so the constants are read last. */
static void read_operands(Reader *reader, IrInst *inst)
{
    IrTokens *tokens = &reader->tokens;
    const char *letters = ir_operand_letters(inst) + 1;
    const IrToken *constants[MOST_OPERANDS] = {0}, *first = tokens->next;
    for (size_t i = 0; letters[i] && ir_listed_operand(inst, i); i++) {
        if (letters[i] == '-')
            continue;
        bool is_optional = isupper(letters[i]), is_first = tokens->next == first;
        bool is_there =
            is_first ? reader_at_value(reader) || token_is(first, "_") : tokens_accept(tokens, ",");
        if (!is_there && !is_optional)
            tokens_want(tokens, "an operand");
        if (!is_there || (is_optional && tokens_accept(tokens, "_")))
            continue;
        if (!reader_at_constant(reader)) {
            *ir_listed_operand(inst, i) = reader_value(reader, IR_VOID);
            continue;
        }
        constants[i] = tokens->next++;
        if (tokens_accept(tokens, ":"))
            reader_type(reader);
    }
    const IrToken *after = tokens->next;
    for (size_t i = 0; i < MOST_OPERANDS; i++)
        if ((tokens->next = constants[i]))
            *ir_listed_operand(inst, i) = reader_value(reader, ir_usual_type(inst, letters[i]));
    tokens->next = after;
}

static const IrToken *read_label(Reader *reader)
{
    if (*reader->tokens.next->text != 'L')
        tokens_want(&reader->tokens, "a label");
    return reader->tokens.next++;
}

static void read_jump(Reader *reader, IrInst *inst, int entry)
{
    VEC_PUSH(reader->tokens.arena, reader->scope.jumps, (Jump){read_label(reader), inst, entry});
}

static void read_arguments(Reader *reader, IrCall *call)
{
    IrTokens *tokens = &reader->tokens;
    while (tokens_accept(tokens, ",")) {
        if (tokens_accept(tokens, "slot")) {
            IrObject *slot = reader_object(reader);
            if (slot->storage != IR_OUTGOING)
                tokens_fail(tokens, tokens->next - 1, "a call's slot must be outgoing");
            VEC_PUSH(tokens->arena, call->slots, slot);
            continue;
        }
        IrArgument argument = {.value = reader_value(reader, IR_I32)};
        while (reader_attribute(reader, ir_argument_attributes, &argument))
            continue;
        VEC_PUSH(tokens->arena, call->arguments, argument);
    }
}

static void read_cases(Reader *reader, IrInst *inst)
{
    IrTokens *tokens = &reader->tokens;
    while (tokens_accept(tokens, ",")) {
        IrCase entry = {.low = tokens_integer(tokens, INT64_MIN, INT64_MAX)};
        entry.high =
            tokens_accept(tokens, "to") ? tokens_integer(tokens, INT64_MIN, INT64_MAX) : entry.low;
        tokens_expect(tokens, ":");
        read_jump(reader, inst, (int)inst->cases.count);
        VEC_PUSH(tokens->arena, inst->cases, entry);
    }
}

static void read_remote(Reader *reader, IrRemote *remote)
{
    IrTokens *tokens = &reader->tokens;
    if (tokens_accept(tokens, "xnet [")) {
        *remote = (IrRemote){IR_XNET, .east = reader_value(reader, IR_I64)};
        tokens_expect(tokens, ",");
        remote->south = reader_value(reader, IR_I64);
    } else if (tokens_accept(tokens, "map [")) {
        *remote =
            (IrRemote){IR_ROUTER, .route = IR_ROUTE_AFFINE, .east = reader_value(reader, IR_I32)};
        tokens_expect(tokens, ",");
        remote->south = reader_value(reader, IR_I32);
        tokens_expect(tokens, ",");
        remote->by = reader_value(reader, IR_I32);
    } else if (tokens_accept(tokens, "router [ iproc ^")) {
        *remote =
            (IrRemote){IR_ROUTER, .route = IR_ROUTE_BUTTERFLY, .by = reader_value(reader, IR_I32)};
    } else if (tokens_accept(tokens, "router [ iproc +")) {
        *remote =
            (IrRemote){IR_ROUTER, .route = IR_ROUTE_OFFSET, .by = reader_value(reader, IR_I32)};
    } else if (tokens_accept(tokens, "router [")) {
        *remote = (IrRemote){IR_ROUTER, .pe = reader_value(reader, IR_I32)};
    } else if (tokens_accept(tokens, "proc [")) {
        *remote = (IrRemote){IR_PROC, .pe = reader_value(reader, IR_I32)};
    } else {
        return;
    }
    tokens_expect(tokens, "]");
    if (remote->network == IR_ROUTER && remote->pe && tokens_accept(tokens, "packed"))
        remote->route = IR_ROUTE_PACKED;
}

static bool needs_target(IrOp op)
{
    return op == IR_EXIT || op == IR_SKIP || op == IR_LEAVERS || op == IR_SWITCH || op == IR_GOTO;
}

static void read_details(Reader *reader, IrInst *inst)
{
    IrTokens *tokens = &reader->tokens;
    if (inst->op == IR_BLOCK || inst->op == IR_LABEL) {
        const IrToken *name = read_label(reader);
        if (map_get(&reader->scope.labels, name->text))
            tokens_fail(tokens, name, "'%s' is defined twice", name->text);
        map_put(tokens->arena, &reader->scope.labels, name->text, inst);
    }
    read_operands(reader, inst);
    if (inst->op == IR_CALL)
        read_arguments(reader, inst->call);
    if (inst->op == IR_SWITCH)
        read_cases(reader, inst);
    /* A kernel's reach is part of its record. */
    while (inst->op == IR_KERNEL && reader_at_value(reader))
        tokens->next++;
    if (inst->op == IR_KERNEL && tokens_accept(tokens, "rows")) {
        inst->a = reader_value(reader, IR_I64);
        tokens_expect(tokens, ",");
        inst->b = reader_value(reader, IR_I64);
    }
    read_remote(reader, &inst->remote);
    if (needs_target(inst->op)) {
        tokens_expect(tokens, "->");
        read_jump(reader, inst, -1);
    }
    ir_make_usual(reader->builder.module, reader->builder.function, inst);
    IrValue *temp = inst->dst && inst->dst->kind == IR_TEMP ? inst->dst : NULL;
    while (reader_attribute(reader, ir_inst_attributes, inst) ||
           reader_attribute(reader, ir_form_attributes(inst->op), ir_form_record(inst)) ||
           reader_attribute(reader, ir_value_attributes, temp))
        continue;
}

static IrInst *read_inst(Reader *reader)
{
    IrTokens *tokens = &reader->tokens;
    const IrToken *first = tokens->next;
    IrType type = IR_VOID;
    if (*first->text && token_is(first + 1, "=")) {
        tokens->next += 2;
        type = reader_type(reader);
    }
    IrInst *inst = ARENA_NEW(tokens->arena, IrInst);
    read_operation(reader, inst, type);
    inst->location = first->location;
    inst->dst = type ? reader_define(reader, first, type) : NULL;
    read_details(reader, inst);
    if (!inst->dst || inst->dst->kind != IR_TEMP)
        return inst;
    inst->dst->def = inst;
    IR_EACH_OPERAND (operand, inst)
        if (*operand == inst->dst)
            tokens_fail(tokens, first, "'%s' is used before it is set", first->text);
    return inst;
}

static void read_list(Reader *reader, IrList *list, int depth)
{
    IrTokens *tokens = &reader->tokens;
    if (depth > MOST_NESTING)
        tokens_fail(tokens, tokens->next, "the code nests too deeply");
    while (!tokens_accept(tokens, "}")) {
        IrInst *inst = read_inst(reader);
        ir_insert(list, NULL, inst);
        if (ir_op_flags(inst->op) & IR_NESTS) {
            tokens_expect(tokens, "{");
            tokens_expect(tokens, "\n");
            read_list(reader, &inst->body, depth + 1);
        }
        if (inst->op == IR_IF && tokens_accept(tokens, "else { \n"))
            read_list(reader, &inst->otherwise, depth + 1);
        tokens_expect(tokens, "\n");
    }
}

static void resolve_jump(Reader *reader, const Jump *jump)
{
    IrInst *inst = jump->inst, *target = map_get(&reader->scope.labels, jump->name->text);
    IrOp wanted = inst->op == IR_SWITCH || inst->op == IR_GOTO ? IR_LABEL : IR_BLOCK;
    if (!target || target->op != wanted)
        tokens_fail(&reader->tokens, jump->name, "there is no %s '%s'", ir_op_name(wanted),
                    jump->name->text);
    *(jump->entry < 0 ? &inst->target : &inst->cases.items[jump->entry].label) = target;
    if (inst->op != IR_SWITCH)
        return;
    if (target->target && target->target != inst)
        tokens_fail(&reader->tokens, jump->name, "'%s' belongs to another switch",
                    jump->name->text);
    target->target = inst;
}

void reader_body(Reader *reader)
{
    IrTokens *tokens = &reader->tokens;
    for (const IrToken *line = tokens->next; *line->text && !token_is(line, "function");
         line = token_next_line(line))
        if (token_is(line + 1, "=") && !map_get(&reader->scope.written_types, line->text))
            map_put(tokens->arena, &reader->scope.written_types, line->text, (void *)(line + 2));
    read_list(reader, &reader->builder.function->body, 0);
    VEC_EACH (jump, reader->scope.jumps)
        resolve_jump(reader, jump);
}
