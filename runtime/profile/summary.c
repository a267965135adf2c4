#include "profile/summary.h"

#include <inttypes.h>
#include <math.h>

enum { LINES_SHOWN = 3 };

static void write_time(FILE *out, double seconds)
{
    static const char *const units[] = {"s ", "ms", "us"};
    int unit = 0;
    for (; unit < 2 && seconds < 1; unit++)
        seconds *= 1000;
    fprintf(out, "%9.*f %s", (seconds < 10) + (seconds < 100), seconds, units[unit]);
}

static void write_model(FILE *out, const MplBill *bill, MplModel model)
{
    const MplClocks *clocks = &bill->total.clocks[model];
    double total = mpl_cost_total(clocks);
    int64_t layers = mpl_cost_layers(model, bill->record->shape);

    fprintf(out, "  %-16s", mpl_models[model].name);
    write_time(out, mpl_cost_seconds(model, total));
    for (MplPart part = 0; part < MPL_PART_COUNT; part++)
        fprintf(out, " %5.0f%%", total > 0 ? 100 * clocks->of[part] / total : 0);
    fprintf(out, "   %" PRId64 " of %.0f bytes", mpl_bill_memory(bill, model),
            mpl_figure(model, MPL_PE_BYTES));
    if (mpl_bill_memory(bill, model) > mpl_figure(model, MPL_PE_BYTES))
        fputs(": too much", out);
    if (layers > 1)
        fprintf(out, " (%" PRId64 " virtual PEs each)", layers);
    putc('\n', out);
}

static double weight_of(const MplCharge *charge)
{
    return mpl_cost_total(&charge->clocks[MPL_WEIGHING_MODEL]);
}

static bool ranks_before(const MplLine *a, const MplLine *b)
{
    double lead = weight_of(&a->charge) - weight_of(&b->charge);
    return lead > 0 || (lead == 0 && a < b);
}

/* The costliest line that ranks after `previous`, or NULL. */
static const MplLine *next_costliest(const MplBill *bill, const MplLine *previous)
{
    const MplLine *best = NULL;
    for (const MplLine *line = bill->lines; line < bill->lines + bill->line_count; line++)
        if (weight_of(&line->charge) > 0 && (!previous || ranks_before(previous, line)) &&
            (!best || ranks_before(line, best)))
            best = line;
    return best;
}

static void write_costliest(FILE *out, const MplBill *bill)
{
    const MplLine *line = NULL;
    for (int i = 0; i < LINES_SHOWN && (line = next_costliest(bill, line)); i++) {
        double utilisation = mpl_charge_utilisation(&line->charge);
        fprintf(out, "  %s:%" PRId64 ": %.0f%% of the time on the %s", line->tallies->source->path,
                line->tallies->line, 100 * weight_of(&line->charge) / weight_of(&bill->total),
                mpl_models[MPL_WEIGHING_MODEL].name);
        if (!isnan(utilisation))
            fprintf(out, ", %.0f%% of PEs active", 100 * utilisation);
        putc('\n', out);
    }
}

void mpl_summary_write(FILE *out, const MplBill *bill)
{
    const MplRecord *record = bill->record;
    double utilisation = mpl_charge_utilisation(&bill->total);

    fprintf(out, "\nProfile of %s on %dx%d PEs", bill->program, record->shape.width,
            record->shape.height);
    if (!isnan(utilisation))
        fprintf(out, ", %.0f%% of them active on average", 100 * utilisation);
    fputs("\n\n  Machine           Model time    ACU     PE   xnet router   PE memory\n", out);
    for (MplModel model = 0; model < MPL_MODEL_COUNT; model++)
        write_model(out, bill, model);
    putc('\n', out);
    write_costliest(out, bill);
    putc('\n', out);
    if (record->was_reshaped)
        fputs("The array changed its shape, and only the work on the last one is counted.\n", out);
    if (record->has_other_arrays)
        fputs("The program used several arrays, and only the first to do plural work is counted.\n",
              out);
    if (record->films.has_refused)
        fprintf(out, "mpl_profile_frame kept the frames of its first %d names only.\n",
                MPL_MOST_FILMS);
    fputs("The times rest mostly on estimated costs; the page marks the published ones.\n", out);
}
