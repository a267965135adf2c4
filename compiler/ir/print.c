/* Singular values print as $name and plural ones as %name; @name is an address. */
#include "ir/print.h"

#include "ir/kernel.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *const type_names[] = {"void", "i1",  "i8",  "i16", "i32",
                                         "i64",  "f32", "f64", "f80", "ptr"};
static const char *const machine_names[] = {
#define X(name, text, type, is_plural) text,
    IR_MACHINE_VALUES(X)
#undef X
};

static void print_object_name(FILE *out, const IrObject *object)
{
    fprintf(out, "@%s", object->name ? object->name : "");
    if (!object->name || object->storage > IR_CODE)
        fprintf(out, ".%d", object->id);
}

static void print_value(FILE *out, const char *prefix, const IrValue *value)
{
    char sigil = value->is_plural ? '%' : '$';
    fputs(prefix, out);
    switch (value->kind) {
    case IR_CONSTANT:
        if (ir_type_is_floating(value->type))
            fprintf(out, "%Lg", (long double)value->floating);
        else
            fprintf(out, "%" PRId64, value->integer);
        break;
    case IR_ADDRESS: print_object_name(out, value->object); break;
    case IR_MACHINE: fputs(machine_names[value->machine], out); break;
    case IR_TEMP: fprintf(out, "%c%d", sigil, value->id); break;
    case IR_VARIABLE:
        fprintf(out, "%c%s.%d", sigil, value->name ? value->name : "v", value->id);
        break;
    }
}

static void print_remote(FILE *out, const IrRemote *remote)
{
    if (remote->network == IR_OWN)
        return;
    if (remote->network == IR_XNET) {
        print_value(out, " xnet[", remote->east);
        print_value(out, ", ", remote->south);
    } else if (remote->by) {
        print_value(out, remote->route == IR_ROUTE_OFFSET ? " router[iproc + " : " router[iproc ^ ",
                    remote->by);
    } else {
        print_value(out, remote->network == IR_PROC ? " proc[" : " router[", remote->pe);
    }
    fputs(remote->route == IR_ROUTE_PACKED ? "] packed" : "]", out);
}

static void print_operation(FILE *out, const IrInst *inst)
{
    static const char *const combines[] = {"add", "mul", "min", "max", "and", "or"};
    if (inst->dst) {
        print_value(out, "", inst->dst);
        fprintf(out, " = %s ", type_names[inst->dst->type]);
    }
    fputs(inst->op == IR_MATH ? inst->arithmetic.math->name : ir_op_name(inst->op), out);
    if (inst->op == IR_REDUCE || inst->op == IR_SCAN)
        fprintf(out, ".%s", combines[inst->combining.combine]);
    if (inst->op == IR_KERNEL && inst->kernel && inst->kernel->is_deferred)
        fputs(".deferred", out);
    if (inst->op == IR_KERNEL && inst->kernel && inst->kernel->prefetches)
        fputs(".prefetching", out);
    if (ir_on_pe(inst))
        fputs(".pe", out);
    if (inst->op == IR_BLOCK || inst->op == IR_LABEL)
        fprintf(out, " L%d", inst->id);
}

/* The values from which the runtime learns how far a deferred kernel reads. */
static void print_reach(FILE *out, const IrKernel *kernel)
{
    const IrValue *last = NULL;
    VEC_EACH (access, kernel->accesses) {
        const IrValue *value = access->map.by ? access->map.by : access->map.south;
        if (value && value != last && value->kind == IR_TEMP)
            print_value(out, " ", last = value);
    }
}

static void print_details(FILE *out, const IrInst *inst)
{
    if (inst->op == IR_CALL) {
        VEC_EACH (slot, inst->call->slots) {
            fputs(", slot ", out);
            print_object_name(out, *slot);
        }
    } else if (inst->op == IR_SWITCH) {
        VEC_EACH (entry, inst->cases)
            fprintf(out, ", %" PRId64 ": L%d", entry->low, entry->label->id);
    } else if (inst->op == IR_KERNEL && inst->kernel && inst->kernel->is_deferred) {
        print_reach(out, inst->kernel);
    } else if (inst->op == IR_SPILL && inst->spill.spare) {
        fputs(" swapping with ", out);
        print_object_name(out, inst->spill.spare);
    }
    if (inst->target && inst->op != IR_LABEL)
        fprintf(out, " -> L%d", inst->target->id);
    if (inst->mask)
        print_value(out, " where ", inst->mask);
    if (inst->ignores_mask)
        fputs(" unmasked", out);
}

static void print_access(FILE *out, const IrAccess *access)
{
    const IrAddress *address = &access->address;
    fprintf(out, "%s %" PRId64 " of ", access->writes ? "writes" : "reads", access->bytes);
    if (access->holder) {
        print_value(out, "", access->holder);
    } else if (address->object) {
        print_object_name(out, address->object);
        fprintf(out, "%+" PRId64, address->from_object);
        if (address->stride)
            fprintf(out, " by %" PRId64, address->stride);
    } else {
        print_value(out, "*", address->root);
        fprintf(out, "%+" PRId64, address->from_root);
    }
    print_remote(out, &access->map);
}

/* The record follows from the body, so it is a comment. */
static void print_record(FILE *out, const IrKernel *kernel, int indent)
{
    static const char *const traits[] = {
#define X(name, text) text,
        IR_TRAITS(X)
#undef X
    };
    fprintf(out, "%*s# takes", indent, "");
    VEC_EACH (value, kernel->captures)
        print_value(out, " ", *value);
    VEC_EACH (object, kernel->objects) {
        fputc(' ', out);
        print_object_name(out, *object);
    }
    fprintf(out, "%s; gives", kernel->uses_frame ? " frame" : "");
    VEC_EACH (reduction, kernel->reductions)
        print_value(out, " ", (*reduction)->dst);
    VEC_EACH (value, kernel->exports)
        print_value(out, " ", *value);
    fprintf(out, "%s; on ", kernel->checks.count ? " fault" : "");
    if (kernel->domain)
        print_value(out, "", kernel->domain);
    else
        fputs("everyone", out);
    for (size_t i = 0; i < COUNT_OF(traits); i++)
        if (kernel->traits >> i & 1)
            fprintf(out, "; %s", traits[i]);
    VEC_EACH (access, kernel->accesses) {
        fprintf(out, "\n%*s# ", indent, "");
        print_access(out, access);
    }
    fputc('\n', out);
}

static void print_list(FILE *out, const IrList *list, int depth)
{
    IR_EACH (inst, list) {
        fprintf(out, "%*s", 2 * depth, "");
        print_operation(out, inst);
        const char *separator = " ";
        IR_EACH_OPERAND (operand, inst) {
            if (operand == &inst->mask ||
                (operand >= &inst->remote.east && operand <= &inst->remote.by))
                continue;
            print_value(out, separator, *operand);
            separator = ", ";
        }
        print_remote(out, &inst->remote);
        print_details(out, inst);
        if (ir_op_flags(inst->op) & IR_NESTS) {
            fputs(" {\n", out);
            if (inst->op == IR_KERNEL && inst->kernel)
                print_record(out, inst->kernel, 2 * depth + 2);
            print_list(out, &inst->body, depth + 1);
            if (inst->otherwise.first) {
                fprintf(out, "%*s} else {\n", 2 * depth, "");
                print_list(out, &inst->otherwise, depth + 1);
            }
            fprintf(out, "%*s}", 2 * depth, "");
        }
        fputc('\n', out);
    }
}

static void print_object(FILE *out, const char *prefix, const IrObject *object)
{
    fprintf(out, "%s %s", prefix, object->is_plural ? "plural " : "");
    print_object_name(out, object);
    fprintf(out, ": %" PRId64 " bytes%s\n", object->size, object->is_typed ? ", typed" : "");
}

void ir_print_function(FILE *out, IrFunction *function)
{
    ir_number(function);
    fprintf(out, "function %s(", function->object->name);
    VEC_EACH (parameter, function->parameters)
        print_value(out, parameter == function->parameters.items ? "" : ", ", parameter->value);
    fputc(')', out);
    if (function->result.value)
        print_value(out, " -> ", function->result.value);
    fputs(" {\n", out);
    VEC_EACH (slot, function->slots)
        print_object(out, "  slot", *slot);
    VEC_EACH (local, function->locals)
        print_object(out, "  local", *local);
    print_list(out, &function->body, 1);
    fputs("}\n", out);
}

static int compare_places(const void *left, const void *right)
{
    const IrFunction *a = *(IrFunction *const *)left, *b = *(IrFunction *const *)right;
    int by_file = a->location.file && b->location.file
                      ? strcmp(a->location.file->path, b->location.file->path)
                      : 0;
    if (by_file || a->location.line != b->location.line)
        return by_file ? by_file : a->location.line - b->location.line;
    return a->object->id - b->object->id;
}

void ir_print(FILE *out, const IrModule *module)
{
    VEC_EACH (object, module->globals)
        if ((*object)->storage == IR_STATIC && (*object)->is_defined && !(*object)->is_literal)
            print_object(out, "static", *object);
    VEC(IrFunction *) functions = {0};
    VEC_EACH (function, module->functions)
        VEC_PUSH(module->arena, functions, *function);
    if (functions.count)
        qsort((void *)functions.items, functions.count, sizeof *functions.items, compare_places);
    VEC_EACH (function, functions)
        ir_print_function(out, *function);
}
