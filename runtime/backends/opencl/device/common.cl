/* What the runtime's own kernels share. They carry any scalar as the low bytes of a ulong. */

#define OWN_KERNEL(name) MPL_KERNEL(mpl_##name, 12)
#define WORD(index) captures.word[index]
#define SCRATCH(T, place) ((MPL_GLOBAL T *)(tables + (place)))

enum { SIGNED, UNSIGNED, FLOAT, DOUBLE };
enum { ADD, MUL, MIN, MAX, AND, OR };

/* `kind` has the size, the kind of number and the operator, a byte each. */
typedef struct Number {
    uint size, kind, combine;
    ulong identity;
} Number;

#define NUMBER(kind, identity) {(uint)(kind) & 255, (uint)(kind) >> 8 & 255, (uint)(kind) >> 16, identity}

MPL_FUNCTION ulong get(MPL_GLOBAL const uchar *plane, uint size, int pe)
{
    return size == 4   ? ((MPL_GLOBAL const uint *)plane)[pe]
           : size == 8 ? ((MPL_GLOBAL const ulong *)plane)[pe]
           : size == 2 ? ((MPL_GLOBAL const ushort *)plane)[pe]
                       : plane[pe];
}

MPL_FUNCTION void put(MPL_GLOBAL uchar *plane, uint size, int pe, ulong bits)
{
    if (size == 4)
        ((MPL_GLOBAL uint *)plane)[pe] = (uint)bits;
    else if (size == 8)
        ((MPL_GLOBAL ulong *)plane)[pe] = bits;
    else if (size == 2)
        ((MPL_GLOBAL ushort *)plane)[pe] = (ushort)bits;
    else
        plane[pe] = (uchar)bits;
}

#define ARITHMETIC(combine, a, b) \
    ((combine) == ADD   ? mpl_add(a, b) \
     : (combine) == MUL ? mpl_mul(a, b) \
     : (combine) == MIN ? mpl_min(a, b) \
                        : mpl_max(a, b))

/* `a` is the earlier value. */
MPL_FUNCTION ulong combine(Number number, ulong a, ulong b)
{
    if (number.kind == FLOAT)
        return as_uint(ARITHMETIC(number.combine, as_float((uint)a), as_float((uint)b)));
#if MPL_HAS_DOUBLES
    if (number.kind == DOUBLE)
        return as_ulong(ARITHMETIC(number.combine, as_double(a), as_double(b)));
#endif
    ulong sign = number.kind == SIGNED ? 1ul << (8 * number.size - 1) : 0;
    switch (number.combine) {
    case ADD: return a + b;
    case MUL: return a * b;
    case MIN: return (b ^ sign) < (a ^ sign) ? b : a;
    case MAX: return (b ^ sign) > (a ^ sign) ? b : a;
    case AND: return a & b;
    default: return a | b;
    }
}

/* A record of a sort has a key above a PE's number. */
#define KEY_OF(record) ((uint)((record) >> 32))
#define PE_OF(record) ((int)(record))
