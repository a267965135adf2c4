/* A process has one machine, so the host's threads take turns at it. Compiled `visible` functions
   and the front end's routines hold the turn while they run. */
#ifndef MPL_ARRAY_TURN_H
#define MPL_ARRAY_TURN_H

#include <stdbool.h>

/* Waits for the turn, unless this thread has it. Returns how it stood before. */
int mpl_turn_take(void);

/* The same, for the start of a visible function. */
int mpl_turn_enter(void);

/* Whether this thread is somewhere inside a visible function. */
bool mpl_turn_has_entered(void);

/* Takes what either of the two returned, and so also undoes the takings that a longjmp skipped. */
void mpl_turn_give(int outer);

static inline void mpl_turn_end_block(const int *outer)
{
    mpl_turn_give(*outer);
}

/* Holds the turn until the end of the block. */
#define MPL_HOLD_TURN() \
    __attribute__((cleanup(mpl_turn_end_block), unused)) int outer_turns = mpl_turn_take()

#endif
