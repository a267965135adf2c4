#include "driver/build.h"

#include "driver/compile.h"
#include "driver/files/file.h"
#include "driver/files/output.h"
#include "driver/files/path.h"
#include "driver/files/scratch.h"
#include "driver/report.h"
#include "driver/stale.h"
#include "driver/toolchain.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A stream into memory. */
typedef struct Buffer {
    FILE *stream;
    char *data;
    size_t size;
} Buffer;

/* One output file in the making, from some of the command's inputs. Nothing reaches its path, or
   that of its make rules, until all of it has succeeded. */
typedef struct Product {
    Arena *arena;
    const Options *options;
    const Toolchain *toolchain;
    const Input *inputs, *inputs_end;
    Output output;
    Buffer contents, rules;
} Product;

static void buffer_open(Buffer *buffer)
{
    buffer->stream = open_memstream(&buffer->data, &buffer->size);
    if (!buffer->stream) {
        report_error("out of memory");
        exit(EXIT_FAILURE);
    }
}

static void buffer_close(Buffer *buffer)
{
    fclose(buffer->stream);
    free(buffer->data);
}

static bool buffer_append_file(Arena *arena, Buffer *buffer, const char *path)
{
    Bytes bytes;
    if (!file_read(arena, path, &bytes))
        return false;
    fwrite(bytes.data, 1, bytes.size, buffer->stream);
    return true;
}

static bool buffer_save(Arena *arena, Buffer *buffer, const char *path, mode_t mode)
{
    if (fflush(buffer->stream) != 0 || ferror(buffer->stream))
        return report_error("out of memory");
    return file_write(arena, path, (Bytes){buffer->data, buffer->size}, mode);
}

static bool is_linking(const Options *options)
{
    return options->goal == GOAL_LINK && !options->emit;
}

/* cc names the files of --coverage and -gsplit-dwarf after its output, and records those names. So
   it first writes where they belong. */
static bool translate(Product *product, const Input *source, const char *stop, RuleRequest rule,
                      const char *output)
{
    Arena *arena = product->arena;
    const char *place = product->options->has_side_files && strcmp(stop, "-E") != 0
                            ? output_side_path(arena, product->options, &product->output, source)
                            : NULL;
    if (!place || product->options->goal == GOAL_CHECK)
        return toolchain_translate(product->toolchain, source, stop, rule, output);
    const char *beside = scratch_path_beside(arena, place);
    Bytes bytes;
    bool ok = toolchain_translate(product->toolchain, source, stop, rule, beside) &&
              file_read(arena, beside, &bytes) && file_write(arena, output, bytes, DEFFILEMODE);
    unlink(beside);
    return ok;
}

/* Returns the temporary file that holds what cc made of the source, or NULL. */
static const char *run_cc(Product *product, const Input *source, const char *stop)
{
    Arena *arena = product->arena;
    const char *output = scratch_path(arena, source->text, strcmp(stop, "-c") == 0 ? ".o" : "");
    RuleRequest rule = {0};
    if (product->output.rule_path) {
        rule.path = scratch_path(arena, source->text, ".d");
        rule.target =
            path_is_stream(product->output.path) || product->options->goal == GOAL_PREPROCESS
                ? path_with_suffix(arena, path_name(source->text), ".o")
                : product->output.path;
    }
    if (!translate(product, source, stop, rule, output))
        return NULL;
    /* cc writes no rule for a source that it does not preprocess. */
    if (rule.path && access(rule.path, F_OK) == 0 &&
        !buffer_append_file(arena, &product->rules, rule.path))
        return NULL;
    return output;
}

static bool append_cc_output(Product *product, const Input *source, const char *stop)
{
    const char *output = run_cc(product, source, stop);
    return output && buffer_append_file(product->arena, &product->contents, output);
}

static bool add_mpl_source(Product *product, Compilation *compilation, const Input *source,
                           FILE *out)
{
    if (source_is_utf16(
            source_load(product->arena, &compilation->diagnostics.sources, source->text)))
        return report_error("%s is in UTF-16; save it as UTF-8", source->text);
    const char *preprocessed = run_cc(product, source, "-E");
    Bytes text;
    if (!preprocessed || !file_read(product->arena, preprocessed, &text))
        return false;
    ParseInput input = {
        .path = source->text,
        .text = text.data,
        .size = text.size,
        .include_dir = product->toolchain->include_folder,
        .is_c89 = product->options->is_c89,
        .visibility = product->options->visibility,
    };
    return compile_add(compilation, &input, out);
}

/* All the product's MPL becomes one module, so that the passes see across its files. */
static bool compile_mpl(Product *product, FILE *out)
{
    Compilation compilation = compile_begin(product->arena, product->options);
    compilation.runtime_folder = product->toolchain->library_folder;
    bool ok = true;
    for (const Input *input = product->inputs; input < product->inputs_end; input++) {
        if (input_is_ir(input))
            return compile_ir(&compilation, input->text, out);
        if (input->kind == INPUT_MPL)
            ok &= add_mpl_source(product, &compilation, input, out);
    }
    return ok && compile_finish(&compilation, out);
}

static const char *first_mpl_path(const Product *product)
{
    const Input *input = product->inputs;
    while (input->kind != INPUT_MPL)
        input++;
    return input->text;
}

static const char *compile_mpl_to_object(Product *product)
{
    const char *path = scratch_path(product->arena, first_mpl_path(product), ".o");
    Buffer object;
    buffer_open(&object);
    bool ok = compile_mpl(product, object.stream) &&
              buffer_save(product->arena, &object, path, DEFFILEMODE);
    buffer_close(&object);
    return ok ? path : NULL;
}

/* Returns the temporary file that holds the executable or library, or NULL. */
static const char *link_inputs(Product *product)
{
    Arena *arena = product->arena;
    if (!stale_check_inputs(product->options))
        return NULL;
    Words words = {0};
    if (options_count_inputs(product->options, INPUT_MPL))
        VEC_PUSH(arena, words, compile_mpl_to_object(product));
    for (const Input *input = product->inputs; input < product->inputs_end; input++)
        if (input->kind != INPUT_MPL)
            VEC_PUSH(arena, words,
                     input_is_source(input) ? run_cc(product, input, "-c") : input->text);
    VEC_EACH (word, words)
        if (!*word)
            return NULL;

    const char *linked = scratch_path(
        arena, product->options->is_run ? first_mpl_path(product) : product->output.path, "");
    bool ok = toolchain_link(product->toolchain, words, linked) &&
              compile_check_link(arena, product->options, linked);
    return ok ? linked : NULL;
}

/* Replacing the process hands the program everything: streams, signals and the exit status. */
static bool become_program(const Product *product, const char *executable)
{
    Arena *arena = product->arena;
    Words argv = {0};
    VEC_PUSH(arena, argv, path_with_suffix(arena, first_mpl_path(product), ""));
    char **argument = product->options->run_arguments;
    do
        VEC_PUSH(arena, argv, *argument);
    while (*argument++);

    /* An emulator gets at the program through the descriptor, so then it has to stay open. */
    int descriptor = open(executable, O_RDONLY | (TARGET_IS_CROSS ? 0 : O_CLOEXEC));
    if (descriptor >= 0) {
        scratch_close();
        fexecve(descriptor, (char *const *)argv.items, environ);
    }
    return report_error("cannot run '%s': %s; TMPDIR can name another place for it", executable,
                        strerror(errno));
}

static bool product_fill(Product *product)
{
    const Options *options = product->options;
    const Input *first = product->inputs;
    if (is_linking(options)) {
        const char *linked = link_inputs(product);
        if (linked && options->is_run)
            return become_program(product, linked);
        return linked && buffer_append_file(product->arena, &product->contents, linked);
    }
    if (options->goal == GOAL_PREPROCESS) {
        bool ok = true;
        for (const Input *input = first; input < product->inputs_end; input++)
            if (input_is_source(input))
                ok &= append_cc_output(product, input, "-E");
        return ok;
    }
    if (options->emit || options->goal == GOAL_HEADER || first->kind == INPUT_MPL)
        return compile_mpl(product, product->contents.stream);
    if (options->goal == GOAL_CHECK)
        return run_cc(product, first, "-fsyntax-only") != NULL;
    return append_cc_output(product, first, options->goal == GOAL_ASSEMBLY ? "-S" : "-c");
}

static bool product_make(const Toolchain *toolchain, const Input *inputs, size_t count)
{
    Arena arena = {0};
    const Options *options = toolchain->options;
    Product product = {
        .arena = &arena,
        .options = options,
        .toolchain = toolchain,
        .inputs = inputs,
        .inputs_end = inputs + count,
    };
    buffer_open(&product.contents);
    buffer_open(&product.rules);

    bool ok = output_choose(&arena, options, inputs, &product.output) && product_fill(&product);
    if (ok && product.output.rule_path)
        ok = buffer_save(&arena, &product.rules, product.output.rule_path, DEFFILEMODE);
    if (ok && (options->goal != GOAL_CHECK || options->emit))
        ok = buffer_save(&arena, &product.contents, product.output.path,
                         is_linking(options) ? ACCESSPERMS : DEFFILEMODE);

    buffer_close(&product.contents);
    buffer_close(&product.rules);
    arena_free(&arena);
    return ok;
}

static bool check_input(const Options *options, const Input *input)
{
    struct stat status;
    if (input->kind == INPUT_FLAG || path_is_stream(input->text))
        return true;
    if (stat(input->text, &status) != 0 || access(input->text, R_OK) != 0)
        return report_error("cannot read '%s': %s", input->text, strerror(errno));
    if (S_ISDIR(status.st_mode))
        return report_error("cannot read '%s': %s", input->text, strerror(EISDIR));
    if (input->kind == INPUT_BINARY && options->goal != GOAL_LINK && !options->no_warnings)
        report_warning("'%s' is unused, as nothing is linked; if it is MPL, put '-x mpl' before it",
                       input->text);
    return true;
}

bool build_run(Arena *arena, const Options *options)
{
    bool ok = true;
    VEC_EACH (input, options->inputs)
        ok &= check_input(options, input);
    Toolchain toolchain;
    if (!ok || !toolchain_find(arena, options, &toolchain) || !scratch_open())
        return false;

    if (options_separates_sources(options)) {
        VEC_EACH (input, options->inputs)
            if (input->kind == INPUT_MPL || (input_is_source(input) && !options->emit))
                ok &= product_make(&toolchain, input, 1);
    } else {
        ok = product_make(&toolchain, options->inputs.items, options->inputs.count);
    }
    scratch_close();
    return ok;
}
