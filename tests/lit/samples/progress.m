// A long run shows its progress on a terminal, and nowhere else.
// RUN: %mplc -I%root %s -o %t
// RUN: %python %S/Inputs/terminal.py %t | tr '\r\033' '<^' | grep -Fx '<^[Kstep 2<^[Kdone<'
// RUN: %t 2>&1 | grep -x done
#include "samples/sample.h"

int main(void)
{
    progress("step %d", 1);
    usleep(250000);
    progress("step %d", 2);
    progress_clear();
    puts("done");
}
