/* A model driven by a table. Where one field has a certain bit set, a rule changes a second field
   by a third, on every layer. */
#define FIELDS 6
#define LAYERS 2
#define RULES 28

#define ADD 0
#define MIX 1
#define RAISE 2
#define FROM_NORTH 3
#define FROM_SOUTH 4
#define FROM_EAST 5
#define FROM_WEST 6

#ifndef ISPC
struct rule {
    int op, to, from, guard;
    unsigned bit;
};

static inline struct rule rule_number(int n)
{
    int to = n * n / 3 % FIELDS;
    return (struct rule){n * 3 % 7, to, (to + 1 + n % 5) % FIELDS, (to + 1 + n % 4) % FIELDS,
                         1U << n % 11};
}
#endif
