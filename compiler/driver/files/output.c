#include "driver/files/output.h"

#include "driver/files/file.h"
#include "driver/files/path.h"
#include "driver/header.h"
#include "driver/report.h"

#include <string.h>
#include <sys/stat.h>

static const char *result_path(Arena *arena, const Options *options, const Input *first)
{
    if (options->dependencies.is_only && options->dependencies.path)
        return options->dependencies.path;
    if (options->output)
        return options->output;
    if (options->emit || options->goal >= GOAL_CHECK)
        return "-";
    if (options->goal == GOAL_LINK)
        return options->is_run ? "-" : "a.out";
    return path_with_suffix(arena, path_name(first->text),
                            options->goal == GOAL_OBJECT ? ".o" : ".s");
}

static const char *rule_path(Arena *arena, const Options *options, const Input *first,
                             const char *output)
{
    if (!options->dependencies.flag || options->dependencies.is_only)
        return NULL;
    if (options->dependencies.path)
        return options->dependencies.path;
    return path_with_suffix(arena, path_is_stream(output) ? path_name(first->text) : output, ".d");
}

static bool holds_source(const char *path)
{
    const char *suffix = path_suffix(path);
    struct stat status;
    return strlen(suffix) == 2 && strchr("mch", suffix[1]) && stat(path, &status) == 0 &&
           status.st_size > 0;
}

/* `mplc -o a.m b.m` is a slip, though a.m is no input. Only what mplc could have written there
   itself may be replaced: preprocessed text in a C file, or one of its own headers. */
static bool may_replace_source(Arena *arena, Goal goal, const char *path)
{
    Bytes text;
    if (goal == GOAL_HEADER)
        return file_read(arena, path, &text) && header_is_ours(text.data);
    return goal == GOAL_PREPROCESS && strcmp(path_suffix(path), ".m") != 0;
}

static bool may_write(Arena *arena, const Options *options, Goal goal, const char *path)
{
    if (path_is_stream(path) || strcmp(path, "/dev/null") == 0)
        return true;
    VEC_EACH (input, options->inputs)
        if (input->kind != INPUT_FLAG && file_is_same(input->text, path))
            return report_error("the output '%s' would overwrite the input '%s'", path,
                                input->text);
    return !holds_source(path) || may_replace_source(arena, goal, path) ||
           report_error("the output '%s' would overwrite a source file", path);
}

bool output_choose(Arena *arena, const Options *options, const Input *first, Output *output)
{
    output->path = result_path(arena, options, first);
    output->rule_path = rule_path(arena, options, first, output->path);
    /* Make rules are no more source than an object file is. */
    Goal goal = options->dependencies.is_only ? GOAL_OBJECT : options->goal;
    return may_write(arena, options, goal, output->path) &&
           (!output->rule_path || may_write(arena, options, GOAL_OBJECT, output->rule_path));
}

const char *output_side_path(Arena *arena, const Options *options, const Output *output,
                             const Input *source)
{
    struct stat status;
    const char *path = output->path;
    if (path_is_stream(path) || (stat(path, &status) == 0 && !S_ISREG(status.st_mode)))
        return NULL;
    if (options->goal != GOAL_LINK)
        return path;

    /* gcc's rule: prog-x.gcno, but a-x.gcno for a.out, and x.gcno if x.c alone makes x. */
    const char *stem = path_with_suffix(arena, path_name(source->text), "");
    if (strcmp(path_name(path), "a.out") == 0)
        path = path_with_suffix(arena, path, "");
    size_t files = options->inputs.count - options_count_inputs(options, INPUT_FLAG);
    if (files == 1 && strcmp(path_name(path), stem) == 0)
        return arena_printf(arena, "%s.o", path);
    return arena_printf(arena, "%s-%s.o", path, stem);
}
