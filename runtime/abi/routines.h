/* The PE-local routines, which are written in MPL: one source in library/mpl for each family. The
   compiler includes this file too, to know which source to read for a call. */
#ifndef MPL_ABI_ROUTINES_H
#define MPL_ABI_ROUTINES_H

/* X(name, whether it has a result, how many parameters). All of these are plural. */
// clang-format off
#define MPL_CTYPE_ROUTINES(X) \
    X(p_isalnum, 1, 1) X(p_isalpha, 1, 1) X(p_isascii, 1, 1) X(p_isblank, 1, 1) X(p_iscntrl, 1, 1) \
    X(p_isdigit, 1, 1) X(p_isgraph, 1, 1) X(p_islower, 1, 1) X(p_isprint, 1, 1) X(p_ispunct, 1, 1) \
    X(p_isspace, 1, 1) X(p_isupper, 1, 1) X(p_isxdigit, 1, 1) X(p_toascii, 1, 1) \
    X(p_tolower, 1, 1) X(p_toupper, 1, 1)

#define MPL_STRING_ROUTINES(X) \
    X(p_memchr, 1, 3) X(p_memcmp, 1, 3) X(p_strlen, 1, 1) X(p_strcpy, 1, 2) X(p_strncpy, 1, 3) \
    X(p_strcat, 1, 2) X(p_strncat, 1, 3) X(p_strcmp, 1, 2) X(p_strncmp, 1, 3) X(p_strchr, 1, 2) \
    X(p_strrchr, 1, 2) X(p_strstr, 1, 2) X(p_strpbrk, 1, 2) X(p_strspn, 1, 2) X(p_strcspn, 1, 2) \
    X(p_strtok, 1, 2) X(p_atoi, 1, 1) X(p_atol, 1, 1)

#define MPL_MEMORY_ROUTINES(X) X(p_memcpy, 1, 3) X(p_memmove, 1, 3) X(p_memset, 1, 3)

#define MPL_RANDOM_ROUTINES(X) X(p_random, 1, 0) X(p_srandom, 0, 1)

#define MPL_MATHS_ROUTINES(X) MPL_MATHS_ROUTINES_OF(X, p_) MPL_MATHS_ROUTINES_OF(X, fp_)
#define MPL_MATHS_ROUTINES_OF(X, p) \
    X(p##logb, 1, 1) X(p##ilogb, 1, 1) X(p##lround, 1, 1) X(p##lrint, 1, 1) X(p##isnan, 1, 1) \
    X(p##isinf, 1, 1) X(p##isfinite, 1, 1) X(p##signbit, 1, 1) X(p##ldexp, 1, 2) \
    X(p##scalbn, 1, 2) X(p##frexp, 1, 2) X(p##modf, 1, 2)
// clang-format on

/* A source defines p_x as mpl_VARIANT_p_x. libmpl has a variant for each vector width, and the
   compiler expands this one. */
#define MPL_EXPANDED_PREFIX "mpl_expanded_"

#endif
