/* MasPar's header for its reductions. <mpl.h> declares the whole library. */
#include <mpl.h>
