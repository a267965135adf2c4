/* MPL's library or, in C and C++, what a front end needs to drive MPL code. */
#ifndef MPL_H_INCLUDED
#define MPL_H_INCLUDED

#ifdef _MPL
#include <mpl/library.h>
#else

#ifdef __cplusplus
extern "C" {
#endif

/* Calls a function with all PEs active and returns its int. It forwards up to 16 integers or
   pointers and 8 doubles, and ignores `bytes`. */
int callRequest(const void *function, int bytes, ...);

int copyIn(const void *from, void *to, int bytes);
int copyOut(const void *from, void *to, int bytes);

/* blockIn reads a rectangle of PEs into a packed row-major buffer; blockOut fills the PEs from one.
   `bytes` is the size on each PE. The PEs' side is a pointer that MPL passed, or the address of a
   visible plural variable. */
int blockIn(const void *from, void *to, int x, int y, int width, int height, int bytes);
int blockOut(const void *from, void *to, int x, int y, int width, int height, int bytes);

/* Gives the array a new shape and resets all plural data. No MPL function may be running. */
void mpl_set_shape(int width, int height);
void mpl_get_shape(int *width, int *height);

/* Threads take turns at the functions here and at MPL's visible ones. Between these two calls,
   which nest, a thread keeps its turn. */
void mpl_lock(void);
void mpl_unlock(void);

/* A program may define this, in C or MPL. It runs before main, and finds the default shape in
   `width` and `height`. */
void mpl_choose_shape(int argc, char **argv, int *width, int *height);

void dpuTimerStart(void);
double dpuTimerElapsed(void);
unsigned long dpuTimerTicks(void);
double dpuTimerConst(void);

#ifdef __cplusplus
}

template <typename Result, typename... Parameters, typename... Arguments>
int callRequest(Result (*function)(Parameters...), int bytes, Arguments... arguments)
{
    return callRequest(reinterpret_cast<const void *>(function), bytes, arguments...);
}
#endif

#endif
#endif
