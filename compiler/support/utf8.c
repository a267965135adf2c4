#include "support/utf8.h"

static size_t encoded_length(uint32_t code_point)
{
    return 1 + (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
}

size_t utf8_encode(char *out, uint32_t code_point)
{
    static const unsigned char leads[] = {0, 0, 0xc0, 0xe0, 0xf0};
    size_t length = encoded_length(code_point);
    for (size_t i = length - 1; i > 0; i--, code_point >>= 6)
        out[i] = (char)(0x80 | (code_point & 0x3f));
    out[0] = (char)(leads[length] | code_point);
    return length;
}

size_t utf8_decode(const char *text, uint32_t *code_point)
{
    unsigned char lead = (unsigned char)text[0];
    size_t length = 1 + (lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0);
    *code_point = length == 1 ? lead : lead & (0xffU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        *code_point = *code_point << 6 | (text[i] & 0x3f);
    }
    return encoded_length(*code_point) == length && *code_point <= UNICODE_MAX ? length : 0;
}
