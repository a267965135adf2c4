/* MasPar's header for its plural input and output. <mpl.h> declares the whole library. */
#include <mpl.h>
