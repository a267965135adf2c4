/* The first value of a static object: its bytes, and the addresses that the linker fills in. */
#include "sema/declare/declare.h"
#include "sema/expr/expr.h"
#include "sema/types/target.h"

#include <string.h>

/* The image is held in memory, and then in the object file. */
#define MAX_IMAGE_SIZE (INT64_C(1) << 31)

static void store_bits(unsigned char *bytes, int first, int count, uint64_t value)
{
    for (int bit = first; bit < first + count; bit++, value >>= 1) {
        unsigned char mask = (unsigned char)(1U << bit % 8);
        bytes[bit / 8] =
            (unsigned char)(value & 1 ? bytes[bit / 8] | mask : bytes[bit / 8] & ~mask);
    }
}

static void store_integer(unsigned char *bytes, const InitPiece *piece, uint64_t value)
{
    if (piece->bit_field)
        store_bits(bytes, piece->bit_field->bit_offset, piece->bit_field->bit_width, value);
    else
        for (int64_t i = 0; i < piece_size(piece); i++)
            bytes[i] = (unsigned char)(value >> 8 * i);
}

/* A string, and as in GNU C a compound literal or a const object, can be copied at compile time. */
static bool has_known_image(Symbol *symbol)
{
    bool is_const = (type_qualifiers(symbol->type) & ~QUALIFIER_PLURAL) == QUALIFIER_CONST;
    return !symbol->is_automatic && symbol->is_defined && !symbol->is_weak &&
           (!symbol->name || (is_const && !symbol->is_tentative));
}

static void copy_image(Checker *c, Symbol *symbol, int64_t offset, const Symbol *source)
{
    if (source->image)
        memcpy(symbol->image + offset, source->image, (size_t)type_size(source->type));
    VEC_EACH (relocation, source->relocations)
        if (relocation->offset < type_size(source->type))
            VEC_PUSH(
                c->arena, symbol->relocations,
                (Relocation){offset + relocation->offset, relocation->target, relocation->addend});
}

static bool store_piece(Checker *c, Symbol *symbol, const InitPiece *piece)
{
    const Expr *value = piece->value;
    unsigned char *bytes = symbol->image + piece->offset;
    Relocation address;
    if (value->kind == EXPR_FLOAT) {
        target_store_floating(bytes, value->type->kind, value->floating);
    } else if (value->kind == EXPR_SYMBOL && !piece->bit_field && value->symbol != symbol &&
               has_known_image(value->symbol)) {
        copy_image(c, symbol, piece->offset, value->symbol);
    } else if (!fold_address(value, &address) || (address.target && piece->bit_field)) {
        return false;
    } else if (address.target) {
        address.offset = piece->offset;
        VEC_PUSH(c->arena, symbol->relocations, address);
    } else {
        store_integer(bytes, piece, (uint64_t)address.addend);
    }
    return true;
}

static bool is_zero(const InitPiece *piece)
{
    return piece->value->kind == EXPR_INTEGER && piece->value->integer == 0;
}

void image_build(Checker *c, Symbol *symbol, Initializer pieces)
{
    int64_t size = type_size(symbol->type);
    bool is_all_zero = true;
    VEC_EACH (piece, pieces) {
        int64_t end = piece->offset + piece_size(piece);
        is_all_zero = is_all_zero && is_zero(piece) && end <= size;
        size = end > size ? end : size;
    }
    if (is_all_zero)
        return;
    if (size > MAX_IMAGE_SIZE) {
        sema_error(c, symbol->location, "a static object with an initialiser cannot exceed 2 GiB");
        return;
    }
    symbol->image = arena_alloc(c->arena, (size_t)size);
    symbol->image_size = size;
    VEC_EACH (piece, pieces)
        if (!store_piece(c, symbol, piece))
            sema_error(c, piece->value->location,
                       "a static object's initialiser must be a constant%s",
                       expr_is_plural(piece->value) ? "; assign a plural value in a function" : "");
}

Initializer image_share(Checker *c, const Symbol *automatic, Initializer pieces)
{
    enum { MOST_STORES = 64, MOST_BYTES_A_PIECE = 64 };
    if (pieces.count <= MOST_STORES ||
        type_size(automatic->type) > MOST_BYTES_A_PIECE * (int64_t)pieces.count)
        return pieces;
    Initializer constants = {0};
    VEC_EACH (piece, pieces) {
        Expr *value = piece->value;
        if (value->kind == EXPR_CONVERT && value->type->kind == value->operand->type->kind)
            value = value->operand; /* a broadcast */
        if (!expr_is_constant(value))
            return pieces;
        VEC_PUSH(c->arena, constants, (InitPiece){piece->offset, piece->bit_field, value});
    }
    Symbol *table =
        symbol_new_global(c, (AstName){NULL, automatic->location},
                          type_with_qualifiers(c->arena, automatic->type, QUALIFIER_CONST));
    table->is_defined = true;
    image_build(c, table, constants);

    Expr *whole = expr_symbol(c, automatic->location, table);
    if (type_is_record(table->type))
        whole = expr_convert(c, whole, automatic->type);
    Initializer copy = {0};
    VEC_PUSH(c->arena, copy, (InitPiece){.value = whole});
    return copy;
}
