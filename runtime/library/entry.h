/* The public names of the routines in mpl/, for the calls that the compiler has not expanded. Each
   leads to the variant for the widest vectors that the processor has. */
#ifndef MPL_LIBRARY_ENTRY_H
#define MPL_LIBRARY_ENTRY_H

#include "abi/routines.h"
#include "library/call.h"

#if defined __x86_64__ && !defined MPL_ONE_VARIANT
#define MPL_WIDEST(name) \
    (__builtin_cpu_supports("x86-64-v4")   ? mpl_v4_##name \
     : __builtin_cpu_supports("x86-64-v3") ? mpl_v3_##name \
                                           : mpl_base_##name)
#else
#define MPL_WIDEST(name) mpl_base_##name
#endif

/* Plural arguments and results are not in registers, so they pass through untouched. */
#define MPL_DEFINE_ENTRY(name, has_result, parameter_count) \
    void mpl_base_##name(void), mpl_v3_##name(void), mpl_v4_##name(void); \
\
    MPL_ROUTINE void name(void) \
    { \
        mpl_call_check(#name, (has_result) * MPL_SIGNATURE_RESULT + (1 << (parameter_count)) - 1); \
        mpl_current->routine = (MplRoutineCall){#name, mpl_call_site()}; \
        MPL_WIDEST(name)(); \
    }

#endif
