/* The set of the sparse job: one run of 256 PEs in every ONE_IN, or so, chosen at random. */
#ifndef ONE_IN
#define ONE_IN 1
#endif

#define IS_MARKED(pe) (noise((pe) / 256, 1) % ONE_IN == 0 || (pe) < 256)

enum { ROUNDS = 4 };
