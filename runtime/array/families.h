/* The types and operators from which the library's families of routines are made. */
#ifndef MPL_ARRAY_FAMILIES_H
#define MPL_ARRAY_FAMILIES_H

#include <stdint.h>

/* X(suffix, type, least value, greatest value, ...) */
#define MPL_INTEGER_TYPES(X, ...) \
    X(8, int8_t, INT8_MIN, INT8_MAX, __VA_ARGS__) \
    X(16, int16_t, INT16_MIN, INT16_MAX, __VA_ARGS__) \
    X(32, int32_t, INT32_MIN, INT32_MAX, __VA_ARGS__) \
    X(64, int64_t, INT64_MIN, INT64_MAX, __VA_ARGS__) \
    X(8u, uint8_t, 0, UINT8_MAX, __VA_ARGS__) \
    X(16u, uint16_t, 0, UINT16_MAX, __VA_ARGS__) \
    X(32u, uint32_t, 0, UINT32_MAX, __VA_ARGS__) \
    X(64u, uint64_t, 0, UINT64_MAX, __VA_ARGS__)

#define MPL_TYPES(X, ...) \
    MPL_INTEGER_TYPES(X, __VA_ARGS__) \
    X(f, float, -__builtin_inff(), __builtin_inff(), __VA_ARGS__) \
    X(d, double, -__builtin_inf(), __builtin_inf(), __VA_ARGS__)

/* `a` is the earlier value. */
#define MPL_ADD(a, b) ((a) + (b))
#define MPL_MUL(a, b) ((a) * (b))
#define MPL_MIN(a, b) ((b) < (a) ? (b) : (a))
#define MPL_MAX(a, b) ((b) > (a) ? (b) : (a))
#define MPL_AND(a, b) ((a) & (b))
#define MPL_OR(a, b) ((a) | (b))

#define MPL_ARITHMETIC_OF(suffix, T, least, greatest, X) \
    X(Add##suffix, T, MPL_ADD, (T)(-0.0)) \
    X(Mul##suffix, T, MPL_MUL, (T)1) \
    X(Min##suffix, T, MPL_MIN, (T)(greatest)) \
    X(Max##suffix, T, MPL_MAX, (T)(least))

#define MPL_BITWISE_OF(suffix, T, least, greatest, X) \
    X(And##suffix, T, MPL_AND, (T)(-1)) \
    X(Or##suffix, T, MPL_OR, (T)0)

/* X(name, type, operator, identity), from Add8 to Or64u. */
#define MPL_COMBINATIONS(X) MPL_TYPES(MPL_ARITHMETIC_OF, X) MPL_INTEGER_TYPES(MPL_BITWISE_OF, X)

#define MPL_SCALAR_OF(suffix, ...) MPL_SCALAR_##suffix,
typedef enum MplScalar { MPL_TYPES(MPL_SCALAR_OF, ) } MplScalar;

#define MPL_COMBINATION_OF(name, ...) MPL_COMBINATION_##name,
typedef enum MplCombination { MPL_COMBINATIONS(MPL_COMBINATION_OF) } MplCombination;

#define MPL_IS_FLOATING(T) ((T)0.5 != 0)

#endif
