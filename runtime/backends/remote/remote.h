/* What the back ends whose PE memory lies elsewhere have in common. All of it rests on the `read`
   and `write` of their tables, and keeps copies on the ACU's side. */
#ifndef MPL_BACKENDS_REMOTE_REMOTE_H
#define MPL_BACKENDS_REMOTE_REMOTE_H

#include "array/backend.h"

/* Writes back all copies, and forgets them. A back end calls it before it touches PE memory in any
   way but `read` and `write`. */
void mpl_remote_settle(MplArray *array);

/* runs.c: the cached runs of PEs. */
enum { MPL_RUN = 4096 };

/* The copy of some PEs' scalars, which lie within one run. If `writes`, the caller stores them all.
 */
char *mpl_run_reach(MplArray *array, int64_t plane, int64_t size, MplStretch pes, bool writes);

/* Writes back and forgets the runs that have any of these bytes of a PE. */
void mpl_runs_drop(MplArray *array, int64_t offset, int64_t bytes);

/* views.c */
const void *mpl_remote_view(MplArray *array, int64_t plane, int64_t size);
void *mpl_remote_edit(MplArray *array, int64_t plane, int64_t size);
void *mpl_remote_view_part(MplArray *array, int64_t plane, int64_t size, MplStretch pes,
                           bool edits);
void mpl_remote_commit(MplArray *array);
void mpl_remote_share(MplArray *array, const MplKernel *kernel, const void *captures,
                      uint64_t *results);

/* These bytes of the PEs are about to change, so later views of them must be new. */
void mpl_views_outdate(MplArray *array, int64_t offset, int64_t bytes);

/* strips.c */
void mpl_remote_get(MplArray *array, MplStrip from, void *buffer, int64_t pitch);
void mpl_remote_put(MplArray *array, MplStrip to, const void *buffer, int64_t pitch);
void mpl_remote_get_rectangle(MplArray *array, MplRectangle from, void *buffer);
void mpl_remote_put_rectangle(MplArray *array, MplRectangle to, const void *buffer);
uint64_t mpl_remote_text_length(MplArray *array, int64_t pe, int64_t offset, uint64_t limit);

/* acu_memory.c */
bool mpl_is_readable(const void *start, int64_t bytes);

#define MPL_REMOTE_OPERATIONS \
    .share = mpl_remote_share, .get = mpl_remote_get, .put = mpl_remote_put, \
    .get_rectangle = mpl_remote_get_rectangle, .put_rectangle = mpl_remote_put_rectangle, \
    .text_length = mpl_remote_text_length, .view = mpl_remote_view, .edit = mpl_remote_edit, \
    .commit = mpl_remote_commit, .view_part = mpl_remote_view_part

#endif
