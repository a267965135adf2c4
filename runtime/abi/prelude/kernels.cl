/* What a kernel takes from the ACU, and what it gives back. */

enum { MPL_MAX_RESULTS = 16, MPL_GATES = 64, MPL_LOG_LENGTH = 1024 };

typedef struct MplFailed {
    ulong kernel_address, value;
    uint launch, check, pe, unused;
} MplFailed;

/* The exports follow it, and then each work-group's results. */
typedef struct MplMail {
    MplFailed log[MPL_LOG_LENGTH];
    uint gates[MPL_GATES]; /* by check: the complement of the lowest PE that has failed */
    uint failures, unused;
    uint tests[MPL_MAX_RESULTS]; /* the last launch in which the set had members */
} MplMail;

#define mpl_posts ((MPL_GLOBAL ulong *)(mail + 1))

MPL_FUNCTION void mpl_fail(MPL_GLOBAL MplMail *mail, MplMachine machine, uint check, uint pe,
                           ulong value)
{
    if (atomic_max(&mail->gates[check % MPL_GATES], ~pe) >= ~pe)
        return;
    uint entry = atomic_add(&mail->failures, 1);
    if (entry < MPL_LOG_LENGTH) {
        MplFailed failed = {machine.self, value, machine.launch, check, pe, 0};
        mail->log[entry] = failed;
    }
}

/* A PE notes its failure. The run then reports it, and stores nothing more. */
#define MPL_MAY_FAIL \
    MPL_RUN(uint, failed_check); \
    MPL_RUN(uint, failed_pe); \
    MPL_RUN(ulong, failed_value); \
    uint has_failed = 0; \
    MPL_CLEAR(failed_check)
#define MPL_FAIL(check, culprit, value) \
    { \
        has_failed |= 1, failed_check.at[part] = (check) + 1; \
        failed_pe.at[part] = (culprit), failed_value.at[part] = (value); \
    }
#define MPL_REPORT \
    if (has_failed) { \
        MPL_AS_SCALARS MPL_EACH_PART \
            if (failed_check.at[part]) \
                mpl_fail(mail, machine, failed_check.at[part] - 1, failed_pe.at[part], \
                         failed_value.at[part]); \
        break; \
    }

/* Leaves in `total`, on work-item 0, the combination of the work-group's `count` values each. The
   order is that of MPL_KERNEL_ORDERED. `shared` has room for them all. */
#define MPL_FOLD_GROUP(T, combine, identity, values, count, total) \
    { \
        MPL_LOCAL T *lanes = (MPL_LOCAL T *)shared; \
        _Pragma("unroll") for (int i = 0; i < (count); i++) \
            lanes[mpl_item * (count) + i] = (values)[i]; \
        mpl_barrier(); \
        if (mpl_item < MPL_LANES) { \
            T lane = identity; \
            _Pragma("unroll") for (int i = 0; i < (count) * MPL_GROUP; i += MPL_LANES) \
                lane = combine(lane, lanes[i + mpl_item]); \
            lanes[mpl_item] = lane; \
        } \
        mpl_barrier(); \
        if (mpl_item == 0) { \
            _Pragma("unroll") for (int gap = MPL_LANES / 2; gap; gap /= 2) \
                _Pragma("unroll") for (int i = 0; i < gap; i++) \
                    lanes[i] = combine(lanes[i], lanes[i + gap]); \
            total = lanes[0]; \
        } \
    }

/* The same for a kernel's `terms`. On a processor they are the lanes already. */
#if MPL_ON_CPU
#define MPL_FOLD(T, combine, identity, terms) \
    _Pragma("unroll") for (int gap = MPL_LANES / 2; gap; gap /= 2) \
        for (int i = 0; i < gap; i++) \
            terms[i] = combine(terms[i], terms[i + gap]);
#else
#define MPL_FOLD(T, combine, identity, terms) MPL_FOLD_GROUP(T, combine, identity, terms, PARTS, terms[0])
#endif

#define MPL_KERNEL(name, words) \
    typedef struct { \
        ulong word[words]; \
    } name##_captures; \
    MPL_ENTRY void name(MPL_PARAMETERS, MPL_GLOBAL const uchar *tables, MPL_GLOBAL MplMail *mail, \
                        name##_captures captures)
