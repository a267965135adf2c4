#include "ir/text/schema.h"

#include "ir/kernel.h"

#include <ctype.h>
#include <string.h>

#define ATTRIBUTE(words, kind, Record, member) \
    {words, IR_ATTRIBUTE_##kind, offsetof(Record, member), \
     sizeof(__typeof__(((Record *)0)->member))}
#define FORM(...) ((const IrAttribute[]){__VA_ARGS__, {0}})

#define X(name, text) text " "
const IrAttribute ir_module_attributes[] = {
    ATTRIBUTE(IR_STAGES(X), CHOICE, IrModule, stage),
    ATTRIBUTE("width", NUMBER, IrModule, width),
    ATTRIBUTE("height", NUMBER, IrModule, height),
    ATTRIBUTE("threads gpu mpi", CHOICE, IrModule, backend),
    ATTRIBUTE("undebugged describing stepping", CHOICE, IrModule, debugging),
    ATTRIBUTE("signed-wraps", FLAG, IrModule, signed_wraps),
    ATTRIBUTE("checked", FLAG, IrModule, is_checked),
    {0},
};
#undef X

const IrAttribute ir_object_attributes[] = {
    ATTRIBUTE("typed", FLAG, IrObject, is_typed),
    ATTRIBUTE("unit", NUMBER, IrObject, unit),
    ATTRIBUTE("align", NUMBER, IrObject, align),
    ATTRIBUTE("at", NUMBER, IrObject, offset),
    ATTRIBUTE("internal external weak common", CHOICE, IrObject, linkage),
    ATTRIBUTE("unset default protected hidden", CHOICE, IrObject, visibility),
    ATTRIBUTE("constant", FLAG, IrObject, is_constant),
    ATTRIBUTE("literal", FLAG, IrObject, is_literal),
    ATTRIBUTE("per-thread", FLAG, IrObject, is_thread_local),
    ATTRIBUTE("visible", FLAG, IrObject, is_visible),
    ATTRIBUTE("noreturn", FLAG, IrObject, is_noreturn),
    ATTRIBUTE("returns-twice", FLAG, IrObject, returns_twice),
    ATTRIBUTE("system", FLAG, IrObject, is_system),
    ATTRIBUTE("watched", FLAG, IrObject, is_watched),
    ATTRIBUTE("private", FLAG, IrObject, is_private),
    ATTRIBUTE("captured", FLAG, IrObject, is_captured),
    ATTRIBUTE("swapped", FLAG, IrObject, is_swapped),
    {0},
};

const IrAttribute ir_function_attributes[] = {
    ATTRIBUTE("plural", FLAG, IrFunction, uses_pes),
    ATTRIBUTE("signature", BITS, IrFunction, signature),
    ATTRIBUTE("main", FLAG, IrFunction, is_main),
    ATTRIBUTE("variadic", FLAG, IrFunction, is_variadic),
    ATTRIBUTE("noinline", FLAG, IrFunction, is_noinline),
    ATTRIBUTE("constructor", FLAG, IrFunction, is_constructor),
    ATTRIBUTE("destructor", FLAG, IrFunction, is_destructor),
    ATTRIBUTE("calls-setjmp", FLAG, IrFunction, calls_setjmp),
    ATTRIBUTE("moves-stack", FLAG, IrFunction, moves_pe_stack),
    ATTRIBUTE("all-active", FLAG, IrFunction, starts_all_active),
    ATTRIBUTE("frame", NUMBER, IrFunction, frame_size),
    ATTRIBUTE("outgoing", NUMBER, IrFunction, outgoing_size),
    {0},
};

const IrAttribute ir_argument_attributes[] = {
    ATTRIBUTE("signed", FLAG, IrArgument, is_signed),
    ATTRIBUTE("read-only", FLAG, IrArgument, is_read_only),
    ATTRIBUTE("struct", AGGREGATE, IrArgument, aggregate),
    {0},
};

const IrAttribute ir_aggregate_attributes[] = {
    ATTRIBUTE("size", NUMBER, IrAggregate, size),
    ATTRIBUTE("align", NUMBER, IrAggregate, align),
    ATTRIBUTE("member-align", NUMBER, IrAggregate, member_align),
    ATTRIBUTE("homogeneous", FLAG, IrAggregate, is_homogeneous),
    {0},
};

const IrAttribute ir_value_attributes[] = {ATTRIBUTE("plane", OBJECT, IrValue, plane), {0}};

const IrAttribute ir_inst_attributes[] = {
    ATTRIBUTE("where", VALUE, IrInst, mask),
    ATTRIBUTE("unmasked", FLAG, IrInst, ignores_mask),
    {0},
};

static const IrAttribute *const forms[] = {
    [IR_FORM_ARITHMETIC] = FORM(ATTRIBUTE("in-range", FLAG, IrInst, arithmetic.no_wrap),
                                ATTRIBUTE("saturating", FLAG, IrInst, arithmetic.saturates),
                                ATTRIBUTE("within", FLAG, IrInst, arithmetic.is_within)),
    [IR_FORM_MEMORY] = FORM(ATTRIBUTE(".pe", FLAG, IrInst, memory.on_pe),
                            ATTRIBUTE("entries", NUMBER, IrInst, memory.table.entries),
                            ATTRIBUTE("in", OBJECT, IrInst, memory.object),
                            ATTRIBUTE("aligned", FLAG, IrInst, memory.is_aligned),
                            ATTRIBUTE("speculative", FLAG, IrInst, memory.is_speculative),
                            ATTRIBUTE("volatile", FLAG, IrInst, memory.is_volatile)),
    [IR_FORM_BULK] = FORM(ATTRIBUTE(".pe", FLAG, IrInst, bulk.on_pe),
                          ATTRIBUTE("volatile", FLAG, IrInst, bulk.is_volatile)),
    [IR_FORM_COMBINING] =
        FORM(ATTRIBUTE(".add .mul .min .max .and .or", CHOICE, IrInst, combining.combine),
             ATTRIBUTE("signed", FLAG, IrInst, combining.is_signed)),
    [IR_FORM_CHECK] = FORM(ATTRIBUTE("fault", NUMBER, IrInst, check.fault),
                           ATTRIBUTE("subject", OBJECT, IrInst, check.subject)),
    [IR_FORM_CALL] = FORM(ATTRIBUTE("into", VALUE, IrCall, result_address),
                          ATTRIBUTE("returning", AGGREGATE, IrCall, result),
                          ATTRIBUTE("signature", BITS, IrCall, signature),
                          ATTRIBUTE("variadic", FLAG, IrCall, is_variadic),
                          ATTRIBUTE("fixed", NUMBER, IrCall, fixed_count),
                          ATTRIBUTE("unprototyped", FLAG, IrCall, is_unprototyped),
                          ATTRIBUTE("library", FLAG, IrCall, is_library),
                          ATTRIBUTE("statement", FLAG, IrCall, is_statement),
                          ATTRIBUTE("borrowing", FLAG, IrCall, borrows)),
    [IR_FORM_STACK] = FORM(ATTRIBUTE(".pe", FLAG, IrInst, stack.on_pe)),
    [IR_FORM_VA_ARG] = FORM(ATTRIBUTE("struct", AGGREGATE, IrInst, va_arg.aggregate)),
    [IR_FORM_BLOCK] = FORM(ATTRIBUTE("masked", FLAG, IrInst, block.is_masked),
                           ATTRIBUTE("widening", FLAG, IrInst, block.widens),
                           ATTRIBUTE("reactivating", FLAG, IrInst, block.reactivates)),
    [IR_FORM_LOOP] = FORM(ATTRIBUTE("safe", FLAG, IrInst, loop.is_safe)),
    [IR_FORM_BRANCH] = FORM(ATTRIBUTE("rare", FLAG, IrInst, branch.is_rare)),
    [IR_FORM_KERNEL] = FORM(ATTRIBUTE(".deferred", FLAG, IrKernel, is_deferred),
                            ATTRIBUTE(".prefetching", FLAG, IrKernel, prefetches),
                            ATTRIBUTE(".sparse", FLAG, IrKernel, is_sparse)),
    [IR_FORM_SPILL] = FORM(ATTRIBUTE("swapping with", OBJECT, IrInst, spill.spare)),
};

const IrAttribute *ir_form_attributes(IrOp op)
{
    static const IrAttribute none[] = {{0}};
    IrForm form = ir_op_form(op);
    return form < COUNT_OF(forms) && forms[form] ? forms[form] : none;
}

void *ir_form_record(IrInst *inst)
{
    switch (ir_op_form(inst->op)) {
    case IR_FORM_CALL: return inst->call;
    case IR_FORM_KERNEL: return inst->kernel;
    default: return inst;
    }
}

/* Once the plural stage is over, a block is usually masked, and an access aligned and known to lie
   in its object. */
void ir_make_usual(const IrModule *module, const IrFunction *function, IrInst *inst)
{
    if (inst->op == IR_CALL)
        inst->call->fixed_count = inst->call->arguments.count;
    if (module->stage == IR_STAGE_PLURAL || !function->uses_pes)
        return;
    if (inst->op == IR_BLOCK)
        inst->block.is_masked = true;
    if (!ir_is_access(inst))
        return;
    const IrValue *base = inst->memory.address;
    while (ir_defined_by(base, IR_OFFSET))
        base = base->def->a;
    inst->memory.object = base->kind == IR_ADDRESS ? base->object : NULL;
    inst->memory.is_aligned = true;
}

void ir_make_object_usual(IrObject *object)
{
    int64_t size = object->size;
    object->align = size == 2 || size == 4 || size == 8 ? size : 1;
    bool is_global = object->storage <= IR_CODE;
    object->linkage = is_global && !object->is_defined ? IR_EXTERNAL : IR_INTERNAL;
}

/* The types are r: the result's, s: the same as the other operand's, a: an address in the memory
   that the instruction means, b: i1, w: i32, l: i64 and p: ptr. */
static const char *const letters[] = {
    [IR_MOVE] = "=r",      [IR_FNEG] = "=r",      [IR_SELECT] = "=brr",   [IR_OFFSET] = "=rl",
    [IR_FETCH] = "=r",     [IR_SEND] = "=r",      [IR_LOAD] = "=---a-AW", [IR_STORE] = "----aw",
    [IR_REDUCE] = "=r",    [IR_SCAN] = "=r",      [IR_CHECK] = "----bLW", [IR_LEAVERS] = "=",
    [IR_CALL] = "?---p",   [IR_COPY] = "----aal", [IR_ZERO] = "----a-l",  [IR_ALLOCATE] = "=l",
    [IR_STACK_GET] = "=",  [IR_STACK_SET] = "-a", [IR_VA_START] = "-p",   [IR_VA_COPY] = "-pp",
    [IR_VA_ARG] = "?p--P", [IR_TRAP] = "-",       [IR_BLOCK] = "-",       [IR_LOOP] = "-",
    [IR_IF] = "-b",        [IR_ALL] = "-B",       [IR_EXIT] = "-",        [IR_SKIP] = "-b",
    [IR_SWITCH] = "-w",    [IR_LABEL] = "-",      [IR_GOTO] = "-",        [IR_KERNEL] = "-",
    [IR_FLUSH] = "-",      [IR_FILL] = "-w",      [IR_SPILL] = "-w",
};

const char *ir_operand_letters(const IrInst *inst)
{
    static const char *const maths[] = {"=", "=r", "=rr", "=rrr"};
    IrOp op = inst->op;
    if (op < COUNT_OF(letters) && letters[op])
        return letters[op];
    if (op == IR_MATH)
        return maths[inst->arithmetic.math->operand_count];
    if ((op >= IR_ADD && op <= IR_FDIV) || op == IR_WRAP)
        return "=rr";
    if (op >= IR_EQ && op <= IR_FLE)
        return "=ss";
    return op >= IR_TRUNC && op <= IR_BSWAP ? "=w" : "?WWWWWWWW";
}

IrType ir_usual_type(const IrInst *inst, char letter)
{
    switch (tolower(letter)) {
    case 'r': return inst->dst->type;
    case 's':
        if (inst->a && inst->a->kind != IR_CONSTANT)
            return inst->a->type;
        return inst->b && inst->b->kind != IR_CONSTANT ? inst->b->type : IR_I32;
    case 'a': return ir_on_pe(inst) ? IR_I64 : IR_PTR;
    case 'b': return IR_I1;
    case 'l': return IR_I64;
    case 'p': return IR_PTR;
    default: return IR_I32;
    }
}

const char *ir_type_name(IrType type)
{
    static const char *const names[] = {"void", "i1",  "i8",  "i16", "i32",
                                        "i64",  "f32", "f64", "f80", "ptr"};
    return names[type];
}

const char *ir_machine_name(IrMachine machine)
{
#define X(name, text, type, is_plural) text,
    static const char *const names[] = {IR_MACHINE_VALUES(X) NULL};
#undef X
    return names[machine];
}

const char *ir_choice(const char *words, size_t index, size_t *length)
{
    for (; *words; words += *length + (words[*length] == ' ')) {
        *length = strcspn(words, " ");
        if (!index--)
            return words;
    }
    return NULL;
}

Real ir_round(IrType type, Real value)
{
    return type == IR_F32 ? (float)value : type == IR_F64 ? (double)value : value;
}
