/* Declaration specifiers (C11 6.7.1 to 6.7.5), in any order. */
#include "sema/declare/declare.h"
#include "sema/expr/expr.h"
#include "syntax/keywords.h"

#define BIT(word) (1U << WORD_##word)

enum {
    STORAGE_WORDS = BIT(TYPEDEF) | BIT(EXTERN) | BIT(STATIC) | BIT(AUTO) | BIT(REGISTER),
    QUALIFIER_WORDS = BIT(CONST) | BIT(VOLATILE) | BIT(RESTRICT) | BIT(PLURAL) | BIT(ATOMIC),
    SIGN_WORDS = BIT(SIGNED) | BIT(UNSIGNED),
    TYPE_WORDS = BIT(VOID) | BIT(BOOL) | BIT(CHAR) | BIT(SHORT) | BIT(INT) | BIT(LONG) |
                 BIT(FLOAT) | BIT(DOUBLE) | SIGN_WORDS | BIT(INT128) | BIT(AUTO_TYPE),
    LONG_LONG = 1U << WORD_COUNT, /* a second `long` */
};

bool specifiers_have(const Specifiers *specifiers, AstWord word)
{
    return specifiers->words & 1U << word;
}

unsigned qualifiers_of_words(unsigned words)
{
    return (words & BIT(CONST) ? QUALIFIER_CONST : 0) |
           (words & BIT(VOLATILE) ? QUALIFIER_VOLATILE : 0) |
           (words & BIT(RESTRICT) ? QUALIFIER_RESTRICT : 0) |
           (words & BIT(PLURAL) ? QUALIFIER_PLURAL : 0);
}

static const Type *opaque_variant(Checker *c, const char *prefix, const Type *type, int64_t copies)
{
    if (type->kind == TYPE_ERROR)
        return type;
    const char *name = arena_printf(c->arena, "%s %s", prefix, sema_spell(c, type));
    return type_opaque(c->arena, name, copies * type_size(type), type_align(type));
}

const Type *type_check_qualified(Checker *c, Location location, const Type *type, unsigned words)
{
    if (words & BIT(ATOMIC))
        type = opaque_variant(c, "_Atomic", type, 1);
    if (type->kind == TYPE_ERROR)
        return type;
    if (words & BIT(RESTRICT) && type_element(type)->kind != TYPE_POINTER)
        sema_error(c, location, "'restrict' needs a pointer, not '%s'", sema_spell(c, type));
    if (words & BIT(PLURAL) && type->kind == TYPE_FUNCTION)
        sema_error(c, location, "a function cannot be plural, though its result can");
    if (words & BIT(PLURAL) && type->kind == TYPE_POINTER && type->base->kind == TYPE_FUNCTION) {
        sema_error(c, location, "a function pointer must be singular: all PEs run the same code");
        return type_basic(TYPE_ERROR);
    }
    return type_qualified(c->arena, type, qualifiers_of_words(words));
}

/* Returns NULL for words that make no type. */
static const Type *type_of_words(Checker *c, unsigned words)
{
    static const struct {
        unsigned words, optional;
        TypeKind kind;
    } combinations[] = {
        {0, BIT(INT) | SIGN_WORDS | BIT(AUTO_TYPE), TYPE_INT},
        {BIT(CHAR), SIGN_WORDS, TYPE_SCHAR},
        {BIT(SHORT), BIT(INT) | SIGN_WORDS, TYPE_SHORT},
        {BIT(LONG), BIT(INT) | SIGN_WORDS, TYPE_LONG},
        {BIT(LONG) | LONG_LONG, BIT(INT) | SIGN_WORDS, TYPE_LLONG},
        {BIT(VOID), 0, TYPE_VOID},
        {BIT(BOOL), 0, TYPE_BOOL},
        {BIT(FLOAT), 0, TYPE_FLOAT},
        {BIT(DOUBLE), 0, TYPE_DOUBLE},
        {BIT(LONG) | BIT(FLOAT), 0, TYPE_DOUBLE}, /* K&R */
        {BIT(LONG) | BIT(DOUBLE), 0, TYPE_LDOUBLE},
    };
    if ((words & SIGN_WORDS) == SIGN_WORDS || (words & BIT(AUTO_TYPE) && words != BIT(AUTO_TYPE)))
        return NULL;
    if (words == BIT(CHAR))
        return type_basic(TYPE_CHAR);
    if ((words & ~SIGN_WORDS) == BIT(INT128))
        return type_opaque(c->arena, words & BIT(UNSIGNED) ? "__uint128_t" : "__int128_t", 16, 16);
    for (size_t i = 0; i < sizeof combinations / sizeof *combinations; i++)
        if ((words & ~combinations[i].optional) == combinations[i].words)
            return type_basic(combinations[i].kind + (words & BIT(UNSIGNED) ? 1 : 0));
    return NULL;
}

static bool is_allowed(Place place, unsigned bit)
{
    if (bit & (QUALIFIER_WORDS | BIT(COMPLEX) | (TYPE_WORDS & ~BIT(AUTO_TYPE))))
        return true;
    switch (place) {
    case PLACE_FILE: return !(bit & (BIT(AUTO) | BIT(REGISTER)));
    case PLACE_BLOCK: return true;
    case PLACE_PARAMETER: return bit == BIT(REGISTER);
    default: return false;
    }
}

static void add_word(Checker *c, Specifiers *specifiers, const AstSpecifier *ast)
{
    static const char *const places[] = {[PLACE_FILE] = "at file scope",
                                         [PLACE_PARAMETER] = "on a parameter",
                                         [PLACE_MEMBER] = "on a member",
                                         [PLACE_TYPE_NAME] = "in a type name"};
    unsigned bit = 1U << ast->word;
    const char *spelling = ast_word_spelling(ast->word);
    if (bit == BIT(LONG) && specifiers->words & bit)
        bit = LONG_LONG;

    if (bit != LONG_LONG && !is_allowed(specifiers->place, bit))
        sema_error(c, ast->location, "'%s' is not allowed %s", spelling, places[specifiers->place]);
    else if (bit & specifiers->words & (TYPE_WORDS | LONG_LONG | STORAGE_WORDS))
        sema_error(c, ast->location, "one '%s' too many", spelling);
    else if (bit & STORAGE_WORDS && specifiers->words & STORAGE_WORDS)
        sema_error(c, ast->location, "'%s' cannot join another storage class", spelling);
    else
        specifiers->words |= bit;
}

static const Type *check_typedef_name(Checker *c, const AstSpecifier *ast)
{
    const Binding *binding = scope_find(c, SPACE_ORDINARY, ast->name);
    /* System headers go on with their own types, whatever the program has hidden them with. */
    if (location_is_system(ast->location))
        for (const Binding *other = binding; other; other = other->hidden)
            if (other->kind == BINDING_TYPEDEF && other->scope == binding->scope &&
                location_is_system(other->name.location))
                return other->type;
    if (binding && binding->kind == BINDING_TYPEDEF)
        return binding->type;
    if (map_get(&c->ast->damaged_names, ast->name))
        return type_basic(TYPE_ERROR);

    Speller speller = {.typo = ast->name};
    const Binding *tag = scope_find(c, SPACE_TAG, ast->name);
    if (tag) {
        speller.best = sema_spell(c, tag->tagged);
    } else {
        keywords_offer_specifiers(&speller);
        scope_offer_names(c, &speller, true);
        keywords_offer_statements(&speller);
    }
    sema_error(c, ast->location, "unknown type name '%s'%s", ast->name,
               sema_hint(c, &speller, NULL));
    return type_basic(TYPE_ERROR);
}

static const Type *check_typeof(Checker *c, const AstExpr *operand)
{
    if (operand->kind == AST_TYPE)
        return check_type_name(c, operand->typed.type);
    Expr *expr = check_unevaluated(c, operand);
    /* It may hold the cast that sets the type's size. */
    if (type_is_variably_modified(expr->type) && expr->kind != EXPR_SYMBOL)
        VEC_PUSH(c->arena, c->prelude, stmt_expr(c, expr_value(c, expr)));
    return expr->type;
}

static void add_alignas(Checker *c, Specifiers *specifiers, const AstSpecifier *ast)
{
    int64_t align = ast->operand->kind == AST_TYPE
                        ? type_align(check_type_name(c, ast->operand->typed.type))
                        : check_alignment(c, ast->operand);
    if (specifiers->place == PLACE_PARAMETER)
        sema_error(c, ast->location, "'_Alignas' is not allowed on a parameter");
    else if (align > specifiers->align)
        specifiers->align = align;
}

/* Returns the type that a specifier gives outright, or NULL. */
static const Type *add_specifier(Checker *c, Specifiers *specifiers, const AstSpecifier *ast,
                                 bool is_alone)
{
    switch (ast->kind) {
    case AST_WORD: add_word(c, specifiers, ast); return NULL;
    case AST_ALIGNAS: add_alignas(c, specifiers, ast); return NULL;
    case AST_ATTRIBUTES: attributes_read(c, &specifiers->attributes, ast->attributes); return NULL;
    case AST_TYPEDEF_NAME: return check_typedef_name(c, ast);
    case AST_TYPEOF: return check_typeof(c, ast->operand);
    case AST_ATOMIC:
        return opaque_variant(c, "_Atomic", check_type_name(c, ast->operand->typed.type), 1);
    default: return check_tagged(c, ast, is_alone);
    }
}

static const Type *combine(Checker *c, Location location, Specifiers *specifiers, const Type *named,
                           int named_count)
{
    unsigned words = specifiers->words & (TYPE_WORDS | LONG_LONG);
    bool is_complex = specifiers->words & BIT(COMPLEX);
    if (named && named->kind == TYPE_ERROR)
        return named;
    specifiers->lacks_type = !named && !words && !is_complex;
    if (!named && !words && is_complex)
        words = BIT(DOUBLE);

    const Type *type = named ? named : type_of_words(c, words);
    if (!type || named_count > 1 || (named && words)) {
        sema_error(c, location, "these type specifiers do not make one type%s",
                   named && named->record ? "; is a ';' missing after the '}'?" : "");
        return type_basic(TYPE_ERROR);
    }
    return is_complex ? opaque_variant(c, "_Complex", type, 2) : type;
}

Specifiers check_specifiers(Checker *c, const AstDeclaration *ast, Place place)
{
    Specifiers specifiers = {place, .type = type_basic(TYPE_ERROR)};
    if (!sema_enter(c, ast->location))
        return specifiers;
    bool is_alone = !ast->declarators.count && ast->specifiers.count == 1 && place != PLACE_MEMBER;
    const Type *named = NULL;
    int named_count = 0;
    VEC_EACH (specifier, ast->specifiers) {
        const Type *type = add_specifier(c, &specifiers, *specifier, is_alone);
        named = named ? named : type;
        named_count += type != NULL;
    }
    const Type *type = combine(c, ast->location, &specifiers, named, named_count);
    specifiers.type = type_check_qualified(c, ast->location, type, specifiers.words);
    sema_leave(c);
    return specifiers;
}
