/* What a C compiler knows about the C library without seeing a header. */
#include "sema/expr.h"
#include "sema/target.h"

#include <string.h>

/* A signature is the result, then the parameters: void, int, long, size_t (z), long long (q),
   double, a pointer, a string, `...`, or `!` for no return. In the maths
   functions, R is double, float or long double by the name's suffix. */
static const struct {
    const char *signature, *names;
} functions[] = {
    {"RR", " acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 expm1 fabs floor"
           " lgamma log log10 log1p log2 logb nearbyint rint round sin sinh sqrt tan tanh tgamma"
           " trunc "},
    {"RRR", " atan2 copysign fdim fmax fmin fmod hypot nextafter pow remainder "},
    {"RRRR", " fma "},
    {"RRi", " ldexp scalbn "},
    {"RRp", " frexp modf "},
    {"iR", " ilogb "},
    {"lR", " lrint lround "},
    {"qR", " llrint llround "},
    {"Rs", " nan "},
    {"!", " abort "},
    {"!i", " exit _exit _Exit "},
    {"ii", " abs ffs putchar isalnum isalpha isascii isblank iscntrl isdigit isgraph islower"
           " isprint ispunct isspace isupper isxdigit toascii tolower toupper "},
    {"ll", " labs "},
    {"qq", " llabs "},
    {"pz", " malloc alloca "},
    {"pzz", " calloc aligned_alloc "},
    {"ppz", " realloc "},
    {"vp", " free "},
    {"pppz", " memcpy memmove mempcpy "},
    {"ppiz", " memset memchr "},
    {"ippz", " memcmp bcmp "},
    {"vppz", " bcopy "},
    {"vpz", " bzero "},
    {"zs", " strlen "},
    {"zsz", " strnlen "},
    {"zss", " strspn strcspn "},
    {"ss", " strdup getenv "},
    {"ssz", " strndup "},
    {"sss", " strcpy stpcpy strcat strstr strpbrk strtok "},
    {"sssz", " strncpy stpncpy strncat "},
    {"ssi", " strchr strrchr index rindex "},
    {"iss", " strcmp strcasecmp "},
    {"issz", " strncmp strncasecmp "},
    {"si", " strerror "},
    {"ds", " atof "},
    {"ls", " atol "},
    {"dsp", " strtod "},
    {"lspi", " strtol "},
    {"zspi", " strtoul "},
    {"is", " puts "},
    {"isp", " fputs vprintf "},
    {"iip", " fputc putc "},
    {"pss", " fopen "},
    {"zpzzp", " fread fwrite "},
    {"vpzzp", " qsort "},
    {"is.", " printf scanf "},
    {"ips.", " fprintf fscanf sprintf sscanf "},
    {"iszs.", " snprintf "},
    {"ipsp", " vfprintf vsprintf "},
    {"iszsp", " vsnprintf "},
};

static const char *find_signature(const char *name, size_t length)
{
    char key[32];
    if (length + 3 > sizeof key)
        return NULL;
    snprintf(key, sizeof key, " %.*s ", (int)length, name);
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++)
        if (strstr(functions[i].names, key))
            return functions[i].signature;
    return NULL;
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
    size_t length = strlen(name);
    TypeKind real = TYPE_DOUBLE;
    const char *signature = find_signature(name, length);
    if (!signature && length && (name[length - 1] == 'f' || name[length - 1] == 'l')) {
        real = name[length - 1] == 'f' ? TYPE_FLOAT : TYPE_LDOUBLE;
        signature = find_signature(name, length - 1);
        signature = signature && strchr(signature, 'R') ? signature : NULL;
    }
    if (!signature)
        return NULL;

    Type *function = type_function(c->arena, decode_type(c, signature[0], real));
    function->has_prototype = true;
    for (const char *code = signature + 1; *code; code++) {
        const Type *type = decode_type(c, *code, real);
        if (*code == '.')
            function->is_variadic = true;
        else if (type->kind != TYPE_POINTER)
            type_add_parameter(c->arena, function, type);
        else /* the widest pointer type, since the signature does not say what is written to */
            type_add_parameter(
                c->arena, function,
                type_pointer(c->arena,
                             type_qualified(c->arena, type_basic(TYPE_VOID), QUALIFIER_CONST)));
    }
    return function;
}

bool libc_never_returns(const char *name)
{
    const char *signature = find_signature(name, strlen(name));
    return signature && signature[0] == '!';
}
