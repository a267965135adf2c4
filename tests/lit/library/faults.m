// A misuse of the library ends the program with its place and cause, after the output so far.
// RUN: %mplc -w %s -o %t
// RUN: export MPL_SHAPE=20x10 MPL_THREADS=2 MPL_SPLIT=always
// RUN: for fault in $(sed -n 's/.*ON("\(.*\)")$/\1/p' %s); do \
// RUN:   not %t $fault 2>&1 | FileCheck %s --check-prefixes=CHECK,$fault || exit 1; \
// RUN: done
#include <stdio.h>
#include <string.h>

#define ON(name) if (strcmp(argv[1], name) == 0)

int main(int argc, char **argv)
{
    plural char text[8];
    plural int route = iproc == 150 ? nproc : 0;
    char buffer[8];

    // CHECK: so far
    puts("so far");

    ON("sendwith")
        sendwithAdd32(1, route);
    // sendwith-NEXT: faults.m:[[@LINE-1]]: error: router index 200 on PE 150 is outside the 20x10
    ON("connected")
        connected(-route);
    // connected-NEXT: faults.m:[[@LINE-1]]: error: router index -200 on PE 150
    ON("rsend")
        ss_rsend(route, text, text, 1);
    // rsend-NEXT: faults.m:[[@LINE-1]]: error: router index 200 on PE 150
    ON("huge")
        ss_xfetch(0, 1, text, text, -1);
    // huge-NEXT: faults.m:[[@LINE-1]]: error: ss_xfetch would reach outside the memory of PE 0
    ON("null")
        p_strlen(route ? 0 : text);
    // null-NEXT: faults.m:[[@LINE-1]]: error: p_strlen was given a null pointer on PE 150
    ON("singular")
        p_read(0, buffer, 1);
    // singular-NEXT: faults.m:[[@LINE-1]]: error: p_read needs a pointer to plural data
    ON("realloc")
        p_realloc(text, 9);
    // realloc-NEXT: faults.m:[[@LINE-1]]: error: p_realloc was given a pointer that p_malloc did not
    ON("missing")
        p_printf("%-3d");
    // missing-NEXT: faults.m:[[@LINE-1]]: error: p_printf: '%-3d' has no argument
    ON("real")
        p_sprintf(text, "%d", iproc / 2.0);
    // real-NEXT: faults.m:[[@LINE-1]]: error: p_sprintf: '%d' was given a floating value
    ON("integer")
        p_printf("%f", iproc);
    // integer-NEXT: faults.m:[[@LINE-1]]: error: p_printf: '%f' was not given a floating value
    ON("string")
        p_printf("%s", iproc);
    // string-NEXT: faults.m:[[@LINE-1]]: error: p_printf: '%s' was not given a pointer
    ON("unknown")
        p_printf("%");
    // unknown-NEXT: faults.m:[[@LINE-1]]: error: p_printf: '%' is not a conversion that it knows
    ON("rectangle")
        blockIn(buffer, text, 19, 0, 2, 1, 1);
    // rectangle-NEXT: faults.m:[[@LINE-1]]: error: blockIn: the 2x1 rectangle at column 19, row 0 is
    ON("reversed")
        blockOut(buffer, text, 0, 0, 1, 1, 1);
    // reversed-NEXT: faults.m:[[@LINE-1]]: error: blockOut, called from MPL, copies from plural data
    ON("negative")
        blockOut(text, buffer, 0, 0, 1, 1, -2);
    // negative-NEXT: faults.m:[[@LINE-1]]: error: blockOut was asked to copy -2 bytes on each PE
    ON("beyond")
        blockOut(text, buffer, 0, 0, 1, 1, 2147483647);
    // beyond-NEXT: faults.m:[[@LINE-1]]: error: blockOut would reach outside PE memory
    ON("count")
        copyIn(buffer, buffer, -1);
    // count-NEXT: error: copyIn was asked to copy -1 bytes
    ON("nowhere")
        copyOut(buffer, 0, 1);
    // nowhere-NEXT: error: copyOut was given a null pointer
    ON("nobody")
        callRequest(0, 0);
    // nobody-NEXT: error: callRequest was given a null function
    ON("stream")
        p_fprintf(0, "text");
    // stream-NEXT: faults.m:[[@LINE-1]]: error: p_fprintf was given a null stream
    ON("wide")
        p_printf("%ls", L"text");
    // wide-NEXT: faults.m:[[@LINE-1]]: error: p_printf: '%ls' is not a conversion that it knows
    ON("signature")
        ((plural int (*)(int))p_isdigit)('1');
    // signature-NEXT: error: a call of p_isdigit disagrees with the library
    return 0;
}
