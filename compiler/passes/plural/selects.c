/* A plural subscript into a short plural array picks among a few planes, which is cheaper than a
   gather or a scatter, and may leave the array free to become variables.

       x = a[i]     x = i == 2 ? a[2] : i == 1 ? a[1] : a[0]
       a[i] = x     if (i == 0) a[0] = x;  if (i == 1) a[1] = x;  if (i == 2) a[2] = x;
       a[i] += x    if (i == 0) a[0] += x;  and so on

   The choices are all the places in the object that the address can reach, not just one row's. */
#include "analysis/address.h"
#include "passes/steps.h"

enum { MOST_CHOICES = 16, MOST_BYTES = 64, MOST_IN_FUNCTION = 512, LARGEST_SCALE = 1 << 20 };

typedef struct Selector {
    IrModule *module;
    IrFunction *function;
    int64_t budget; /* of choices */
} Selector;

/* Choice k lies at first + k * stride in the object, and is meant by the subscript k - bias. */
typedef struct Choices {
    IrObject *object;
    int64_t first, stride, count, bias;
} Choices;

/* The product that an offset adds, if it has a constant scale. */
static IrInst *scaling_of(const IrInst *step)
{
    IrInst *product = ir_defined_by(step->b, IR_MUL);
    return product && product->b->kind == IR_CONSTANT && product->b->integer > -LARGEST_SCALE &&
                   product->b->integer < LARGEST_SCALE
               ? product
               : NULL;
}

static int64_t scale_of(const IrInst *step)
{
    const IrInst *product = scaling_of(step);
    return product ? product->b->integer : 1;
}

static bool has_known_size(const IrObject *object)
{
    return object->storage == IR_LOCAL ||
           (object->storage == IR_STATIC && object->is_defined &&
            (object->linkage == IR_INTERNAL || object->linkage == IR_EXTERNAL));
}

static bool find_choices(const IrInst *access, Choices *choices)
{
    IrAddress address = address_of(access->memory.address);
    if (!address.object || !has_known_size(address.object) ||
        address.from_object <= -LARGEST_SCALE || address.from_object >= LARGEST_SCALE)
        return false;
    int64_t stride = 0, size = ir_type_size(address_access_type(access));
    for (const IrInst *step = ir_defined_by(access->memory.address, IR_OFFSET); step;
         step = ir_defined_by(step->a, IR_OFFSET)) {
        if (step->b->is_plural)
            stride = address_gcd(stride, scale_of(step));
        else if (step->b->kind != IR_CONSTANT)
            return false;
    }
    if (!stride || stride < size || size > 8)
        return false;
    int64_t first = (address.from_object % stride + stride) % stride;
    int64_t room = address.object->size - size - first;
    *choices = (Choices){address.object, first, stride, room / stride + 1,
                         (address.from_object - first) / stride};
    return room >= 0 && choices->count <= MOST_CHOICES && choices->count * size <= MOST_BYTES;
}

/* What an offset scales, as an int. A variable is read where the address read it. */
static IrValue *subscript_of(const Selector *selector, IrInst *step)
{
    IrInst *user = scaling_of(step);
    IrValue *value = user ? user->a : step->b;
    user = user ? user : step;
    IrInst *extension = ir_defined_by(value, IR_SEXT);
    extension = extension ? extension : ir_defined_by(value, IR_ZEXT);
    if (extension) {
        user = extension;
        value = extension->a;
    }
    IrBuilder builder = ir_builder_before(selector->module, selector->function,
                                          ir_list_of(selector->function, user), user);
    return ir_resize(&builder, ir_read(&builder, value), IR_I32, user->op == IR_SEXT);
}

/* The plural part of the address, in strides. */
static IrValue *whole_subscript(const Selector *selector, IrBuilder *builder, IrValue *address,
                                int64_t stride)
{
    IrValue *sum = NULL;
    for (IrInst *step; (step = ir_defined_by(address, IR_OFFSET)); address = step->a) {
        if (!step->b->is_plural)
            continue;
        IrValue *term = ir_binary_constant(builder, IR_MUL, subscript_of(selector, step),
                                           scale_of(step) / stride);
        sum = sum ? ir_binary(builder, IR_ADD, sum, term) : term;
    }
    return sum;
}

static IrInst choice_model(IrBuilder *builder, const IrInst *access, const Choices *choices,
                           int64_t k)
{
    IrValue *address = ir_binary_constant(builder, IR_OFFSET, ir_address(builder, choices->object),
                                          choices->first + k * choices->stride);
    return (IrInst){.op = access->op,
                    .memory = {.address = address, .value = access->memory.value, .on_pe = true}};
}

static void select_load(IrBuilder *builder, IrInst *load, const Choices *choices, IrValue *index)
{
    IrValue *chosen = NULL;
    for (int64_t k = 0; k < choices->count; k++) {
        IrInst *one = ir_emit(builder, choice_model(builder, load, choices, k));
        IrValue *value = ir_temp(builder, one, load->dst->type, true);
        if (chosen)
            value = ir_select(builder, ir_binary_constant(builder, IR_EQ, index, k - choices->bias),
                              value, chosen);
        chosen = value;
    }
    ir_become(load, IR_MOVE, chosen);
}

/* The load that a store's value is one cheap step from, if it is of the same place and nothing has
   changed since. */
static IrInst *load_updated_by(const IrInst *store)
{
    const IrValue *value = store->memory.value;
    const IrInst *step = value->kind == IR_TEMP ? value->def : NULL;
    IrInst *load = step && step->b ? ir_defined_by(step->a, IR_LOAD) : NULL;
    bool is_cheap = load && (step->op == IR_ADD || step->op == IR_SUB || step->op == IR_FADD ||
                             step->op == IR_FSUB || (step->op >= IR_AND && step->op <= IR_XOR));
    return is_cheap && step->prev == load && store->prev == step && !load->memory.is_volatile &&
                   load->memory.address == store->memory.address && load->remote.network == IR_OWN
               ? load
               : NULL;
}

static void select_store(IrBuilder *builder, IrInst *store, const Choices *choices, IrValue *index,
                         const IrInst *load)
{
    for (int64_t k = 0; k < choices->count; k++) {
        IrInst model = choice_model(builder, store, choices, k);
        if (load) {
            const IrInst *step = store->memory.value->def;
            IrInst *old = ir_emit(builder, choice_model(builder, load, choices, k));
            model.memory.value =
                ir_binary(builder, step->op, ir_temp(builder, old, load->dst->type, true), step->b);
        }
        IrValue *test = ir_binary_constant(builder, IR_EQ, index, k - choices->bias);
        IrBuilder inside =
            ir_builder_inside(builder, &ir_emit(builder, (IrInst){.op = IR_IF, .a = test})->body);
        ir_emit(&inside, model);
    }
    ir_remove(builder->list, store);
}

static void rewrite(Selector *selector, IrList *list, IrInst *inst)
{
    Choices choices;
    if (!inst->memory.on_pe || inst->memory.is_volatile || inst->ignores_mask ||
        inst->remote.network != IR_OWN || !find_choices(inst, &choices) ||
        choices.count > selector->budget)
        return;
    selector->budget -= choices.count;
    const IrInst *updated = inst->op == IR_STORE ? load_updated_by(inst) : NULL;
    IrBuilder builder = ir_builder_before(selector->module, selector->function, list, inst);
    IrValue *index = whole_subscript(selector, &builder, inst->memory.address, choices.stride);
    if (inst->op == IR_LOAD)
        select_load(&builder, inst, &choices, index);
    else
        select_store(&builder, inst, &choices, index, updated);
}

static void rewrite_store(void *context, IrList *list, IrInst *inst)
{
    if (inst->op == IR_STORE)
        rewrite(context, list, inst);
}

static void rewrite_load(void *context, IrList *list, IrInst *inst)
{
    if (inst->op == IR_LOAD)
        rewrite(context, list, inst);
}

void selects_run(Pass *pass, IrFunction *function)
{
    ir_number(function);
    Selector selector = {pass->module, function, MOST_IN_FUNCTION};
    ir_walk(&function->body, rewrite_store, &selector);
    ir_walk(&function->body, rewrite_load, &selector);
}
