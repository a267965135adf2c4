// Correct programs, old habits included, run under --check as they do without it.
// RUN: %everywhere %s --check 2>&1 | count 0
#include <check.h>
#include <mpl/news.h>
#include <setjmp.h>
#include <stddef.h>

struct Text {
    int length;
    char letters[1];
};

struct Node {
    plural struct Node *next;
    short values[3];
    unsigned last : 1;
};

plural int first[4] = {1, 2, 3, 4}, second[4] = {5, 6, 7, 8};
plural int *const ends[] = {first + 4, second + 4};
static jmp_buf landing;

static plural int before(plural int *end)
{
    return end[-1];
}

static void pointers_beside_objects(void)
{
    plural int a[4] = {1, 2, 3, 4}, b[4] = {5, 6, 7, 8};
    EACH(before(a + 4) + before(&b[4]) + before(ends[0]) + before(ends[1]), 24);
    EACH(*(a + 5 - 2) + 2 [b], 11);

    plural double *from_one = (plural double *)p_malloc(3 * sizeof(double)) - 1;
    plural int *plural also = a - 1;
    for (int i = 1; i <= 3; i++)
        from_one[i] = also[i];
    EACH(from_one[1] + from_one[3], 4);
    p_free(from_one + 1);
}

static void inactive_pes(void)
{
    plural int a[2] = {1, 2}, sum = 0;
    plural int *plural maybe = iproc % 2 ? a : NULL;
    plural int *none = NULL;

    if (iproc < 2)
        sum = a[iproc];
    sum += maybe && *maybe;
    if (iproc < 0)
        sum = *none + a[nproc + 2];
    EACH(sum, (p < 2 ? p + 1 : 0) + p % 2);
}

static void structs(void)
{
    plural struct Text *text = p_malloc(offsetof(struct Text, letters) + 9);
    text->letters[iproc % 9] = 'x';
    EACH(text->letters[iproc % 9], 'x');

    plural struct Node tail = {NULL, {4, 5, 6}, 1}, head = {&tail, {1, 2, 3}, 0};
    plural struct Node *plural node = &head;
    while (!node->last)
        node = node->next;
    EACH(node->values[iproc % 3], 4 + p % 3);
    plural int east = xnetE[1].node->values[iproc % 3];
    EACH(east, 4 + at(x + 1, y) % 3);
    plural int *literal = (plural int[]){7, 8};
    EACH(literal[1] + ((plural char *)literal)[7], 8);
}

static void jump_from(int depth)
{
    plural int a[depth + 1][2];
    a[depth][1] = before(a[depth] + 2);
    if (!depth)
        longjmp(landing, 1);
    jump_from(depth - 1);
}

static void reuse(void)
{
    for (int i = 0; i < 5000; i += nproc < 100 ? 1 : 100) {
        plural char *block = p_malloc(i % 70), *moved;
        p_memset(block, 1, i % 70);
        moved = p_realloc(block, 70);
        CHECK(globalor(moved[69]) == 0 && globalor(moved[0]) == (i % 70 > 0));
        p_free(moved);
    }
}

static void news(void)
{
    MplNews grid;
    mpl_news_init(&grid, 1, (int[]){nproc});
    plural int place = mpl_news_coordinate(&grid, 0), next = mpl_news_forward(&grid, 0, place);
    CHECK(!globalor(next != (place + 1) % nproc));
    mpl_news_free(&grid);
}

int main(void)
{
    pointers_beside_objects();
    inactive_pes();
    structs();
    if (!setjmp(landing))
        jump_from(3);
    reuse();
    news();
    puts("ok");
}
