// Carets stand at the columns of the file as written, whatever the preprocessor did to the line.
// RUN: not %mplc -fsyntax-only %s 2>&1 | FileCheck %s --strict-whitespace
#include "Inputs/outer.h"
#include <stddef.h>
//      CHECK:In file included from {{.*}}outer.h:1:
// CHECK-NEXT:                 from {{.*}}locations.m:3:
// CHECK-NEXT:inner.inc:1:20: error: 'in_header' is not declared
// CHECK-NEXT:    1 | int   broken   =   in_header;
// CHECK-NEXT:      |                    ^~~~~~~~~

#define TWICE(x) ((x) + (x))
#define HIDDEN (1 + in_macro)

void f(int n)
{
    // CHECK: locations.m:[[@LINE+1]]:35: error: 'after_comment'
    n   =   /* a comment */   1 + after_comment;
    // CHECK: locations.m:[[@LINE+1]]:37: error: 'between_macros'
    n = TWICE(n) + (NULL == NULL) + between_macros + TWICE(2);
    // CHECK: locations.m:[[@LINE+1]]:19: error: 'in_argument'
    n = 1 + TWICE(in_argument);
    // CHECK: locations.m:[[@LINE+1]]:20: error: 'in_macro'
    n = TWICE(n) * HIDDEN;
    // CHECK: locations.m:[[@LINE+2]]:15: error: 'next_line'
    n = TWICE(n +
              next_line);
    // CHECK: locations.m:[[@LINE+2]]:26: error: 'after_long_comment'
    n = 1 + /* don't stop
               here */   after_long_comment;
}
