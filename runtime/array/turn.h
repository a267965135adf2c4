/* The host's threads take turns at an array. Compiled `visible` functions and the front end's
   routines hold the current array's turn while they run. */
#ifndef MPL_ARRAY_TURN_H
#define MPL_ARRAY_TURN_H

#include "array/watch.h"
#include "host/escape.h"

/* Waits for the turn, unless this thread has it. Returns how it stood before. */
int mpl_turn_take(void);

/* The same, but gives up in time, and then returns -1. */
int mpl_turn_take_within(int64_t nanoseconds);

/* How it stands now. */
int mpl_turn_depth(void);

typedef enum MplTurnHolder { MPL_TURN_FREE, MPL_TURN_OWN, MPL_TURN_OTHERS } MplTurnHolder;
MplTurnHolder mpl_turn_holder(MplArray *array);

/* As mpl_turn_take, for the start of a visible function. */
int mpl_turn_enter(void);

/* Whether this thread is somewhere inside a visible function. */
bool mpl_turn_has_entered(void);

/* Takes what either of the two returned, and so also undoes the takings that a longjmp skipped. */
void mpl_turn_give(int outer);

static inline void mpl_turn_end_scope(const int *outer)
{
    mpl_turn_give(*outer);
}

/* Holds the turn until the end of the scope. */
#define MPL_HOLD_TURN() \
    __attribute__((cleanup(mpl_turn_end_scope), unused)) int outer_turns = mpl_turn_take()

typedef struct MplVisit {
    MplEscape escape;
    struct MplVisit *outer;
    MplArray *left;
    int left_depth, turn;
    MplWatch watch;
} MplVisit;

void mpl_visit_begin(MplVisit *visit, MplArray *array);
void mpl_visit_end(MplVisit *visit);
bool mpl_visit_is_latest(const MplVisit *visit);

/* Makes an array the current one, with its turn, until the end of the scope or a longjmp out of it.
 */
#define MPL_VISIT(array) \
    __attribute__((cleanup(mpl_visit_end))) MplVisit visit; \
    mpl_visit_begin(&visit, array)

#endif
