#include "fixture.h"

enum { PES = 300, BYTES = 32 };

/* Each PE's memory as C would hold it. */
static char model[PES][BYTES];

static MplStrip random_strip(void)
{
    MplStrip strip = {.pe = random_below(PES), .offset = random_below(BYTES)};
    strip.count = random_below(2) ? 1 : 1 + random_below(PES - strip.pe);
    strip.bytes = random_below(BYTES - strip.offset + 1);
    return strip;
}

static MplStrip placed_at(MplStrip strip, int64_t base)
{
    strip.offset += base;
    return strip;
}

static void store_random(int64_t base)
{
    static char buffer[PES * BYTES];
    MplStrip strip = random_strip();
    int64_t pitch = random_below(3) ? strip.bytes : 0;

    for (int64_t i = 0; i < strip.count * strip.bytes; i++)
        buffer[i] = random_below(256);
    MPL_ON_PES(put, placed_at(strip, base), buffer, pitch);
    for (int64_t i = 0; i < strip.count; i++)
        memcpy(&model[strip.pe + i][strip.offset], buffer + i * pitch, strip.bytes);
}

static void move_random(int64_t base)
{
    MplStrip strip = random_strip();
    int64_t from = random_below(BYTES - strip.bytes + 1);

    MPL_ON_PES(copy, placed_at(strip, base), strip.pe, base + from);
    for (int64_t pe = strip.pe; pe < strip.pe + strip.count; pe++)
        memmove(&model[pe][strip.offset], &model[pe][from], strip.bytes);
}

static void load_random(int64_t base)
{
    static char buffer[PES * BYTES];
    MplStrip strip = random_strip();

    MPL_ON_PES(get, placed_at(strip, base), buffer, strip.bytes);
    for (int64_t i = 0; i < strip.count; i++)
        REQUIRE(!memcmp(buffer + i * strip.bytes, &model[strip.pe + i][strip.offset], strip.bytes));
}

START_TEST(behaves_as_c_memory)
{
    mpl_set_shape(PES, 1);
    int64_t base = mpl_heap_allocate(mpl_current, BYTES);

    for (int round = 0; round < 1000; round++) {
        store_random(base);
        move_random(base);
        load_random(base);
        for (int64_t pe = 0; pe < PES; pe++)
            for (int64_t b = base; b < base + BYTES; b++)
                REQUIRE(
                    mpl_machine()->memory[(b & ~3) * mpl_machine()->stride + 4 * pe + (b & 3)] ==
                    model[pe][b - base]);
    }
}

Suite *test_suite(void)
{
    Suite *suite;
    TCase *tests = suite_with_case(&suite, "words");

    tcase_add_test(tests, behaves_as_c_memory);
    return suite;
}
