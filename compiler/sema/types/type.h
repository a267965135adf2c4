/* C types, with `plural` as one more qualifier. */
#ifndef MPLC_SEMA_TYPES_TYPE_H
#define MPLC_SEMA_TYPES_TYPE_H

#include "support/location.h"
#include "support/map.h"
#include "support/vec.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct Type Type;
typedef struct Symbol Symbol;

typedef enum TypeKind {
    TYPE_ERROR, /* poison: checking goes on, and nothing more is said about it */
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_CHAR,
    TYPE_SCHAR,
    TYPE_UCHAR,
    TYPE_SHORT,
    TYPE_USHORT,
    TYPE_INT,
    TYPE_UINT,
    TYPE_LONG,
    TYPE_ULONG,
    TYPE_LLONG,
    TYPE_ULLONG,
    TYPE_ENUM,
    TYPE_FLOAT,
    TYPE_DOUBLE,
    TYPE_LDOUBLE,
    TYPE_POINTER,
    TYPE_ARRAY,
    TYPE_FUNCTION,
    TYPE_STRUCT,
    TYPE_UNION,
    TYPE_OPAQUE, /* _Complex, __int128 and the like: headers may declare them, no value has them */
} TypeKind;

typedef enum Qualifier {
    QUALIFIER_CONST = 1,
    QUALIFIER_VOLATILE = 2,
    QUALIFIER_RESTRICT = 4,
    QUALIFIER_PLURAL = 8,
} Qualifier;

typedef struct Member {
    const char *name; /* NULL for an anonymous struct, union or bit-field */
    const Type *type;
    Location location;
    int64_t offset; /* in bytes; for a bit-field, of the byte that holds its lowest bit */
    bool is_bit_field;
    int bit_offset; /* 0 to 7 */
    int bit_width;
    int64_t align; /* as laid out */
    size_t index;  /* in Record.members */
} Member;

typedef struct Enumerator {
    const char *name;
    int64_t value;
} Enumerator;

/* What all qualified versions of one struct, union or enum share. */
typedef struct Record {
    const char *tag;
    bool is_complete;
    int64_t size, align;
    VEC(Member *) members;
    VEC(Enumerator) enumerators;
    Map by_name; /* the member that has a name, or the anonymous one that holds it */
    Location location;
    int depth;  /* of records within records */
    int weight; /* its members, and theirs, and so on; an array counts as one element */
    bool is_being_defined;
    bool is_transparent; /* a union that accepts an argument of any member's type */
    bool has_const_member, has_opaque_member;
} Record;

struct Type {
    TypeKind kind;
    unsigned qualifiers;   /* an array's are its element's: ask type_is_plural */
    const Type *base;      /* pointer target, array element, function result, enum's integer type */
    Record *record;        /* struct, union, enum */
    int64_t length;        /* array: -1 if unknown or variable */
    Symbol *size_variable; /* array of run-time size: the hidden size_t that holds its bytes */
    VEC(const Type *) parameters;
    bool has_prototype, is_variadic;
    const char *name; /* an opaque type's spelling, or the typedef that names an untagged record */
    int64_t size;     /* opaque and basic types: ask type_size */
    int64_t align;    /* opaque, or from an attribute on a typedef; otherwise 0 */
    int weight;       /* how many derivations it takes to write the type out in full */
};

/* Bytes on one PE. Not for types of run-time size. */
int64_t type_size(const Type *type);
int64_t type_align(const Type *type);

bool type_is_plural(const Type *type);
bool type_is_volatile(const Type *type);
bool type_is_integer(const Type *type); /* _Bool and enums too */
bool type_is_signed(const Type *type);  /* false for all but signed integers */
bool type_is_floating(const Type *type);
bool type_is_record(const Type *type); /* struct or union */
bool type_is_arithmetic(const Type *type);
bool type_is_scalar(const Type *type);
bool type_is_complete(const Type *type);
bool type_is_variably_modified(const Type *type);

/* What is left of an array when all its dimensions are taken off; any other type itself. */
const Type *type_element(const Type *type);
unsigned type_qualifiers(const Type *type);

/* For TYPE_ERROR, void and the arithmetic kinds other than TYPE_ENUM. */
const Type *type_basic(TypeKind kind);
Type *type_copy(Arena *arena, const Type *type);
const Type *type_pointer(Arena *arena, const Type *target);
Type *type_array(Arena *arena, const Type *element, int64_t length);
Type *type_function(Arena *arena, const Type *result);
void type_add_parameter(Arena *arena, Type *function, const Type *parameter);
const Type *type_opaque(Arena *arena, const char *name, int64_t size, int64_t align);

/* Each of these acts on an array's elements. */
const Type *type_with_qualifiers(Arena *arena, const Type *type, unsigned qualifiers);
const Type *type_qualified(Arena *arena, const Type *type, unsigned added);
const Type *type_with_plurality(Arena *arena, const Type *type, bool is_plural);
/* The type of an object's value: of the qualifiers, only `plural` stays. */
const Type *type_of_value(Arena *arena, const Type *type);

#endif
