/* Checking declarations: from specifiers and declarators to types, symbols and first values. */
#ifndef MPLC_SEMA_DECLARE_DECLARE_H
#define MPLC_SEMA_DECLARE_DECLARE_H

#include "sema/checker.h"

/* No object is larger than the address space, nor aligned beyond what object files can say. */
#define MAX_OBJECT_SIZE (INT64_C(1) << 47)
#define MAX_ALIGNMENT (INT64_C(1) << 28)

/* ---- attribute.c ---- */

typedef enum AttributeFlag {
    ATTRIBUTE_PACKED = 1 << 0,
    ATTRIBUTE_TRANSPARENT = 1 << 1,
    ATTRIBUTE_WEAK = 1 << 2,
    ATTRIBUTE_NORETURN = 1 << 3,
    ATTRIBUTE_NOINLINE = 1 << 4,
    ATTRIBUTE_CONSTRUCTOR = 1 << 5,
    ATTRIBUTE_DESTRUCTOR = 1 << 6,
    ATTRIBUTE_GNU_INLINE = 1 << 7,
    ATTRIBUTE_MIXED = 1 << 8,
    ATTRIBUTE_USED = 1 << 9,
    ATTRIBUTE_UNUSED = 1 << 10,
} AttributeFlag;

typedef struct Attributes {
    unsigned flags;
    int64_t align;
    int64_t vector_size;
    AstName mode;
    Visibility visibility;
    AstName unsupported; /* one that changes the program's meaning, and that mplc lacks */
} Attributes;

/* Adds to what `attributes` already holds. */
void attributes_read(Checker *c, Attributes *attributes, AstAttributes list);

/* Applies `mode` and `vector_size`. */
const Type *attributes_adjust_type(Checker *c, const Attributes *attributes, const Type *type);
void attributes_apply(Checker *c, const Attributes *attributes, Symbol *symbol);
void attributes_refuse_unsupported(Checker *c, const Attributes *attributes);

/* Returns 0 for a bad alignment, after reporting it. */
int64_t check_alignment(Checker *c, const AstExpr *ast);

/* ---- specifier.c ---- */

/* Where a declaration stands decides which specifiers and derivations it may have. */
typedef enum Place {
    PLACE_FILE,
    PLACE_BLOCK,
    PLACE_PARAMETER,
    PLACE_MEMBER,
    PLACE_TYPE_NAME
} Place;

typedef struct Specifiers {
    Place place;
    const Type *type;
    unsigned words; /* 1 << AstWord, for each that is present */
    bool lacks_type;
    int64_t align; /* from _Alignas */
    Attributes attributes;
} Specifiers;

Specifiers check_specifiers(Checker *c, const AstDeclaration *ast, Place place);
bool specifiers_have(const Specifiers *specifiers, AstWord word);

/* The Qualifier bits of a set of words. */
unsigned qualifiers_of_words(unsigned words);

/* Adds qualifiers that the program wrote, reporting those that make no sense. */
const Type *type_check_qualified(Checker *c, Location location, const Type *type, unsigned words);

/* ---- record.c, layout.c ---- */

/* `is_alone` is for `struct s;`, which declares a new tag in this scope. */
const Type *check_tagged(Checker *c, const AstSpecifier *ast, bool is_alone);

/* A struct or union while its members are being placed. */
typedef struct Layout {
    bool is_union;
    int pack;
    int64_t next_bit, end_bit, align;
} Layout;

/* Sets the member's offsets and alignment. `align` is one that the program asked for, or 0. */
void layout_place(Layout *layout, Member *member, bool is_packed, int64_t align);
void layout_finish(const Layout *layout, Record *record, int64_t align);

/* ---- declarator.c ---- */

/* What a function's declarator hands on to its definition. */
typedef struct Prototype {
    Scope *scope;
    VEC(Symbol *) parameters;
    StmtList sizes;
    bool has_star; /* [*] */
} Prototype;

typedef struct Declared {
    AstName name;
    const Type *type;
    Attributes attributes;
    Prototype *prototype; /* if the declarator itself makes the name a function */
} Declared;

Declared check_declarator(Checker *c, const Specifiers *specifiers, const AstDeclarator *ast);
const Type *check_type_name(Checker *c, const AstDeclaration *ast);

/* Declares a parameter in the current scope, with its type adjusted. */
Symbol *check_parameter(Checker *c, const Specifiers *specifiers, const AstDeclarator *ast);

/* ---- declaration.c, linkage.c, function.c ---- */

/* Adds to `block` what a declaration inside a function does when it is reached. */
void check_declaration(Checker *c, const AstDeclaration *ast, StmtList *block);
void check_static_assert(Checker *c, const AstDeclaration *ast);

/* The alignment that _Alignas and attributes ask for, or 0. */
int64_t declared_alignment(Checker *c, const Specifiers *specifiers, const Declared *declared);

/* Declares a function, or an object that has linkage, joining it to earlier declarations. */
Symbol *declare_linked(Checker *c, const Specifiers *specifiers, const Declared *declared,
                       const AstDeclarator *ast);

/* Returns false, after reporting it, if the symbol already has a body or an initialiser. */
bool declare_value(Checker *c, Symbol *symbol, AstName name);

void check_function_definition(Checker *c, const AstDeclaration *ast);
void check_function_body(Checker *c, const Definition *definition);

/* ---- redeclare.c ---- */

Symbol *library_symbol(Checker *c, const char *name);
const Binding *library_redeclared(Checker *c, const Specifiers *specifiers,
                                  const Declared *declared, const AstDeclarator *ast);
bool library_is_repeated(Checker *c, const Binding *library, const Type *type);
void library_take_over(Checker *c, const Declared *declared);
void library_lend(Checker *c, Symbol *symbol, const Symbol *library);

/* Which of two declarations counts, where a system header's and the program's disagree. */
typedef enum Side { SIDE_BOTH, SIDE_SYSTEM, SIDE_PROGRAM } Side;
Side system_settle(Checker *c, const Symbol *earlier, const Declared *declared, Linkage linkage);

/* Whether a system header declares a name that the file defines as quite another function. Calls
   that come before the definition must not meet that prototype. */
bool system_is_preempted(Checker *c, const Declared *declared);

/* ---- implicit.c ---- */

bool declare_implicitly(Checker *c, AstName name); /* returns whether it deserves the warning */
void warn_of_implicit_declaration(Checker *c, AstName name, const Type *argument);

/* A pointer to the C library's function of that name, or NULL if nothing says what its type is. */
Expr *declare_libc_function(Checker *c, const char *name, Location location);

/* Both return NULL for any other symbol. */
Expr *expr_old_errno(Checker *c, const Symbol *symbol, Location location);
Expr *expr_old_stream(Checker *c, const Symbol *symbol, Location location);

/* ---- initializer.c, image.c ---- */

/* Both complete an array of unknown length. */
Initializer check_automatic_initializer(Checker *c, Symbol *symbol, const AstInitializer *ast);
void check_static_initializer(Checker *c, Symbol *symbol, const AstInitializer *ast);
Expr *check_compound_literal(Checker *c, const AstExpr *ast, const Type *type);

/* Writes constant pieces into a static object's image, and reports those that are not constant. */
void image_build(Checker *c, Symbol *symbol, Initializer pieces);

/* Turns a long list of constants into one piece, a copy of a static object. Leaves other lists
 * alone. */
Initializer image_share(Checker *c, const Symbol *automatic, Initializer pieces);

/* How many bytes a piece touches. */
int64_t piece_size(const InitPiece *piece);

#endif
