/* MasPar's header for its plural maths. <mpl.h> declares the whole library. */
#include <mpl.h>
