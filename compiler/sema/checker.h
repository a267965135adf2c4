/* The checker's state, its scopes and its ways to complain. Only the sema folder includes this. */
#ifndef MPLC_SEMA_CHECKER_H
#define MPLC_SEMA_CHECKER_H

#include "sema/tree.h"
#include "support/diagnostics.h"
#include "support/speller.h"
#include "syntax/ast.h"

typedef struct Binding Binding;
typedef struct Definition Definition;
typedef struct Label Label;
typedef struct Region Region;
typedef struct Scope Scope;

/* A Symbol, and what only the checker needs to know about it. */
typedef struct Entity {
    Symbol symbol;
    bool is_register;
    bool is_implicit;  /* a function known only from a call */
    bool is_guessed;   /* and its type is the one that the C library gives that name */
    bool has_value;    /* a body or an initialiser has been seen */
    bool is_inline;    /* some declaration says so */
    bool needs_symbol; /* some declaration makes an inline function's definition external */
    bool may_be_unused;
    bool holds_data;      /* it is given something other than constants */
    bool is_set_afar;     /* under `all`, or over a network */
    Expr *constant;       /* a const scalar's value, which static initialisers may use */
    Definition *deferred; /* a system header's inline body, checked only if it is used */
    AstName unsupported;  /* an attribute that mplc cannot honour */
} Entity;

typedef enum NameSpace { SPACE_ORDINARY, SPACE_TAG, SPACE_LABEL, SPACE_COUNT } NameSpace;

typedef enum BindingKind {
    BINDING_SYMBOL,   /* symbol */
    BINDING_TYPEDEF,  /* type */
    BINDING_CONSTANT, /* type, value */
    BINDING_MACHINE,  /* type, machine */
    BINDING_TAG,      /* tagged */
    BINDING_LABEL,    /* label: GNU's __label__ */
} BindingKind;

struct Binding {
    BindingKind kind;
    AstName name;
    const Type *type;
    union {
        Symbol *symbol;
        uint64_t value;
        MachineValue machine;
        Type *tagged;
        Label *label;
    };
    Scope *scope;    /* NULL for the library's, which lie outside file scope */
    Binding *hidden; /* what the name meant before */
};

struct Scope {
    Scope *parent;
    bool is_prototype;
    VEC(Binding *) bindings;
};

typedef struct Jump Jump;

/* The function whose body is being checked. */
typedef struct Function {
    Symbol *symbol;
    Symbol *name_string; /* __func__ */
    Map labels;
    Region *region;
    VEC(Region *) regions;
    VEC(Jump *) jumps;
    VEC(Label *) named_labels;
    Label *dispatch;     /* where computed gotos lead, or NULL */
    Symbol *destination; /* and the variable that says which label they want */
} Function;

typedef struct Checker {
    Arena *arena;
    Diagnostics *diagnostics;
    const AstUnit *ast;
    Unit *unit;

    Scope *scope;
    Map names[SPACE_COUNT]; /* to the innermost Binding */
    Map library;            /* to Bindings */
    Map linked;             /* to the Symbols with linkage, visible or not */
    Map defined;            /* the functions that this file defines, earlier or later */
    bool is_library;        /* declarations go to the library */

    Function *function;
    StmtList prelude; /* must run before what is being checked: sets size variables, mostly */
    ExprList old_calls;
    VEC(Definition *) wanted_definitions;

    int depth;
    bool is_too_deep;
    int discarding;      /* within a branch of _Generic that is not chosen */
    bool wants_constant; /* within a static object's initialiser */
    int hint_count;
    bool has_partial_fetch;
} Checker;

/* ---- report.c ---- */

#define SEMA_REPORTER __attribute__((format(printf, 3, 4)))
void sema_error(Checker *c, Location location, const char *format, ...) SEMA_REPORTER;
void sema_warning(Checker *c, Location location, const char *format, ...) SEMA_REPORTER;
void sema_advice(Checker *c, Location location, const char *format, ...) SEMA_REPORTER;
void sema_note(Checker *c, Location location, const char *format, ...) SEMA_REPORTER;

/* Both report an error and return the poisoned expression. */
Expr *sema_fail(Checker *c, Location location, const char *format, ...) SEMA_REPORTER;
Expr *sema_unsupported(Checker *c, Location location, const char *what);

/* Ends a message about an unknown name: with the suffix or header that it lacks, or a near miss.
   `argument` is the type of the first one, if the name is called; or NULL. */
const char *sema_hint(Checker *c, const Speller *speller, const Type *argument);

/* A type as MPL writes it. */
const char *sema_spell(Checker *c, const Type *type);

/* Every recursion over the syntax tree goes through these. Leave only after a successful entry. */
bool sema_enter(Checker *c, Location location);
void sema_leave(Checker *c);

/* ---- scope.c ---- */

Scope *scope_open(Checker *c);
void scope_close(Checker *c);
void scope_reopen(Checker *c, Scope *scope);
bool scope_is_file(const Checker *c);

Binding *scope_find(const Checker *c, NameSpace space, const char *name);
Binding *scope_find_here(const Checker *c, NameSpace space, const char *name);
Binding *scope_bind(Checker *c, Binding binding);

/* The same for a name that must be new in its scope; reports one that is not. */
Binding *scope_bind_new(Checker *c, Binding binding);
void scope_warn_of_hiding(Checker *c, AstName name);

/* Offers the visible typedef names, or all other ordinary names. */
void scope_offer_names(Checker *c, Speller *speller, bool types);

/* ---- function.c ---- */

bool symbol_is_main(const Symbol *symbol);

/* ---- symbol.c ---- */

Entity *symbol_entity(Symbol *symbol);
Symbol *symbol_new(Checker *c, AstName name, const Type *type);
Symbol *symbol_new_automatic(Checker *c, AstName name, const Type *type);

/* A function or static object, which joins the unit's list. */
Symbol *symbol_new_global(Checker *c, AstName name, const Type *type);
Symbol *symbol_new_linked(Checker *c, AstName name, const Type *type, Linkage linkage);
void symbol_use(Checker *c, Symbol *symbol, Location location);

#endif
