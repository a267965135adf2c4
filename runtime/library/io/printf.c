/* p_printf and its kin: each active PE prints in turn. */
#include "host/escape.h"
#include "library/call.h"
#include "library/io/format.h"

#include <stdio.h>
#include <stdlib.h>

/* The format is the parameter at this position. */
static MplFormatCall format_for(const MplCall *call, int position, MplPiece piece, int64_t count,
                                const MplArgument *arguments)
{
    return (MplFormatCall){call->name, piece.pes, mpl_call_view(call, position, piece), count,
                           arguments};
}

static void print_each(MplCall call, int position, FILE *stream, int64_t count,
                       const MplArgument *arguments)
{
    if (!stream)
        mpl_fail(mpl_call_site(), "%s was given a null stream", call.name);
    MPL_EACH_PIECE (piece) {
        MplFormatCall format = format_for(&call, position, piece, count, arguments);
        int32_t *written = mpl_call_results(&call, piece);
        MPL_EACH_ACTIVE_IN (pe, piece)
            written[pe] = mpl_format(stream, &format, pe);
    }
}

MPL_ROUTINE void p_printf(int64_t count, const MplArgument *arguments)
{
    print_each(MPL_CALL(sizeof(int), MPL_POINTER), 0, stdout, count, arguments);
}

MPL_ROUTINE void p_fprintf(FILE *stream, int64_t count, const MplArgument *arguments)
{
    print_each(MPL_CALL(sizeof(int), MPL_SINGULAR, MPL_POINTER), 1, stream, count, arguments);
}

static void store_text(const char *name, MplStrip to, const char *text)
{
    mpl_check_target(name, to.pe, to.offset, to.bytes + 1);
    MPL_ON_PES(put, to, text, 0);
    MPL_ON_PES(put, (MplStrip){to.pe, 1, to.offset + to.bytes, 1}, "", 0);
}

typedef struct Draft {
    FILE *stream;
    char *text;
    size_t length;
} Draft;

static void close_draft(void *argument)
{
    Draft *draft = argument;

    fclose(draft->stream);
    free(draft->text);
}

/* The buffers' sizes, if they have a limit, come between them and the format. */
static void store_each(MplCall call, bool has_sizes, int64_t count, const MplArgument *arguments)
{
    Draft draft;
    MplEscape escape;
    FILE *stream = draft.stream = open_memstream(&draft.text, &draft.length);
    if (!stream)
        mpl_fail(mpl_call_site(), "out of memory");

    mpl_escape_watch(&escape, close_draft, &draft);
    MPL_EACH_PIECE (piece) {
        const uint64_t *buffers = mpl_call_view(&call, 0, piece);
        const uint64_t *sizes = has_sizes ? mpl_call_view(&call, 1, piece) : NULL;
        MplFormatCall format = format_for(&call, 1 + has_sizes, piece, count, arguments);
        int32_t *written = mpl_call_results(&call, piece);
        MPL_EACH_ACTIVE_IN (pe, piece) {
            fseek(stream, 0, SEEK_SET);
            written[pe] = mpl_format(stream, &format, pe);
            fflush(stream);
            if (sizes && !sizes[pe])
                continue;
            int64_t kept = sizes && draft.length >= sizes[pe] ? sizes[pe] - 1 : draft.length;
            store_text(call.name, (MplStrip){pe, 1, buffers[pe], kept}, draft.text);
        }
    }
    mpl_escape_end(&escape, true);
}

MPL_ROUTINE void p_sprintf(int64_t count, const MplArgument *arguments)
{
    store_each(MPL_CALL(sizeof(int), MPL_POINTER, MPL_POINTER), false, count, arguments);
}

MPL_ROUTINE void p_snprintf(int64_t count, const MplArgument *arguments)
{
    store_each(MPL_CALL(sizeof(int), MPL_POINTER, sizeof(size_t), MPL_POINTER), true, count,
               arguments);
}

MPL_ROUTINE void p_putchar(void)
{
    MplCall call = MPL_CALL(sizeof(int), sizeof(int));

    MPL_EACH_PIECE (piece) {
        const int32_t *characters = mpl_call_view(&call, 0, piece);
        int32_t *results = mpl_call_results(&call, piece);
        MPL_EACH_ACTIVE_IN (pe, piece)
            results[pe] = putchar(characters[pe]);
    }
}
