/* MasPar's header for its plural C library. <mpl.h> declares the whole library. */
#include <mpl.h>
