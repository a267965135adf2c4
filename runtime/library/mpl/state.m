/* The routines' plural data, which expanded calls share with libmpl's. */
#include "library/mpl/routine.h"

plural unsigned mpl_random_seed = 0, mpl_random_low = 0, mpl_random_high = 0;
plural char *plural mpl_strtok_rest = 0;
