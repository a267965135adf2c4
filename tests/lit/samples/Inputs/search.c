/* Usage: search MATRIX QUERY DATABASE. Prints each sequence's score and title, by Gotoh's method.
   The matrix is in NCBI's format, and the FASTA files have one line for each sequence. */
#include "twin.h"

enum { LONGEST = 4000 };

static int scores[128][128];

static FILE *open_file(const char *path)
{
    FILE *file = fopen(path, "r");
    if (!file)
        err(1, "%s", path);
    return file;
}

static void read_matrix(const char *path)
{
    FILE *file = open_file(path);
    char line[200];
    int letters[200], count = 0;

    while (fgets(line, sizeof line, file)) {
        if (line[0] == ' ') {
            for (char *word = strtok(line, " \n"); word; word = strtok(NULL, " \n"))
                letters[count++] = *word & 127;
        } else if (line[0] != '#') {
            char *rest = line + 1;
            for (int i = 0; i < count; i++)
                scores[line[0] & 127][letters[i]] = (int)strtol(rest, &rest, 10);
        }
    }
    fclose(file);
}

static int larger(int a, int b)
{
    return a > b ? a : b;
}

/* One row each of the alignments that end in a pair, a deletion and an insertion. */
static int align(const char *a, const char *b)
{
    struct Ends {
        int pair, deletion, insertion;
    } rows[2][LONGEST + 1] = {0};
    int best = 0;

    for (int i = 0; a[i]; i++) {
        struct Ends *last = rows[i % 2], *row = rows[1 - i % 2];
        for (int j = 1; b[j - 1]; j++) {
            struct Ends corner = last[j - 1], up = last[j], left = row[j - 1];
            row[j].pair =
                larger(larger(0, corner.pair), larger(corner.deletion, corner.insertion)) +
                scores[a[i] & 127][b[j - 1] & 127];
            row[j].deletion = larger(larger(up.pair, up.insertion) - 11, up.deletion) - 1;
            row[j].insertion = larger(larger(left.pair, left.deletion) - 11, left.insertion) - 1;
            best = larger(best, row[j].pair);
        }
    }
    return best;
}

int main(int argc, char **argv)
{
    static char title[100], query[LONGEST + 1], subject[LONGEST + 1];
    if (argc != 4)
        errx(2, "expected three files");
    read_matrix(argv[1]);

    FILE *file = open_file(argv[2]);
    if (fscanf(file, " >%99s %4000s", title, query) != 2)
        errx(1, "no query");
    fclose(file);

    file = open_file(argv[3]);
    while (fscanf(file, " >%99s %4000s", title, subject) == 2)
        printf("%d %s\n", align(query, subject), title);
    fclose(file);
    return 0;
}
