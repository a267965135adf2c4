/* Turns the preprocessor's output into a syntax tree. */
#ifndef MPLC_SYNTAX_PARSE_H
#define MPLC_SYNTAX_PARSE_H

#include "support/diagnostics.h"
#include "support/visibility.h"

typedef struct AstUnit AstUnit;

typedef struct ParseInput {
    const char *path; /* the source file's name; it must outlive the tree */
    const char *text; /* with line markers */
    size_t size;
    const char *include_dir; /* mplc's own headers, as given to -isystem; or NULL */
    bool is_c89;             /* `restrict` is a name, and `inline` has GNU's old meaning */
    Visibility visibility;   /* -fvisibility */
} ParseInput;

/* Always returns a tree. After a syntax error it lacks the broken parts, and is still worth
   checking for further errors. */
AstUnit *parse_unit(Arena *arena, Diagnostics *diagnostics, const ParseInput *input);

#endif
