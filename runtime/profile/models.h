/* The figures of the machines that a profile is priced for. */
#ifndef MPL_PROFILE_MODELS_H
#define MPL_PROFILE_MODELS_H

#include <stdbool.h>

typedef enum MplModel {
    MPL_MP1,
    MPL_MP2,
    MPL_PARIS,
    MPL_CMIS,
    MPL_MULTIWIRE,
    MPL_MODEL_COUNT
} MplModel;

typedef struct MplModelInfo {
    const char *id, *name;
    bool is_hypercube; /* it has NEWS grids of any number of axes, and no diagonal links */
} MplModelInfo;

typedef enum MplFigure {
    MPL_PES,
    MPL_MEGAHERTZ,
    MPL_PE_BYTES,
    MPL_ACU_STEP,
    MPL_INT_ADD, /* each type has add, multiply and divide, in that order */
    MPL_INT_MULTIPLY,
    MPL_INT_DIVIDE,
    MPL_FLOAT_ADD,
    MPL_FLOAT_MULTIPLY,
    MPL_FLOAT_DIVIDE,
    MPL_DOUBLE_ADD,
    MPL_DOUBLE_MULTIPLY,
    MPL_DOUBLE_DIVIDE,
    MPL_MEMORY_WORD,
    MPL_LOCAL_WORD,
    MPL_INDEXED_WORD,
    MPL_NEW_SET,
    MPL_BUS_WORD,
    MPL_HOP,
    MPL_HOP_START,
    MPL_PIPELINE_STEP,
    MPL_ROUTE,
    MPL_ROUTE_START,
    MPL_FIGURE_COUNT
} MplFigure;

/* Published figures come from descriptions of the machines, and derived ones are arithmetic on
   those. Estimated ones are neither. */
typedef enum MplStanding { MPL_PUBLISHED, MPL_DERIVED, MPL_ESTIMATED } MplStanding;

typedef struct MplFigureRow {
    const char *name, *unit;
    struct {
        double value;
        MplStanding standing;
    } of[MPL_MODEL_COUNT];
} MplFigureRow;

extern const MplModelInfo mpl_models[MPL_MODEL_COUNT];
extern const MplFigureRow mpl_figures[MPL_FIGURE_COUNT];

static inline double mpl_figure(MplModel model, MplFigure figure)
{
    return mpl_figures[figure].of[model].value;
}

#endif
