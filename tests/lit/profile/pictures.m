// The maps, the timeline and the films, and their size after a long run on a large array.
// RUN: %mplc --profile %s -o %t
// RUN: %profiled MPL_SHAPE=16x8 %t 10 2>&1 | FileCheck %s
// CHECK: mpl_profile_frame kept the frames of its first 4 names only.

// Each half of the array works for about half of the time.
// RUN: %expect 'all(near(cell, 0.5, 0.1) for cell in activity["cells"])' '"router" not in profile' \
// RUN:     '{decode(s["set"]) for s in timeline["slices"] if s["line"] == 31} == {b"\xff\0" * 8}' \
// RUN:     '{decode(s["set"]) for s in timeline["slices"] if s["line"] == 34} == {b"\0\xff" * 8}' \
// RUN:     'near(sum(s["utilisation"] for s in timeline["slices"]) / len(timeline["slices"]), utilisation, 0.01)' \
// RUN:     '[(f["low"], f["high"]) for f in films[0]["frames"]] == [(n, n + 7) for n in range(10)]' \
// RUN:     'list(decode(films[0]["frames"][3]["cells"])[:9]) == [1, 37, 74, 110, 146, 182, 219, 255, 0]' \
// RUN:     'decode(films[1]["frames"][0]["cells"]) == bytes(128)'

// RUN: %profiled MPL_SHAPE=400x300 %t 1000
// RUN: %expect '(activity["width"], activity["height"]) == (100, 100)' '128 < len(timeline["slices"]) <= 256' \
// RUN:     '(films[0]["calls"], films[0]["every"], len(films[0]["frames"])) == (1000, 16, 63)' \
// RUN:     '[frame["low"] for frame in films[0]["frames"]] == list(range(0, 1000, 16))' \
// RUN:     '(films[0]["last"]["low"], films[0]["last"]["whole"]) == (999, True)' '"last" not in films[1]'
// RUN: test $(wc -c < %t.html) -lt 2000000
#include <math.h>
#include <mpl/profile.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    plural float x = 1;
    for (int step = 0; step < atoi(argv[1]); step++) {
        if (ixproc < nxproc / 2) {
            mpl_profile_frame("column", ixproc + step);
            x = x / 3 / 3 / 3 / 3 / 3;
        } else {
            /* The same again. */
            x = x / 3 / 3 / 3 / 3 / 3;
        }
    }
    mpl_profile_frame("not finite", iproc % 2 ? NAN : INFINITY);
    for (char name[] = "a"; *name < 'f'; ++*name)
        mpl_profile_frame(name, 0);
    return 0;
}
