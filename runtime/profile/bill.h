/* A finished record, priced line by line on every machine. */
#ifndef MPL_PROFILE_BILL_H
#define MPL_PROFILE_BILL_H

#include "profile/count.h"

typedef struct MplCharge {
    MplClocks clocks[MPL_MODEL_COUNT];
    double plural, busy; /* the weight of plural work, and the active PEs' share of that */
} MplCharge;

typedef struct MplLine {
    const MplTally *tallies; /* one at least, which has the line's source and number */
    int64_t tally_count;
    int64_t file; /* counts the bill's sources */
    MplCharge charge;
} MplLine;

typedef struct MplBill {
    const char *program;
    const MplRecord *record;
    MplTally *tallies;
    MplLine *lines; /* in order of file and number */
    int64_t line_count;
    MplCharge total;
} MplBill;

MplBill mpl_bill_new(const char *program, const MplRecord *record);
void mpl_bill_free(MplBill *bill);

/* The share of the PEs that were active, or NaN if there was no plural work. */
double mpl_charge_utilisation(const MplCharge *charge);

/* What a processor of the machine would have to hold. */
int64_t mpl_bill_memory(const MplBill *bill, MplModel model);

#endif
