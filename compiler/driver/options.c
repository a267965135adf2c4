#include "driver/options.h"

#include "driver/path.h"
#include "runtime/abi.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef enum Action {
    PASS_ON, /* to the row's routes, if it has any */
    SET_GOAL,
    SET_EMIT,
    SET_OUTPUT,
    SET_LANGUAGE,
    SET_STANDARD,
    SET_LEVEL,
    SET_DEBUG,
    SET_SHAPE,
    SET_CPU,
    SET_CONTRACT,
    SET_FAST_MATH,
    SET_PIC,
    SET_SHARED,
    SET_VERBOSE,
    SET_TRACE,
    SET_REMARKS,
    SET_PROFILE,
    SET_CHECK,
    SET_COLOR,
    SET_NO_WARNINGS,
    SET_ALL_WARNINGS,
    SET_WARNINGS_ARE_ERRORS,
    SET_RULE_ALSO,
    SET_RULE_ONLY,
    SET_RULE_PATH,
    SET_RULE_TARGET,
    ADD_LIBRARY,
    REFUSE_STATIC,
} Action;

/* Which runs of cc get the flag. IN_PLACE keeps its position among the files to link. */
enum { CPP = 1, CC = 2, LD = 4, IN_PLACE = 8 };

/* A pattern lists spellings. One that ends in `*` takes the rest of the word as its value; one that
   ends in `_` takes the next word if there is no rest. */
typedef struct Rule {
    const char *patterns;
    Action action;
    unsigned routes;
    int setting;
} Rule;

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
    {"--remarks", SET_REMARKS, 0, 0},
    {"--profile", SET_PROFILE, 0, 0},
    {"--check", SET_CHECK, 0, 0},
    {"-o_", SET_OUTPUT, 0, 0},
    {"-x_", SET_LANGUAGE, 0, 0},
    {"-v", SET_VERBOSE, 0, 0},

    {"-O*", SET_LEVEL, 0, 0},
    {"-g0", SET_DEBUG, CC, false},
    {"-g*", SET_DEBUG, CC, true},
    {"-march=*", SET_CPU, CC, 0},
    {"-ffp-contract=*", SET_CONTRACT, CC, 0},
    {"-ffast-math", SET_FAST_MATH, CC, true},
    {"-fno-fast-math", SET_FAST_MATH, CC, false},
    {"-fPIC -fpic", SET_PIC, CC, 0},

    {"-std=* -ansi", SET_STANDARD, CPP | CC, 0},
    {"-D_ -U_ -I_ -include_ -imacros_ -isystem_ -iquote_ -idirafter_ -nostdinc -undef "
     "-trigraphs -P -C -H -dM -dD -MP -MG -Wp,* -ffile-prefix-map=* -fmacro-prefix-map=*",
     PASS_ON, CPP | CC, 0},
    {"-MD -MMD", SET_RULE_ALSO, 0, 0},
    {"-M -MM", SET_RULE_ONLY, CPP | CC, 0},
    {"-MF_", SET_RULE_PATH, 0, 0},
    {"-MT_ -MQ_", SET_RULE_TARGET, CPP | CC, 0},

    {"-l_", ADD_LIBRARY, 0, 0},
    {"-shared", SET_SHARED, LD, 0},
    {"-static", REFUSE_STATIC, 0, 0},
    {"-Wl,* -Xlinker_ -rdynamic -u_", PASS_ON, IN_PLACE, 0},
    {"-L_ -z_ -s -pie -no-pie -static-libgcc -fuse-ld=*", PASS_ON, LD, 0},
    {"-pthread --sysroot=* -B_", PASS_ON, CPP | CC | LD, 0},
    {"-fopenmp -fsanitize=* --coverage -p -pg", PASS_ON, CC | LD, 0},

    {"-w", SET_NO_WARNINGS, CPP | CC, 0},
    {"-Wall -Wextra -W", SET_ALL_WARNINGS, CC, 0},
    {"-Werror", SET_WARNINGS_ARE_ERRORS, CPP | CC, true},
    {"-Wno-error", SET_WARNINGS_ARE_ERRORS, CPP | CC, false},
    {"-W* -pedantic -pedantic-errors", PASS_ON, CC, 0},
    {"-fdiagnostics-color -fdiagnostics-color=always", SET_COLOR, CPP | CC, COLOR_ALWAYS},
    {"-fdiagnostics-color=never -fno-diagnostics-color", SET_COLOR, CPP | CC, COLOR_NEVER},
    {"-fdiagnostics-color=auto", SET_COLOR, CPP | CC, COLOR_AUTO},

    /* These tune or harden C. None changes what a correct program means, so MPL does without. */
    {"-m64 -mtune=* -pipe -mcpu=* -fPIE -fpie -fno-PIE -fno-pie -fno-PIC -fno-pic "
     "-fno-unroll-loops -fno-tree-vectorize -fno-semantic-interposition -fcommon -fno-common "
     "-fwrapv "
     "-fstrict-aliasing -fno-strict-aliasing -fno-strict-overflow -fno-math-errno -fno-builtin* "
     "-fomit-frame-pointer -fno-omit-frame-pointer -funroll-loops -funroll-all-loops "
     "-finline-functions -ftree-vectorize -ffunction-sections -fdata-sections -fvisibility=* "
     "-fno-plt -fexceptions -fasynchronous-unwind-tables -fstack-protector* -fno-stack-protector "
     "-fstack-clash-protection -fcf-protection* -fdebug-prefix-map=* -fmessage-length=* "
     "-fmax-errors=*",
     PASS_ON, CC, 0},

    /* These ask for what happens anyway, or for nothing that today's machines have. */
    {TARGET_IS_AARCH64 ? "-funsigned-char" : "-fsigned-char", PASS_ON, 0, 0},
    {"-flto* -ffat-lto-objects -traditional -fpermissive -fstrength-reduce -Zq -Zn -hprofile "
     "-nohprofile",
     PASS_ON, 0, 0},
};

static const char *const optimizations[] = {
#define X(constant, name, help) "-fno-" name,
    OPTIMIZATIONS(X)
#undef X
};

static const char c89_names[] = "c89 c90 gnu89 gnu90 iso9899:1990 iso9899:199409";

typedef struct Parser {
    Arena *arena;
    Options *options;
    char **next;
    const char *language; /* -x, or NULL to go by the suffix */
    const char *level;    /* the last -O, as cc spells it */
    bool has_math_flag;   /* -ffast-math or its opposite, which outrank -Ofast */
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
        choice = choice_index(flag->value, "ast ir llvm");
        options->emit = (Stage)(STAGE_AST + choice);
        return choice < 0 ? expected(parser, flag, "ast, ir or llvm") : NULL;
    case SET_LANGUAGE:
        choice = choice_index(flag->value, "none mpl c");
        parser->language = choice == 0 ? NULL : flag->value;
        return choice < 0 ? expected(parser, flag, "mpl, c or none") : NULL;
    case SET_CONTRACT:
        choice = choice_index(flag->value, "off on fast");
        options->codegen.contract = equal(flag->value, "fast");
        return choice < 0 ? expected(parser, flag, "off, on or fast") : NULL;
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
    case SET_GOAL: set_goal(options, (Goal)rule->setting); break;
    case SET_OUTPUT: options->output = flag->value; break;
    case SET_STANDARD:
        options->is_c89 = !*flag->value || choice_index(flag->value, c89_names) >= 0;
        break;
    case SET_DEBUG: options->has_debug_info = rule->setting; break;
    case SET_FAST_MATH:
        options->codegen.fast_math = rule->setting;
        parser->has_math_flag = true;
        break;
    case SET_PIC: options->codegen.is_pic = true; break;
    case SET_SHARED: options->is_shared = options->codegen.is_pic = true; break;
    case SET_VERBOSE: options->is_verbose = true; break;
    case SET_TRACE: options->passes.trace = stderr; break;
    case SET_REMARKS: options->passes.remarks = stderr; break;
    case SET_PROFILE: options->is_profiled = true; break;
    case SET_CHECK: options->is_checked = true; break;
    case SET_COLOR: options->color = (Color)rule->setting; break;
    case SET_NO_WARNINGS: options->no_warnings = true; break;
    case SET_ALL_WARNINGS: options->all_warnings = true; break;
    case SET_WARNINGS_ARE_ERRORS: options->warnings_are_errors = rule->setting; break;
    case SET_RULE_ALSO: options->dependencies.flag = flag->word; break;
    case SET_RULE_PATH: options->dependencies.path = flag->value; break;
    case SET_RULE_TARGET: options->dependencies.has_target = true; break;
    case SET_RULE_ONLY:
        options->dependencies.is_only = true;
        set_goal(options, GOAL_PREPROCESS);
        break;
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
        if (equal(word, optimizations[i])) {
            parser->options->passes.disabled |= 1U << i;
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
    if (choice_index(suffix, ".m .M .mpl .h") >= 0 || path_is_stream(path) ||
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
    if (options->is_run &&
        (options->goal || options->emit || options->is_shared || options->output))
        return "'mplc run' leaves no file and shows no stage, so it takes none of -o, -c, -S, -E, "
               "-shared, -fsyntax-only, --emit and --header";
    if (options->is_profiled && options->is_checked)
        return "--profile would count the checks of --check; use one at a time";
    if (options_separates_sources(options) && options->output && sources > 1)
        return "-o cannot name the outputs of several files with -c or -S";
    return NULL;
}

const char *options_parse(Arena *arena, char **words, Options *options)
{
    *options = (Options){.passes.level = 2, .codegen.level = 2};
    Parser parser = {.arena = arena, .options = options, .next = words, .level = "-O2"};
    bool has_file = false;

    while (*parser.next && !options->run_arguments) {
        const char *word = *parser.next++;
        if (word[0] == '-' && word[1]) {
            const char *error = parse_flag(&parser, word);
            if (error)
                return error;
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
    }
    route_word(&parser, CC, parser.level);
    if (!parser.has_math_flag)
        options->codegen.fast_math = equal(parser.level, "-Ofast");
    if (options->is_verbose && !has_file)
        set_goal(options, GOAL_VERSION);
    if (options->goal == GOAL_LINK && !options->emit)
        drop_headers(options);
    return check_combination(options);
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
