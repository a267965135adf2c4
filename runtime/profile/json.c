#include "profile/json.h"

#include <inttypes.h>
#include <math.h>

static void start_value(MplJson *json, const char *key)
{
    if (json->needs_comma)
        putc(',', json->out);
    if (key)
        fprintf(json->out, "\"%s\":", key);
    json->needs_comma = true;
}

void mpl_json_open(MplJson *json, const char *key, char bracket)
{
    start_value(json, key);
    putc(bracket, json->out);
    json->needs_comma = false;
}

void mpl_json_close(MplJson *json, char bracket)
{
    putc(bracket, json->out);
    json->needs_comma = true;
}

void mpl_json_bool(MplJson *json, const char *key, bool value)
{
    start_value(json, key);
    fputs(value ? "true" : "false", json->out);
}

void mpl_json_integer(MplJson *json, const char *key, int64_t value)
{
    start_value(json, key);
    fprintf(json->out, "%" PRId64, value);
}

void mpl_json_number(MplJson *json, const char *key, double value)
{
    start_value(json, key);
    if (isfinite(value))
        fprintf(json->out, "%.9g", value);
    else
        fputs("null", json->out);
}

/* The length of the UTF-8 sequence for a character beyond ASCII, or 0 if there is none here. */
static int sequence_length(const unsigned char *text)
{
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    if (*text < 0xc0 || *text >= 0xf8)
        return 0;
    int length = 2 + (*text >= 0xe0) + (*text >= 0xf0);
    uint32_t code = *text & 0x7f >> length;
    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3f);
    }
    bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= least[length] && code <= 0x10ffff && !is_surrogate ? length : 0;
}

void mpl_json_text(MplJson *json, const char *key, const char *text)
{
    start_value(json, key);
    putc('"', json->out);
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        int length = sequence_length(at);
        if (length)
            fwrite(at, 1, length, json->out);
        else if (*at == '"' || *at == '\\' || *at == '\n')
            fprintf(json->out, "\\%c", *at == '\n' ? 'n' : *at);
        else if (*at < ' ' || *at > '~' || *at == '<')
            fprintf(json->out, "\\u%04x", *at);
        else
            putc(*at, json->out);
        at += length ? length : 1;
    }
    putc('"', json->out);
}

void mpl_json_base64(MplJson *json, const char *key, const uint8_t *bytes, int64_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    start_value(json, key);
    putc('"', json->out);
    for (int64_t at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (int i = 0; i < 3; i++)
            group = group << 8 | (at + i < size ? bytes[at + i] : 0);
        for (int i = 0; i < 4; i++)
            putc_unlocked(at + i <= size ? digits[group >> 6 * (3 - i) & 63] : '=', json->out);
    }
    putc('"', json->out);
}
