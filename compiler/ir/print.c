/* Singular values print as $name and plural ones as %name; @name is an address. */
#include "ir/print.h"

#include "ir/kernel.h"
#include "ir/text/printer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void print_value(const Printer *printer, const char *prefix, const IrValue *value)
{
    printer_value(printer, prefix, value, value->type);
}

static void print_remote(const Printer *printer, const IrRemote *remote)
{
    if (remote->network == IR_OWN)
        return;
    if (remote->network == IR_XNET) {
        printer_value(printer, " xnet[", remote->east, IR_I64);
        printer_value(printer, ", ", remote->south, IR_I64);
    } else if (remote->route == IR_ROUTE_AFFINE) {
        printer_value(printer, " map[", remote->east, IR_I32);
        printer_value(printer, ", ", remote->south, IR_I32);
        printer_value(printer, ", ", remote->by, IR_I32);
    } else if (remote->by) {
        printer_value(printer,
                      remote->route == IR_ROUTE_OFFSET ? " router[iproc + " : " router[iproc ^ ",
                      remote->by, IR_I32);
    } else {
        printer_value(printer, remote->network == IR_PROC ? " proc[" : " router[", remote->pe,
                      IR_I32);
    }
    fputs(remote->route == IR_ROUTE_PACKED ? "] packed" : "]", printer->out);
}

/* The values from which the runtime learns how far a deferred kernel reads. */
static void print_reach(const Printer *printer, const IrKernel *kernel)
{
    const IrValue *last = NULL;
    VEC_EACH (access, kernel->accesses) {
        const IrValue *value = access->map.by ? access->map.by : access->map.south;
        if (value && value != last && value->kind == IR_TEMP)
            print_value(printer, " ", last = value);
    }
}

static void print_access(const Printer *printer, const IrAccess *access)
{
    const IrAddress *address = &access->address;
    fprintf(printer->out, "%s %" PRId64 " of ", access->writes ? "writes" : "reads", access->bytes);
    if (access->holder) {
        print_value(printer, "", access->holder);
    } else if (address->object) {
        printer_object(printer, "@", address->object);
        fprintf(printer->out, "%+" PRId64, address->from_object);
        if (address->stride)
            fprintf(printer->out, " by %" PRId64, address->stride);
    } else {
        print_value(printer, "*", address->root);
        fprintf(printer->out, "%+" PRId64, address->from_root);
    }
    print_remote(printer, &access->map);
}

/* The record follows from the body, so it is a comment. */
static void print_record(const Printer *printer, const IrKernel *kernel, int indent)
{
    static const char *const traits[] = {
#define X(name, text) text,
        IR_TRAITS(X)
#undef X
    };
    fprintf(printer->out, "%*s# takes", indent, "");
    VEC_EACH (value, kernel->captures)
        print_value(printer, " ", *value);
    VEC_EACH (object, kernel->objects) {
        fputc(' ', printer->out);
        printer_object(printer, "@", *object);
    }
    fprintf(printer->out, "%s; gives", kernel->uses_frame ? " frame" : "");
    VEC_EACH (reduction, kernel->reductions)
        print_value(printer, " ", (*reduction)->dst);
    VEC_EACH (value, kernel->exports)
        print_value(printer, " ", *value);
    fprintf(printer->out, "%s; on ", kernel->checks.count ? " fault" : "");
    if (kernel->domain)
        print_value(printer, "", kernel->domain);
    else
        fputs("everyone", printer->out);
    for (size_t i = 0; i < COUNT_OF(traits); i++)
        if (kernel->traits >> i & 1)
            fprintf(printer->out, "; %s", traits[i]);
    VEC_EACH (access, kernel->accesses) {
        fprintf(printer->out, "\n%*s# ", indent, "");
        print_access(printer, access);
    }
    fputc('\n', printer->out);
}

/* An empty slot before a full one is written `_`. */
static void print_operands(const Printer *printer, IrInst *inst)
{
    const char *letters = ir_operand_letters(inst) + 1, *separator = " ";
    int gaps = 0;
    for (size_t i = 0; letters[i] && ir_listed_operand(inst, i); i++) {
        const IrValue *operand = *ir_listed_operand(inst, i);
        gaps += letters[i] != '-' && !operand;
        if (letters[i] == '-' || !operand)
            continue;
        for (; gaps; gaps--, separator = ", ")
            fprintf(printer->out, "%s_", separator);
        printer_value(printer, separator, operand, ir_usual_type(inst, letters[i]));
        separator = ", ";
    }
}

static void print_lists(const Printer *printer, const IrInst *inst)
{
    if (inst->op == IR_CALL) {
        VEC_EACH (argument, inst->call->arguments) {
            printer_value(printer, ", ", argument->value, IR_I32);
            printer_attributes(printer, " ", ir_argument_attributes, argument, &(IrArgument){0});
        }
        VEC_EACH (slot, inst->call->slots)
            printer_object(printer, ", slot @", *slot);
    } else if (inst->op == IR_SWITCH) {
        VEC_EACH (entry, inst->cases) {
            fprintf(printer->out, ", %" PRId64, entry->low);
            if (entry->high != entry->low)
                fprintf(printer->out, " to %" PRId64, entry->high);
            fprintf(printer->out, ": L%d", entry->label->id);
        }
    } else if (inst->op == IR_KERNEL && inst->kernel && inst->kernel->is_deferred) {
        print_reach(printer, inst->kernel);
    }
}

static void print_inst(const Printer *printer, IrInst *inst)
{
    IrCall call = {0};
    IrKernel kernel = {0};
    IrInst usual = {.op = inst->op};
    if (inst->op == IR_CALL)
        call.arguments = inst->call->arguments, usual.call = &call;
    else if (inst->op == IR_KERNEL)
        usual.kernel = &kernel;
    else if (ir_is_access(inst))
        usual.memory.address = inst->memory.address;
    ir_make_usual(printer->module, printer->function, &usual);

    FILE *out = printer->out;
    const IrAttribute *form = ir_form_attributes(inst->op);
    if (inst->dst) {
        print_value(printer, "", inst->dst);
        fprintf(out, " = %s ", ir_type_name(inst->dst->type));
    }
    fputs(inst->op == IR_MATH ? inst->arithmetic.math->name : ir_op_name(inst->op), out);
    printer_attributes(printer, "", form, ir_form_record(inst), ir_form_record(&usual));
    if (inst->op == IR_BLOCK || inst->op == IR_LABEL)
        fprintf(out, " L%d", inst->id);
    print_operands(printer, inst);
    print_lists(printer, inst);
    if (inst->op == IR_KERNEL && inst->a) {
        printer_value(printer, " rows ", inst->a, IR_I64);
        printer_value(printer, ", ", inst->b, IR_I64);
    }
    print_remote(printer, &inst->remote);
    if (inst->target && inst->op != IR_LABEL)
        fprintf(out, " -> L%d", inst->target->id);
    printer_attributes(printer, " ", ir_inst_attributes, inst, &usual);
    printer_attributes(printer, " ", form, ir_form_record(inst), ir_form_record(&usual));
    if (inst->dst && inst->dst->kind == IR_TEMP)
        printer_attributes(printer, " ", ir_value_attributes, inst->dst, &(IrValue){0});
}

static void print_list(const Printer *printer, const IrList *list, int depth)
{
    FILE *out = printer->out;
    IR_EACH (inst, list) {
        fprintf(out, "%*s", 2 * depth, "");
        print_inst(printer, inst);
        if (ir_op_flags(inst->op) & IR_NESTS) {
            fputs(" {\n", out);
            if (inst->op == IR_KERNEL && inst->kernel)
                print_record(printer, inst->kernel, 2 * depth + 2);
            print_list(printer, &inst->body, depth + 1);
            if (inst->otherwise.first) {
                fprintf(out, "%*s} else {\n", 2 * depth, "");
                print_list(printer, &inst->otherwise, depth + 1);
            }
            fprintf(out, "%*s}", 2 * depth, "");
        }
        fputc('\n', out);
    }
}

static void print_properties(const Printer *printer, const char *separator, const IrObject *object,
                             bool is_defined)
{
    IrObject usual = {.storage = object->storage, .size = object->size, .is_defined = is_defined};
    ir_make_object_usual(&usual);
    printer_attributes(printer, separator, ir_object_attributes, object, &usual);
}

static void print_object(const Printer *printer, const char *keyword, const IrObject *object)
{
    FILE *out = printer->out;
    fputs(keyword, out);
    printer_object(printer, object->is_plural ? " plural @" : " @", object);
    if (object->storage == IR_CODE)
        fputs("()", out);
    else
        fprintf(out, ": %" PRId64 " bytes", object->size);
    print_properties(printer, ", ", object, object->storage != IR_CODE && object->is_defined);
    if (object->image)
        printer_string(printer, ", image ", object->image, (size_t)object->image_size);
    VEC_EACH (relocation, object->relocations) {
        fprintf(out, ", %" PRId64, relocation->offset);
        printer_object(printer, ": @", relocation->target);
        if (relocation->addend)
            fprintf(out, " + %" PRId64, relocation->addend);
        fputs(relocation->is_to_symbol ? " symbol" : "", out);
    }
    fputc('\n', out);
}

static void print_typed(const Printer *printer, const char *prefix, const IrValue *value)
{
    print_value(printer, prefix, value);
    fprintf(printer->out, ": %s", ir_type_name(value->type));
}

static void print_parameter(const Printer *printer, const char *prefix, const IrArgument *parameter)
{
    print_typed(printer, prefix, parameter->value);
    printer_attributes(printer, " ", ir_argument_attributes, parameter, &(IrArgument){0});
}

static void print_declarations(Printer *printer, IrFunction *function)
{
    VEC_EACH (slot, function->slots)
        print_object(printer, "  slot", *slot);
    VEC_EACH (local, function->locals)
        print_object(printer, "  local", *local);
    IrUndeclared rest = ir_list_undeclared(&printer->arena, printer->module, function);
    VEC_EACH (object, rest.objects) {
        const char *keyword = (*object)->is_in_tile ? "  tile" : "  temporary";
        print_object(printer, (*object)->storage == IR_OUTGOING ? "  outgoing" : keyword, *object);
    }
    VEC_EACH (variable, rest.variables) {
        print_typed(printer, "  variable ", *variable);
        printer_attributes(printer, ", ", ir_value_attributes, *variable, &(IrValue){0});
        fputc('\n', printer->out);
    }
}

static void print_function(Printer *printer, IrFunction *function)
{
    FILE *out = printer->out;
    printer->function = function;
    ir_number(function);
    printer_object(printer, "function ", function->object);
    fputc('(', out);
    VEC_EACH (parameter, function->parameters)
        print_parameter(printer, parameter == function->parameters.items ? "" : ", ", parameter);
    fputc(')', out);
    if (function->result.value)
        print_parameter(printer, " -> ", &function->result);
    print_properties(printer, ", ", function->object, true);
    printer_attributes(printer, ", ", ir_function_attributes, function,
                       &(IrFunction){.uses_pes = true});
    fputs(" {\n", out);
    print_declarations(printer, function);
    print_list(printer, &function->body, 1);
    fputs("}\n", out);
}

void ir_print_function(FILE *out, const IrModule *module, IrFunction *function)
{
    Printer printer = {.out = out, .module = module};
    printer.listing = ir_list_module(&printer.arena, module);
    print_function(&printer, function);
    arena_free(&printer.arena);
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
    Printer printer = {.out = out, .module = module};
    printer.listing = ir_list_module(&printer.arena, module);
    if (printer_has_attributes(ir_module_attributes, module, &(IrModule){0})) {
        fputs("module", out);
        printer_attributes(&printer, " ", ir_module_attributes, module, &(IrModule){0});
        fputc('\n', out);
    }
    bool *has_body = ARENA_ARRAY(&printer.arena, bool, module->object_count);
    VEC(IrFunction *) functions = {0};
    VEC_EACH (function, module->functions) {
        has_body[(*function)->object->id] = true;
        VEC_PUSH(&printer.arena, functions, *function);
    }
    VEC_EACH (entry, module->globals) {
        const IrObject *object = *entry;
        bool is_here = object->storage == IR_STATIC && object->is_defined;
        if (printer.listing.is_listed[object->id] && !has_body[object->id])
            print_object(&printer, is_here ? "static" : "declare", object);
    }
    if (functions.count)
        qsort((void *)functions.items, functions.count, sizeof *functions.items, compare_places);
    VEC_EACH (function, functions)
        print_function(&printer, *function);
    arena_free(&printer.arena);
}
