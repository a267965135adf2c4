/* A program's own declarations of names that mplc's library or a system header also declares. Some
   mean the same function, with its type a little off, and some mean something else altogether. */
#include "sema/declare/declare.h"
#include "sema/types/compatible.h"

/* Whether a value sent as one type can be received as the other. Singular integers and pointers all
   fill a register. */
static bool travels_alike(const Type *own, const Type *real)
{
    if (type_is_plural(own) != type_is_plural(real) ||
        type_is_floating(own) != type_is_floating(real) || type_is_record(own))
        return false;
    return !(type_is_plural(own) || type_is_floating(own)) || type_size(own) == type_size(real);
}

static bool result_suits(const Type *own, const Type *real)
{
    if (own->kind == TYPE_VOID || real->kind == TYPE_VOID)
        return !type_is_plural(own) && !type_is_plural(real) && type_is_void_or_int(own);
    return travels_alike(own, real) && type_size(own) <= type_size(real);
}

static bool parameters_suit(const Type *own, const Type *real)
{
    for (size_t i = 0; i < own->parameters.count && i < real->parameters.count; i++)
        if (!travels_alike(own->parameters.items[i], real->parameters.items[i]))
            return false;
    return true;
}

/* ---- mplc's library ---- */

Symbol *library_symbol(Checker *c, const char *name)
{
    const Binding *binding = map_get(&c->library, name);
    return binding && binding->kind == BINDING_SYMBOL ? binding->symbol : NULL;
}

/* Calls made before the program defines a library name for itself reach that definition. */
void library_take_over(Checker *c, const Declared *declared)
{
    Symbol *hidden = library_symbol(c, declared->name.text);
    if (!hidden || !hidden->is_used || !hidden->is_library || hidden->link_name ||
        !map_get(&c->defined, hidden->name))
        return;
    hidden->is_library = false;
    if (!type_compatible(hidden->type, declared->type))
        sema_error(
            c, declared->name.location,
            "'%s' was used above as the library's '%s'; declare this one before its first use",
            hidden->name, sema_spell(c, hidden->type));
}

/* The library's binding, if a declaration of that name promises no definition of its own. */
const Binding *library_redeclared(Checker *c, const Specifiers *specifiers,
                                  const Declared *declared, const AstDeclarator *ast)
{
    const char *name = declared->name.text;
    bool is_reference =
        declared->type->kind == TYPE_FUNCTION
            ? !specifiers_have(specifiers, WORD_STATIC) && !map_get(&c->defined, name)
            : specifiers_have(specifiers, WORD_EXTERN) && !ast->initializer;
    if (!is_reference || c->is_library || ast->asm_label.count || map_get(&c->linked, name))
        return NULL;
    return map_get(&c->library, name);
}

/* Old programs write `extern int nproc;` and `plural double p_sqrt();`, and mean the library's. */
bool library_is_repeated(Checker *c, const Binding *library, const Type *type)
{
    if (library->kind == BINDING_MACHINE)
        return type_compatible(type_of_value(c->arena, type), library->type);
    return library->kind == BINDING_SYMBOL && library->symbol->type->kind == TYPE_FUNCTION &&
           type->kind == TYPE_FUNCTION && !type->has_prototype &&
           (library->symbol->takes_mixed_arguments ||
            type_compatible(type->base, library->symbol->type->base));
}

/* `plural char *p_malloc();` and `void blockIn();` differ from the library only in a result that
   travels the same way. They still reach its function, so their arguments must suit it. */
void library_lend(Checker *c, Symbol *symbol, const Symbol *library)
{
    if (symbol->type->kind != TYPE_FUNCTION || library->type->kind != TYPE_FUNCTION)
        return;
    const Type *own = symbol->type->base;
    symbol->contradicts_library =
        !result_suits(own, library->type->base) || !parameters_suit(symbol->type, library->type);
    if (symbol->contradicts_library)
        return;
    symbol->link_name = library->link_name;
    if (!symbol->type->has_prototype) {
        Type *type = type_copy(c->arena, library->type);
        type->base = own;
        symbol->type = type;
    }
}

/* ---- System headers, which declare far more names than they did in MPL's day ---- */

/* `char *malloc(unsigned);` means the C library's function, and `int round(float);` does not. */
static bool means_same_function(const Type *own, const Type *real)
{
    if (own->kind != TYPE_FUNCTION || real->kind != TYPE_FUNCTION || type_is_plural(own->base) ||
        type_is_record(own->base) || type_is_floating(own->base) != type_is_floating(real->base))
        return false;
    return !own->has_prototype ||
           (own->parameters.count == real->parameters.count && parameters_suit(own, real));
}

Side system_settle(Checker *c, const Symbol *earlier, const Declared *declared, Linkage linkage)
{
    bool is_system = location_is_system(declared->name.location);
    if (is_system == location_is_system(earlier->location) || (!is_system && earlier->is_used) ||
        (type_compatible(earlier->type, declared->type) && linkage == earlier->linkage))
        return SIDE_BOTH;
    const Type *own = is_system ? earlier->type : declared->type;
    const Type *real = is_system ? declared->type : earlier->type;
    Location at = is_system ? earlier->location : declared->name.location;
    if (linkage == earlier->linkage && !map_get(&c->defined, earlier->name) &&
        means_same_function(own, real)) {
        sema_warning(c, at,
                     "ignoring this declaration of '%s', which a system header declares as '%s'",
                     earlier->name, sema_spell(c, real));
        return SIDE_SYSTEM;
    }
    scope_warn_of_hiding(c, (AstName){earlier->name, at});
    return SIDE_PROGRAM;
}

bool system_is_preempted(Checker *c, const Declared *declared)
{
    const AstDeclaration *own = map_get(&c->defined, declared->name.text);
    const AstDerivation *head = own ? ast_function_derivation(own->declarators.items[0]) : NULL;
    if (!head || !location_is_system(declared->name.location) || !declared->type->has_prototype)
        return false;
    /* A count of one may be that of `(void)`. */
    size_t count = head->parameters.count + head->identifiers.count;
    size_t real = declared->type->parameters.count;
    if (count == real || (count <= 1 && real <= 1))
        return false;
    scope_warn_of_hiding(c, own->declarators.items[0]->name);
    return true;
}
