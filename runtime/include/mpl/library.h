/* MPL's library. mplc reads this file before every program, so it includes nothing, leaves no macro
   behind and names no parameter that a -D option could change. docs/library.md describes it. */
#pragma once
#pragma mpl library begin

/* ---- Reductions, scans, combining sends and sorting ---- */

#define __MPL_INTEGERS(X) \
    X(8, signed char) \
    X(16, short) \
    X(32, int) \
    X(64, long long) \
    X(8u, unsigned char) \
    X(16u, unsigned short) \
    X(32u, unsigned) \
    X(64u, unsigned long long)

#define __MPL_COMBINING(name, T) \
    T reduce##name(plural T); \
    plural T scan##name(plural T, plural int /* end */); \
    plural T sendwith##name(plural T, plural int /* destination */);

#define __MPL_ARITHMETIC(suffix, T) \
    __MPL_COMBINING(Add##suffix, T) \
    __MPL_COMBINING(Mul##suffix, T) \
    __MPL_COMBINING(Min##suffix, T) \
    __MPL_COMBINING(Max##suffix, T) \
    plural int rank##suffix(plural T); \
    plural T psort##suffix(plural T);

#define __MPL_BITWISE(suffix, T) \
    __MPL_COMBINING(And##suffix, T) \
    __MPL_COMBINING(Or##suffix, T)

__MPL_INTEGERS(__MPL_ARITHMETIC)
__MPL_INTEGERS(__MPL_BITWISE)
__MPL_ARITHMETIC(f, float)
__MPL_ARITHMETIC(d, double)

plural int enumerate(void);
int selectFirst(void);
int selectOne(void);
plural int connected(plural int /* destination */);

/* ---- Block moves: (dy, dx, from, to, bytes) by xnet, (pe, from, to, bytes) by router ---- */

#define __MPL_MOVES(prefix, From, To) \
    void prefix##xfetch(int, int, const plural void *From, plural void *To, unsigned long); \
    void prefix##xsend(int, int, const plural void *From, plural void *To, unsigned long); \
    void prefix##rfetch(plural int, const plural void *From, plural void *To, unsigned long); \
    void prefix##rsend(plural int, const plural void *From, plural void *To, unsigned long);

__MPL_MOVES(ss_, , )
__MPL_MOVES(sp_, , plural)
__MPL_MOVES(ps_, plural, )
__MPL_MOVES(pp_, plural, plural)

/* ---- PE memory ---- */

plural void *p_malloc(unsigned long /* bytes */);
plural void *p_calloc(unsigned long /* count */, unsigned long /* bytes each */);
plural void *p_realloc(plural void *, unsigned long /* bytes */);
void p_free(plural void *);

/* The rest of the library follows C's, with these for its types. */
#define __MPL_SIZE plural unsigned long
#define __MPL_BYTES plural void *plural
#define __MPL_CONST_BYTES const plural void *plural
#define __MPL_TEXT plural char *plural
#define __MPL_CONST_TEXT const plural char *plural

/* ---- Input and output ---- */

#define __MPL_MIXED __attribute__((mpl_mixed))

plural int p_printf(__MPL_CONST_TEXT, ...) __MPL_MIXED;
plural int p_fprintf(void * /* FILE */, __MPL_CONST_TEXT, ...) __MPL_MIXED;
plural int p_sprintf(__MPL_TEXT, __MPL_CONST_TEXT, ...) __MPL_MIXED;
plural int p_snprintf(__MPL_TEXT, __MPL_SIZE, __MPL_CONST_TEXT, ...) __MPL_MIXED;
plural int p_putchar(plural int);

long p_read(int, plural void *, unsigned long /* bytes on each PE */);
long p_write(int, const plural void *, unsigned long /* bytes on each PE */);
plural long pp_read(int, __MPL_BYTES, __MPL_SIZE);
plural long pp_write(int, __MPL_CONST_BYTES, __MPL_SIZE);
plural long pp_lseek(int, plural long /* offset */, plural int /* whence */);

/* ---- <math.h>: p_ for plural double, fp_ for plural float, f_ for singular float ---- */

#define __MPL_MATHS(prefix, P, T) \
    P T prefix##sqrt(P T), prefix##cbrt(P T), prefix##fabs(P T), prefix##floor(P T), \
        prefix##ceil(P T), prefix##trunc(P T), prefix##round(P T), prefix##rint(P T), \
        prefix##nearbyint(P T), prefix##sin(P T), prefix##cos(P T), prefix##tan(P T), \
        prefix##asin(P T), prefix##acos(P T), prefix##atan(P T), prefix##sinh(P T), \
        prefix##cosh(P T), prefix##tanh(P T), prefix##asinh(P T), prefix##acosh(P T), \
        prefix##atanh(P T), prefix##exp(P T), prefix##exp2(P T), prefix##exp10(P T), \
        prefix##expm1(P T), prefix##log(P T), prefix##log2(P T), prefix##log10(P T), \
        prefix##log1p(P T), prefix##erf(P T), prefix##erfc(P T), prefix##tgamma(P T), \
        prefix##lgamma(P T), prefix##logb(P T); \
    P T prefix##atan2(P T, P T), prefix##pow(P T, P T), prefix##hypot(P T, P T), \
        prefix##fmod(P T, P T), prefix##remainder(P T, P T), prefix##copysign(P T, P T), \
        prefix##fmin(P T, P T), prefix##fmax(P T, P T), prefix##fdim(P T, P T), \
        prefix##nextafter(P T, P T), prefix##fma(P T, P T, P T); \
    P T prefix##ldexp(P T, P int), prefix##scalbn(P T, P int), prefix##frexp(P T, P int *P), \
        prefix##modf(P T, P T *P); \
    P int prefix##ilogb(P T), prefix##isnan(P T), prefix##isinf(P T), prefix##isfinite(P T), \
        prefix##signbit(P T); \
    P long prefix##lround(P T), prefix##lrint(P T);

__MPL_MATHS(p_, plural, double)
__MPL_MATHS(fp_, plural, float)
__MPL_MATHS(f_, , float)

/* ---- <string.h> ---- */

__MPL_BYTES p_memcpy(__MPL_BYTES, __MPL_CONST_BYTES, __MPL_SIZE);
__MPL_BYTES p_memmove(__MPL_BYTES, __MPL_CONST_BYTES, __MPL_SIZE);
__MPL_BYTES p_memset(__MPL_BYTES, plural int, __MPL_SIZE);
__MPL_BYTES p_memchr(__MPL_CONST_BYTES, plural int, __MPL_SIZE);
plural int p_memcmp(__MPL_CONST_BYTES, __MPL_CONST_BYTES, __MPL_SIZE);
__MPL_SIZE p_strlen(__MPL_CONST_TEXT);
__MPL_TEXT p_strcpy(__MPL_TEXT, __MPL_CONST_TEXT);
__MPL_TEXT p_strncpy(__MPL_TEXT, __MPL_CONST_TEXT, __MPL_SIZE);
__MPL_TEXT p_strcat(__MPL_TEXT, __MPL_CONST_TEXT);
__MPL_TEXT p_strncat(__MPL_TEXT, __MPL_CONST_TEXT, __MPL_SIZE);
plural int p_strcmp(__MPL_CONST_TEXT, __MPL_CONST_TEXT);
plural int p_strncmp(__MPL_CONST_TEXT, __MPL_CONST_TEXT, __MPL_SIZE);
__MPL_TEXT p_strchr(__MPL_CONST_TEXT, plural int);
__MPL_TEXT p_strrchr(__MPL_CONST_TEXT, plural int);
__MPL_TEXT p_strstr(__MPL_CONST_TEXT, __MPL_CONST_TEXT);
__MPL_TEXT p_strpbrk(__MPL_CONST_TEXT, __MPL_CONST_TEXT);
__MPL_SIZE p_strspn(__MPL_CONST_TEXT, __MPL_CONST_TEXT);
__MPL_SIZE p_strcspn(__MPL_CONST_TEXT, __MPL_CONST_TEXT);
__MPL_TEXT p_strtok(__MPL_TEXT, __MPL_CONST_TEXT);

/* ---- <ctype.h> and <stdlib.h> ---- */

plural int p_isalnum(plural int), p_isalpha(plural int), p_isascii(plural int),
    p_isblank(plural int), p_iscntrl(plural int), p_isdigit(plural int), p_isgraph(plural int),
    p_islower(plural int), p_isprint(plural int), p_ispunct(plural int), p_isspace(plural int),
    p_isupper(plural int), p_isxdigit(plural int), p_toascii(plural int), p_tolower(plural int),
    p_toupper(plural int);

plural int p_abs(plural int);
plural long p_labs(plural long);
plural int p_atoi(__MPL_CONST_TEXT);
plural long p_atol(__MPL_CONST_TEXT);
plural double p_atof(__MPL_CONST_TEXT);
void p_srandom(plural unsigned);
plural int p_random(void);

/* ---- Timers ---- */

void dpuTimerStart(void);
double dpuTimerElapsed(void);
unsigned long dpuTimerTicks(void);
double dpuTimerConst(void);

/* ---- The front end ---- */

int callRequest(const void * /* function */, int /* bytes, ignored */, ...);
int copyIn(const void * /* from */, void * /* to */, int /* bytes */);
int copyOut(const void * /* from */, void * /* to */, int /* bytes */);

/* (from, to, x, y, width, height, bytes on each PE). "In" is toward the caller, so C, at
   the other end, has different functions under these names. */
int blockIn(const void *, plural void *, int, int, int, int, int) __asm__("mpl_block_to_pes");
int blockOut(const plural void *, void *, int, int, int, int, int) __asm__("mpl_block_from_pes");

#undef __MPL_ARITHMETIC
#undef __MPL_BITWISE
#undef __MPL_BYTES
#undef __MPL_COMBINING
#undef __MPL_CONST_BYTES
#undef __MPL_CONST_TEXT
#undef __MPL_INTEGERS
#undef __MPL_MATHS
#undef __MPL_MIXED
#undef __MPL_MOVES
#undef __MPL_SIZE
#undef __MPL_TEXT

#pragma mpl library end
