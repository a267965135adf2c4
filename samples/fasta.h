/* Reads protein sequences from a FASTA file, one at a time. This is plain C. */
#ifndef FASTA_H
#define FASTA_H

#include <ctype.h>
#include <err.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A residue is stored as its position in this string. Other letters (J, O and U) count as X. */
static const char fasta_alphabet[] = "ARNDCQEGHILKMFPSTWYVBZX*";

enum { FASTA_UNKNOWN = 22, FASTA_STOP = 23, FASTA_LETTERS = 24 };

typedef struct Sequence {
    char *title; /* the header line, without its '>' */
    char *residues;
    long length;
} Sequence;

typedef struct Fasta {
    const char *path;
    FILE *file;
    long line;
    int next;               /* the character not yet used, with every kind of line end as '\n' */
    signed char codes[256]; /* each byte's residue, or -1 */
} Fasta;

static inline void *resize(void *block, size_t bytes)
{
    block = realloc(block, bytes);
    if (!block)
        errx(1, "out of memory");
    return block;
}

/* Stores text[index]. The block doubles whenever the index reaches a power of two. */
static inline void text_put(char **text, long index, int c)
{
    if ((index & (index - 1)) == 0)
        *text = resize(*text, 2 * index + 1);
    (*text)[index] = (char)c;
}

static inline void fasta_advance(Fasta *in)
{
    in->line += in->next == '\n';
    in->next = getc_unlocked(in->file);
    if (in->next == '\r') {
        int after = getc_unlocked(in->file);
        if (after != '\n')
            ungetc(after, in->file);
        in->next = '\n';
    } else if (in->next == EOF && ferror(in->file)) {
        err(1, "%s", in->path);
    }
}

static inline _Noreturn void fasta_reject(const Fasta *in, const char *expected)
{
    if (in->line == 1 && (in->next == 0xff || in->next == 0xfe))
        errx(1, "%s: the file is UTF-16; save it as plain text or UTF-8", in->path);
    if (in->line == 1 && in->next == 0x1f)
        errx(1, "%s: the file is compressed; unpack it with gunzip", in->path);
    if (isgraph(in->next))
        errx(1, "%s:%ld: expected %s, found '%c'", in->path, in->line, expected, in->next);
    errx(1, "%s:%ld: expected %s, found the byte 0x%02x", in->path, in->line, expected, in->next);
}

/* Skips blank lines, comments, and the byte-order marks that joining files leaves in the middle. */
static inline void fasta_skip_filler(Fasta *in)
{
    for (;; fasta_advance(in)) {
        if (in->next == ';' || in->next == '#') {
            while (in->next != '\n' && in->next != EOF)
                fasta_advance(in);
        } else if (in->next == 0xef) {
            if (getc(in->file) != 0xbb || getc(in->file) != 0xbf)
                fasta_reject(in, "plain text");
        } else if (!isspace(in->next)) {
            return;
        }
    }
}

static inline Fasta fasta_open(const char *path)
{
    Fasta in = {.path = path, .file = fopen(path, "rb"), .line = 1};
    if (!in.file)
        err(1, "%s", path);

    for (int c = 0; c < 256; c++) {
        const char *letter = memchr(fasta_alphabet, toupper(c), FASTA_LETTERS);
        in.codes[c] = letter ? letter - fasta_alphabet : isalpha(c) ? FASTA_UNKNOWN : -1;
    }

    fasta_advance(&in);
    fasta_skip_filler(&in);
    if (in.next == EOF)
        errx(1, "%s: the file holds no sequences", path);
    if (in.next != '>')
        fasta_reject(&in, "the '>' that starts a FASTA header");
    return in;
}

static inline char *fasta_read_title(Fasta *in)
{
    char *title = NULL;
    long length = 0;

    for (fasta_advance(in); in->next != '\n' && in->next != EOF; fasta_advance(in))
        if (length > 0 || !isspace(in->next))
            text_put(&title, length++, iscntrl(in->next) ? ' ' : in->next);
    while (length > 0 && title[length - 1] == ' ')
        length--;
    text_put(&title, length, '\0');
    return title;
}

/* Adds one line's residues. Spaces, position numbers and an alignment's gaps are left out. */
static inline void fasta_read_line(Fasta *in, Sequence *sequence)
{
    for (; in->next != '\n' && in->next != EOF; fasta_advance(in)) {
        int c = in->next;
        if (in->codes[c] >= 0)
            text_put(&sequence->residues, sequence->length++, in->codes[c]);
        else if (c == '>')
            errx(1, "%s:%ld: a header must start a new line", in->path, in->line);
        else if (!isspace(c) && !isdigit(c) && c != '-' && c != '.')
            fasta_reject(in, "an amino acid's letter");
    }
}

static inline void sequence_free(Sequence *sequence)
{
    free(sequence->title);
    free(sequence->residues);
    *sequence = (Sequence){0};
}

/* The bases' letters are amino acids' too, but no protein of this length has so few kinds. */
static inline bool sequence_is_nucleic(const Sequence *sequence)
{
    for (long i = 0; i < sequence->length; i++)
        if (!strchr("ACGTNX", fasta_alphabet[(int)sequence->residues[i]]))
            return false;
    return sequence->length >= 30;
}

/* Reads the next sequence that has residues, if there is one. */
static inline bool fasta_read(Fasta *in, Sequence *sequence)
{
    while (in->next == '>') {
        long line = in->line;
        *sequence = (Sequence){.title = fasta_read_title(in)};
        /* PIR looks like FASTA, but has a line of prose where the residues would start. */
        if (strncmp(sequence->title, "P1;", 3) == 0)
            errx(1, "%s:%ld: the file is in PIR format; convert it to FASTA", in->path, line);
        for (fasta_skip_filler(in); in->next != '>' && in->next != EOF; fasta_skip_filler(in))
            fasta_read_line(in, sequence);

        /* A final '*' only marks the end. */
        if (sequence->length > 0 && sequence->residues[sequence->length - 1] == FASTA_STOP)
            sequence->length--;
        if (sequence->length > 0)
            return true;
        if (in->next == EOF)
            errx(1, "%s:%ld: the file ends after a header; was it cut short?", in->path, line);
        warnx("%s:%ld: skipping '%s', which has no residues", in->path, line, sequence->title);
        sequence_free(sequence);
    }
    return false;
}

#endif
