/* Searches a protein database for the best local alignments with a query, by Smith-Waterman with
   affine gaps. Biologists bought MasPars to do this.

   Every PE aligns the query with a different sequence. The file is read in batches of one sequence
   for each PE, so its size does not matter. */
#include "blosum62.h"
#include "fasta.h"
#include "sample.h"

enum {
    GAP_FIRST = 12, /* a gap of n residues costs 11 + n, as in BLAST */
    GAP_NEXT = 1,
    CHUNK = 256, /* residues that a PE gets at a time */
    STRIP = 4,   /* and how many of them it takes in one pass over the query */
};

/* ---- The array's part ---- */

/* For one residue of the query, the best alignments that end there and at the PE's last residue. */
typedef struct Cell {
    int any;
    int in_gap; /* among those that end with a gap in the query */
} Cell;

/* The next part of a PE's sequence, padded to whole strips. */
typedef struct Chunk {
    int length;
    unsigned char residues[CHUNK];
} Chunk;

static plural int max(plural int a, plural int b)
{
    return a > b ? a : b;
}

/* Moves a column of the score matrix on by STRIP residues, and returns the highest score passed.
   The pointers are singular and their targets plural: each PE has its own, at the same address. */
static plural int advance(plural Cell *column, const Sequence *query, plural unsigned char *residues)
{
    /* The query is the same everywhere, so after this no subscript is plural. */
    plural int scores[FASTA_LETTERS][STRIP];
    for (int letter = 0; letter < FASTA_LETTERS; letter++)
        for (int j = 0; j < STRIP; j++)
            scores[letter][j] = blosum62[letter][residues[j]];

    const char *letters = query->residues;
    long length = query->length;
    plural int best = 0, diagonal[STRIP] = {0}, down[STRIP] = {0};
    for (long i = 0; i < length; i++) {
        plural Cell cell = column[i];
        for (int j = 0; j < STRIP; j++) {
            /* An alignment arrives from the left or from above by a gap, or diagonally by a pair. */
            cell.in_gap = max(cell.in_gap - GAP_NEXT, cell.any - GAP_FIRST);
            plural int here = max(max(diagonal[j] + scores[letters[i]][j], 0), cell.in_gap);
            diagonal[j] = cell.any;
            cell.any = max(here, down[j]);
            down[j] = max(down[j] - GAP_NEXT, here - GAP_FIRST);
            best = max(best, here);
        }
        column[i] = cell;
    }
    return best;
}

/* One round. `chunks` and `scores` are ordinary arrays with an element for each PE of the first
   `rows` rows. */
static void align_chunks(plural Cell *column, const Sequence *query, const Chunk *chunks,
                         int *scores, int rows)
{
    plural Chunk mine;
    plural int best = 0;

    blockIn(chunks, &mine, 0, 0, nxproc, rows, sizeof mine);
    if (iyproc < rows)
        for (int j = 0; j < mine.length; j += STRIP)
            best = max(best, advance(column, query, &mine.residues[j]));
    blockOut(&best, scores, 0, 0, nxproc, rows, sizeof best);
}

/* ---- The rest is nearly plain C: dealing out sequences and ranking them ---- */

typedef struct Hit {
    Sequence sequence;
    long number; /* its position in the file, which breaks ties */
    int score;
} Hit;

typedef struct Ranking {
    Hit *hits;
    long count, wanted;
    long sequences, residues; /* all that were read */
} Ranking;

static int compare_hits(const void *first, const void *second)
{
    const Hit *a = first, *b = second;
    return a->score != b->score ? b->score - a->score : a->number < b->number ? -1 : 1;
}

static void ranking_trim(Ranking *ranking, long count)
{
    qsort(ranking->hits, ranking->count, sizeof(Hit), compare_hits);
    while (ranking->count > count)
        sequence_free(&ranking->hits[--ranking->count].sequence);
}

static void ranking_add(Ranking *ranking, Hit hit)
{
    if (ranking->count == 2 * ranking->wanted)
        ranking_trim(ranking, ranking->wanted);
    ranking->hits[ranking->count++] = hit;
}

static int compare_lengths(const void *first, const void *second)
{
    long a = ((const Hit *)first)->sequence.length, b = ((const Hit *)second)->sequence.length;
    return (a < b) - (a > b);
}

/* Reads a sequence for each PE, longest first: neighbours share a vector register, and should end
   together. Returns how many there were. The other PEs get empty ones. */
static int read_batch(Hit *hits, Fasta *database, Ranking *ranking)
{
    int count = 0;

    memset(hits, 0, nproc * sizeof *hits);
    for (; count < nproc && fasta_read(database, &hits[count].sequence); count++) {
        hits[count].number = ranking->sequences++;
        ranking->residues += hits[count].sequence.length;
    }
    qsort(hits, count, sizeof *hits, compare_lengths);
    return count;
}

static void cut_chunk(Chunk *chunk, const Sequence *sequence, long start)
{
    long left = sequence->length - start;

    chunk->length = left < 0 ? 0 : left < CHUNK ? left : CHUNK;
    memset(chunk->residues, PADDING, CHUNK);
    if (left > 0)
        memcpy(chunk->residues, sequence->residues + start, chunk->length);
}

static void align_batch(const Sequence *query, Hit *hits)
{
    plural Cell *column = p_calloc(query->length, sizeof *column);
    Chunk *chunks = resize(NULL, nproc * sizeof *chunks);
    int *scores = resize(NULL, nproc * sizeof *scores);
    if (!column)
        errx(1, "not enough memory for %ld residues on each of %d PEs", query->length, nproc);

    for (long start = 0; start < hits[0].sequence.length; start += CHUNK) {
        int rows = 1;
        while (rows < nyproc && hits[rows * nxproc].sequence.length > start)
            rows++;
        for (int pe = 0; pe < rows * nxproc; pe++)
            cut_chunk(&chunks[pe], &hits[pe].sequence, start);
        align_chunks(column, query, chunks, scores, rows);
        for (int pe = 0; pe < rows * nxproc; pe++)
            if (scores[pe] > hits[pe].score)
                hits[pe].score = scores[pe];
    }
    p_free(column);
    free(chunks);
    free(scores);
}

static void search(const Sequence *query, Fasta *database, Ranking *ranking)
{
    Hit *hits = resize(NULL, nproc * sizeof *hits);

    for (int count; (count = read_batch(hits, database, ranking)) > 0;) {
        align_batch(query, hits);
        for (int pe = 0; pe < count; pe++)
            ranking_add(ranking, hits[pe]);
        progress("%ld sequences searched", ranking->sequences);
    }
    progress_clear();
    ranking_trim(ranking, ranking->wanted);
    free(hits);
}

static void report(const Sequence *query, const Ranking *ranking, double seconds)
{
    printf("query: %s (%ld residues)\n", query->title, query->length);
    printf("database: %ld sequences, %ld residues\n", ranking->sequences, ranking->residues);
    printf("  rank  score  length  sequence\n");
    for (long i = 0; i < ranking->count; i++) {
        const Hit *hit = &ranking->hits[i];
        printf("%6ld %6d %7ld  %s\n", i + 1, hit->score, hit->sequence.length, hit->sequence.title);
    }
    if (fflush(stdout) != 0)
        err(1, "standard output");
    fprintf(stderr, "%.3f s, %.2f billion cell updates a second\n", seconds,
            1e-9 * query->length * ranking->residues / seconds);
}

int main(int argc, char **argv)
{
    expect_arguments(argc, argv, 2, 3, "search QUERY.fasta DATABASE.fasta [HITS]");
    Ranking ranking = {.wanted = argc > 3 ? int_argument(argv[3], "HITS", 1, 10000000) : 20};
    ranking.hits = resize(NULL, 2 * ranking.wanted * sizeof(Hit));

    Fasta queries = fasta_open(argv[1]);
    for (Sequence query; fasta_read(&queries, &query); sequence_free(&query)) {
        if (sequence_is_nucleic(&query))
            warnx("%s: '%s' looks like DNA or RNA, but is scored as protein", argv[1], query.title);
        dpuTimerStart();
        Fasta database = fasta_open(argv[2]);
        if (queries.next != EOF && ftell(database.file) < 0)
            errx(1, "%s: several queries need a database that can be read again", argv[2]);
        ranking.sequences = ranking.residues = 0;
        search(&query, &database, &ranking);
        report(&query, &ranking, dpuTimerElapsed());
        ranking_trim(&ranking, 0);
        fclose(database.file);
    }
    return 0;
}
