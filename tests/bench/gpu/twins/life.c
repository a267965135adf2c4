typedef unsigned char Cell;

#include "stencil.h"

const Twin twin = {setup, run, value, .traffic = 2 * sizeof(Cell) * STEPS};
