/* p_printf and its kin: each active PE prints in turn. */
#include "library/call.h"
#include "library/io/format.h"

#include <stdio.h>
#include <stdlib.h>

static void print_each(FILE *stream, const MplFormatCall *format, int32_t *written)
{
    if (!stream)
        mpl_fail(mpl_call_site(), "%s was given a null stream", format->name);
    MPL_EACH_ACTIVE (pe)
        written[pe] = mpl_format(stream, format, pe);
    MPL_ON_PES(commit);
}

MPL_ROUTINE void p_printf(int64_t count, const MplArgument *arguments)
{
    MplCall call = MPL_CALL(sizeof(int), MPL_POINTER);
    print_each(stdout, &(MplFormatCall){call.name, mpl_call_view(&call, 0), count, arguments},
               mpl_call_results(&call));
}

MPL_ROUTINE void p_fprintf(FILE *stream, int64_t count, const MplArgument *arguments)
{
    MplCall call = MPL_CALL(sizeof(int), MPL_SINGULAR, MPL_POINTER);
    print_each(stream, &(MplFormatCall){call.name, mpl_call_view(&call, 1), count, arguments},
               mpl_call_results(&call));
}

/* `sizes` is NULL if the buffers have no limit. */
static void store_each(const uint64_t *buffers, const uint64_t *sizes, const MplFormatCall *format,
                       int32_t *written)
{
    char *text;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    if (!stream)
        mpl_fail(mpl_call_site(), "out of memory");

    MPL_EACH_ACTIVE (pe) {
        fseek(stream, 0, SEEK_SET);
        written[pe] = mpl_format(stream, format, pe);
        fflush(stream);
        if (sizes && !sizes[pe])
            continue;
        int64_t kept = sizes && length >= sizes[pe] ? sizes[pe] - 1 : length;
        mpl_check_target(format->name, pe, buffers[pe], kept + 1);
        MPL_ON_PES(put, (MplStrip){pe, 1, buffers[pe], kept}, text, 0);
        MPL_ON_PES(put, (MplStrip){pe, 1, buffers[pe] + kept, 1}, "", 0);
    }
    fclose(stream);
    free(text);
    MPL_ON_PES(commit);
}

MPL_ROUTINE void p_sprintf(int64_t count, const MplArgument *arguments)
{
    MplCall call = MPL_CALL(sizeof(int), MPL_POINTER, MPL_POINTER);
    store_each(mpl_call_view(&call, 0), NULL,
               &(MplFormatCall){call.name, mpl_call_view(&call, 1), count, arguments},
               mpl_call_results(&call));
}

MPL_ROUTINE void p_snprintf(int64_t count, const MplArgument *arguments)
{
    MplCall call = MPL_CALL(sizeof(int), MPL_POINTER, sizeof(size_t), MPL_POINTER);
    store_each(mpl_call_view(&call, 0), mpl_call_view(&call, 1),
               &(MplFormatCall){call.name, mpl_call_view(&call, 2), count, arguments},
               mpl_call_results(&call));
}

MPL_ROUTINE void p_putchar(void)
{
    MplCall call = MPL_CALL(sizeof(int), sizeof(int));
    const int32_t *characters = mpl_call_view(&call, 0);
    int32_t *results = mpl_call_results(&call);

    MPL_EACH_ACTIVE (pe)
        results[pe] = putchar(characters[pe]);
    MPL_ON_PES(commit);
}
