// Recording a film changes no figure of the profile.
// RUN: %mplc --profile %s -o %t.with && %profiled %t.with && mv %t.json %t.with.json
// RUN: %mplc --profile -DWITHOUT %s -o %t.without && %profiled %t.without
// RUN: %expect 'films == []' \
// RUN:     '[key for key, value in load("%t.with.json").items() if value != profile[key]] == ["program", "films"]' \
// RUN:     '[film["calls"] for film in load("%t.with.json")["films"]] == [80, 30]'
#include <math.h>
#include <mpl.h>
#include <mpl/profile.h>

#ifdef WITHOUT
#define SHOW(value)
#define SHOW_AND_DO(work) work
#else
#define SHOW(value) mpl_profile_frame("shown", value)
#define SHOW_AND_DO(work) mpl_profile_frame("done", work)
#endif

static plural double field[3];
static const int table[] = {3, 1, 4, 1};

static plural int twice(plural int n)
{
    return 2 * n;
}

int main(void)
{
    plural int n = iproc;
    for (int step = 0; step < 10; step++) {
        SHOW(n);
        SHOW(step);
        SHOW(field[step % 3]);
        SHOW(p_sqrt(field[n % 3] * 2));
        SHOW(n % 2 ? xnetE[step].n : router[0].n);
        SHOW(table[n % 4] + reduceAdd32(n));
        SHOW(proc[3].n);
        if (n % 3) {
            SHOW((plural char)n);
            field[1] += n;
        }
        SHOW_AND_DO(n = n * 3 % 1000);
        SHOW_AND_DO(field[2]++);
        SHOW_AND_DO(twice(n + 1));
    }
    return 0;
}
