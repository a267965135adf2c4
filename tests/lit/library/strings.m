// Plural <string.h>, <ctype.h> and number parsing, against the C library.
// RUN: %mplc %s -o %t && sh %S/Inputs/on-shapes.sh %t 1x1 5x3 100x37
#include "Inputs/property.h"

#include <ctype.h>

enum { LENGTH = 12, ROOM = 2 * LENGTH + 2 };

/* The texts start at index 1, off a word's boundary. */
static plural char left[ROOM], right[ROOM];
static plural int count, letter;
static struct Model {
    char left[ROOM], right[ROOM];
    int count, letter;
} *models;

#define A (left + 1)
#define B (right + 1)
#define M models[p]
#define MA (M.left + 1)
#define MB (M.right + 1)

static void choose_texts(const char *alphabet)
{
    for (int p = 0; p < nproc; p++) {
        for (int i = 0; i < ROOM; i++) {
            M.left[i] = alphabet[random_below(strlen(alphabet))];
            M.right[i] = alphabet[random_below(strlen(alphabet))];
        }
        MA[random_below(LENGTH)] = MB[random_below(1 + random_below(LENGTH))] = '\0';
        for (int i = 0; i < ROOM; i++) {
            proc[p].left[i] = M.left[i];
            proc[p].right[i] = M.right[i];
        }
        proc[p].count = M.count = random_below(LENGTH);
        proc[p].letter = M.letter = alphabet[random_below(strlen(alphabet) + 1)];
    }
}

static long place(const char *found, const char *text)
{
    return found ? found - text : -1;
}

static plural long p_place(plural char *plural found)
{
    return found ? found - A : -1;
}

static int sign(int n)
{
    return (n > 0) - (n < 0);
}

static plural int p_sign(plural int n)
{
    return (n > 0) - (n < 0);
}

static plural long got;

#define AGREE(on_pes, on_acu) \
    if (is_chosen) \
        got = on_pes; \
    EACH_CHOSEN(got, on_acu)

static void check_searches(void)
{
    AGREE(p_strlen(A), (long)strlen(MA));
    AGREE(p_sign(p_strcmp(A, B)), sign(strcmp(MA, MB)));
    AGREE(p_sign(p_strcmp("ab", A)), sign(strcmp("ab", MA)));
    AGREE(p_sign(p_strncmp(A, B, count)), sign(strncmp(MA, MB, M.count)));
    AGREE(p_sign(p_memcmp(A, B, count)), sign(memcmp(MA, MB, M.count)));
    AGREE(p_place(p_memchr(A, letter, count)), place(memchr(MA, M.letter, M.count), MA));
    AGREE(p_place(p_strchr(A, letter)), place(strchr(MA, M.letter), MA));
    AGREE(p_place(p_strrchr(A, letter)), place(strrchr(MA, M.letter), MA));
    AGREE(p_place(p_strstr(A, B)), place(strstr(MA, MB), MA));
    AGREE(p_place(p_strpbrk(A, B)), place(strpbrk(MA, MB), MA));
    AGREE(p_strspn(A, B), (long)strspn(MA, MB));
    AGREE(p_strcspn(A, "b"), (long)strcspn(MA, "b"));

    static const char table[] = "cb";
    AGREE((plural long)p_strchr(table, letter), (long)strchr(table, M.letter));
}

static void compare_buffers(void)
{
    for (int i = 0; i < ROOM; i++)
        EACH(left[i], M.left[i]);
    choose_texts("abc\xe9");
}

#define AGREE_ON_WRITE(on_pes, on_acu) \
    AGREE(p_place(on_pes), place(on_acu, MA)); \
    compare_buffers()

static void check_writes(void)
{
    AGREE_ON_WRITE(p_strcpy(A, B), strcpy(MA, MB));
    AGREE_ON_WRITE(p_strcpy(A, count & 1 ? "odd" : "even"), strcpy(MA, M.count & 1 ? "odd" : "even"));
    AGREE_ON_WRITE(p_strncpy(A, B, count), strncpy(MA, MB, M.count));
    AGREE_ON_WRITE(p_strcat(A, B), strcat(MA, MB));
    AGREE_ON_WRITE(p_strncat(A, B, count), strncat(MA, MB, M.count));

    char **rests = calloc(nproc, sizeof *rests);
    AGREE(p_place(p_strtok(A, "ab")), place(strtok_r(MA, "ab", &rests[p]), MA));
    for (int i = 0; i < 4; i++) {
        AGREE(p_place(p_strtok(0, B)), place(strtok_r(NULL, MB, &rests[p]), MA));
    }
    compare_buffers();
    free(rests);
}

static void check_numbers(void)
{
    plural double real;

    choose_texts("0123456789 -.");
    AGREE(p_atoi(A), atoi(MA));
    AGREE(p_atol(A), atol(MA));
    if (is_chosen)
        real = p_atof(A);
    EACH_CHOSEN(real, atof(MA));
    AGREE(p_abs(count - 5) + p_labs(count * -3000000000), abs(M.count - 5) + M.count * 3000000000);
}

#define CLASS(name) {p_##name, name}

static void check_classes(void)
{
    static const struct {
        plural int (*on_pes)(plural int);
        int (*on_acu)(int);
    } classes[] = {CLASS(isalnum), CLASS(isalpha), CLASS(isascii), CLASS(isblank), CLASS(iscntrl),
                   CLASS(isdigit), CLASS(isgraph), CLASS(islower), CLASS(isprint), CLASS(ispunct),
                   CLASS(isspace), CLASS(isupper), CLASS(isxdigit)};

    for (unsigned i = 0; i < sizeof classes / sizeof *classes; i++) {
        AGREE(classes[i].on_pes(iproc % 257 - 1), classes[i].on_acu(p % 257 - 1) != 0);
        AGREE(classes[i].on_pes(iproc & 1 ? 256 + iproc : -iproc - 1), 0);
    }
    AGREE(p_tolower(iproc % 257 - 1), tolower(p % 257 - 1));
    AGREE(p_toupper(iproc % 257 - 1), toupper(p % 257 - 1));
    AGREE(p_toascii(iproc), p & 127);
}

int main(void)
{
    models = malloc(nproc * sizeof *models);
    for (int kind = 0; kind < SET_KINDS; kind++) {
        choose_set(kind);
        choose_texts("abc\xe9");
        check_searches();
        check_writes();
        check_numbers();
        check_classes();
    }
    puts("ok");
}
