// RUN: %everywhere %s
#include "check.h"
#include <string.h>

struct pair {
    short key;
    double value;
};

extern plural int later;
plural struct pair presets[2] = {{1, 0.5}, [1].value = 4};
plural double *preset_value = &presets[1].value;

static plural int sum_to(plural int n)
{
    plural int own[2] = {n};

    if (n > 0)
        own[1] = sum_to(n - 1);
    return own[0] + own[1];
}

static plural int next_ticket(void)
{
    static plural int ticket = 10;
    return ticket++;
}

/* Rules 4.1.1 and 4.1.2 */
static void lifetimes(void)
{
    plural int v = sum_to(iproc % 6);

    EACH(v, p % 6 * (p % 6 + 1) / 2);
    if (iproc & 1)
        next_ticket();
    v = next_ticket();
    EACH(v, 10 + (p & 1));
    EACH(later + presets[0].key + presets[1].key + presets[0].value + *preset_value, 5.5);
}

plural int later;

static void dirty_the_stack(void)
{
    volatile plural int junk[32];

    for (int i = 0; i < 32; i++)
        junk[i] = -1;
    EACH(junk[31], -1);
}

static void skipped_declaration(int skips)
{
    if (skips)
        goto after;
    plural int v = 9;
after:
    EACH(v, skips ? 0 : 9);
}

/* Rules 4.1.3 and 4.1.4 */
static void unset_objects(void)
{
    static const int table[] = {42};

    for (int turn = 0; turn < 2; turn++) {
        if (iproc % 2 == turn || nproc == 1) {
            plural int unset, set = 5, array[3];
            EACH(table[unset] + array[2], 42);
            EACH(set, p % 2 == turn || nproc == 1 ? 5 : 0);
            all unset = set = array[2] = 77;
        }
    }
    skipped_declaration(0);
    skipped_declaration(1);
}

static void sees_zero(plural int v, plural struct pair both)
{
    EACH(v + both.value, p == 0 ? 3.5 : 0);
}

/* Rule 4.1.5 */
static void unset_parameters_and_blocks(void)
{
    plural int three = 3;

    if (iproc == 0)
        sees_zero(three, presets[0]);
    for (int turn = 0; turn < 2; turn++) {
        plural long *block = p_malloc(3 * sizeof *block);
        EACH(block[0] | block[2], 0);
        block[0] = block[2] = -1;
        p_free(block);
    }
}

/* Rule 4.1.6 */
static void past_the_end(int length)
{
    plural int a[4] = {1, 2, 3, 4}, *block = p_malloc(sizeof a);
    volatile plural int beyond = a[length] + block[length] + a[length - (iproc & 1)];

    beyond = a[length - 1];
    EACH(beyond, 4);
    p_free(block);
}

static int byte_of(struct pair it, size_t index)
{
    return ((unsigned char *)&it.value)[index];
}

/* Rule 4.1.7 */
static void bytes(void)
{
    plural struct pair it = {7, iproc / 7.0}, copy;
    plural unsigned char *from = (plural unsigned char *)&it, *to = (plural unsigned char *)&copy;
    plural union {
        unsigned long whole;
        unsigned short part[4];
        struct __attribute__((packed)) { char skip; unsigned across; } odd;
    } u = {0x1122334455667788};

    EACH(from[8 + iproc % 8], byte_of((struct pair){7, p / 7.0}, p % 8));
    for (size_t i = 0; i < sizeof it; i++)
        to[i] = from[i];
    EACH(copy.key + copy.value, 7 + p / 7.0);
    EACH(u.odd.across, 0x44556677);
    u.odd.across = 0xaabbccdd;
    u.part[3] = iproc;
    EACH(u.whole, (unsigned long)p << 48 | 0x33aabbccdd88);
}

/* Rules 4.2.1, 4.2.2 and 4.2.3 */
static void pointers(void)
{
    int acu[3] = {10, 11, 12};
    plural int pe[3] = {iproc, 2 * iproc, 3 * iproc};
    int *a = &acu[1];
    plural int *b = &pe[1];
    int *plural c = &acu[iproc % 3];
    plural int *plural d = &pe[iproc % 3];

    CHECK(*a == 11);
    EACH(*b, 2 * p);
    EACH(*c, 10 + p % 3);
    EACH(*d, (p % 3 + 1) * p);
    *d = -1;
    EACH(*b, p % 3 == 1 ? -1 : 2 * p);
    EACH(d - b, p % 3 - 1);
    EACH(c < a, p % 3 == 0);
    if (d == b)
        d = 0;
    EACH(!d, p % 3 == 1);

    CHECK(sizeof b == sizeof a && sizeof c == sizeof a && sizeof d == sizeof a);
    int *in_c = (int *)pe, *back;
    memcpy(&back, &in_c, sizeof back);
    CHECK((plural int *)(back + 1) == b);
}

/* Rule 4.2.5 */
static void library_pointers(void)
{
    plural char first[8], second[8];

    p_strcpy(first, "abc");
    first[iproc % 3] = 0;
    p_strcpy(second, first);
    plural int length = p_strlen(second);
    EACH(length, p % 3);
}

/* Rules 4.3.1 and 4.3.2 */
static void subscripts(void)
{
    plural short grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
    int owner[4] = {-1, -1, -1, -1}, count[4] = {0};

    grid[iproc & 1][iproc % 3] *= 10;
    EACH(grid[1][2], p % 6 == 5 ? 60 : 6);

    if (iproc % 5 != 4 || iproc == 0)
        owner[iproc % 3] = iproc;
    plural int before = count[iproc % 3]++;
    count[iproc % 3] += iproc;
    EACH(before, 0);
    for (int i = 0; i < 4; i++) {
        int last = -1, last_active = -1;
        for (int pe = i; pe < nproc && i < 3; pe += 3) {
            last = pe;
            last_active = pe % 5 != 4 ? pe : last_active;
        }
        CHECK(owner[i] == last_active && count[i] == last + 1);
    }
}

int main(int argc, char **argv)
{
    (void)argv;
    lifetimes();
    dirty_the_stack();
    unset_objects();
    dirty_the_stack();
    unset_parameters_and_blocks();
    past_the_end(3 + argc);
    bytes();
    pointers();
    library_pointers();
    subscripts();
    puts("ok");
}
