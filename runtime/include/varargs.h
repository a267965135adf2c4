/* Variable arguments as they were before <stdarg.h>: `report(va_alist) va_dcl { ... }`. */
#ifndef _MPL
#include_next <varargs.h>
#elif !defined va_dcl
#include <stdarg.h>

#define va_alist __mpl_va_alist
#define va_dcl
#undef va_start
#define va_start(list) __builtin_va_start(list)
#endif
