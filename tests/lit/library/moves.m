// Block moves by xnet and router, p_memcpy and its kin, and blockIn and blockOut, against a model of
// each PE's memory. Offsets are random, so they are misaligned and often overlap.
// RUN: %mplc %s -o %t && sh %S/Inputs/on-shapes.sh %t 1x1 5x3 1x70 64x4 70x19
#include "Inputs/property.h"

enum { BYTES = 40 };

static plural unsigned char memory[BYTES];
static unsigned char (*model)[BYTES], (*before)[BYTES];

/* A number on each PE, known to both sides. */
typedef struct Numbers {
    plural int *on_pes;
    int *on_acu;
} Numbers;

static Numbers from, to, partner, size;

static void choose_numbers(Numbers *numbers, int limit, int is_plural)
{
    int change_rarity = is_plural ? 1 + random_below(2) * 90 : 0, number = random_below(limit);

    if (!numbers->on_acu)
        *numbers = (Numbers){p_malloc(sizeof(int)), malloc(nproc * sizeof(int))};
    for (int p = 0; p < nproc; p++) {
        if (change_rarity && !random_below(change_rarity))
            number = random_below(limit);
        proc[p].(*numbers->on_pes) = numbers->on_acu[p] = number;
    }
}

static void scramble(void)
{
    for (int p = 0; p < nproc; p++)
        for (int i = 0; i < BYTES; i++)
            proc[p].memory[i] = before[p][i] = model[p][i] = random_bits() >> 40;
}

static void compare(void)
{
    for (int i = 0; i < BYTES; i++)
        EACH(memory[i], model[p][i]);
}

#define CALL(verb, ...) \
    switch (form) { \
    case 0: ss_##verb(__VA_ARGS__, common_from, common_to, bytes); break; \
    case 1: sp_##verb(__VA_ARGS__, common_from, own_to, bytes); break; \
    case 2: ps_##verb(__VA_ARGS__, own_from, common_to, bytes); break; \
    case 3: pp_##verb(__VA_ARGS__, own_from, own_to, bytes); break; \
    }

static void check_network(int form, int is_router, int is_send)
{
    int bytes = random_below(BYTES / 2), north = random_below(400) - 200, east = random_below(9) - 4;

    scramble();
    choose_numbers(&from, BYTES - bytes, form & 2);
    choose_numbers(&to, BYTES - bytes, form & 1);
    choose_numbers(&partner, nproc, 1);
    if (random_below(2))
        for (int p = 0; p < nproc; p++)
            proc[p].(*partner.on_pes) = partner.on_acu[p] = (partner.on_acu[p] + p) % nproc;

    plural unsigned char *common_from = memory + from.on_acu[0], *common_to = memory + to.on_acu[0];
    plural unsigned char *plural own_from = 0, *plural own_to = 0;
    if (is_chosen) {
        own_from = memory + *from.on_pes;
        own_to = memory + *to.on_pes;
        if (is_router && is_send)
            CALL(rsend, *partner.on_pes)
        else if (is_router)
            CALL(rfetch, *partner.on_pes)
        else if (is_send)
            CALL(xsend, north, east)
        else
            CALL(xfetch, north, east)
    }

    for (int p = 0; p < nproc; p++) {
        int other = is_router ? partner.on_acu[p] : at(p % nxproc + east, p / nxproc - north);
        if (chosen[p])
            memcpy(model[is_send ? other : p] + to.on_acu[p],
                   before[is_send ? p : other] + from.on_acu[p], bytes);
    }
    compare();
}

static void check_local(int form)
{
    static const char table[BYTES] = "singular bytes serve as a source, too";
    plural void *plural result;

    scramble();
    choose_numbers(&from, BYTES / 2, random_below(2));
    choose_numbers(&to, BYTES / 2, random_below(2));
    choose_numbers(&size, BYTES / 2, random_below(2));
    if (is_chosen) {
        plural unsigned char *plural target = memory + *to.on_pes;
        if (form == 0)
            result = p_memmove(target, memory + *from.on_pes, *size.on_pes);
        else if (form == 1)
            result = p_memcpy(target, table + *from.on_pes, *size.on_pes);
        else
            result = p_memset(target, *from.on_pes - 300, *size.on_pes);
        CHECK(!globalor(result != target));
    }

    for (int p = 0; p < nproc; p++) {
        const void *source = (form == 0 ? (char *)model[p] : table) + from.on_acu[p];
        if (chosen[p] && form < 2)
            memmove(model[p] + to.on_acu[p], source, size.on_acu[p]);
        else if (chosen[p])
            memset(model[p] + to.on_acu[p], from.on_acu[p] - 300, size.on_acu[p]);
    }
    compare();
}

static void check_rectangle(void)
{
    int x0 = random_below(nxproc), y0 = random_below(nyproc), offset = random_below(BYTES / 2);
    int width = 1 + random_below(nxproc - x0), height = 1 + random_below(nyproc - y0);
    int bytes = 1 + random_below(BYTES / 2), total = width * height * bytes;
    unsigned char *buffer = calloc(total + 1, 1);

    scramble();
    if (is_chosen)
        blockOut(memory + offset, buffer, x0, y0, width, height, bytes);
    for (int i = 0; i < total; i++) {
        unsigned char *byte = model[at(x0 + i / bytes % width, y0 + i / bytes / width)] + offset;
        CHECK(buffer[i] == byte[i % bytes]);
        buffer[i] = ++byte[i % bytes];
    }
    CHECK(buffer[total] == 0);
    if (is_chosen)
        blockIn(buffer, memory + offset, x0, y0, width, height, bytes);
    compare();
    free(buffer);
}

int main(void)
{
    model = malloc(nproc * BYTES);
    before = malloc(nproc * BYTES);

    for (int kind = 0; kind < 2 * SET_KINDS; kind++) {
        choose_set(kind);
        for (int i = 0; i < 16; i++)
            check_network(i & 3, i & 4, i & 8);
        for (int i = 0; i < 6; i++)
            check_local(i % 3);
        check_rectangle();
    }
    puts("ok");
}
