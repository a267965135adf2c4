#include "backends/threads/words.h"
#include "fixture.h"

enum { PES = 300, BYTES = 32 };

/* Each PE's memory as C would hold it. */
static char model[PES][BYTES];

static MplPatch random_patch(void)
{
    MplPatch patch = {.pe = random_below(PES), .offset = random_below(BYTES)};
    patch.count = random_below(2) ? 1 : 1 + random_below(PES - patch.pe);
    patch.bytes = random_below(BYTES - patch.offset + 1);
    return patch;
}

static MplPatch in_block(MplPatch patch, int64_t block)
{
    patch.offset += block;
    return patch;
}

static void store_random(int64_t block)
{
    static char buffer[PES * BYTES];
    MplPatch patch = random_patch();
    int64_t pitch = random_below(3) ? patch.bytes : 0;

    for (int64_t i = 0; i < patch.count * patch.bytes; i++)
        buffer[i] = random_below(256);
    mpl_words_store(in_block(patch, block), buffer, pitch);
    for (int64_t i = 0; i < patch.count; i++)
        memcpy(&model[patch.pe + i][patch.offset], buffer + i * pitch, patch.bytes);
}

static void move_random(int64_t block)
{
    MplPatch patch = random_patch();
    int64_t from = random_below(BYTES - patch.bytes + 1);

    mpl_words_copy(in_block(patch, block), patch.pe, block + from);
    for (int64_t pe = patch.pe; pe < patch.pe + patch.count; pe++)
        memmove(&model[pe][patch.offset], &model[pe][from], patch.bytes);
}

static void load_random(int64_t block)
{
    static char buffer[PES * BYTES];
    MplPatch patch = random_patch();

    mpl_words_load(in_block(patch, block), buffer, patch.bytes);
    for (int64_t i = 0; i < patch.count; i++)
        REQUIRE(!memcmp(buffer + i * patch.bytes, &model[patch.pe + i][patch.offset], patch.bytes));
}

START_TEST(behaves_as_c_memory)
{
    mpl_set_shape(PES, 1);
    int64_t block = mpl_heap_allocate(BYTES);

    for (int round = 0; round < 1000; round++) {
        store_random(block);
        move_random(block);
        load_random(block);
        for (int64_t pe = 0; pe < PES; pe++)
            for (int64_t b = block; b < block + BYTES; b++)
                REQUIRE(mpl_machine.memory[(b & ~3) * mpl_machine.stride + 4 * pe + (b & 3)] ==
                        model[pe][b - block]);
    }
}

Suite *test_suite(void)
{
    Suite *suite;
    TCase *tests = suite_with_case(&suite, "words");

    tcase_add_test(tests, behaves_as_c_memory);
    return suite;
}
