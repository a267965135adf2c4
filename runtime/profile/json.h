/* Writes JSON that is also safe inside an HTML script element. Each function takes the value's key,
   which is NULL in an array. */
#ifndef MPL_PROFILE_JSON_H
#define MPL_PROFILE_JSON_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct MplJson {
    FILE *out;
    bool needs_comma;
} MplJson;

/* `bracket` is one of {}[]. */
void mpl_json_open(MplJson *json, const char *key, char bracket);
void mpl_json_close(MplJson *json, char bracket);

void mpl_json_bool(MplJson *json, const char *key, bool value);
void mpl_json_integer(MplJson *json, const char *key, int64_t value);

/* What is not finite becomes null. */
void mpl_json_number(MplJson *json, const char *key, double value);

/* Bytes that are not UTF-8 are taken for Latin-1. */
void mpl_json_text(MplJson *json, const char *key, const char *text);
void mpl_json_base64(MplJson *json, const char *key, const uint8_t *bytes, int64_t size);

#endif
