// The profile's passes need tables that only lowering makes, so they start from source.
// RUN: %mplc --emit=ir --profile --passes= %s | FileCheck %s --check-prefix=BEFORE
// RUN: %mplc --emit=ir --profile --passes=profile-marks %s | FileCheck %s --check-prefix=MARKS
// RUN: %mplc --emit=ir --profile --passes=profile-marks,profile-tables %s \
// RUN:   | FileCheck %s --check-prefix=TABLES
// RUN: not %mplc --emit=ir --passes=profile-marks %s 2>&1 | grep 'needs MPL source and --profile'
plural int a, b;

// One marker stands for the load and the store, and the tables give it the first row.
// BEFORE-NOT: call @mpl_profile
// MARKS: call @mpl_profile_run
// MARKS-NOT: call @mpl_profile
// TABLES: static @.0: {{[1-9][0-9]*}} bytes
// TABLES: call @mpl_profile_run, @.0, 0:i64
void copy(void)
{
    a = b;
}
