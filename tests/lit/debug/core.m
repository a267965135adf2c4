// A core file has the PE stack and heap, and not the free room between them.
// UNSUPPORTED: sanitizers
// RUN: %mplc -g -O0 %s -o %t && rm -f %t.core
// RUN: ulimit -f 400000
// RUN: %gdb -ex 'break 23' -ex run -ex 'gcore %t.core' %t
// RUN: test $(stat -c %%s %t.core) -lt 200000000
// RUN: %gdb -ex 'mpl pe 9' -ex 'mpl print block[0] + deep[LAST] + lasting' %t %t.core | FileCheck %s
// RUN: rm %t.core
// CHECK: PE 9 (ixproc 1, iyproc 1): 999

enum Size { LAST = 30000 };
plural int lasting;

int main(void)
{
    enum Size last = LAST;
    plural int deep[LAST + 1];
    plural int *block = p_malloc(sizeof deep);

    lasting = iproc;
    block[0] = 10 * iproc;
    deep[last] = 100 * iproc;
    return 0;
}
