/* A stable radix sort, four bits at a time. A work-item counts and places a chunk of records. */

enum { CHUNK = 64, BY_ACTIVITY = 64 };

/* Ordered as unsigned numbers are. The two zeros are equal, and NaNs come last. */
MPL_FUNCTION ulong key_of(Number number, ulong bits)
{
    ulong sign = 1ul << (8 * number.size - 1), magnitude = bits & (sign - 1);
    if (number.kind <= UNSIGNED)
        return number.kind == SIGNED ? bits ^ sign : bits;
    if (magnitude > (number.kind == FLOAT ? 0x7f800000 : 0x7fful << 52))
        return ~0ul;
    return !magnitude ? sign : bits & sign ? ~bits : bits | sign;
}

/* Gives the records the low halves of their keys, as it makes them, or else the high halves. */
OWN_KERNEL(load_keys)
{
    Number number = NUMBER(WORD(0), 0);
    uint values = WORD(1), shift = WORD(3);
    MPL_GLOBAL ulong *records = SCRATCH(ulong, WORD(2));
    int i = mpl_across;

    if (i >= machine.nproc)
        return;
    int pe = shift ? PE_OF(records[i]) : i;
    records[i] = key_of(number, get(mpl_plane(uchar, values), number.size, pe)) >> shift << 32 | pe;
}

/* Sixteen counters of a byte each, which stay in registers. */
#define CHUNK_OF_RECORDS \
    MPL_GLOBAL const ulong *records = SCRATCH(ulong, WORD(0)); \
    MPL_GLOBAL uint *places = SCRATCH(uint, WORD(1)) + mpl_across; \
    uint shift = WORD(2), items = WORD(3); \
    int first = mpl_across * CHUNK, end = min(first + CHUNK, machine.nproc); \
    ulong low = 0, high = 0; \
    if (first >= machine.nproc) \
        return
#define DIGIT_OF(record) \
    (shift == BY_ACTIVITY ? !mpl_is_active(PE_OF(record)) : KEY_OF(record) >> shift & 15)
#define COUNT_OF(digit) ((uint)(((digit) < 8 ? low : high) >> 8 * ((digit) & 7)) & 255)
#define COUNT(digit) \
    low += (ulong)((digit) < 8) << 8 * ((digit) & 7), high += (ulong)((digit) >= 8) << 8 * ((digit) & 7)

OWN_KERNEL(count_digits)
{
    CHUNK_OF_RECORDS;
    for (int i = first; i < end; i++) {
        uint digit = DIGIT_OF(records[i]);
        COUNT(digit);
    }
    for (uint digit = 0; digit < 16; digit++)
        places[digit * items] = COUNT_OF(digit);
}

OWN_KERNEL(place_records)
{
    CHUNK_OF_RECORDS;
    for (int i = first; i < end; i++) {
        ulong record = records[i];
        uint digit = DIGIT_OF(record);
        SCRATCH(ulong, WORD(4))[places[digit * items] + COUNT_OF(digit)] = record;
        COUNT(digit);
    }
}

OWN_KERNEL(store_ranks)
{
    if (mpl_across < machine.nproc)
        mpl_plane(int, WORD(1))[PE_OF(SCRATCH(ulong, WORD(0))[mpl_across])] = mpl_across;
}

/* Each active PE has its number among them. */
OWN_KERNEL(store_values)
{
    uint results = WORD(1), values = WORD(2), size = WORD(3);
    int pe = mpl_across;

    if (pe >= machine.nproc || !mpl_is_active(pe))
        return;
    int source = PE_OF(SCRATCH(ulong, WORD(0))[SCRATCH(uint, WORD(4))[pe]]);
    put(mpl_plane(uchar, results), size, pe, get(mpl_plane(uchar, values), size, source));
}
