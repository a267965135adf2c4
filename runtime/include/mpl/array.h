/* Several arrays of PEs, and faults that the caller survives. For MPL, C and C++.

       MplArray *small = mpl_array_new(32, 32);
       float total = mpl_on(small, simulate(100));
       mpl_array_free(small);
*/
#ifndef MPL_ARRAY_H_INCLUDED
#define MPL_ARRAY_H_INCLUDED

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MplArray MplArray;

/* An array with plural statics, a heap and a stack of its own; or null, with errno set. */
MplArray *mpl_array_new(int width, int height);

/* Null is ignored. It is a fault if the array is in use. */
void mpl_array_free(MplArray *array);

/* The calling thread's array. */
MplArray *mpl_array_current(void);

/* PEs of an array, from column x and row y on and `step` apart both ways, and data on them. */
typedef struct MplPatch {
    MplArray *array;
#ifdef _MPL
    const plural void *data;
#else
    const void *data; /* a pointer that MPL passed, or the address of a visible plural variable */
#endif
    int x, y, step;
} MplPatch;

/* Copies `bytes` for each of width x height PEs, active or not. The patches may overlap. */
#ifdef _MPL
#pragma mpl library begin
#endif
void mpl_array_copy(MplPatch to, MplPatch from, int width, int height, int bytes);
#ifdef _MPL
#pragma mpl library end
#endif

typedef struct MplFailure {
    char message[512];
    const char *file; /* null if the fault belongs to no statement, and `line` is then 0 */
    int line;
    int pe; /* or -1 if the fault belongs to no PE */
} MplFailure;

/* Calls function(context). Returns 0, or -1 if a fault ended the call. `failure` may be null. */
int mpl_try(void (*function)(void *), void *context, MplFailure *failure);

/* Makes the calls of mpl_try that are using the array fail soon. Safe in a signal handler. */
void mpl_interrupt(MplArray *array);

/* mpl_on(array, f(arguments)) makes the call on that array with all its PEs active, and gives its
   result. The other names here serve it. */
void mpl_array_call(MplArray *array, void (*function)(void *), void *context);

#ifdef _MPL

void mpl_set_shape(int width, int height);
void mpl_get_shape(int *width, int *height);

#define mpl_on(array, ...) __builtin_mpl_on(mpl_array_call, array, __VA_ARGS__)

#else

/* The room has a variable length, so that it lies below any jmp_buf's part of the stack. */
extern const int mpl_on_words;
void *mpl_on_begin(void *room, MplArray *array);
void mpl_on_end(void *const *room);

#ifndef __cplusplus

#define mpl_on(array, ...) MPL_ON_NUMBERED(__COUNTER__, array, __VA_ARGS__)
#define MPL_ON_NUMBERED(n, array, ...) MPL_ON_NAMED(n, array, __VA_ARGS__)
// clang-format off
#define MPL_ON_NAMED(n, array, ...) \
    __extension__({ \
        _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wvla\"") \
        void *mpl_room_##n[mpl_on_words]; \
        _Pragma("GCC diagnostic pop") \
        __attribute__((cleanup(mpl_on_end), unused)) void *const mpl_visit_##n = \
            mpl_on_begin(mpl_room_##n, array); \
        __VA_ARGS__; \
    })
// clang-format on

#else
}

template <typename Call>
__attribute__((noinline)) auto mpl_on_call(MplArray *array, Call call) -> decltype(call())
{
    struct Visit {
        void *room;
        ~Visit()
        {
            mpl_on_end(&room);
        }
    } visit = {mpl_on_begin(__builtin_alloca(sizeof(void *) * unsigned(mpl_on_words)), array)};
    return call();
}

#define mpl_on(array, ...) mpl_on_call(array, [&] { return __VA_ARGS__; })

#endif
#endif
#endif
