/* The table of the array IR's operations. */
#ifndef MPLC_IR_OPS_H
#define MPLC_IR_OPS_H

typedef enum IrOpFlag {
    IR_PURE = 1,     /* a function of its operands */
    IR_READS = 2,    /* no effect, but it looks at memory or at other PEs */
    IR_ACU_ONLY = 4, /* never inside a kernel */
    IR_NESTS = 8,    /* it has a body */
} IrOpFlag;

/* Which member of IrInst's union an operation has. */
typedef enum IrForm {
    IR_FORM_PLAIN, /* none */
    IR_FORM_ARITHMETIC,
    IR_FORM_MEMORY,
    IR_FORM_BULK,
    IR_FORM_COMBINING,
    IR_FORM_CHECK,
    IR_FORM_CALL,
    IR_FORM_STACK,
    IR_FORM_VA_ARG,
    IR_FORM_BLOCK,
    IR_FORM_LOOP,
    IR_FORM_BRANCH,
    IR_FORM_CASES,
    IR_FORM_KERNEL,
    IR_FORM_SPILL,
} IrForm;

/* A slide's groups are of so many PEs, by iproc. No vector is shorter. */
enum { IR_SLIDE_GROUP = 8 };

#define IR_ARITHMETIC(X, name, text) X(name, text, ARITHMETIC, IR_PURE)

/* X(name, text, form, flags). The comments name the plain operands a, b and c. */
#define IR_OPS(X) \
    IR_ARITHMETIC(X, MOVE, "move") /* the only operation, but for SEND, that writes a variable */ \
    IR_ARITHMETIC(X, ADD, "add") \
    IR_ARITHMETIC(X, SUB, "sub") \
    IR_ARITHMETIC(X, MUL, "mul") \
    IR_ARITHMETIC(X, SDIV, "sdiv") /* a plural divisor is safe on every PE, active or not */ \
    IR_ARITHMETIC(X, UDIV, "udiv") \
    IR_ARITHMETIC(X, SREM, "srem") \
    IR_ARITHMETIC(X, UREM, "urem") \
    IR_ARITHMETIC(X, AND, "and") \
    IR_ARITHMETIC(X, OR, "or") \
    IR_ARITHMETIC(X, XOR, "xor") \
    IR_ARITHMETIC(X, SHL, "shl") \
    IR_ARITHMETIC(X, LSHR, "lshr") \
    IR_ARITHMETIC(X, ASHR, "ashr") \
    IR_ARITHMETIC(X, FADD, "fadd") \
    IR_ARITHMETIC(X, FSUB, "fsub") \
    IR_ARITHMETIC(X, FMUL, "fmul") \
    IR_ARITHMETIC(X, FDIV, "fdiv") \
    IR_ARITHMETIC(X, FNEG, "fneg") \
    IR_ARITHMETIC(X, EQ, "eq") \
    IR_ARITHMETIC(X, NE, "ne") \
    IR_ARITHMETIC(X, SLT, "slt") \
    IR_ARITHMETIC(X, SLE, "sle") \
    IR_ARITHMETIC(X, ULT, "ult") \
    IR_ARITHMETIC(X, ULE, "ule") \
    IR_ARITHMETIC(X, FEQ, "feq") \
    IR_ARITHMETIC(X, FNE, "fne") \
    IR_ARITHMETIC(X, FLT, "flt") \
    IR_ARITHMETIC(X, FLE, "fle") \
    IR_ARITHMETIC(X, SELECT, "select") /* a ? b : c */ \
    IR_ARITHMETIC(X, TRUNC, "trunc") \
    IR_ARITHMETIC(X, ZEXT, "zext") \
    IR_ARITHMETIC(X, SEXT, "sext") \
    IR_ARITHMETIC(X, FCAST, "fcast") \
    IR_ARITHMETIC(X, STOF, "stof") \
    IR_ARITHMETIC(X, UTOF, "utof") \
    IR_ARITHMETIC(X, FTOS, "ftos") \
    IR_ARITHMETIC(X, FTOU, "ftou") \
    IR_ARITHMETIC(X, PTOI, "ptoi") \
    IR_ARITHMETIC(X, ITOP, "itop") \
    IR_ARITHMETIC(X, OFFSET, "offset") /* the address a, in either memory, plus b bytes */ \
    IR_ARITHMETIC(X, CLZ, "clz") \
    IR_ARITHMETIC(X, CTZ, "ctz") \
    IR_ARITHMETIC(X, POPCOUNT, "popcount") \
    IR_ARITHMETIC(X, BSWAP, "bswap") \
    IR_ARITHMETIC(X, WRAP, "wrap") /* the singular a, modulo b > 0 */ \
    IR_ARITHMETIC(X, MATH, "math") \
    X(FETCH, "fetch", PLAIN, IR_READS) /* a, as the PE that `remote` names has it */ \
    X(SLIDE, "slide", PLAIN, IR_READS) /* a, from the constant b places on, round its group */ \
    X(SEND, "send", PLAIN, 0)          /* gives a to the variable dst of that PE */ \
    X(LOAD, "load", MEMORY, IR_READS) \
    X(STORE, "store", MEMORY, 0) \
    X(REDUCE, "reduce", COMBINING, IR_READS) /* a over the active PEs */ \
    X(SCAN, "scan", COMBINING, IR_READS)     /* a over the active PEs up to each */ \
    X(CHECK, "check", CHECK, 0) \
    X(LEAVERS, "leavers", PLAIN, IR_READS) /* the PEs that an exit to `target` would move */ \
    X(CALL, "call", CALL, IR_ACU_ONLY) \
    X(COPY, "copy", BULK, IR_ACU_ONLY) \
    X(ZERO, "zero", BULK, IR_ACU_ONLY) \
    X(ALLOCATE, "allocate", STACK, IR_ACU_ONLY) /* a bytes */ \
    X(STACK_GET, "stack.get", STACK, IR_ACU_ONLY) \
    X(STACK_SET, "stack.set", STACK, IR_ACU_ONLY) \
    X(VA_START, "va.start", PLAIN, IR_ACU_ONLY) \
    X(VA_COPY, "va.copy", PLAIN, IR_ACU_ONLY) /* the list b to the list a */ \
    X(VA_ARG, "va.arg", VA_ARG, IR_ACU_ONLY)  /* from the list a */ \
    X(TRAP, "trap", PLAIN, IR_ACU_ONLY) \
    X(BLOCK, "block", BLOCK, IR_NESTS) \
    X(LOOP, "loop", LOOP, IR_NESTS) /* repeats until a jump leaves it */ \
    X(IF, "if", BRANCH, IR_NESTS) \
    X(ALL, "all", PLAIN, IR_NESTS) /* on the PEs where a holds, or that `remote` names, or all */ \
    X(EXIT, "exit", PLAIN, 0)      /* to the end of the block `target` */ \
    X(SKIP, "skip", PLAIN, 0)      /* the same, if the set a is empty */ \
    X(SWITCH, "switch", CASES, 0)  /* to the label of a's case, else to `target` */ \
    X(LABEL, "label", PLAIN, 0)    /* a case's `target` is its switch */ \
    X(GOTO, "goto", PLAIN, IR_ACU_ONLY) \
    X(KERNEL, "kernel", KERNEL, IR_NESTS) /* tile by tile; if given, rows a up to b will do */ \
    X(FLUSH, "flush", PLAIN, IR_ACU_ONLY) /* finishes the deferred kernels */ \
    X(FILL, "fill", PLAIN, 0)             /* brings the variable a from its plane */ \
    X(SPILL, "spill", SPILL, 0)           /* puts it back */

typedef enum IrOp {
#define X(name, text, form, flags) IR_##name,
    IR_OPS(X)
#undef X
} IrOp;

/* X(name, operand count, how it is computed, SLEEF's accuracy suffix). */
#define IR_MATHS(X) \
    X(sqrt, 1, EXACT, "") \
    X(fabs, 1, EXACT, "") \
    X(floor, 1, EXACT, "") \
    X(ceil, 1, EXACT, "") \
    X(trunc, 1, EXACT, "") \
    X(round, 1, EXACT, "") \
    X(rint, 1, EXACT, "") \
    X(nearbyint, 1, EXACT, "") \
    X(copysign, 2, EXACT, "") \
    X(fma, 3, EXACT, "") \
    X(fmod, 2, LIBM, "") \
    X(remainder, 2, LIBM, "") \
    X(nextafter, 2, LIBM, "") \
    X(sin, 1, SLEEF, "u10") \
    X(cos, 1, SLEEF, "u10") \
    X(tan, 1, SLEEF, "u10") \
    X(asin, 1, SLEEF, "u10") \
    X(acos, 1, SLEEF, "u10") \
    X(atan, 1, SLEEF, "u10") \
    X(atan2, 2, SLEEF, "u10") \
    X(sinh, 1, SLEEF, "u10") \
    X(cosh, 1, SLEEF, "u10") \
    X(tanh, 1, SLEEF, "u10") \
    X(asinh, 1, SLEEF, "u10") \
    X(acosh, 1, SLEEF, "u10") \
    X(atanh, 1, SLEEF, "u10") \
    X(exp, 1, SLEEF, "u10") \
    X(exp2, 1, SLEEF, "u10") \
    X(exp10, 1, SLEEF, "u10") \
    X(expm1, 1, SLEEF, "u10") \
    X(log, 1, SLEEF, "u10") \
    X(log2, 1, SLEEF, "u10") \
    X(log10, 1, SLEEF, "u10") \
    X(log1p, 1, SLEEF, "u10") \
    X(pow, 2, SLEEF, "u10") \
    X(cbrt, 1, SLEEF, "u10") \
    X(hypot, 2, SLEEF, "u05") \
    X(erf, 1, SLEEF, "u10") \
    X(erfc, 1, SLEEF, "u15") \
    X(tgamma, 1, SLEEF, "u10") \
    X(lgamma, 1, SLEEF, "u10")

typedef enum IrMathKind {
    IR_MATH_EXACT, /* an LLVM intrinsic */
    IR_MATH_LIBM,  /* exact too, one PE at a time: SLEEF's are limited in range */
    IR_MATH_SLEEF,
} IrMathKind;

typedef struct IrMath {
    const char *name;
    int operand_count;
    IrMathKind kind;
    const char *accuracy;
} IrMath;

const char *ir_op_name(IrOp op);
unsigned ir_op_flags(IrOp op);
IrForm ir_op_form(IrOp op);

/* The maths function of this name, as C spells it for doubles, or NULL. */
const IrMath *ir_math_find(const char *name);

#endif
