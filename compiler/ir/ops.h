/* The table of the array IR's operations. */
#ifndef MPLC_IR_OPS_H
#define MPLC_IR_OPS_H

typedef enum IrOpFlag {
    IR_PURE = 1,     /* a function of its operands */
    IR_READS = 2,    /* no effect, but it looks at memory or at other PEs */
    IR_ACU_ONLY = 4, /* never inside a kernel */
    IR_NESTS = 8,    /* it has a body */
} IrOpFlag;

/* X(name, text, flags). The operands are a, b and c. */
#define IR_OPS(X) \
    X(MOVE, "move", IR_PURE) /* the only operation, but for SEND, that writes a variable */ \
    X(ADD, "add", IR_PURE) \
    X(SUB, "sub", IR_PURE) \
    X(MUL, "mul", IR_PURE) \
    X(SDIV, "sdiv", IR_PURE) /* a plural divisor is safe on every PE, active or not */ \
    X(UDIV, "udiv", IR_PURE) \
    X(SREM, "srem", IR_PURE) \
    X(UREM, "urem", IR_PURE) \
    X(AND, "and", IR_PURE) \
    X(OR, "or", IR_PURE) \
    X(XOR, "xor", IR_PURE) \
    X(SHL, "shl", IR_PURE) \
    X(LSHR, "lshr", IR_PURE) \
    X(ASHR, "ashr", IR_PURE) \
    X(FADD, "fadd", IR_PURE) \
    X(FSUB, "fsub", IR_PURE) \
    X(FMUL, "fmul", IR_PURE) \
    X(FDIV, "fdiv", IR_PURE) \
    X(FNEG, "fneg", IR_PURE) \
    X(EQ, "eq", IR_PURE) \
    X(NE, "ne", IR_PURE) \
    X(SLT, "slt", IR_PURE) \
    X(SLE, "sle", IR_PURE) \
    X(ULT, "ult", IR_PURE) \
    X(ULE, "ule", IR_PURE) \
    X(FEQ, "feq", IR_PURE) \
    X(FNE, "fne", IR_PURE) \
    X(FLT, "flt", IR_PURE) \
    X(FLE, "fle", IR_PURE) \
    X(SELECT, "select", IR_PURE) /* a ? b : c */ \
    X(TRUNC, "trunc", IR_PURE) \
    X(ZEXT, "zext", IR_PURE) \
    X(SEXT, "sext", IR_PURE) \
    X(FCAST, "fcast", IR_PURE) \
    X(STOF, "stof", IR_PURE) \
    X(UTOF, "utof", IR_PURE) \
    X(FTOS, "ftos", IR_PURE) \
    X(FTOU, "ftou", IR_PURE) \
    X(PTOI, "ptoi", IR_PURE) \
    X(ITOP, "itop", IR_PURE) \
    X(OFFSET, "offset", IR_PURE) /* the address a, in either memory, plus b bytes */ \
    X(CLZ, "clz", IR_PURE) \
    X(CTZ, "ctz", IR_PURE) \
    X(POPCOUNT, "popcount", IR_PURE) \
    X(BSWAP, "bswap", IR_PURE) \
    X(WRAP, "wrap", IR_PURE) /* the singular a, modulo b > 0; with no_wrap, known to be so */ \
    X(MATH, "math", IR_PURE) \
    X(FETCH, "fetch", IR_READS)   /* a, as the PE that `remote` names has it */ \
    X(SEND, "send", 0)            /* gives a to the variable dst of that PE */ \
    X(LOAD, "load", IR_READS)     /* from the address a, which may be element c of the table b */ \
    X(STORE, "store", 0)          /* b to the address a */ \
    X(REDUCE, "reduce", IR_READS) /* a over the active PEs */ \
    X(SCAN, "scan", IR_READS)     /* a over the active PEs up to each */ \
    X(CHECK, "check", 0)          /* faults with the value b where a holds; c names a lone PE */ \
    X(LEAVERS, "leavers", IR_READS)      /* the PEs that an exit to `target` would move */ \
    X(CALL, "call", IR_ACU_ONLY)         /* a; a struct result goes to the address b */ \
    X(COPY, "copy", IR_ACU_ONLY)         /* c bytes of ACU memory, or whole planes, from b to a */ \
    X(ZERO, "zero", IR_ACU_ONLY)         /* b bytes of ACU memory at a */ \
    X(ALLOCATE, "allocate", IR_ACU_ONLY) /* a bytes on the ACU's or the PEs' stack */ \
    X(STACK_GET, "stack.get", IR_ACU_ONLY) \
    X(STACK_SET, "stack.set", IR_ACU_ONLY) \
    X(VA_START, "va.start", IR_ACU_ONLY) \
    X(VA_COPY, "va.copy", IR_ACU_ONLY) \
    X(VA_ARG, "va.arg", IR_ACU_ONLY) /* from the list a; a struct goes to the address b */ \
    X(TRAP, "trap", IR_ACU_ONLY) \
    X(BLOCK, "block", IR_NESTS) \
    X(LOOP, "loop", IR_NESTS) /* repeats until a jump leaves it */ \
    X(IF, "if", IR_NESTS) \
    X(ALL, "all", IR_NESTS) /* runs on the PEs where a holds, or that `remote` names, or on all */ \
    X(EXIT, "exit", 0)      /* to the end of the block `target` */ \
    X(SKIP, "skip", 0)      /* the same, if the set a is empty */ \
    X(SWITCH, "switch", 0)  /* to the label of a's case, else to `target` */ \
    X(LABEL, "label", 0)    /* a case's `target` is its switch */ \
    X(GOTO, "goto", IR_ACU_ONLY) \
    X(KERNEL, "kernel", \
      IR_NESTS) /* runs its body tile by tile; if deferred, it may read PE iproc ^ a */ \
    X(FLUSH, "flush", IR_ACU_ONLY) /* finishes the deferred kernels */ \
    X(FILL, "fill", 0)             /* brings the variable a from its plane */ \
    X(SPILL, "spill", 0)           /* puts it back, or into the spare plane `object` */

typedef enum IrOp {
#define X(name, text, flags) IR_##name,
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

/* The maths function of this name, as C spells it for doubles, or NULL. */
const IrMath *ir_math_find(const char *name);

#endif
