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
    uint8_t flags;
    uint16_t tests;

    /* In the order of the text: what all of a work-item's PEs share, what a run has loaded, the
       variables of one PE, its work, and the run's stores. */
    Lines shared, ahead, own, body, stores;
    Lines locals, group; /* of the loop over the run that is being gathered */
    Map *lasting; /* by name: the plural values that outlive one such loop, as a rehearsal finds */
    Map first_groups;
    IrInstList group_stores;
    int group_number, loops; /* round the statement */
    bool has_loops, puns;
    int fetches; /* by the xnet, among the loads ahead */
    Map early;   /* by name: whether a temp is */
    Map declared;
    const IrInst *statement; /* that is being written */
    int depth, source_line;
} Writer;

#define TEXT(...) arena_printf(writer->arena, __VA_ARGS__)

/* values.c */
void writer_add(Writer *writer, Lines *lines, const char *text);
const char *writer_type(Writer *writer, IrType type);
const char *writer_signed_type(Writer *writer, IrType type);
const char *writer_value(Writer *writer, const IrValue *value);
const char *writer_signed(Writer *writer, const IrValue *value);
bool writer_is_new(Writer *writer, const char *name); /* and notes that it no longer is */

/* Whether it is singular, and can be known before any PE's work. */
bool writer_is_early(Writer *writer, const IrValue *value);
const char *writer_machine(const Writer *writer, IrMachine which);
const char *writer_object(Writer *writer, const IrObject *object); /* its address */
const char *writer_plane(Writer *writer, IrType type, const char *offset);
const char *writer_word(const Writer *writer, size_t index); /* of the captures */
size_t writer_word_count(const IrKernel *record);
const char *writer_from_bits(Writer *writer, const char *bits, IrType type);
const char *writer_to_bits(Writer *writer, const char *value, IrType type);

/* arith.c */
const char *writer_compute(Writer *writer, const IrInst *inst);

/* runs.c: loads and stores for all of a work-item's PEs at once. Each takes the plane, the test
   that it exists or else NULL, and the text that does the same for one PE. */
bool writer_loads_ahead(Writer *writer, const IrInst *inst);
const char *writer_load_ahead(Writer *writer, IrType type, const char *plane, const char *test,
                              const IrRemote *remote, const char *load);
bool writer_follows_store(const Writer *writer, const IrInst *access); /* of the open group */
bool writer_puns(const IrKernel *record); /* whether one place may be both float and integer */
bool writer_stores_behind(Writer *writer, const IrInst *store);
void writer_store_behind(Writer *writer, const IrInst *inst, const IrValue *value,
                         const char *plane, const char *test, const char *store);

/* memory.c */
bool writer_is_one_plane(const IrInst *access);
const char *writer_distance(Writer *writer, const IrValue *distance, IrMachine size); /* wrapped */
const char *writer_own(Writer *writer, const IrInst *inst,
                       const IrValue *holder);               /* from its plane */
const char *writer_load(Writer *writer, const IrInst *inst); /* or a fetch */
void writer_store(Writer *writer, const IrInst *inst);
void writer_keep(Writer *writer, const IrInst *inst, const IrValue *value); /* in its plane */

/* results.c */
void writer_reduce(Writer *writer, const IrInst *inst);
void writer_check(Writer *writer, const IrInst *inst);
void writer_exports(Writer *writer);
void writer_folds(Writer *writer, Lines *lines);

/* control.c */
void writer_line(Writer *writer, const char *text); /* of each PE's work */
void writer_control(Writer *writer, const char *text);
void writer_list(Writer *writer, const IrList *list);

#endif
