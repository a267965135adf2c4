/* This back end's entries in the table of array/backend.h, by the file that has them. */
#ifndef MPL_BACKENDS_THREADS_OPERATIONS_H
#define MPL_BACKENDS_THREADS_OPERATIONS_H

#include "backends/threads/planes.h"

/* mapping.c */
int64_t mpl_mapping_open(MplArray *array);
void mpl_mapping_note_growth(MplArray *array);
void mpl_mapping_zero(MplArray *array, int64_t offset, int64_t bytes);

/* words.c */
void mpl_words_get(MplArray *array, MplStrip from, void *buffer, int64_t pitch);
void mpl_words_put(MplArray *array, MplStrip to, const void *buffer, int64_t pitch);
void mpl_words_copy(MplArray *array, MplStrip to, int64_t from_pe, int64_t from_offset);
uint64_t mpl_words_text_length(MplArray *array, int64_t pe, int64_t offset, uint64_t limit);

/* sparse.c */
bool mpl_sparse_is_thin(MplArray *array, int64_t set);
void mpl_sparse_copy_back(MplArray *array, int64_t set, int64_t to, int64_t from, int64_t size);
void mpl_sparse_copy_stretch(MplArray *array, MplStretch pes, int64_t to, int64_t from,
                             int64_t size);

/* lattice.c */
void mpl_lattice_copy(MplArray *array, MplLattice to, MplArray *source, MplLattice from);

/* rectangle.c */
void mpl_rectangle_get(MplArray *array, MplRectangle from, void *buffer);
void mpl_rectangle_put(MplArray *array, MplRectangle to, const void *buffer);

/* Each in the file of its name, and rank with sort. */
void mpl_threads_scan(MplArray *array, MplCombination combination, MplOperands operands);
void mpl_threads_send(MplArray *array, MplCombination combination, MplOperands operands,
                      int64_t limit);
void mpl_threads_rank(MplArray *array, MplScalar type, MplOperands operands);
void mpl_threads_sort(MplArray *array, MplScalar type, MplOperands operands);
void mpl_threads_enumerate(MplArray *array, MplOperands operands);
void mpl_threads_move(MplArray *array, const MplMove *request);
void mpl_threads_xnet_copy(MplArray *array, MplXnetCopy request);

#endif
