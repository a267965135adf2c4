/* The IR's text as a row of tokens, and a place in it. */
#ifndef MPLC_IR_TEXT_TOKENS_H
#define MPLC_IR_TEXT_TOKENS_H

#include "support/diagnostics.h"

#include <setjmp.h>
#include <stdint.h>

/* A punctuation mark, or a run of anything else but space. "\n" ends each line that is not blank,
   and "" the text. */
typedef struct IrToken {
    const char *text;
    Location location;
} IrToken;

typedef struct IrTokens {
    Arena *arena;
    Diagnostics *diagnostics;
    const IrToken *next;
    jmp_buf on_error;
} IrTokens;

void tokens_scan(IrTokens *tokens, const SourceFile *file, const char *text, size_t size);

/* Both report an error and jump to on_error. */
_Noreturn void tokens_fail(IrTokens *tokens, const IrToken *at, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
_Noreturn void tokens_want(IrTokens *tokens, const char *what);

bool token_is(const IrToken *token, const char *text);

/* The first token of the next line, or the last of all. */
const IrToken *token_next_line(const IrToken *token);

/* Take the words, which have spaces between them, if they come next. */
bool tokens_accept(IrTokens *tokens, const char *words);
void tokens_expect(IrTokens *tokens, const char *words);

bool tokens_at_integer(const IrTokens *tokens);
int64_t tokens_integer(IrTokens *tokens, int64_t least, int64_t most);

/* Decodes the quoted string at `*text`, a part of `token`, and moves past it. A zero follows. */
const char *tokens_string(IrTokens *tokens, const IrToken *token, const char **text, size_t *size);

#endif
