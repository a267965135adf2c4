// RUN: %mplc --emit=ast %s | FileCheck %s --strict-whitespace --match-full-lines
#include <stdio.h>

plural int *plural rows[2];

void shift(plural int v)
{
    all if (v > 1) xnetE[1].rows[0]++; else v = -proc[0][1].v * 2;
}

//      CHECK:declaration plural int
// CHECK-NEXT:  declarator rows
// CHECK-NEXT:    array
// CHECK-NEXT:      number 2
// CHECK-NEXT:    pointer plural
// CHECK-NEXT:definition void
// CHECK-NEXT:  declarator shift
// CHECK-NEXT:    function
// CHECK-NEXT:      parameter plural int
// CHECK-NEXT:        declarator v
// CHECK-NEXT:  block
// CHECK-NEXT:    all
// CHECK-NEXT:      if
// CHECK-NEXT:        binary >
// CHECK-NEXT:          name v
// CHECK-NEXT:          number 1
// CHECK-NEXT:        postfix ++
// CHECK-NEXT:          remote xnetE
// CHECK-NEXT:            number 1
// CHECK-NEXT:            subscript
// CHECK-NEXT:              name rows
// CHECK-NEXT:              number 0
// CHECK-NEXT:      else
// CHECK-NEXT:        assign
// CHECK-NEXT:          name v
// CHECK-NEXT:          binary *
// CHECK-NEXT:            unary -
// CHECK-NEXT:              remote proc
// CHECK-NEXT:                number 0
// CHECK-NEXT:                number 1
// CHECK-NEXT:                name v
// CHECK-NEXT:            number 2
