// A profile covers the first array to do plural work, and says that there were others.
// RUN: %mplc --profile %s -o %t
// RUN: MPL_PROFILE=%t.profile %t 2>&1 | FileCheck %s
// RUN: FileCheck %s --check-prefix=JSON < %t.profile.json
// CHECK: 6x5
// CHECK: several arrays, and only the first to do plural work is counted
// JSON: "other_arrays":{{ *}}true
#include <mpl/array.h>

static int work(void)
{
    return reduceAdd32(router[nproc - 1 - iproc].iproc);
}

int main(void)
{
    MplArray *first = mpl_array_new(6, 5), *second = mpl_array_new(90, 90);
    int total = mpl_on(first, work()) + mpl_on(second, work()) + mpl_on(first, work());
    mpl_array_free(first);
    return total == 0;
}
