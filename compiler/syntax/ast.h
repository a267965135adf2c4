/* The syntax tree: what the program says, before any name or type has a meaning. */
#ifndef MPLC_SYNTAX_AST_H
#define MPLC_SYNTAX_AST_H

#include "support/location.h"
#include "support/map.h"
#include "support/vec.h"
#include "support/visibility.h"

/* How deeply expressions, statements, initialisers and types may lie within one another, all
   counted together. Each link of a chain such as `a + b + c` or `else if` is a level. */
enum { AST_MAX_DEPTH = 4096 };

typedef struct AstDeclaration AstDeclaration;
typedef struct AstExpr AstExpr;
typedef struct AstInitializer AstInitializer;
typedef struct AstStmt AstStmt;

typedef VEC(AstDeclaration *) AstDeclarations;
typedef VEC(AstExpr *) AstExprs;
typedef VEC(AstStmt *) AstStmts;
typedef VEC(const char *) AstStrings; /* adjacent string literals, as spelled */

typedef struct AstName {
    const char *text; /* NULL where a name is optional and absent */
    Location location;
} AstName;

typedef VEC(AstName) AstNames;

/* ---- Declarations ---- */

#define AST_MODIFIER_WORDS(X) \
    X(TYPEDEF, "typedef") \
    X(EXTERN, "extern") \
    X(STATIC, "static") \
    X(AUTO, "auto") \
    X(REGISTER, "register") \
    X(THREAD_LOCAL, "_Thread_local") \
    X(INLINE, "inline") \
    X(NORETURN, "_Noreturn") \
    X(VISIBLE, "visible") \
    X(CONST, "const") \
    X(VOLATILE, "volatile") \
    X(RESTRICT, "restrict") \
    X(PLURAL, "plural") \
    X(ATOMIC, "_Atomic") \
    X(COMPLEX, "_Complex")

#define AST_TYPE_WORDS(X) \
    X(VOID, "void") \
    X(BOOL, "_Bool") \
    X(CHAR, "char") \
    X(SHORT, "short") \
    X(INT, "int") \
    X(LONG, "long") \
    X(FLOAT, "float") \
    X(DOUBLE, "double") \
    X(SIGNED, "signed") \
    X(UNSIGNED, "unsigned") \
    X(INT128, "__int128") \
    X(AUTO_TYPE, "__auto_type")

#define AST_WORD_ENUMERATOR(name, spelling) WORD_##name,
typedef enum AstWord {
    AST_MODIFIER_WORDS(AST_WORD_ENUMERATOR) AST_TYPE_WORDS(AST_WORD_ENUMERATOR) WORD_COUNT
} AstWord;

/* Types that gcc knows without a declaration. They are typedef names here, not keywords, because
   headers define some of them when clang preprocesses: X(name, kind, size if opaque). */
#define AST_PREDEFINED_TYPES(X) \
    X("_Float32", FLOAT, 0) \
    X("_Float64", DOUBLE, 0) \
    X("_Float32x", DOUBLE, 0) \
    X("_Float64x", LDOUBLE, 0) \
    X("__float80", LDOUBLE, 0) \
    X("_Float16", OPAQUE, 2) \
    X("__bf16", OPAQUE, 2) \
    X("_Float128", OPAQUE, 16) \
    X("__float128", OPAQUE, 16) \
    X("_Decimal32", OPAQUE, 4) \
    X("_Decimal64", OPAQUE, 8) \
    X("_Decimal128", OPAQUE, 16) \
    X("__int128_t", OPAQUE, 16) \
    X("__uint128_t", OPAQUE, 16)

#define AST_VA_LIST_NAME "__builtin_va_list"

typedef struct AstAttribute {
    AstName name;
    AstExprs arguments;
} AstAttribute;

typedef VEC(AstAttribute) AstAttributes;

typedef struct AstEnumerator {
    AstName name;
    AstExpr *value; /* or NULL */
} AstEnumerator;

typedef VEC(AstEnumerator) AstEnumerators;

/* A struct, union or enum specifier. */
typedef struct AstTagged {
    AstName tag;
    bool has_body;
    int pack; /* the limit that #pragma pack puts on members' alignment, or 0 */
    AstAttributes attributes;
    AstDeclarations members;
    AstEnumerators enumerators;
} AstTagged;

typedef enum AstSpecifierKind {
    AST_WORD,         /* word */
    AST_TYPEDEF_NAME, /* name */
    AST_STRUCT,       /* tagged */
    AST_UNION,        /* tagged */
    AST_ENUM,         /* tagged */
    AST_TYPEOF,       /* operand: an expression, or an AST_TYPE */
    AST_ATOMIC,       /* operand: an AST_TYPE */
    AST_ALIGNAS,      /* operand: an expression, or an AST_TYPE */
    AST_ATTRIBUTES,   /* attributes */
} AstSpecifierKind;

typedef struct AstSpecifier {
    AstSpecifierKind kind;
    Location location;
    union {
        AstWord word;
        const char *name;
        AstTagged *tagged;
        AstExpr *operand;
        AstAttributes attributes;
    };
} AstSpecifier;

typedef VEC(AstSpecifier *) AstSpecifiers;

typedef enum AstDerivationKind { AST_POINTER, AST_ARRAY, AST_FUNCTION } AstDerivationKind;

/* One `*`, `[]` or `()` of a declarator. */
typedef struct AstDerivation {
    AstDerivationKind kind;
    Location location;
    AstSpecifiers modifiers; /* after the `*`, or inside the brackets */
    AstExpr *length;         /* or NULL */
    bool is_star;            /* [*] */
    bool is_variadic;
    AstDeclarations parameters; /* a prototype's, each with one declarator */
    AstNames identifiers;       /* a K&R definition's */
} AstDerivation;

typedef struct AstDeclarator {
    AstName name;
    VEC(AstDerivation *) derivations; /* as read aloud: `*a[3]` is an array, of pointers */
    AstAttributes attributes;
    AstStrings asm_label;
    AstExpr *bit_width;
    AstInitializer *initializer;
} AstDeclarator;

typedef enum AstDeclarationKind {
    AST_DECLARATORS, /* also a parameter or a type name, with exactly one declarator */
    AST_FUNCTION_DEFINITION,
    AST_STATIC_ASSERT,
    AST_TOP_LEVEL_ASM,
} AstDeclarationKind;

struct AstDeclaration {
    AstDeclarationKind kind;
    Location location;
    bool is_library;       /* after `#pragma mpl library begin` */
    Visibility visibility; /* from `#pragma GCC visibility` */
    AstSpecifiers specifiers;
    VEC(AstDeclarator *) declarators;
    union {
        struct {
            AstDeclarations old_parameters; /* K&R */
            AstStmt *body;
        } function;
        struct {
            AstExpr *test;
            AstStrings message;
        } assertion;
    };
};

/* `.name`, `[index]` or `[index ... last]`. */
typedef struct AstDesignator {
    AstName member; /* its location serves all three forms */
    AstExpr *index, *last;
} AstDesignator;

typedef VEC(AstDesignator) AstDesignators;

struct AstInitializer {
    Location location;
    AstDesignators designators;
    AstExpr *value; /* NULL for a list in braces */
    VEC(AstInitializer *) items;
};

/* ---- Expressions ---- */

#define AST_OPERATORS(X) \
    X(ADD, "+") \
    X(SUB, "-") \
    X(MUL, "*") \
    X(DIV, "/") \
    X(REM, "%") \
    X(AND, "&") \
    X(OR, "|") \
    X(XOR, "^") \
    X(SHL, "<<") \
    X(SHR, ">>") \
    X(EQ, "==") \
    X(NE, "!=") \
    X(LT, "<") \
    X(LE, "<=") \
    X(GT, ">") \
    X(GE, ">=") \
    X(NEGATE, "-") \
    X(COMPLEMENT, "~") \
    X(NOT, "!") \
    X(LOGICAL_AND, "&&") \
    X(LOGICAL_OR, "||")

#define AST_OPERATOR_ENUMERATOR(name, spelling) AST_OP_##name,
typedef enum AstOperator { AST_OPERATORS(AST_OPERATOR_ENUMERATOR) } AstOperator;

typedef enum AstExprKind {
    AST_NAME,             /* text */
    AST_NUMBER,           /* text, as spelled */
    AST_CHARACTER,        /* text, with prefix and quotes */
    AST_LABEL_ADDRESS,    /* text: GNU's `&&label` */
    AST_STRING,           /* strings */
    AST_TYPE,             /* typed.type: a type name where an operand may be either */
    AST_UNSUPPORTED,      /* text: what the construct is called */
    AST_UNARY,            /* unary */
    AST_PLUS,             /* unary.operand */
    AST_ADDRESS,          /* unary.operand */
    AST_DEREF,            /* unary.operand */
    AST_PREFIX,           /* unary: `++` adds and `--` subtracts */
    AST_POSTFIX,          /* unary: the same */
    AST_SIZEOF,           /* unary.operand: an expression, or an AST_TYPE */
    AST_ALIGNOF,          /* the same */
    AST_BINARY,           /* binary */
    AST_UPDATE,           /* binary: `op=` */
    AST_ASSIGN,           /* binary, without op */
    AST_COMMA,            /* the same */
    AST_SUBSCRIPT,        /* the same */
    AST_CONDITIONAL,      /* conditional */
    AST_DOT,              /* member */
    AST_ARROW,            /* member */
    AST_CALL,             /* call */
    AST_REMOTE,           /* remote */
    AST_CAST,             /* typed: type, operand */
    AST_VA_ARG,           /* typed: type, operand */
    AST_LITERAL,          /* typed: type, initializer */
    AST_OFFSETOF,         /* typed: type, path */
    AST_TYPES_COMPATIBLE, /* binary: two of AST_TYPE */
    AST_GENERIC,          /* generic */
    AST_STATEMENTS,       /* block */
} AstExprKind;

typedef struct AstAssociation {
    Location location;
    AstDeclaration *type; /* NULL for `default` */
    AstExpr *value;
} AstAssociation;

typedef VEC(AstAssociation) AstAssociations;

struct AstExpr {
    AstExprKind kind;
    bool is_parenthesized;
    Location location; /* of the operator, if there is one */
    union {
        const char *text;
        AstStrings strings;
        AstStmt *block;
        struct {
            AstOperator op;
            AstExpr *operand;
        } unary;
        struct {
            AstOperator op;
            AstExpr *left, *right;
        } binary;
        struct {
            AstExpr *test, *then, *otherwise; /* then is NULL in `a ?: b` */
        } conditional;
        struct {
            AstExpr *record;
            AstName name; /* absent in `a.(b)`, which is what a misspelled network parses as */
        } member;
        struct {
            AstExpr *callee;
            AstExprs arguments;
        } call;
        struct {
            const char *network;     /* as spelled: proc, router, xnetpNE */
            AstExpr *first, *second; /* the subscripts; second may be NULL */
            AstExpr *operand;
        } remote;
        struct {
            AstDeclaration *type;
            union {
                AstExpr *operand;
                AstInitializer *initializer;
                AstDesignators path;
            };
        } typed;
        struct {
            AstExpr *control;
            AstAssociations associations;
        } generic;
    };
};

/* ---- Statements ---- */

/* A label is a statement of its own. Where C wants one statement, a block holds the label and what
   it marks. */
typedef enum AstStmtKind {
    AST_BLOCK,        /* block; empty for `;` */
    AST_EXPR,         /* expr */
    AST_DECLARATION,  /* declaration */
    AST_LOCAL_LABELS, /* names: GNU's __label__ */
    AST_IF,           /* control: test, body, otherwise */
    AST_WHILE,        /* control: test, body */
    AST_DO,           /* control: test, body */
    AST_FOR,          /* control: start, test, step, body */
    AST_SWITCH,       /* control: test, body */
    AST_ALL,          /* control: body */
    AST_CASE,         /* range */
    AST_DEFAULT,
    AST_LABEL,         /* name */
    AST_GOTO,          /* name */
    AST_COMPUTED_GOTO, /* expr */
    AST_BREAK,
    AST_CONTINUE,
    AST_RETURN, /* expr, or NULL */
} AstStmtKind;

struct AstStmt {
    AstStmtKind kind;
    Location location;
    union {
        AstExpr *expr;
        AstDeclaration *declaration;
        AstName name;
        AstNames names;
        struct {
            AstStmts items;
            Location end;
        } block;
        struct {
            AstStmt *start, *body, *otherwise;
            AstExpr *test, *step;
        } control;
        struct {
            AstExpr *low, *high; /* high only in GNU's `case low ... high` */
        } range;
    };
};

typedef struct AstUnit {
    const char *path;
    bool is_c89;
    Visibility visibility; /* of the definitions that ask for none */
    AstDeclarations declarations;
    AstNames weak_names; /* from #pragma weak */
    Map damaged_names;   /* seen near a syntax error, so their declarations may be lost */
} AstUnit;

const char *ast_word_spelling(AstWord word);
const char *ast_operator_spelling(AstOperator op);
bool ast_has_word(AstSpecifiers specifiers, AstWord word);
bool ast_is_label(const AstStmt *stmt);

/* `__attribute__((fallthrough));` parses as a declaration of nothing. */
bool ast_is_attribute_statement(const AstDeclaration *declaration);

/* The `()` that makes the declarator's name a function, or NULL. */
const AstDerivation *ast_function_derivation(const AstDeclarator *declarator);

/* Where an expression's first token is, parentheses aside. */
Location ast_expr_start(const AstExpr *expr);

#endif
