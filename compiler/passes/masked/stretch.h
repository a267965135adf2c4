/* A stretch of straight-line masked code, read as a graph of values. */
#ifndef MPLC_PASSES_MASKED_STRETCH_H
#define MPLC_PASSES_MASKED_STRETCH_H

#include "passes/steps.h"

enum { STRETCH_MOST_NODES = 256 };

/* An instruction's inputs. NODE_OLD is what a masked write leaves on the other PEs. */
typedef enum NodeInput { NODE_A, NODE_B, NODE_C, NODE_MASK, NODE_OLD, NODE_INPUTS } NodeInput;

typedef struct Node {
    IrInst *inst;
    IrList *list;
    IrInst *statement;        /* the one of the stretch's own list that holds it */
    const struct Node *guard; /* the innermost block around it, or NULL */
    /* Where the inputs were set; NULL if that was before the stretch. A load's address is its a. */
    const struct Node *inputs[NODE_INPUTS], *east, *south;
    bool is_sure;  /* it runs whenever the stretch is entered */
    bool is_stale; /* a load that must not move up to the start */
} Node;

/* Its nodes are in text order. */
typedef struct Stretch {
    Node nodes[STRETCH_MOST_NODES];
    int count;
    IrInst *end; /* the first statement that is not in it */
} Stretch;

/* Takes statements from `first` on, while they only compute, fetch by xnet, load and store. They
   may be guarded blocks, if running one on an empty set would change no value that matters. */
void stretch_read(Stretch *stretch, IrList *list, IrInst *first);

/* Whether a guarded block is short, and harmless without its guard. */
bool stretch_can_unguard(const IrInst *block);

#endif
