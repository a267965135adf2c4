/* Where the members of structs and unions go: the System V rules, as gcc applies them. */
#include "sema/declare/declare.h"
#include "sema/types/target.h"

static int64_t round_up(int64_t value, int64_t multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

static int64_t larger(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static int64_t limited(const Layout *layout, int64_t align)
{
    return layout->pack && layout->pack < align ? layout->pack : align;
}

/* A bit-field takes the next free bits, unless it would then span more units of its type's
   alignment than an ordinary member does. Any kind of packing lifts that rule. */
static int64_t first_bit_of_field(const Layout *layout, const Member *member, int64_t bit,
                                  bool is_packed, int64_t align)
{
    int64_t unit = 8 * type_align(member->type);
    if (member->bit_width == 0)
        return round_up(bit, larger(unit, 8 * align));
    if (align)
        bit = round_up(bit, 8 * limited(layout, align));
    int64_t units = (bit % unit + member->bit_width + unit - 1) / unit;
    bool spans_too_many = units > 8 * type_size(member->type) / unit;
    return spans_too_many && !is_packed && !layout->pack ? round_up(bit, unit) : bit;
}

void layout_place(Layout *layout, Member *member, bool is_packed, int64_t align)
{
    /* For a bit-field, #pragma pack overrules the attribute. */
    bool is_byte_aligned = is_packed && !(member->is_bit_field && layout->pack);
    member->align = limited(layout, larger(is_byte_aligned ? 1 : type_align(member->type), align));

    int64_t bit = layout->is_union ? 0 : layout->next_bit;
    bit = member->is_bit_field ? first_bit_of_field(layout, member, bit, is_packed, align)
                               : round_up(bit, 8 * member->align);
    member->offset = bit / 8;
    member->bit_offset = (int)(bit % 8);

    layout->next_bit =
        bit + (member->is_bit_field ? member->bit_width : 8 * type_size(member->type));
    layout->end_bit = larger(layout->end_bit, layout->next_bit);
    if (!member->is_bit_field || member->name || TARGET_UNNAMED_BIT_FIELDS_ALIGN)
        layout->align = larger(layout->align, member->align);
}

void layout_finish(const Layout *layout, Record *record, int64_t align)
{
    record->align = larger(larger(layout->align, align), 1);
    record->size = round_up(layout->end_bit, 8 * record->align) / 8;
}
