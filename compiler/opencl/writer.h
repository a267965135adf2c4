/* A kernel's text under construction. */
#ifndef MPLC_OPENCL_WRITER_H
#define MPLC_OPENCL_WRITER_H

#include "opencl/opencl.h"

typedef VEC(const char *) Lines;

typedef struct Writer {
    Arena *arena;
    IrModule *module;
    IrInst *inst;
    const IrKernel *record;
    uint16_t flags, tests;

    /* In the order of the text: what all of a work-item's PEs share, the variables of one PE, its
       work, and the stores that wait until all its PEs have loaded. */
    Lines shared, own, body, stores;
    Map declared;
    int depth, source_line;
} Writer;

#define TEXT(...) arena_printf(writer->arena, __VA_ARGS__)

/* values.c */
void writer_add(Writer *writer, Lines *lines, const char *text);
void writer_line(Writer *writer, const char *text); /* of the body */
const char *writer_type(Writer *writer, IrType type);
const char *writer_signed_type(Writer *writer, IrType type);
const char *writer_value(Writer *writer, const IrValue *value);
const char *writer_signed(Writer *writer, const IrValue *value);
const char *writer_machine(const Writer *writer, IrMachine which);
const char *writer_object(Writer *writer, const IrObject *object); /* its address */
const char *writer_plane(Writer *writer, const IrValue *holder);
const char *writer_word(const Writer *writer, size_t index); /* of the captures */
size_t writer_word_count(const IrKernel *record);
const char *writer_from_bits(Writer *writer, const char *bits, IrType type);
const char *writer_to_bits(Writer *writer, const char *value, IrType type);

/* arith.c */
const char *writer_compute(Writer *writer, const IrInst *inst);

/* memory.c */
const char *writer_load(Writer *writer, const IrInst *inst); /* or a fetch */
void writer_store(Writer *writer, const IrInst *inst);
void writer_keep(Writer *writer, const IrInst *inst, const IrValue *value); /* in its plane */

/* results.c */
void writer_reduce(Writer *writer, const IrInst *inst);
void writer_check(Writer *writer, const IrInst *inst);
void writer_exports(Writer *writer);
void writer_folds(Writer *writer, Lines *lines);

/* control.c */
void writer_list(Writer *writer, const IrList *list);

#endif
