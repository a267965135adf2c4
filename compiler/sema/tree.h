/* The checked program: names resolved, every expression typed, every conversion explicit. */
#ifndef MPLC_SEMA_TREE_H
#define MPLC_SEMA_TREE_H

#include "sema/types/type.h"
#include "support/platform.h"
#include "support/visibility.h"

typedef struct Expr Expr;
typedef struct Stmt Stmt;

typedef VEC(Expr *) ExprList;
typedef VEC(Stmt *) StmtList;

/* The address of `target` plus `addend`, in 8 bytes of a static object's first value. */
typedef struct Relocation {
    int64_t offset;
    Symbol *target; /* a function or a static object, singular or plural */
    int64_t addend;
} Relocation;

/* One piece of an automatic object's first value. Later pieces overwrite earlier ones. */
typedef struct InitPiece {
    int64_t offset;          /* from the object's start; for a bit-field, includes Member.offset */
    const Member *bit_field; /* or NULL */
    Expr *value;             /* of the piece's type: a scalar, a record, or an array symbol (a
                                string, already cut to fit) */
} InitPiece;

/* What no piece covers is zero. */
typedef VEC(InitPiece) Initializer;

typedef enum Linkage { LINKAGE_NONE, LINKAGE_INTERNAL, LINKAGE_EXTERNAL } Linkage;

/* A variable or function. All declarations of one entity in a file share one Symbol. String
   literals and compound literals are symbols without a name. */
struct Symbol {
    const char *name;
    const char *link_name; /* from an asm label, or NULL */
    const Type *type;
    Location location;
    int id; /* 0 to Unit.symbol_count - 1 */
    Linkage linkage;
    Visibility visibility;
    int64_t align; /* from _Alignas or an attribute, or 0 */
    bool is_automatic;
    bool is_defined;   /* tentatively, too */
    bool is_tentative; /* only ever defined without an initialiser: files may share it */
    bool is_used;
    bool is_addressed; /* a function takes its address, other than for a subscript */
    bool is_literal;   /* a string: read-only, and its address need not be unique */
    bool is_thread_local, is_visible, is_weak;
    bool is_library;          /* declared by mplc's own headers, and not hidden by the program */
    bool is_builtin;          /* the C library's, which the checker has declared for itself */
    bool contradicts_library; /* its types are not those of the library's function of that name */

    /* A static object's first value: type_size bytes or more (a flexible array), NULL for zero. */
    unsigned char *image;
    int64_t image_size;
    VEC(Relocation) relocations;

    /* A function. */
    VEC(Symbol *) parameters;
    Stmt *body;
    Location end; /* its closing brace */
    int label_count;
    bool is_inline_only; /* its body serves this file and defines no symbol (C11 6.7.4p7) */
    bool is_noreturn, is_noinline, is_constructor, is_destructor;
    bool takes_mixed_arguments; /* p_printf and kin: `...` accepts plural values */
};

/* An empty `asm` statement calls this function, which does nothing in a way that no pass can see.
 */
#define BARRIER_FUNCTION "mpl.barrier"

/* Where a variable must lie, by its type, its declarations and the ABI. */
int64_t symbol_alignment(const Symbol *symbol);

typedef enum Operator {
    OP_ADD,
    OP_SUB,
    OP_MUL,
    OP_DIV,
    OP_REM,
    OP_AND,
    OP_OR,
    OP_XOR,
    OP_SHL,
    OP_SHR,
    OP_EQ,
    OP_NE,
    OP_LT,
    OP_LE,
    OP_GT,
    OP_GE,
    OP_NEGATE,
    OP_COMPLEMENT,
    OP_NOT,
    OP_LOGICAL_AND,
    OP_LOGICAL_OR,
} Operator;

typedef enum MachineValue {
    MACHINE_NPROC,
    MACHINE_NXPROC,
    MACHINE_NYPROC,
    MACHINE_LNPROC,
    MACHINE_LXPROC,
    MACHINE_LYPROC,
    MACHINE_IPROC,
    MACHINE_IXPROC,
    MACHINE_IYPROC,
} MachineValue;

typedef enum Network {
    NETWORK_PROC,
    NETWORK_XNET,
    NETWORK_XNET_PIPELINED,
    NETWORK_XNET_COPY,
    NETWORK_ROUTER,
} Network;

/* The builtins that need code of their own. The checker folds or rewrites all others. */
typedef enum Builtin {
    BUILTIN_VA_START,    /* (pointer to the va_list's storage) */
    BUILTIN_VA_END,      /* the same */
    BUILTIN_VA_ARG,      /* the same; the expression's type is the one fetched */
    BUILTIN_VA_COPY,     /* (to, from), both such pointers */
    BUILTIN_ALLOCA,      /* (size_t) */
    BUILTIN_UNREACHABLE, /* () */
    BUILTIN_TRAP,        /* () */
    BUILTIN_CLZ,         /* (any unsigned integer, singular or plural), giving int */
    BUILTIN_CTZ,         /* the same */
    BUILTIN_POPCOUNT,    /* the same */
    BUILTIN_BSWAP,       /* the same, giving the operand's type */
    BUILTIN_GLOBALOR,    /* (a promoted plural integer), giving its singular type */
} Builtin;

/* An lvalue used for its value is loaded: no node says so. Tests (of `!`, `&&`, `||`, `?:` and
   statements) may have any scalar type. */
typedef enum ExprKind {
    EXPR_ERROR,
    EXPR_INTEGER, /* integer: the bits, extended by the type's sign; also pointer constants */
    EXPR_FLOAT,   /* floating, already rounded to the type */
    EXPR_SYMBOL,  /* symbol */
    EXPR_MACHINE, /* machine */
    EXPR_DEREF,   /* operand. The pointer's target type says whether PE or ACU memory is meant */
    EXPR_MEMBER,  /* member: one step, so an anonymous member takes two. Never of a remote */
    EXPR_ADDRESS, /* operand: also the decay of an array or function */
    EXPR_CONVERT, /* operand: between scalars, to void, or a broadcast of any value */
    EXPR_UNARY,   /* unary: the operand is promoted, except for `!` */
    EXPR_BINARY,  /* binary: operands of one type, except a shift's count; pointers compare */
    EXPR_LOGICAL, /* binary: the operands keep their own types and plurality */
    EXPR_POINTER_ADD,  /* pointer: left + right * scale; right is long, and negated to subtract */
    EXPR_POINTER_DIFF, /* pointer: (left - right) / scale */
    EXPR_CONDITIONAL,  /* conditional: both arms have the result's type */
    EXPR_COMMA,        /* binary */
    EXPR_ASSIGN,       /* assign: the value has the target's type */
    EXPR_UPDATE,       /* assign: `op=`, `++`, `--`. The value, of the target's type, holds one
                          EXPR_CURRENT */
    EXPR_CURRENT,      /* the old value of the nearest enclosing update's target */
    EXPR_CALL,         /* call */
    EXPR_BUILTIN,      /* builtin */
    EXPR_REMOTE,       /* remote */
    EXPR_LITERAL,      /* literal: an automatic compound literal, an lvalue */
    EXPR_STATEMENTS,   /* statements: GNU's ({ ... }) */
} ExprKind;

struct Expr {
    ExprKind kind;
    const Type *type; /* plural if the value can differ between PEs, as a[iproc] does */
    Location location;
    union {
        uint64_t integer;
        Real floating;
        Symbol *symbol;
        MachineValue machine;
        Expr *operand;
        struct {
            Expr *record; /* need not be an lvalue */
            const Member *member;
        } member;
        struct {
            Operator op;
            Expr *operand;
        } unary;
        struct {
            Operator op;
            Expr *left, *right;
        } binary;
        struct {
            Expr *left, *right; /* each keeps its own plurality */
            Expr *scale;        /* a singular long: a constant, but for arrays of run-time size */
        } pointer;
        struct {
            Expr *test, *then, *otherwise;
        } conditional;
        struct {
            Expr *target, *value;
            bool yields_old; /* postfix */
        } assign;
        struct {
            Expr *callee;       /* a singular pointer to a function */
            ExprList arguments; /* converted or promoted; plural ones travel as plural */
        } call;
        struct {
            Builtin which;
            ExprList arguments;
        } builtin;
        struct {
            Network network;
            int east, south; /* xnet: the direction, each -1, 0 or 1 */
            Expr *index;     /* a long: distance, PE number or column. Plural for the router */
            Expr *row;       /* proc[row][column] only */
            Expr *operand;   /* E. The construct is an lvalue if E is */
            /* A variable that E reads, and that only the function's callers ever set; or NULL. */
            const Symbol *partial;
        } remote;
        struct {
            Symbol *symbol;
            Initializer initializer;
        } literal;
        struct {
            StmtList body;
            Expr *value; /* NULL if void */
        } statements;
    };
};

typedef enum StmtKind {
    STMT_BLOCK,    /* block; empty for `;` */
    STMT_EXPR,     /* expr */
    STMT_DECLARE,  /* declare: an automatic object. Size variables are declared and set before it */
    STMT_IF,       /* branch */
    STMT_LOOP,     /* loop: a `for` clause's first part is a statement before it */
    STMT_SWITCH,   /* choice */
    STMT_CASE,     /* label: a marker that holds no statement */
    STMT_LABEL,    /* label: the same */
    STMT_GOTO,     /* label */
    STMT_BREAK,    /* of the nearest loop or switch */
    STMT_CONTINUE, /* of the nearest loop */
    STMT_RETURN,   /* expr, of the function's result type, or NULL */
    STMT_ALL,      /* body */
} StmtKind;

struct Stmt {
    StmtKind kind;
    Location location;
    union {
        StmtList block;
        Expr *expr;
        Stmt *body;
        struct {
            Symbol *symbol;
            bool is_initialized;
            Initializer initializer;
        } declare;
        struct {
            Expr *test;
            Stmt *then, *otherwise; /* otherwise may be NULL */
        } branch;
        struct {
            Expr *test, *step; /* either may be NULL */
            Stmt *body;
            bool tests_last; /* do ... while */
        } loop;
        struct {
            Expr *value; /* promoted */
            Stmt *body;
            StmtList cases; /* if the value is plural, only blocks lie between them and the body */
        } choice;
        struct {
            int id; /* 0 to Symbol.label_count - 1; cases and labels share the numbering */
            bool is_default;
            uint64_t low, high; /* a case's values, as EXPR_INTEGER holds them */
        } label;
    };
};

/* One translation unit. */
typedef struct Unit {
    const char *path;
    VEC(Symbol *) globals; /* every function and static object, local and unnamed ones too */
    int symbol_count;
} Unit;

#endif
