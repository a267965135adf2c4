/* One query against a short sequence on each PE, with affine gaps and 16-bit scores. */
#define LETTERS 20
#define QUERY_LENGTH 128
#define LENGTH 24
#define GAP_OPEN 11
#define GAP_EXTEND 1

#define QUERY(i) ((i) * (i) % 251 % LETTERS)
#define RESIDUE(pe, j) ((noise(pe, j) >> 8) % LETTERS)
#define SUBSTITUTION(a, b) ((a) == (b) ? 4 + (a) % 7 : ((a) * (b) + (a) + (b)) % 7 - 4)
