/* The array IR: structured code whose operations act on the whole PE array at once.

   As lowered, control is plural: `if` may test a plural value, `exit` parks PEs, and effects fall
   on the active set of the moment. The masks pass leaves only singular control, and gives each
   effect its set as an operand. The fuser then gathers the plural operations into kernels. */
#ifndef MPLC_IR_IR_H
#define MPLC_IR_IR_H

#include "ir/ops.h"
#include "runtime/abi/remote.h"
#include "support/location.h"
#include "support/map.h"
#include "support/platform.h"
#include "support/vec.h"
#include "support/visibility.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct IrInst IrInst;
typedef struct IrObject IrObject;
typedef struct IrFunction IrFunction;
typedef struct IrKernel IrKernel;
typedef struct IrProfile IrProfile;
typedef struct IrOutline IrOutline;

/* An address in PE memory is an IR_I64; a set of PEs is a plural IR_I1. */
typedef enum IrType {
    IR_VOID,
    IR_I1,
    IR_I8,
    IR_I16,
    IR_I32,
    IR_I64,
    IR_F32,
    IR_F64,
    IR_LONG_DOUBLE, /* of REAL_BITS bits */
    IR_PTR,
} IrType;

/* X(name, text, type, is plural) */
#define IR_MACHINE_VALUES(X) \
    X(NPROC, "nproc", IR_I32, false) \
    X(NXPROC, "nxproc", IR_I32, false) \
    X(NYPROC, "nyproc", IR_I32, false) \
    X(LNPROC, "lnproc", IR_I32, false) \
    X(LXPROC, "lxproc", IR_I32, false) \
    X(LYPROC, "lyproc", IR_I32, false) \
    X(IPROC, "iproc", IR_I32, true) \
    X(IXPROC, "ixproc", IR_I32, true) \
    X(IYPROC, "iyproc", IR_I32, true) \
    X(STRIDE, "stride", IR_I64, false) \
    X(MEMORY, "memory", IR_PTR, false) \
    X(EVERYONE, "everyone", IR_I1, true) \
    X(CALLERS, "callers", IR_I1, true) /* the active set that the function was called with */

typedef enum IrMachine {
#define X(name, text, type, is_plural) IR_##name,
    IR_MACHINE_VALUES(X)
#undef X
} IrMachine;

typedef enum IrValueKind {
    IR_CONSTANT,
    IR_ADDRESS,
    IR_MACHINE,
    IR_TEMP, /* set in one place, which comes before every use, and on all PEs alike */
    IR_VARIABLE,
} IrValueKind;

/* An operand. A singular one may stand wherever a plural one is wanted. */
typedef struct IrValue {
    IrValueKind kind;
    IrType type;
    bool is_plural;
    int id;           /* temps and variables are numbered apart, in each function */
    const char *name; /* of a variable, if it has one */
    union {
        int64_t integer; /* sign-extended, but an IR_I1 is 0 or 1 */
        Real floating;
        IrObject *object;
        IrMachine machine;
        IrInst *def; /* NULL for a parameter */
    };
    IrObject *plane; /* where a plural value waits between kernels; static for a static variable */
} IrValue;

typedef VEC(IrValue *) IrValueList;
typedef VEC(IrObject *) IrObjectList;

typedef enum IrStorage {
    IR_STATIC,
    IR_CODE,
    IR_LOCAL,
    IR_INCOMING, /* a slot for one of this function's plural arguments, or its result */
    IR_OUTGOING, /* the same for a function that it calls */
} IrStorage;

typedef enum IrLinkage { IR_INTERNAL, IR_EXTERNAL, IR_WEAK, IR_COMMON } IrLinkage;

typedef struct IrRelocation {
    int64_t offset;
    IrObject *target;
    int64_t addend;
    bool is_to_symbol; /* of a plural target, and not to its data */
} IrRelocation;

/* Anything that has an address. */
struct IrObject {
    const char *name;
    int id; /* unique in the module */
    IrStorage storage;
    IrLinkage linkage;
    Visibility visibility;
    int64_t size, align;
    bool is_plural;
    bool is_defined, is_constant, is_literal, is_thread_local, is_visible;
    bool is_noreturn, returns_twice;
    bool is_system; /* the C library's or mplc's: it calls only functions that it is handed */
    const unsigned char *image; /* zero after image_size bytes */
    int64_t image_size;
    VEC(IrRelocation) relocations;
    IrFunction *function; /* the code, if this module has it */
    const void *symbol;   /* the front end's, for debug information; or NULL */
    bool is_watched;      /* a local that --check follows pointers to */

    bool is_private;  /* no pointer of unknown origin leads here */
    bool is_typed;    /* the typed layout of runtime/abi/abi.h, not words */
    bool is_swapped;  /* a plane that trades places with others */
    bool is_captured; /* singular, and closed kernels must be sent its address */
    bool is_in_tile;  /* on the stack of the kernel that uses it, at offset 0 */
    int64_t unit;     /* typed: the size of all its scalars, if they have but one */
    int64_t offset;   /* in the frame, or among the slots */
};

typedef struct IrField {
    int64_t offset;
    IrType type;
} IrField;

/* What a calling convention needs to know of a struct or union. */
typedef struct IrAggregate {
    int64_t size, align;
    int64_t member_align; /* leaving aside any attribute on the whole */
    bool is_homogeneous;  /* scalars of one floating type fill it */
    VEC(IrField) fields;  /* left empty if it is too large for any registers */
} IrAggregate;

/* A singular argument, parameter or result. */
typedef struct IrArgument {
    IrValue *value; /* a struct's address */
    const IrAggregate *aggregate;
    bool is_signed;
    bool is_read_only; /* a pointer to const */
} IrArgument;

typedef VEC(IrArgument) IrArgumentList;

typedef struct IrCall {
    IrValue *callee;
    IrValue *result_address; /* for a struct */
    IrArgumentList arguments;
    size_t fixed_count; /* arguments before the `...` */
    bool is_variadic;
    const IrAggregate *result;
    IrObjectList slots;
    uint64_t signature;
    bool is_unprototyped;
    bool is_library;
    bool is_statement; /* no real call, but the mark that a debugger stops at */
    bool borrows;      /* the callee keeps no pointer that it is given */
} IrCall;

typedef enum IrNetwork { IR_OWN, IR_XNET, IR_ROUTER, IR_PROC } IrNetwork;

/* What is known of a router index. */
typedef enum IrRoute {
    IR_ROUTE_ANY,
    IR_ROUTE_BUTTERFLY, /* a load from iproc ^ by */
    IR_ROUTE_OFFSET,    /* a load from iproc + by */
    IR_ROUTE_AFFINE,    /* a load from east * ixproc + south * iyproc + by, all IR_I32 */
    IR_ROUTE_PACKED,    /* a store to enumerate() */
} IrRoute;

/* Whose data an operation means: each PE's own, or another's. */
typedef struct IrRemote {
    IrNetwork network;
    IrValue *east, *south; /* xnet: singular IR_I64 distances */
    IrValue *pe;           /* router and proc: a valid IR_I32 PE number; singular for proc */
    IrRoute route;
    IrValue *by; /* a singular IR_I32, in place of `pe` */
} IrRemote;

typedef struct IrList {
    IrInst *first, *last;
} IrList;

typedef struct IrCase {
    int64_t low, high;
    IrInst *label;
} IrCase;

typedef struct IrArithmetic {
    const IrMath *math;
    bool no_wrap;   /* signed overflow is undefined, as for singular C */
    bool saturates; /* a conversion from floating point */
    bool is_within; /* a wrap that changes nothing, or a part of ir_pe_at */
} IrArithmetic;

/* A guess that a load's address is element `index` of the table at `row`. */
typedef struct IrTable {
    IrValue *row, *index;
    int entries;
} IrTable;

typedef struct IrMemory {
    IrValue *address, *value;
    IrObject *object; /* what the address lies in, if known */
    bool on_pe;       /* the address is in PE memory */
    bool is_volatile;
    bool is_aligned;     /* PE address: a multiple of 4, or of the size if that is less */
    bool is_speculative; /* a load that gives zero where it would trap */
    IrTable table;
} IrMemory;

/* Bytes of ACU memory, or whole planes. */
typedef struct IrBulk {
    IrValue *to, *from, *bytes;
    bool on_pe, is_volatile;
} IrBulk;

typedef struct IrCombining {
    MplCombine combine;
    bool is_signed;
} IrCombining;

typedef struct IrCheck {
    IrValue *fails, *value; /* the message gives the value */
    IrValue *pe;            /* the one PE that it is about, or NULL for the active ones */
    MplFault fault;
    IrObject *subject; /* for --check, an MplSubject in place of the fault */
} IrCheck;

struct IrInst {
    IrOp op;
    Location location;
    IrInst *prev, *next;
    IrValue *dst, *a, *b, *c;
    IrValue *mask; /* NULL for all PEs; on a call, for the set that this function was called with */
    bool ignores_mask; /* a write that may fall on inactive PEs too */
    IrRemote remote;
    IrList body, otherwise;
    IrInst *target;

    /* ir_op_form says which. */
    union {
        IrMemory memory;
        IrArithmetic arithmetic;
        IrBulk bulk;
        IrCombining combining;
        IrCheck check;
        IrCall *call;
        struct {
            bool on_pe;
        } stack;
        struct {
            const IrAggregate *aggregate; /* or NULL for a scalar */
            IrValue *address;             /* where that goes */
        } va_arg;
        struct {
            bool is_masked;   /* PEs leave it at different times */
            bool widens;      /* it holds work for PEs outside its own set */
            bool reactivates; /* and some of that is not for the PEs that the set addresses */
        } block;
        struct {
            bool is_safe; /* it is known to end, and nothing in it to trap */
        } loop;
        struct {
            bool is_rare;
        } branch;
        VEC(IrCase) cases;
        IrKernel *kernel;
        struct {
            IrObject *spare; /* a plane that gets the value, and then trades places with its own */
        } spill;
    };

    /* Set by ir_number. */
    IrInst *parent;
    int id;                    /* in text order */
    int otherwise_id, last_id; /* where its second list starts, and the last one inside it */
};

struct IrFunction {
    IrObject *object;
    Location location;
    IrArgumentList parameters;
    IrArgument result; /* a variable, or where a struct goes; no value if void or plural */
    IrObjectList slots;
    uint64_t signature;
    bool is_main, is_variadic, is_noinline, is_constructor, is_destructor;
    bool uses_pes, calls_setjmp, moves_pe_stack;
    bool starts_all_active;
    IrOutline *outline; /* with -g */
    IrList body;
    IrObjectList locals;
    IrValueList variables;
    int temp_count, inst_count;
    int64_t frame_size, outgoing_size; /* on the PE stack */
};

/* How an argument or a result travels, plurality aside. */
enum {
    IR_PASS_WORD = 'w',
    IR_PASS_FLOAT = 'f',
    IR_PASS_DOUBLE = 'd',
    IR_PASS_LONG_DOUBLE = 'l',
    IR_PASS_OTHER = '-'
};

/* That a file defines or uses an external name, and which parts of it are plural. */
typedef struct IrLinkRecord {
    const char *name;
    bool is_definition;
    uint64_t signature;
    const char *passing; /* of a function: an IR_PASS letter for its result and each argument */
    Location location;
    bool contradicts_library; /* so the program must define the name itself */
} IrLinkRecord;

/* Without -g, with it, and with it at -O0. */
typedef enum IrDebugging { IR_NO_DEBUGGING, IR_DESCRIBING, IR_STEPPING } IrDebugging;

/* X(name, text). Each stage keeps the rules of the one before it, from the second on. */
#define IR_STAGES(X) \
    X(PLURAL, "plural")       /* control may be plural */ \
    X(MASKED, "masked")       /* control is singular, and effects name their sets */ \
    X(FUSED, "fused")         /* all plural work is inside kernels */ \
    X(DESCRIBED, "described") /* each kernel has a true record */ \
    X(STORED, "stored")       /* what outlives a kernel has a plane */

typedef enum IrStage {
#define X(name, text) IR_STAGE_##name,
    IR_STAGES(X)
#undef X
} IrStage;

typedef struct IrModule {
    Arena *arena;
    const char *name;
    IrStage stage;
    int width, height;      /* 0 if the shape is chosen at run time */
    MplBackendKind backend; /* any but the first has closed kernels */
    IrObjectList globals;
    VEC(IrFunction *) functions;
    Map externals;
    VEC(IrLinkRecord) link_records;
    int object_count;
    bool uses_machine;
    IrDebugging debugging;
    bool signed_wraps;             /* -fwrapv */
    bool is_checked;               /* --check */
    IrProfile *profile;            /* for --profile, or NULL */
    IrObject *observer, *observed; /* as in MplModule, or NULL */
} IrModule;

IrModule *ir_module_new(Arena *arena, const char *name, int width, int height);
IrObject *ir_object_new(IrModule *module, IrStorage storage, const char *name);

const char *ir_stage_name(IrStage stage);

int ir_type_bits(IrType type);
int64_t ir_type_size(IrType type);
bool ir_type_is_floating(IrType type);
bool ir_type_is_integer(IrType type);
IrType ir_integer_type(int64_t size);

bool ir_is_constant(const IrValue *value, int64_t integer);
bool ir_is_static_variable(const IrValue *value);

/* Whether it is singular, and the same wherever it is in scope. */
bool ir_is_steady(const IrValue *value);

/* A constant's bits, zero-extended. */
uint64_t ir_unsigned(const IrValue *constant);

/* The instruction that sets a temp, if its operation is `op`. */
IrInst *ir_defined_by(const IrValue *value, IrOp op);

/* These hold only for operations that have such a property. */
bool ir_is_access(const IrInst *inst); /* a load or a store */
bool ir_on_pe(const IrInst *inst);
bool ir_is_volatile(const IrInst *inst);
bool ir_is_masked_block(const IrInst *inst);

/* Whether it is a map to PE number ixproc or iyproc, which always exists. */
bool ir_is_line(const IrRemote *remote);

/* The skip that a block starts with, if it is one to the block's own end. */
IrInst *ir_guard_of(const IrInst *block);

/* The function that a call names, or NULL. */
IrObject *ir_callee(const IrInst *inst);

/* Makes it another operation, whose only operand is `a`. Its result, mask and remote stay. */
void ir_become(IrInst *inst, IrOp op, IrValue *a);

/* Whether the PEs carry out this instruction itself, whatever its body holds. */
bool ir_is_plural(const IrInst *inst);

/* Whether the tiles must do it in order: a store to other PEs or to ACU memory, or a scan. */
bool ir_is_serial(const IrInst *inst);

/* Whether the list holds plural work or touches PE memory, at any depth. */
bool ir_uses_pes(const IrList *list);

/* Whether the function holds the array's turn while it runs. */
bool ir_takes_turn(const IrFunction *function);

/* Whether it may be removed when nothing uses its result. */
bool ir_is_removable(const IrInst *inst);

/* The slots for a, b and c, and then those of the form, empty or not. NULL after the last. */
IrValue **ir_listed_operand(IrInst *inst, size_t index);

/* The slot of the next operand from `*index` on, or NULL. `dst` is not an operand. */
IrValue **ir_next_operand(IrInst *inst, size_t *index);

#define IR_EACH_OPERAND(slot, inst) \
    for (size_t slot##_index = 0, slot##_once = 1; slot##_once; slot##_once = 0) \
        for (IrValue * *slot; (slot = ir_next_operand(inst, &slot##_index));)

/* Inserts before `before`, or at the end if that is NULL. */
void ir_insert(IrList *list, IrInst *before, IrInst *inst);
void ir_remove(IrList *list, IrInst *inst);

/* The list that holds an instruction of a numbered function. */
IrList *ir_list_of(IrFunction *function, const IrInst *inst);

/* Moves all of `from` into `list`. */
void ir_splice(IrList *list, IrInst *before, IrList *from);

/* The loop's body may remove `inst`, and insert on either side of it without visiting that. */
#define IR_EACH(inst, list) \
    for (IrInst *inst = (list)->first, *inst##_next; inst && (inst##_next = inst->next, 1); \
         inst = inst##_next)
#define IR_EACH_REVERSE(inst, list) \
    for (IrInst *inst = (list)->last, *inst##_prev; inst && (inst##_prev = inst->prev, 1); \
         inst = inst##_prev)

/* Calls `visit` for each instruction at any depth, in text order. It may edit as for IR_EACH. */
typedef void IrVisitor(void *context, IrList *list, IrInst *inst);
void ir_walk(IrList *list, IrVisitor *visit, void *context);

/* Sets id, last_id and parent throughout a function, and its inst_count. */
void ir_number(IrFunction *function);

#endif
