/* What C's types are on the machine compiled for: x86-64 with the System V ABI. */
#ifndef MPLC_SEMA_TARGET_H
#define MPLC_SEMA_TARGET_H

#include "sema/type.h"

enum {
    TARGET_CHAR_IS_SIGNED = true,
    TARGET_POINTER_SIZE = 8,
    TARGET_LDOUBLE_SIZE = 16,
    TARGET_MAX_ALIGN = 16,
    TARGET_UNNAMED_BIT_FIELDS_ALIGN = false, /* whether they raise their record's alignment */
};

#define TARGET_SIZE_T TYPE_ULONG
#define TARGET_PTRDIFF_T TYPE_LONG
#define TARGET_WCHAR_T TYPE_INT

const Type *target_va_list(Arena *arena);

/* Writes a floating value as the target holds it in memory. */
void target_store_floating(unsigned char *bytes, TypeKind kind, long double value);

#endif
