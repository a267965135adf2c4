/* What the whole programs share: their input, and a checksum of one value on each PE. */
#ifndef BENCH_WHOLE_JOB_H
#define BENCH_WHOLE_JOB_H

#include <stdio.h>
#include <stdlib.h>

#define HASH(i) (((i) * 2654435761u ^ (i) * 2654435761u >> 15) * 2246822519u >> 8)
#define REPORT(v) printf("%u\n", reduceAdd32u((v) * (iproc % 251u + 1)))

#endif
