/* What C's types are on the machine compiled for: x86-64 (System V) or AArch64 (AAPCS64). */
#ifndef MPLC_SEMA_TYPES_TARGET_H
#define MPLC_SEMA_TYPES_TARGET_H

#include "sema/types/type.h"
#include "support/platform.h"

enum {
    TARGET_CHAR_IS_SIGNED = !TARGET_IS_AARCH64,
    TARGET_POINTER_SIZE = 8,
    TARGET_LDOUBLE_SIZE = 16,
    TARGET_MAX_ALIGN = 16,
    TARGET_UNNAMED_BIT_FIELDS_ALIGN = TARGET_IS_AARCH64, /* whether they align their record */
};

#define TARGET_SIZE_T TYPE_ULONG
#define TARGET_PTRDIFF_T TYPE_LONG
#define TARGET_WCHAR_T (TARGET_IS_AARCH64 ? TYPE_UINT : TYPE_INT)

/* An array of one struct on x86-64, and a struct on AArch64. */
const Type *target_va_list(Arena *arena);

/* Writes a floating value as the target holds it in memory. */
void target_store_floating(unsigned char *bytes, TypeKind kind, Real value);

/* AAPCS64 passes a struct or union by these two: whether it is nothing but scalars of one floating
   type, and its alignment leaving aside any attribute on the whole of it. */
bool target_is_homogeneous(const Type *type);
int64_t target_member_align(const Type *type);

#endif
