/* What a C compiler knows about the C library without seeing a header. */
#include "sema/expr/expr.h"
#include "sema/types/target.h"

#include <string.h>

/* A signature is the result, then the parameters: void, int, long, size_t (z), long long (q),
   double, a pointer, a string, `...`, or `!` for no return. In the maths functions, R is double,
   float or long double by the name's suffix. Names without one are known only by their header. */
typedef struct Row {
    const char *header, *signature, *names;
} Row;

/* clang-format off */
static const Row rows[] = {
    {"math.h", "RR", " acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 expm1"
                     " fabs floor lgamma log log10 log1p log2 logb nearbyint rint round sin sinh"
                     " sqrt tan tanh tgamma trunc "},
    {"math.h", "RRR", " atan2 copysign fdim fmax fmin fmod hypot nextafter pow remainder "},
    {"math.h", "RRRR", " fma "},
    {"math.h", "RRi", " ldexp scalbn "},
    {"math.h", "RRp", " frexp modf "},
    {"math.h", "iR", " ilogb "},
    {"math.h", "lR", " lrint lround "},
    {"math.h", "qR", " llrint llround "},
    {"math.h", "Rs", " nan "},
    {"math.h", NULL, " M_PI M_E HUGE_VAL INFINITY NAN "},
    {"ctype.h", "ii", " isalnum isalpha isascii isblank iscntrl isdigit isgraph islower isprint"
                      " ispunct isspace isupper isxdigit toascii tolower toupper "},
    {"stdlib.h", "!", " abort "},
    {"stdlib.h", "!i", " exit _Exit "},
    {"stdlib.h", "ii", " abs "},
    {"stdlib.h", "ll", " labs "},
    {"stdlib.h", "qq", " llabs "},
    {"stdlib.h", "pz", " malloc alloca "},
    {"stdlib.h", "pzz", " calloc aligned_alloc "},
    {"stdlib.h", "ppz", " realloc "},
    {"stdlib.h", "vp", " free "},
    {"stdlib.h", "ss", " getenv mktemp "},
    {"stdlib.h", "ds", " atof "},
    {"stdlib.h", "ls", " atol "},
    {"stdlib.h", "dsp", " strtod "},
    {"stdlib.h", "lspi", " strtol "},
    {"stdlib.h", "zspi", " strtoul "},
    {"stdlib.h", "vpzzp", " qsort "},
    {"stdlib.h", "pppzzp", " bsearch "},
    {"stdlib.h", NULL, " EXIT_SUCCESS EXIT_FAILURE RAND_MAX atoi rand srand drand48 system "},
    {"string.h", "pppz", " memcpy memmove mempcpy "},
    {"string.h", "ppiz", " memset memchr "},
    {"string.h", "ippz", " memcmp bcmp "},
    {"string.h", "vppz", " bcopy "},
    {"string.h", "vpz", " bzero "},
    {"string.h", "ii", " ffs "},
    {"string.h", "zs", " strlen "},
    {"string.h", "zsz", " strnlen "},
    {"string.h", "zss", " strspn strcspn "},
    {"string.h", "ss", " strdup "},
    {"string.h", "ssz", " strndup "},
    {"string.h", "sss", " strcpy stpcpy strcat strstr strpbrk strtok "},
    {"string.h", "sssz", " strncpy stpncpy strncat "},
    {"string.h", "ssi", " strchr strrchr index rindex "},
    {"string.h", "iss", " strcmp strcasecmp "},
    {"string.h", "issz", " strncmp strncasecmp "},
    {"string.h", "si", " strerror "},
    {"stdio.h", "ii", " putchar "},
    {"stdio.h", "is", " puts "},
    {"stdio.h", "isp", " fputs vprintf "},
    {"stdio.h", "iip", " fputc putc "},
    {"stdio.h", "pss", " fopen popen "},
    {"stdio.h", "ssip", " fgets "},
    {"stdio.h", "zpzzp", " fread fwrite "},
    {"stdio.h", "is.", " printf scanf "},
    {"stdio.h", "ips.", " fprintf fscanf sprintf sscanf "},
    {"stdio.h", "iszs.", " snprintf "},
    {"stdio.h", "ipsp", " vfprintf vsprintf "},
    {"stdio.h", "iszsp", " vsnprintf "},
    {"stdio.h", NULL, " FILE EOF stdin stdout stderr fclose fflush getchar perror "},
    {"unistd.h", "!i", " _exit "},
    {"unistd.h", "lipz", " read write "},
    {"unistd.h", "lili", " lseek "},
    {"unistd.h", "ssz", " getcwd "},
    {"unistd.h", NULL, " close sleep unlink "},
    {"time.h", "sp", " asctime ctime "},
    {"time.h", "pp", " gmtime localtime "},
    {"time.h", NULL, " time_t clock_t CLOCKS_PER_SEC time clock "},
    {"errno.h", "p", " __errno_location "},
    {"errno.h", NULL, " errno "},
    {"assert.h", NULL, " assert "},
    {"fcntl.h", NULL, " O_RDONLY O_WRONLY O_RDWR O_CREAT O_TRUNC O_APPEND open creat "},
    {"float.h", NULL, " FLT_MAX FLT_MIN FLT_EPSILON DBL_MAX DBL_MIN DBL_EPSILON "},
    {"limits.h", NULL, " CHAR_BIT INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN "},
    {"stdarg.h", NULL, " va_list va_start va_arg va_end "},
    {"stdbool.h", NULL, " bool true false "},
    {"stddef.h", NULL, " NULL size_t ptrdiff_t offsetof "},
    {"stdint.h", NULL, " int8_t int16_t int32_t int64_t intptr_t uint8_t uint16_t uint32_t uint64_t"
                       " uintptr_t "},
};
/* clang-format on */

static const Row *find_exactly(const char *name, size_t length)
{
    char key[32];
    if (length + 3 > sizeof key)
        return NULL;
    snprintf(key, sizeof key, " %.*s ", (int)length, name);
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        if (strstr(rows[i].names, key))
            return &rows[i];
    return NULL;
}

/* `real` becomes the type that R stands for. */
static const Row *find_row(const char *name, TypeKind *real)
{
    size_t length = strlen(name);
    const Row *row = find_exactly(name, length);
    *real = TYPE_DOUBLE;
    if (row || !length || !strchr("fl", name[length - 1]))
        return row;
    *real = name[length - 1] == 'f' ? TYPE_FLOAT : TYPE_LDOUBLE;
    row = find_exactly(name, length - 1);
    return row && row->signature && strchr(row->signature, 'R') ? row : NULL;
}

static const Type *decode_type(Checker *c, char code, TypeKind real)
{
    switch (code) {
    case 'i': return type_basic(TYPE_INT);
    case 'l': return type_basic(TYPE_LONG);
    case 'q': return type_basic(TYPE_LLONG);
    case 'z': return type_basic(TARGET_SIZE_T);
    case 'd': return type_basic(TYPE_DOUBLE);
    case 'R': return type_basic(real);
    case 'p': return type_pointer(c->arena, type_basic(TYPE_VOID));
    case 's': return type_pointer(c->arena, type_basic(TYPE_CHAR));
    default: return type_basic(TYPE_VOID);
    }
}

const Type *libc_prototype(Checker *c, const char *name)
{
    TypeKind real;
    const Row *row = find_row(name, &real);
    if (!row || !row->signature)
        return NULL;

    /* The widest pointer type, since a signature does not say what is written to. */
    const Type *any_pointer =
        type_pointer(c->arena, type_qualified(c->arena, type_basic(TYPE_VOID), QUALIFIER_CONST));
    Type *function = type_function(c->arena, decode_type(c, row->signature[0], real));
    function->has_prototype = true;
    for (const char *code = row->signature + 1; *code; code++) {
        const Type *type = decode_type(c, *code, real);
        if (*code == '.')
            function->is_variadic = true;
        else
            type_add_parameter(c->arena, function, type->kind == TYPE_POINTER ? any_pointer : type);
    }
    return function;
}

bool libc_never_returns(const char *name)
{
    const Row *row = find_exactly(name, strlen(name));
    return row && row->signature && row->signature[0] == '!';
}

const char *libc_header(const char *name)
{
    TypeKind real;
    const Row *row = find_row(name, &real);
    return row ? row->header : NULL;
}
