/* Searches a protein database for the best local alignments with a query, by Smith-Waterman with
   affine gaps. Biologists bought MasPars to do this.

   Every PE aligns the query with a different sequence. The sequences are dealt out a few residues
   at a time, and a PE that reaches the end of one gets the next, so neither the size of the file
   nor the mix of lengths matters. */
#include "blosum62.h"
#include "fasta.h"
#include "sample.h"

enum {
    GAP_FIRST = 12, /* a gap of n residues costs 11 + n, as in BLAST */
    GAP_NEXT = 1,
    CHUNK = 32, /* residues that a PE gets at a time */
};

/* ---- The array's part ---- */

/* For one residue of the query, the best alignments that end there and at the PE's last residue. */
typedef struct Cell {
    int any;
    int in_gap; /* among those that end with a gap in the query */
} Cell;

/* What a PE is told at the start of each round. */
typedef struct Work {
    enum { IDLE, START, CONTINUE } task;
    unsigned char residues[CHUNK];
} Work;

static plural int max(plural int a, plural int b)
{
    return a > b ? a : b;
}

/* Moves a column of the score matrix on by one residue, and returns its highest score. The pointer
   is singular and its target plural: every PE has its own column, at the same address. */
static plural int advance(plural Cell *column, const Sequence *query, plural int residue)
{
    /* The query is the same everywhere, so after this the inner loop has no plural subscript. */
    plural int score[FASTA_LETTERS];
    for (int letter = 0; letter < FASTA_LETTERS; letter++)
        score[letter] = blosum62[letter][residue];

    const char *letters = query->residues;
    long length = query->length;
    plural int best = 0, diagonal = 0, above = 0, down = 0;
    for (long i = 0; i < length; i++) {
        plural int left = column[i].any;
        plural int across = max(column[i].in_gap - GAP_NEXT, left - GAP_FIRST);
        down = max(down - GAP_NEXT, above - GAP_FIRST);
        above = max(max(diagonal + score[letters[i]], 0), max(across, down));
        column[i].any = above;
        column[i].in_gap = across;
        diagonal = left;
        best = max(best, above);
    }
    return best;
}

/* One round. `work` and `scores` are ordinary arrays with an element for each PE. */
static void align_chunks(plural Cell *column, const Sequence *query, Work *work, int *scores)
{
    plural Work mine;
    plural int best = 0;

    blockIn(work, &mine, 0, 0, nxproc, nyproc, sizeof mine);
    if (mine.task == START)
        for (long i = 0; i < query->length; i++)
            column[i].any = column[i].in_gap = 0;
    if (mine.task != IDLE)
        for (int j = 0; j < CHUNK; j++)
            best = max(best, advance(column, query, mine.residues[j]));
    blockOut(&best, scores, 0, 0, nxproc, nyproc, sizeof best);
}

/* ---- The rest is plain C: dealing out sequences and ranking them ---- */

typedef struct Hit {
    Sequence sequence;
    long number; /* its position in the file, which breaks ties */
    long dealt;  /* residues sent to its PE so far */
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

/* One PE's next piece of work. A finished sequence goes to the ranking, and a new one comes in. */
static Work deal(Hit *hit, Fasta *database, Ranking *ranking)
{
    Work work = {CONTINUE};

    if (hit->dealt >= hit->sequence.length) {
        if (hit->sequence.length > 0)
            ranking_add(ranking, *hit);
        *hit = (Hit){.number = ranking->sequences};
        if (!fasta_read(database, &hit->sequence))
            return (Work){IDLE};
        ranking->sequences++;
        ranking->residues += hit->sequence.length;
        work.task = START;
    }
    long left = hit->sequence.length - hit->dealt;
    memset(work.residues, PADDING, CHUNK);
    memcpy(work.residues, hit->sequence.residues + hit->dealt, left < CHUNK ? left : CHUNK);
    hit->dealt += CHUNK;
    return work;
}

static void search(const Sequence *query, Fasta *database, Ranking *ranking)
{
    plural Cell *column = p_malloc(query->length * sizeof *column);
    Hit *hits = calloc(nproc, sizeof *hits);
    Work *work = calloc(nproc, sizeof *work);
    int *scores = calloc(nproc, sizeof *scores);
    if (!column || !hits || !work || !scores)
        errx(1, "not enough memory for %ld residues on each of %d PEs", query->length, nproc);

    for (;;) {
        int busy = 0;
        for (int pe = 0; pe < nproc; pe++) {
            work[pe] = deal(&hits[pe], database, ranking);
            busy += work[pe].task != IDLE;
        }
        if (busy == 0)
            break;
        align_chunks(column, query, work, scores);
        for (int pe = 0; pe < nproc; pe++)
            if (scores[pe] > hits[pe].score)
                hits[pe].score = scores[pe];
        progress("%ld sequences searched", ranking->sequences - busy);
    }
    progress_clear();
    ranking_trim(ranking, ranking->wanted);
    p_free(column);
    free(hits);
    free(work);
    free(scores);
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
