/* UTF-8, the encoding of names and of wide literals' source, whatever the locale. */
#ifndef MPLC_SUPPORT_UTF8_H
#define MPLC_SUPPORT_UTF8_H

#include <stddef.h>
#include <stdint.h>

enum { UTF8_MAX_BYTES = 4, UNICODE_MAX = 0x10ffff };

/* Returns how many bytes it wrote. */
size_t utf8_encode(char *out, uint32_t code_point);

/* Returns how many bytes it read, or 0 if they are not UTF-8. */
size_t utf8_decode(const char *text, uint32_t *code_point);

#endif
