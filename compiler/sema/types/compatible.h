/* The relations between types that C11 6.2.7 and 6.3.1 define. */
#ifndef MPLC_SEMA_TYPES_COMPATIBLE_H
#define MPLC_SEMA_TYPES_COMPATIBLE_H

#include "sema/types/type.h"

bool type_compatible(const Type *a, const Type *b);

/* Overlooks the outermost qualifiers, `plural` among them. */
bool type_compatible_unqualified(const Type *a, const Type *b);

/* Of two compatible types. */
const Type *type_composite(Arena *arena, const Type *a, const Type *b);

/* These keep `plural` and drop the other qualifiers. */
const Type *type_promoted(Arena *arena, const Type *type);
const Type *type_promoted_argument(Arena *arena, const Type *type);

/* The usual arithmetic conversions, for promoted types. Plural if either is. */
const Type *type_common(Arena *arena, const Type *a, const Type *b);

/* Old programs take each of these results for the other. */
bool type_is_void_or_int(const Type *type);

/* The integer type of 1, 2, 4 or 8 bytes. */
const Type *type_integer(int64_t size, bool is_signed);

/* A type as MPL writes it. (spelling.c) */
const char *type_spelling(Arena *arena, const Type *type);

#endif
