// RUN: %everywhere %s
#include "check.h"

static plural int marks;

static void mark_and_leave(void)
{
    if (iproc & 1)
        return;
    all marks++;
    marks += 10;
}

/* Rule 5.5.1 */
static void wakes_and_restores(void)
{
    marks = 0;
    if (iproc % 3 == 0)
        mark_and_leave();
    EACH(marks, p % 6 == 0 ? 11 : 1);

    marks = 0;
    for (int i = 0; i < 2; i++) {
        all if (iproc & 1) break;
        marks++;
    }
    EACH(marks, p & 1 ? 0 : 2);
}

/* Rule 5.5.2 */
static void leaves_all(void)
{
    marks = 0;
    do {
        if (iproc > 0)
            break;
        all {
            for (int i = 0;; i++) {
                if (i == iproc % 3)
                    break;
                marks++;
            }
            if (iproc & 1)
                break;
            marks += 10;
        }
    } while (0);
    EACH(marks, p % 3 + (p & 1 ? 0 : 10));
}

static plural int return_while_waiting(void)
{
    if (iproc == 0) {
        all if (iproc & 1) return 1;
    } else {
        marks++;
    }
    return 2;
}

/* Rule 5.5.3 */
static void waiting_pes_jump(void)
{
    marks = 0;
    plural int result = return_while_waiting();
    EACH(result, p & 1 ? 1 : 2);
    EACH(marks, p > 0 && p % 2 == 0);

    marks = 0;
    switch (iproc % 3) {
    case 0: all if (iproc & 1) break;
    case 1: marks++;
    }
    EACH(marks, p % 3 < 2 && p % 2 == 0);
}

static plural int return_twice(void)
{
    if (iproc & 1)
        return 1;
    all return 2;
}

static plural int return_after_test_failed(void)
{
    while (iproc % 2 == 0)
        all return 1;
    return 2;
}

/* Rule 5.5.4 */
static void parked_pes_stay(void)
{
    plural int result = return_twice();
    EACH(result, p & 1 ? 1 : 2);
    result = return_after_test_failed();
    EACH(result, p & 1 ? 2 : 1);

    /* A break does not strengthen a continue, nor a continue weaken a break. */
    marks = 0;
    for (int i = 0; i < 3; i++) {
        marks++;
        if (iproc & 1)
            continue;
        all break;
    }
    EACH(marks, p & 1 ? 3 : 1);
    marks = 0;
    for (int i = 0; i < 3; i++) {
        marks++;
        if (iproc & 1)
            break;
        all continue;
    }
    EACH(marks, p & 1 ? 1 : 3);
}

static plural int return_everywhere(void)
{
    all return 7;
}

/* Rule 5.5.5 */
static void outsiders_stay_out(void)
{
    marks = 0;
    if (iproc % 2 == 0) {
        for (int i = 0; i < 2; i++) {
            marks++;
            all continue;
        }
        do
            all break;
        while (1);
        marks += 10 * return_everywhere();
    } else {
        marks += 100;
    }
    EACH(marks, p & 1 ? 100 : 72);
}

int main(void)
{
    wakes_and_restores();
    leaves_all();
    waiting_pes_jump();
    parked_pes_stay();
    outsiders_stay_out();
    puts("ok");
}
