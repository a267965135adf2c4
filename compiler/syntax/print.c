#include "syntax/print.h"

#include "syntax/ast.h"

typedef struct Printer {
    FILE *stream;
    int depth;
} Printer;

static void print_expr(Printer printer, const AstExpr *expr);
static void print_stmt(Printer printer, const AstStmt *stmt);
static void print_declaration(Printer printer, const char *role, const AstDeclaration *declaration);

/* Prints one line, and returns the printer for the lines that belong under it. */
__attribute__((format(printf, 2, 3))) static Printer line(Printer printer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(printer.stream, "%*s", 2 * printer.depth, "");
    vfprintf(printer.stream, format, arguments);
    fputc('\n', printer.stream);
    va_end(arguments);
    return (Printer){printer.stream, printer.depth + 1};
}

static Printer named_line(Printer printer, const char *what, const char *name)
{
    return name ? line(printer, "%s %s", what, name) : line(printer, "%s", what);
}

/* The checker refuses such a tree; the printer only has to survive it. */
static bool is_too_deep(Printer printer)
{
    if (printer.depth > AST_MAX_DEPTH)
        line(printer, "...");
    return printer.depth > AST_MAX_DEPTH;
}

static void print_strings(Printer printer, const char *what, AstStrings strings)
{
    VEC_EACH (string, strings)
        named_line(printer, what, *string);
}

static void print_exprs(Printer printer, AstExprs exprs)
{
    VEC_EACH (expr, exprs)
        print_expr(printer, *expr);
}

static void print_part(Printer printer, const char *role, const AstExpr *expr)
{
    if (expr)
        print_expr(line(printer, "%s", role), expr);
}

static void print_declarations(Printer printer, const char *role, AstDeclarations declarations)
{
    VEC_EACH (declaration, declarations)
        print_declaration(printer, role, *declaration);
}

static void print_attributes(Printer printer, AstAttributes attributes)
{
    VEC_EACH (attribute, attributes)
        print_exprs(named_line(printer, "attribute", attribute->name.text), attribute->arguments);
}

static void print_tagged(Printer printer, const char *keyword, const AstTagged *tagged)
{
    Printer inner = named_line(printer, keyword, tagged->tag.text);
    print_attributes(inner, tagged->attributes);
    print_declarations(inner, "member", tagged->members);
    VEC_EACH (enumerator, tagged->enumerators)
        print_expr(named_line(inner, "enumerator", enumerator->name.text), enumerator->value);
}

/* Prints `head` with the specifiers that are single words, and the others under it. */
static Printer print_specifiers(Printer printer, const char *head, AstSpecifiers specifiers)
{
    fprintf(printer.stream, "%*s%s", 2 * printer.depth, "", head);
    VEC_EACH (it, specifiers)
        if ((*it)->kind == AST_WORD || (*it)->kind == AST_TYPEDEF_NAME)
            fprintf(printer.stream, " %s",
                    (*it)->kind == AST_WORD ? ast_word_spelling((*it)->word) : (*it)->name);
    fputc('\n', printer.stream);

    printer.depth++;
    VEC_EACH (it, specifiers) {
        switch ((*it)->kind) {
        case AST_WORD:
        case AST_TYPEDEF_NAME: break;
        case AST_STRUCT: print_tagged(printer, "struct", (*it)->tagged); break;
        case AST_UNION: print_tagged(printer, "union", (*it)->tagged); break;
        case AST_ENUM: print_tagged(printer, "enum", (*it)->tagged); break;
        case AST_TYPEOF: print_part(printer, "typeof", (*it)->operand); break;
        case AST_ATOMIC: print_part(printer, "_Atomic", (*it)->operand); break;
        case AST_ALIGNAS: print_part(printer, "_Alignas", (*it)->operand); break;
        case AST_ATTRIBUTES: print_attributes(printer, (*it)->attributes); break;
        }
    }
    return printer;
}

static void print_designators(Printer printer, AstDesignators designators)
{
    VEC_EACH (designator, designators) {
        if (designator->member.text)
            named_line(printer, "at member", designator->member.text);
        print_part(printer, "at index", designator->index);
        print_part(printer, "up to", designator->last);
    }
}

static void print_initializer(Printer printer, const AstInitializer *initializer)
{
    if (is_too_deep(printer))
        return;
    print_designators(printer, initializer->designators);
    if (initializer->value) {
        print_expr(printer, initializer->value);
        return;
    }
    Printer inner = line(printer, "list");
    VEC_EACH (item, initializer->items)
        print_initializer(inner, *item);
}

static void print_derivation(Printer printer, const AstDerivation *derivation)
{
    static const char *const heads[] = {
        [AST_POINTER] = "pointer", [AST_ARRAY] = "array", [AST_FUNCTION] = "function"};
    Printer inner = print_specifiers(printer, heads[derivation->kind], derivation->modifiers);
    print_expr(inner, derivation->length);
    print_declarations(inner, "parameter", derivation->parameters);
    VEC_EACH (identifier, derivation->identifiers)
        named_line(inner, "identifier", identifier->text);
    if (derivation->is_star || derivation->is_variadic)
        line(inner, derivation->is_star ? "*" : "...");
}

static void print_declarator(Printer printer, const AstDeclarator *declarator)
{
    if (declarator->name.text)
        printer = named_line(printer, "declarator", declarator->name.text);
    VEC_EACH (derivation, declarator->derivations)
        print_derivation(printer, *derivation);
    print_attributes(printer, declarator->attributes);
    print_strings(printer, "asm", declarator->asm_label);
    print_part(printer, "width", declarator->bit_width);
    if (declarator->initializer)
        print_initializer(line(printer, "="), declarator->initializer);
}

static void print_declaration(Printer printer, const char *role, const AstDeclaration *declaration)
{
    if (is_too_deep(printer))
        return;
    if (declaration->kind == AST_TOP_LEVEL_ASM) {
        line(printer, "asm");
    } else if (declaration->kind == AST_STATIC_ASSERT) {
        Printer inner = line(printer, "_Static_assert");
        print_expr(inner, declaration->assertion.test);
        print_strings(inner, "string", declaration->assertion.message);
    } else {
        bool is_definition = declaration->kind == AST_FUNCTION_DEFINITION;
        Printer inner =
            print_specifiers(printer, is_definition ? "definition" : role, declaration->specifiers);
        VEC_EACH (declarator, declaration->declarators)
            print_declarator(inner, *declarator);
        if (is_definition) {
            print_declarations(inner, "parameter", declaration->function.old_parameters);
            print_stmt(inner, declaration->function.body);
        }
    }
}

static const char *const expr_names[] = {
    [AST_NAME] = "name",
    [AST_NUMBER] = "number",
    [AST_CHARACTER] = "character",
    [AST_LABEL_ADDRESS] = "label address",
    [AST_UNSUPPORTED] = "unsupported",
    [AST_UNARY] = "unary",
    [AST_PLUS] = "unary +",
    [AST_ADDRESS] = "address",
    [AST_DEREF] = "dereference",
    [AST_PREFIX] = "prefix",
    [AST_POSTFIX] = "postfix",
    [AST_SIZEOF] = "sizeof",
    [AST_ALIGNOF] = "_Alignof",
    [AST_BINARY] = "binary",
    [AST_UPDATE] = "update",
    [AST_ASSIGN] = "assign",
    [AST_COMMA] = "comma",
    [AST_SUBSCRIPT] = "subscript",
    [AST_CONDITIONAL] = "conditional",
    [AST_DOT] = "member .",
    [AST_ARROW] = "member ->",
    [AST_CALL] = "call",
    [AST_REMOTE] = "remote",
    [AST_CAST] = "cast",
    [AST_VA_ARG] = "va_arg",
    [AST_LITERAL] = "literal",
    [AST_OFFSETOF] = "offsetof",
    [AST_TYPES_COMPATIBLE] = "types compatible",
    [AST_GENERIC] = "_Generic",
    [AST_STATEMENTS] = "statements",
};

/* What follows the expression's name on its line, or NULL. */
static const char *expr_detail(const AstExpr *expr)
{
    switch (expr->kind) {
    case AST_NAME:
    case AST_NUMBER:
    case AST_CHARACTER:
    case AST_LABEL_ADDRESS:
    case AST_UNSUPPORTED: return expr->text;
    case AST_UNARY: return ast_operator_spelling(expr->unary.op);
    case AST_PREFIX:
    case AST_POSTFIX: return expr->unary.op == AST_OP_ADD ? "++" : "--";
    case AST_BINARY:
    case AST_UPDATE: return ast_operator_spelling(expr->binary.op);
    case AST_DOT:
    case AST_ARROW: return expr->member.name.text;
    case AST_REMOTE: return expr->remote.network;
    default: return NULL;
    }
}

static void print_typed_operands(Printer printer, const AstExpr *expr)
{
    print_declaration(printer, "type", expr->typed.type);
    if (expr->kind == AST_LITERAL)
        print_initializer(printer, expr->typed.initializer);
    else if (expr->kind == AST_OFFSETOF)
        print_designators(printer, expr->typed.path);
    else
        print_expr(printer, expr->typed.operand);
}

static void print_generic_operands(Printer printer, const AstExpr *expr)
{
    print_expr(printer, expr->generic.control);
    VEC_EACH (association, expr->generic.associations) {
        Printer inner = line(printer, association->type ? "association" : "default");
        if (association->type)
            print_declaration(inner, "type", association->type);
        print_expr(inner, association->value);
    }
}

static void print_operands(Printer printer, const AstExpr *expr)
{
    switch (expr->kind) {
    case AST_UNARY:
    case AST_PLUS:
    case AST_ADDRESS:
    case AST_DEREF:
    case AST_PREFIX:
    case AST_POSTFIX:
    case AST_SIZEOF:
    case AST_ALIGNOF: print_expr(printer, expr->unary.operand); break;
    case AST_BINARY:
    case AST_UPDATE:
    case AST_ASSIGN:
    case AST_COMMA:
    case AST_SUBSCRIPT:
    case AST_TYPES_COMPATIBLE:
        print_expr(printer, expr->binary.left);
        print_expr(printer, expr->binary.right);
        break;
    case AST_CONDITIONAL:
        print_expr(printer, expr->conditional.test);
        print_expr(printer, expr->conditional.then);
        print_expr(printer, expr->conditional.otherwise);
        break;
    case AST_DOT:
    case AST_ARROW: print_expr(printer, expr->member.record); break;
    case AST_CALL:
        print_expr(printer, expr->call.callee);
        print_exprs(printer, expr->call.arguments);
        break;
    case AST_REMOTE:
        print_expr(printer, expr->remote.first);
        print_expr(printer, expr->remote.second);
        print_expr(printer, expr->remote.operand);
        break;
    case AST_CAST:
    case AST_VA_ARG:
    case AST_LITERAL:
    case AST_OFFSETOF: print_typed_operands(printer, expr); break;
    case AST_GENERIC: print_generic_operands(printer, expr); break;
    case AST_STATEMENTS: print_stmt(printer, expr->block); break;
    default: break;
    }
}

static void print_expr(Printer printer, const AstExpr *expr)
{
    if (!expr || is_too_deep(printer))
        return;
    if (expr->kind == AST_STRING)
        print_strings(printer, "string", expr->strings);
    else if (expr->kind == AST_TYPE)
        print_declaration(printer, "type", expr->typed.type);
    else
        print_operands(named_line(printer, expr_names[expr->kind], expr_detail(expr)), expr);
}

static void print_control(Printer printer, const char *keyword, const AstStmt *stmt)
{
    Printer inner = line(printer, "%s", keyword);
    if (stmt->kind == AST_FOR) {
        if (stmt->control.start)
            print_stmt(line(inner, "start"), stmt->control.start);
        print_part(inner, "test", stmt->control.test);
        print_part(inner, "step", stmt->control.step);
    } else {
        print_expr(inner, stmt->control.test);
    }
    print_stmt(inner, stmt->control.body);
    if (stmt->control.otherwise)
        print_stmt(line(printer, "else"), stmt->control.otherwise);
}

static void print_stmt(Printer printer, const AstStmt *stmt)
{
    if (is_too_deep(printer))
        return;
    switch (stmt->kind) {
    case AST_BLOCK:
        printer = line(printer, "block");
        VEC_EACH (item, stmt->block.items)
            print_stmt(printer, *item);
        break;
    case AST_EXPR: print_expr(printer, stmt->expr); break;
    case AST_DECLARATION: print_declaration(printer, "declaration", stmt->declaration); break;
    case AST_LOCAL_LABELS:
        VEC_EACH (name, stmt->names)
            named_line(printer, "__label__", name->text);
        break;
    case AST_IF: print_control(printer, "if", stmt); break;
    case AST_WHILE: print_control(printer, "while", stmt); break;
    case AST_DO: print_control(printer, "do", stmt); break;
    case AST_FOR: print_control(printer, "for", stmt); break;
    case AST_SWITCH: print_control(printer, "switch", stmt); break;
    case AST_ALL: print_control(printer, "all", stmt); break;
    case AST_CASE:
        printer = line(printer, "case");
        print_expr(printer, stmt->range.low);
        print_part(printer, "up to", stmt->range.high);
        break;
    case AST_DEFAULT: line(printer, "default"); break;
    case AST_LABEL: named_line(printer, "label", stmt->name.text); break;
    case AST_GOTO: named_line(printer, "goto", stmt->name.text); break;
    case AST_COMPUTED_GOTO: print_expr(line(printer, "goto"), stmt->expr); break;
    case AST_BREAK: line(printer, "break"); break;
    case AST_CONTINUE: line(printer, "continue"); break;
    case AST_RETURN: print_expr(line(printer, "return"), stmt->expr); break;
    }
}

void ast_print(FILE *stream, const AstUnit *unit)
{
    VEC_EACH (declaration, unit->declarations)
        if (!(*declaration)->is_library && !(*declaration)->location.file->is_system)
            print_declaration((Printer){stream, 0}, "declaration", *declaration);
}
