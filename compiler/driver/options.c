#include "driver/options.h"

#include "driver/files/path.h"
#include "driver/response.h"
#include "runtime/abi/abi.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { MAX_RESPONSE_FILES = 2000 };

typedef enum Action {
    PASS_ON,   /* to the row's routes, if it has any */
    SWITCH_ON, /* the setting is the place of a bool in Options */
    SWITCH_OFF,
    SKIP_MPL, /* the flag does something to C that mplc cannot do to MPL */
    SET_GOAL,
    SET_EMIT,
    SET_OUTPUT,
    SET_LANGUAGE,
    SET_STANDARD,
    SET_LEVEL,
    SET_SHAPE,
    SET_BACKEND,
    SET_CPU,
    SET_CONTRACT,
    SET_FAST_MATH,
    SET_SHARED,
    SET_TRACE,
    SET_PASSES,
    SET_REMARKS,
    SET_COLOR,
    SET_VISIBILITY,
    SET_STACK_PROTECTOR,
    SET_CONTROL_FLOW,
    SET_RULE_ALSO,
    SET_RULE_ONLY,
    SET_RULE_PATH,
    SET_RULE_TARGET,
    ADD_LIBRARY,
    ADD_LIBRARY_FOLDER,
    ADD_NOT_BUILTIN,
    ADD_PREFIX_MAP,
    REFUSE_STATIC,
} Action;

/* Which runs of cc get the flag. IN_PLACE keeps its position among the files to link, TEXT
   is for the goal -E alone, and FOREIGN for languages other than C. A flag marked SIDE_FILES has cc
   write more files beside an object. */
enum { CPP = 1, CC = 2, LD = 4, IN_PLACE = 8, TEXT = 16, FOREIGN = 32, SIDE_FILES = 64 };

/* A pattern lists spellings. One that ends in `*` takes the rest of the word as its value; one that
   ends in `_` takes the next word if there is no rest. */
typedef struct Rule {
    const char *patterns;
    Action action;
    unsigned routes;
    int setting;
} Rule;

#define ON(member, routes) SWITCH_ON, routes, offsetof(Options, member)
#define OFF(member, routes) SWITCH_OFF, routes, offsetof(Options, member)

/* The first row that matches counts. */
static const Rule rules[] = {
    {"--help", SET_GOAL, 0, GOAL_HELP},
    {"--version", SET_GOAL, 0, GOAL_VERSION},
    {"--print-runtime-dir", SET_GOAL, 0, GOAL_RUNTIME_FOLDER},
    {"--header", SET_GOAL, 0, GOAL_HEADER},
    {"-E", SET_GOAL, 0, GOAL_PREPROCESS},
    {"-fsyntax-only", SET_GOAL, 0, GOAL_CHECK},
    {"-S", SET_GOAL, 0, GOAL_ASSEMBLY},
    {"-c", SET_GOAL, 0, GOAL_OBJECT},
    {"--emit=*", SET_EMIT, 0, 0},
    {"--shape=*", SET_SHAPE, 0, 0},
    {"--trace-passes", SET_TRACE, 0, 0},
    {"--passes=*", SET_PASSES, 0, 0},
    {"--remarks", SET_REMARKS, 0, 0},
    {"--profile", ON(is_profiled, 0)},
    {"--check", ON(is_checked, 0)},
    {"--gpu", SET_BACKEND, 0, MPL_ON_OPENCL},
    {"--mpi", SET_BACKEND, 0, MPL_ON_MPI},
    {"-o_", SET_OUTPUT, 0, 0},
    {"-x_", SET_LANGUAGE, 0, 0},
    {"-v", ON(is_verbose, 0)},

    {"-O*", SET_LEVEL, 0, 0},
    {"-g0 -ggdb0", OFF(has_debug_info, CC)},
    {"-gsplit-dwarf", ON(has_debug_info, CC | SIDE_FILES)},
    {"-gz*", PASS_ON, CC | LD, 0},
    {"-gno-* -gcolumn-info -grecord-gcc-switches -gstrict-dwarf", PASS_ON, CC, 0},
    {"-g*", ON(has_debug_info, CC)},
    {"-fdebug-prefix-map=*", ADD_PREFIX_MAP, CC, 0},
    {"-ffile-prefix-map=*", ADD_PREFIX_MAP, CPP | CC, 0},
    {"-march=*", SET_CPU, CC, 0},
    {"-ffp-contract=*", SET_CONTRACT, CC, 0},
    {"-ffast-math", SET_FAST_MATH, CC, true},
    {"-fno-fast-math", SET_FAST_MATH, CC, false},
    {"-fwrapv -fno-strict-overflow", ON(signed_wraps, CC)},
    {"-fno-wrapv -fstrict-overflow", OFF(signed_wraps, CC)},
    {"-fno-builtin", ON(codegen.no_builtins, CC)},
    {"-fbuiltin", OFF(codegen.no_builtins, CC)},
    {"-fno-builtin-*", ADD_NOT_BUILTIN, CC, 0},
    {"-fvisibility=*", SET_VISIBILITY, CC, 0},
    {"-fno-stack-protector -fstack-protector-explicit", SET_STACK_PROTECTOR, CPP | CC,
     PROTECT_NONE},
    {"-fstack-protector", SET_STACK_PROTECTOR, CPP | CC, PROTECT_STRINGS},
    {"-fstack-protector-strong", SET_STACK_PROTECTOR, CPP | CC, PROTECT_STRONG},
    {"-fstack-protector-all", SET_STACK_PROTECTOR, CPP | CC, PROTECT_ALL},
    {"-fstack-clash-protection", ON(codegen.probes_stack, CC)},
    {"-fno-stack-clash-protection", OFF(codegen.probes_stack, CC)},
    {"-fcf-protection=none -fcf-protection=check", SET_CONTROL_FLOW, CC, 0},
    {"-fcf-protection=branch", SET_CONTROL_FLOW, CC, PROTECT_BRANCHES},
    {"-fcf-protection=return", SET_CONTROL_FLOW, CC, PROTECT_RETURNS},
    {"-fcf-protection*", SET_CONTROL_FLOW, CC, PROTECT_BRANCHES | PROTECT_RETURNS},
    {"-fno-omit-frame-pointer", ON(codegen.keeps_frame_pointer, CC)},
    {"-fomit-frame-pointer", OFF(codegen.keeps_frame_pointer, CC)},
    {"-ffunction-sections", ON(codegen.function_sections, CC)},
    {"-fdata-sections", ON(codegen.data_sections, CC)},
    /* MPL's code is always fit for a shared library, so for it these only set macros. */
    {"-fPIC -fpic -fPIE -fpie -fno-PIE -fno-pie -fno-PIC -fno-pic", PASS_ON, CPP | CC, 0},

    {"-std=* -ansi", SET_STANDARD, CPP | CC, 0},
    {"-D_ -U_ -I_ -include_ -imacros_ -isystem_ -iquote_ -idirafter_ -nostdinc -undef "
     "-trigraphs -H -MP -MG -Wp,* -fmacro-prefix-map=*",
     PASS_ON, CPP | CC, 0},
    {"-P -C -dM -dD", PASS_ON, TEXT, 0},
    {"-MD -MMD", SET_RULE_ALSO, 0, 0},
    {"-M -MM", SET_RULE_ONLY, CPP | CC, 0},
    {"-MF_", SET_RULE_PATH, 0, 0},
    {"-MT_ -MQ_", SET_RULE_TARGET, CPP | CC, 0},

    {"-l_", ADD_LIBRARY, 0, 0},
    {"-shared", SET_SHARED, LD, 0},
    {"-static", REFUSE_STATIC, 0, 0},
    {"-Wl,* -Xlinker_ -rdynamic -u_", PASS_ON, IN_PLACE, 0},
    {"-L_", ADD_LIBRARY_FOLDER, LD, 0},
    {"-z_ -s -pie -no-pie -static-libgcc -fuse-ld=*", PASS_ON, LD, 0},
    {"-pthread --sysroot=* -B_", PASS_ON, CPP | CC | LD, 0},
    {"-fopenmp -fsanitize=* -p -pg", SKIP_MPL, CC | LD, 0},
    {"-fprofile-arcs -ftest-coverage --coverage", SKIP_MPL, CC | LD | SIDE_FILES, 0},
    {"-traditional", SKIP_MPL, 0, 0},

    {"-w", ON(no_warnings, CPP | CC)},
    {"-Wall -Wextra -W", ON(all_warnings, CC)},
    {"-Werror", ON(warnings_are_errors, CPP | CC)},
    {"-Wno-error", OFF(warnings_are_errors, CPP | CC)},
    {"-Wno-inactive-fetch", ON(allows_inactive_fetch, 0)},
    {"-Winactive-fetch", OFF(allows_inactive_fetch, 0)},
    {"-W* -pedantic -pedantic-errors", PASS_ON, CC, 0},
    {"-fdiagnostics-color -fdiagnostics-color=always", SET_COLOR, CPP | CC, COLOR_ALWAYS},
    {"-fdiagnostics-color=never -fno-diagnostics-color", SET_COLOR, CPP | CC, COLOR_NEVER},
    {"-fdiagnostics-color=auto", SET_COLOR, CPP | CC, COLOR_AUTO},

    /* These tune C or its messages. None changes what a correct program means, so MPL does without.
       It never relies on strict aliasing, and exceptions always pass through it. */
    {"-m64 -mtune=* -pipe -mcpu=* -fno-unroll-loops -fno-tree-vectorize "
     "-fno-semantic-interposition "
     "-fcommon -fno-common -fstrict-aliasing -fno-strict-aliasing -fno-math-errno -funroll-loops "
     "-funroll-all-loops -finline-functions -ftree-vectorize -fno-plt -fexceptions -fno-exceptions "
     "-fasynchronous-unwind-tables -fno-asynchronous-unwind-tables -fmessage-length=* "
     "-fmax-errors=*",
     PASS_ON, CC, 0},
    {"-fpermissive", PASS_ON, FOREIGN, 0},

    /* These ask for what happens anyway, or for nothing that today's machines have. */
    {TARGET_IS_AARCH64 ? "-funsigned-char" : "-fsigned-char", PASS_ON, 0, 0},
    {"-flto* -ffat-lto-objects -fstrength-reduce -Zq -Zn -hprofile "
     "-nohprofile",
     PASS_ON, 0, 0},
};

static const struct {
    const char *flag;
    Optimization optimization;
} optimizations[] = {
#define ALIAS(constant, name) {"-fno-" name, OPTIMIZE_##constant},
#define X(constant, name, help) ALIAS(constant, name)
    OPTIMIZATIONS(X) OPTIMIZATION_ALIASES(ALIAS)
#undef X
#undef ALIAS
};

static const char c89_names[] = "c89 c90 gnu89 gnu90 iso9899:1990 iso9899:199409";

typedef struct Parser {
    Arena *arena;
    Options *options;
    char **next;
    const char *language; /* -x, or NULL to go by the suffix */
    const char *level;    /* the last -O, as cc spells it */
    bool has_math_flag;   /* -ffast-math or its opposite, which outrank -Ofast */
    bool has_contract_flag;
    int response_files;
    Words skipped; /* the flags that do nothing to MPL */
} Parser;

/* One flag as it was written: `word`, and `value` too if that is a word of its own. */
typedef struct Flag {
    const char *word, *value;
    bool is_split;
} Flag;

static bool equal(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

/* Finds the first of `patterns` that fits the word, and fills in the flag's value. */
static bool flag_match(Flag *flag, const char *patterns)
{
    for (const char *pattern = patterns; *pattern; pattern += strspn(pattern, " ")) {
        size_t length = strcspn(pattern, " ");
        char last = pattern[length - 1];
        size_t stem = length - (last == '*' || last == '_');
        if (strncmp(flag->word, pattern, stem) == 0 && (stem < length || !flag->word[stem])) {
            flag->value = flag->word + stem;
            flag->is_split = last == '_' && !*flag->value;
            return true;
        }
        pattern += length;
    }
    return false;
}

/* Returns the word's place among the space-separated `choices`, or -1. */
static int choice_index(const char *word, const char *choices)
{
    for (int index = 0; *choices; index++) {
        size_t length = strcspn(choices, " ");
        if (strlen(word) == length && strncmp(word, choices, length) == 0)
            return index;
        choices += length + (choices[length] == ' ');
    }
    return -1;
}

static void route_word(Parser *parser, unsigned routes, const char *word)
{
    Options *options = parser->options;
    if (routes & CPP)
        VEC_PUSH(parser->arena, options->cpp_flags, word);
    if (routes & CC)
        VEC_PUSH(parser->arena, options->c_flags, word);
    if (routes & LD)
        VEC_PUSH(parser->arena, options->link_flags, word);
    if (routes & TEXT)
        VEC_PUSH(parser->arena, options->text_flags, word);
    if (routes & FOREIGN)
        VEC_PUSH(parser->arena, options->foreign_flags, word);
    options->has_side_files |= (routes & SIDE_FILES) != 0;
    if (routes & IN_PLACE)
        VEC_PUSH(parser->arena, options->inputs, (Input){INPUT_FLAG, word});
}

static const char *expected(Parser *parser, const Flag *flag, const char *what)
{
    return arena_printf(parser->arena, "invalid '%s%s%s': expected %s", flag->word,
                        flag->is_split ? " " : "", flag->is_split ? flag->value : "", what);
}

static const char *parse_level(Parser *parser, const Flag *flag)
{
    const char *value = flag->value;
    int level = 0;
    if (!*value || equal(value, "g"))
        level = 1;
    else if (choice_index(value, "s z") >= 0)
        level = 2;
    else if (choice_index(value, "fast max") >= 0)
        level = 3;
    else if (isdigit((unsigned char)value[0]) && !value[1])
        level = value[0] > '3' ? 3 : value[0] - '0';
    else
        return expected(parser, flag, "-O0, -O1, -O2 or -O3");

    parser->options->passes.level = parser->options->codegen.level = level;
    parser->level = equal(value, "max") ? "-O3" : flag->word;
    return NULL;
}

/* Returns 0 for what is no number, and something too large for what is. */
static long long parse_side(const char **text)
{
    if (!isdigit((unsigned char)**text))
        return 0;
    char *end = NULL;
    long long side = strtoll(*text, &end, 10);
    *text = end;
    return side > MPL_MAX_PES ? MPL_MAX_PES + 1 : side;
}

static const char *parse_shape(Parser *parser, const Flag *flag)
{
    const char *text = flag->value;
    long long width = parse_side(&text), height = 0;
    if (*text == 'x' || *text == 'X') {
        text++;
        height = parse_side(&text);
    }
    if (*text || width * height == 0)
        return expected(parser, flag, "a positive width and height, as in --shape=128x64");
    if (width * height > MPL_MAX_PES)
        return expected(parser, flag, arena_printf(parser->arena, "at most %d PEs", MPL_MAX_PES));
    parser->options->width = (int)width;
    parser->options->height = (int)height;
    return NULL;
}

static void set_goal(Options *options, Goal goal)
{
    if (goal > options->goal)
        options->goal = goal;
}

/* The actions whose value may be wrong. */
static const char *apply_checked(Parser *parser, Action action, const Flag *flag)
{
    Options *options = parser->options;
    int choice = 0;
    switch (action) {
    case SET_LEVEL: return parse_level(parser, flag);
    case SET_SHAPE: return parse_shape(parser, flag);
    case SET_EMIT:
        choice = choice_index(flag->value, "ast ir llvm opencl signatures");
        options->emit = (Stage)(STAGE_AST + choice);
        return choice < 0 ? expected(parser, flag, "ast, ir, llvm, opencl or signatures") : NULL;
    case SET_LANGUAGE:
        choice = choice_index(flag->value, "none mpl c");
        parser->language = choice == 0 ? NULL : flag->value;
        return choice < 0 ? expected(parser, flag, "mpl, c or none") : NULL;
    case SET_CONTRACT:
        choice = choice_index(flag->value, "off on fast");
        options->codegen.contract = equal(flag->value, "fast");
        parser->has_contract_flag = true;
        return choice < 0 ? expected(parser, flag, "off, on or fast") : NULL;
    case SET_VISIBILITY:
        options->visibility = visibility_named(flag->value);
        return options->visibility ? NULL : expected(parser, flag, VISIBILITY_NAMES);
    case SET_CPU:
        options->codegen.cpu = flag->value;
        return *flag->value ? NULL : expected(parser, flag, "a CPU, such as native or x86-64-v3");
    case REFUSE_STATIC:
        return "-static is not supported, as SLEEF is a shared library; the MPL runtime itself is "
               "always linked into the program";
    default: return NULL;
    }
}

static const char *apply(Parser *parser, const Rule *rule, const Flag *flag)
{
    Options *options = parser->options;
    switch (rule->action) {
    case SWITCH_ON:
    case SWITCH_OFF: *(bool *)((char *)options + rule->setting) = rule->action == SWITCH_ON; break;
    case SKIP_MPL: VEC_PUSH(parser->arena, parser->skipped, flag->word); break;
    case SET_GOAL: set_goal(options, (Goal)rule->setting); break;
    case SET_BACKEND:
        if (options->backend && options->backend != (MplBackendKind)rule->setting)
            return "a program has one back end; use either --gpu or --mpi";
        options->backend = (MplBackendKind)rule->setting;
        break;
    case SET_OUTPUT: options->output = flag->value; break;
    case SET_STANDARD:
        options->is_c89 = !*flag->value || choice_index(flag->value, c89_names) >= 0;
        break;
    case SET_FAST_MATH:
        options->codegen.fast_math = rule->setting;
        parser->has_math_flag = true;
        break;
    case SET_SHARED: options->is_shared = true; break;
    case SET_TRACE: options->passes.trace = stderr; break;
    case SET_PASSES: options->pass_names = flag->value; break;
    case SET_REMARKS: options->passes.remarks = stderr; break;
    case SET_COLOR: options->color = (Color)rule->setting; break;
    case SET_STACK_PROTECTOR:
        options->codegen.stack_protector = (StackProtector)rule->setting;
        break;
    case SET_CONTROL_FLOW: options->codegen.control_flow = rule->setting; break;
    case SET_RULE_ALSO: options->dependencies.flag = flag->word; break;
    case SET_RULE_PATH: options->dependencies.path = flag->value; break;
    case SET_RULE_TARGET: options->dependencies.has_target = true; break;
    case SET_RULE_ONLY:
        options->dependencies.is_only = true;
        set_goal(options, GOAL_PREPROCESS);
        break;
    case ADD_LIBRARY_FOLDER: VEC_PUSH(parser->arena, options->library_folders, flag->value); break;
    case ADD_NOT_BUILTIN: VEC_PUSH(parser->arena, options->codegen.not_builtin, flag->value); break;
    case ADD_PREFIX_MAP: VEC_PUSH(parser->arena, options->codegen.prefix_maps, flag->value); break;
    case ADD_LIBRARY:
        /* Every link has the maths library, and the runtime holds all of MPL's own. */
        if (choice_index(flag->value, "m mpl mpml") < 0)
            route_word(parser, IN_PLACE, arena_printf(parser->arena, "-l%s", flag->value));
        break;
    default: return apply_checked(parser, rule->action, flag);
    }
    return NULL;
}

static const char *parse_flag(Parser *parser, const char *word)
{
    for (size_t i = 0; i < COUNT(optimizations); i++) {
        if (equal(word, optimizations[i].flag)) {
            parser->options->passes.disabled |= UINT64_C(1) << optimizations[i].optimization;
            return NULL;
        }
    }
    for (const Rule *rule = rules; rule < rules + COUNT(rules); rule++) {
        Flag flag = {.word = word};
        if (!flag_match(&flag, rule->patterns))
            continue;
        route_word(parser, rule->routes, word);
        if (flag.is_split) {
            flag.value = *parser->next++;
            if (!flag.value)
                return arena_printf(parser->arena, "'%s' needs a value after it", word);
            route_word(parser, rule->routes, flag.value);
        }
        return apply(parser, rule, &flag);
    }
    return arena_printf(parser->arena, "unknown option '%s'; see 'mplc --help'", word);
}

static InputKind input_kind(const Parser *parser, const char *path)
{
    if (parser->language)
        return equal(parser->language, "mpl") ? INPUT_MPL : INPUT_C;
    const char *suffix = path_suffix(path);
    if (choice_index(suffix, ".m .M .mpl .h .ir") >= 0 || path_is_stream(path) ||
        parser->options->is_run)
        return INPUT_MPL;
    if (equal(suffix, ".c"))
        return INPUT_C;
    if (choice_index(suffix, ".i .s .S .cc .cpp .cxx .C .f .F .f90 .F90") >= 0)
        return INPUT_FOREIGN;
    return INPUT_BINARY;
}

/* A makefile's $^ brings headers to the link command, where they have nothing to add. */
static void drop_headers(Options *options)
{
    size_t kept = 0;
    VEC_EACH (input, options->inputs)
        if (input->kind != INPUT_MPL || !equal(path_suffix(input->text), ".h"))
            options->inputs.items[kept++] = *input;
    options->inputs.count = kept;
}

static const char *check_combination(const Options *options)
{
    size_t sources = 0;
    VEC_EACH (input, options->inputs)
        sources += input_is_source(input);
    bool needs_mpl = options->emit || options->goal == GOAL_HEADER;

    if (options->goal >= GOAL_RUNTIME_FOLDER)
        return NULL;
    if (sources + options_count_inputs(options, INPUT_BINARY) == 0)
        return "no input files; see 'mplc --help'";
    if (needs_mpl && options_count_inputs(options, INPUT_MPL) == 0)
        return "--emit and --header need an MPL source file";
    if (options->emit == STAGE_OPENCL && options->backend != MPL_ON_OPENCL)
        return "--emit=opencl shows the kernels of --gpu, and not those of --mpi";
    if (options->pass_names && options->emit != STAGE_IR)
        return "--passes needs --emit=ir";
    VEC_EACH (input, options->inputs)
        if (input_is_ir(input) && (options->emit != STAGE_IR || sources > 1))
            return "a file of IR must be the only source, and needs --emit=ir";
    if (options->is_run &&
        (options->goal || options->emit || options->is_shared || options->output))
        return "'mplc run' leaves no file and shows no stage, so it takes none of -o, -c, -S, -E, "
               "-shared, -fsyntax-only, --emit and --header";
    if (options->is_profiled && options->is_checked)
        return "--profile would count the checks of --check; use one at a time";
    if (options->is_profiled && options->backend)
        return "--profile counts on the host's threads, and its figures are the same anywhere; "
               "leave out --gpu or --mpi";
    if (options_separates_sources(options) && options->output && sources > 1)
        return "-o cannot name the outputs of several files with -c or -S";
    return NULL;
}

/* A file whose own name begins with `@` is an input like any other. */
static bool names_response_file(const char *word)
{
    return word[0] == '@' && access(word, F_OK) != 0;
}

static const char *expand_response_file(Parser *parser, const char *path)
{
    if (++parser->response_files > MAX_RESPONSE_FILES)
        return arena_printf(parser->arena, "'@%s' leads back to itself, or to too many files",
                            path);
    parser->next = response_read(parser->arena, path, parser->next);
    return parser->next
               ? NULL
               : arena_printf(parser->arena, "cannot read '%s': %s", path, strerror(errno));
}

/* The program may well have a -o or a --help of its own, but hardly one of these. */
static const char *find_misplaced(char **words)
{
    static const char patterns[] =
        "--profile --check --gpu --mpi --remarks --trace-passes --shape=* --emit=*";
    while (*words && !flag_match(&(Flag){.word = *words}, patterns))
        words++;
    return *words;
}

/* They are never errors, so that a makefile's one set of flags serves MPL under -Werror too. */
static void collect_warnings(const Parser *parser)
{
    Options *options = parser->options;
    if (options->no_warnings || !options_count_inputs(options, INPUT_MPL))
        return;
    VEC_EACH (flag, parser->skipped)
        VEC_PUSH(parser->arena, options->warnings,
                 arena_printf(parser->arena, "'%s' has no effect on MPL files", *flag));
    if (options->run_arguments)
        options->misplaced = find_misplaced(options->run_arguments);
}

/* What depends on the whole command line. */
static void settle(Parser *parser, bool has_file)
{
    Options *options = parser->options;
    route_word(parser, CC, parser->level);
    if (!parser->has_math_flag)
        options->codegen.fast_math = equal(parser->level, "-Ofast");
    if (!parser->has_contract_flag)
        options->codegen.contract = options->codegen.fast_math;
    if (options->emit == STAGE_OPENCL && !options->backend)
        options->backend = MPL_ON_OPENCL;
    if (options->is_verbose && !has_file)
        set_goal(options, GOAL_VERSION);
    if (options->goal == GOAL_LINK && !options->emit)
        drop_headers(options);
    collect_warnings(parser);
}

const char *options_parse(Arena *arena, char **words, Options *options)
{
    *options = (Options){.passes.level = 2, .codegen.level = 2};
    Parser parser = {.arena = arena, .options = options, .next = words, .level = "-O2"};
    bool has_file = false;

    while (*parser.next && !options->run_arguments) {
        const char *word = *parser.next++, *error = NULL;
        if (word[0] == '-' && word[1]) {
            error = parse_flag(&parser, word);
        } else if (names_response_file(word)) {
            error = expand_response_file(&parser, word + 1);
        } else if (equal(word, "run") && !has_file && !options->is_run) {
            options->is_run = true;
        } else {
            has_file = true;
            /* cc would take @NAME for a file of options. */
            const char *path = word[0] == '@' ? arena_printf(arena, "./%s", word) : word;
            VEC_PUSH(arena, options->inputs, (Input){input_kind(&parser, path), path});
            if (options->is_run)
                options->run_arguments = parser.next;
        }
        if (error)
            return error;
    }
    settle(&parser, has_file);
    return check_combination(options);
}

bool input_is_ir(const Input *input)
{
    return input->kind == INPUT_MPL && equal(path_suffix(input->text), ".ir");
}

size_t options_count_inputs(const Options *options, InputKind kind)
{
    size_t count = 0;
    VEC_EACH (input, options->inputs)
        count += input->kind == kind;
    return count;
}

bool options_separates_sources(const Options *options)
{
    return options->goal >= GOAL_OBJECT && options->goal <= GOAL_CHECK;
}

World options_world(const Options *options)
{
    size_t c_files = options_count_inputs(options, INPUT_C);
    size_t others = options->inputs.count - options_count_inputs(options, INPUT_MPL) - c_files;
    if (options->goal != GOAL_LINK || options->is_shared || others)
        return WORLD_OPEN;
    return c_files ? WORLD_WITH_C : WORLD_CLOSED;
}
