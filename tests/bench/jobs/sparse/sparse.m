/* A body that cannot be one kernel, under a set that depends on data: each statement fetches what
   the one before has written, and every other one is behind a call. */
#include "job.h"
#include "sparse.h"

static plural unsigned a, b;
static plural char is_marked;

visible void job_setup(void)
{
    a = noise(iproc, 0);
    is_marked = IS_MARKED(iproc);
}

__attribute__((noinline)) static void answer(void)
{
    a += xnetN[1].b ^ xnetS[1].b;
}

visible void job_run(void)
{
    if (is_marked)
        for (int round = 0; round < ROUNDS; round++) {
            b += xnetE[1].a * 3 + xnetW[1].a;
            answer();
        }
}

visible double job_value(int pe)
{
    return proc[pe].a;
}
