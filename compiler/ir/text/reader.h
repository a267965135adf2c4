/* The parser's state, and how it reads names, values and attributes. */
#ifndef MPLC_IR_TEXT_READER_H
#define MPLC_IR_TEXT_READER_H

#include "ir/build.h"
#include "ir/text/schema.h"
#include "ir/text/tokens.h"

/* The numbers in names index arrays. Sizes are added up, which must not overflow. */
enum { READER_MOST_ID = 1 << 22 };
#define READER_MOST_SIZE (INT64_C(1) << 48)

/* A label's name, and the place for what it turns out to name. */
typedef struct Jump {
    const IrToken *name;
    IrInst *inst;
    int entry; /* which case, or -1 for the target */
} Jump;

/* The names of one function. */
typedef struct ReaderScope {
    Map objects, values, labels;
    Map written_types; /* from a variable's name to the token for its type, in a write to it */
    VEC(Jump) jumps;
} ReaderScope;

typedef struct Reader {
    IrTokens tokens;
    IrBuilder builder;
    Map globals, numbers; /* objects, by name and by number */
    ReaderScope scope;
} Reader;

/* A name as written, less its sigil. `id` is -1 if it has no number, and `name` NULL if only that.
 */
typedef struct ReaderName {
    const char *name;
    int id;
} ReaderName;

ReaderName reader_name(Reader *reader, const IrToken *token, const char *text);

IrType reader_type(Reader *reader);
IrObject *reader_object(Reader *reader);

/* The temp or variable that `token` names, which is new unless it is a variable of that type. */
IrValue *reader_define(Reader *reader, const IrToken *token, IrType type);

bool reader_at_constant(const Reader *reader);
bool reader_at_value(const Reader *reader);
IrValue *reader_value(Reader *reader, IrType usual);

/* Reads one of the attributes into `record`, if one comes next. */
bool reader_attribute(Reader *reader, const IrAttribute *attributes, void *record);

/* The same for one that begins with a dot, at the start of `*suffixes`. */
bool reader_suffix(const char **suffixes, const IrAttribute *attributes, void *record);

/* A function's instructions, up to and with its closing brace. */
void reader_body(Reader *reader);

#endif
