// Code in which PEs never meet does on each what C does, however unusual the construct. Rule 3.2.1
// RUN: %cc %if gpu %{-D_MPL_GPU%} -x c %s -o %t && %t > %t.want
// RUN: %mplc -O0 %s -o %t && env MPL_SHAPE=5x3 %t | diff - %t.want
// RUN: %mplc -O2 %s -o %t && env MPL_SHAPE=5x3 %t | diff - %t.want
#include <stdio.h>

#ifndef _MPL
#define plural
#endif

enum colour { RED = -1, BLUE = 70000 };
struct note { int key; union { struct { short x, y; }; int both; }; char text[3]; };

static int digits[5] = {3, 1, 4, 1, 5};
static struct note notes[3] = {{1, {{2, 3}}, "ab"}, {4, {.both = 5}, "cd"}, {6}};

static plural long bit_fields(plural int me)
{
    plural struct { signed a : 3; unsigned b : 17; _Bool c : 1; long d : 41; enum colour e : 20; }
        it = {me, me * 9999, me & 2, -me * (1L << 35), me & 1 ? RED : BLUE};

    it.a++, it.b >>= 1, it.c--, it.d /= 3;
    return it.a + it.b * 7 + it.c + it.d + it.e + (it.b - 200000 < 0);
}

static plural long packed(plural int me)
{
    plural struct __attribute__((packed)) { char c; double d; short s; unsigned f : 5, g : 30; }
        a[3] = {0}, *plural q = a + me % 2;

    a[me % 3].d = me * 0.3;
    a[me % 3].f += me;
    a[1].g = -me;
    q->s -= 7;
    return a[0].d * 10 + q->s + a[1].g + q[1].f;
}

static plural long long_double(plural int me)
{
#ifdef _MPL_GPU
    return me; /* a device has none */
#else
    plural union { long double real; unsigned char bytes[16]; } it = {me + 0.1L};

    it.real = it.real * 1.5L + 1 / it.real;
    return it.real * 1e10L + it.bytes[me % 10];
#endif
}

static plural long links(plural int me)
{
    plural struct node { plural struct node *next; int *on_acu; int value; } nodes[3];

    for (int i = 0; i < 3; i++)
        nodes[i] = (plural struct node){&nodes[(i + me) % 3], digits + (me + i) % 5, i};
    return nodes[1].next->next->value * 100 + *nodes->next->on_acu * 10 + (nodes[2].next - nodes);
}

static plural struct note marked(by, it)
plural char by;
plural struct note it;
{
    it.key += by;
    it.text[by & 1]++;
    return it;
}

static plural long struct_values(plural int me)
{
    plural struct note a = notes[me % 3], b, c;

    b = me & 1 ? marked(me, a) : marked(me + 1, marked(me, (plural struct note){me, .y = me}));
    c = *(me & 2 ? &a : &b) = notes[2];
    return a.both + b.key * 100 + c.key + marked(me, b).text[me % 3] + (c = b).x + (me, a).text[1];
}

static plural int corner(int rows, int columns, plural int table[rows][columns], plural int i)
{
    return table[i % rows][i % columns] + sizeof *table;
}

static plural long run_time_sizes(plural int me)
{
    int rows = digits[0], columns = digits[2];
    plural int table[rows][columns];

    for (int i = 0; i < rows; i++)
        for (plural int j = 0; j < columns; j++)
            table[i][j] = i * 10 + j + me;
    return corner(rows, columns, table, me);
}

static plural long strings(plural int me)
{
    static const char *const names[] = {"zero", "one", "two"};
    plural char own[2][4] = {"ab", {me}};
    plural long hash = 0;

    for (const char *plural letter = names[me % 3]; *letter;)
        hash = hash * 3 + *letter++;
    return hash + (me % 6)["abcdef"] + own[me & 1][0] + ((plural short[]){1, me, 3})[me % 3];
}

static plural long narrow_updates(plural int me)
{
    plural _Bool up = me & 1, down = me & 2, fraction = me * 0.25;
    plural unsigned char byte = me * 37;
    plural short half = -me * 999;

    up++, down--, fraction ^= 1;
    byte += half, half >>= byte & 7, byte /= me + 2, half %= me - 20, byte *= 1.5;
    return up + 2 * down + 4 * fraction + 8 * byte + 4096 * half;
}

static plural long gnu_control(plural int me)
{
    plural int sum = ({
        plural int part = 0;
        for (plural int i = 0; i < me && i < 6; i++)
            part += i == 2 ? 0 : i;
        part;
    }) ?: 99;

    switch (me % 5) {
    default: sum++;
    case 1 ... 2: sum *= 2; break;
    case 4: sum = -sum;
    }
    return sum;
}

static plural long (*const cases[])(plural int) = {
    bit_fields, packed, long_double, links, struct_values, run_time_sizes, strings, narrow_updates,
    gnu_control, 0,
};

int main(void)
{
    for (int i = 0; cases[i]; i++) {
#ifdef _MPL
        if (iproc != 3)
            p_printf("%d on %d: %ld\n", i, iproc, cases[i](iproc));
#else
        for (int pe = 0; pe < 15; pe++)
            if (pe != 3)
                printf("%d on %d: %ld\n", i, pe, cases[i](pe));
#endif
    }
}
