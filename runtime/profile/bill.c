#include "profile/bill.h"

#include "host/zeroed.h"

#include <math.h>

static void charge_for(MplCharge *charge, MplShape shape, const MplTally *tally)
{
    for (MplModel model = 0; model < MPL_MODEL_COUNT; model++)
        mpl_cost_add(&charge->clocks[model], model, shape, tally->work, tally->counts);
    if (!tally->work.is_plural)
        return;
    MplClocks clocks = {0};
    mpl_cost_add(&clocks, MPL_WEIGHING_MODEL, shape, tally->work, tally->counts);
    double weight = mpl_cost_total(&clocks);
    charge->plural += weight;
    charge->busy += weight * tally->counts.active / tally->counts.runs / mpl_shape_pes(shape);
}

MplBill mpl_bill_new(const char *program, const MplRecord *record)
{
    int64_t count = record->tallies.count, file = -1;
    MplBill bill = {.program = program,
                    .record = record,
                    .tallies = mpl_tallies_sorted(&record->tallies),
                    .lines = MPL_ZEROED(MplLine, count)};

    for (const MplTally *tally = bill.tallies; tally < bill.tallies + count; tally++) {
        bool starts_file = file < 0 || mpl_source_compare(tally->source, tally[-1].source) != 0;
        file += starts_file;
        if (starts_file || tally->line != tally[-1].line)
            bill.lines[bill.line_count++] = (MplLine){.tallies = tally, .file = file};
        MplLine *line = &bill.lines[bill.line_count - 1];
        line->tally_count++;
        charge_for(&line->charge, record->shape, tally);
        charge_for(&bill.total, record->shape, tally);
    }
    return bill;
}

void mpl_bill_free(MplBill *bill)
{
    free(bill->tallies);
    free(bill->lines);
}

double mpl_charge_utilisation(const MplCharge *charge)
{
    return charge->plural > 0 ? charge->busy / charge->plural : NAN;
}

int64_t mpl_bill_memory(const MplBill *bill, MplModel model)
{
    return bill->record->peak_bytes * mpl_cost_layers(model, bill->record->shape);
}
