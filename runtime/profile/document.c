#include "profile/document.h"

#include "array/cluster.h"
#include "host/zeroed.h"
#include "profile/json.h"

/* Raised when a key goes or changes its meaning. */
enum { FORMAT_VERSION = 1 };

static void write_shape(MplJson *json, MplShape shape)
{
    mpl_json_integer(json, "width", shape.width);
    mpl_json_integer(json, "height", shape.height);
}

static void write_charge(MplJson *json, const MplCharge *charge)
{
    static const char *const parts[MPL_PART_COUNT] = {"acu", "pe", "xnet", "router"};
    mpl_json_number(json, "utilisation", mpl_charge_utilisation(charge));
    mpl_json_open(json, "seconds", '{');
    for (MplModel model = 0; model < MPL_MODEL_COUNT; model++) {
        mpl_json_open(json, mpl_models[model].id, '{');
        for (MplPart part = 0; part < MPL_PART_COUNT; part++)
            mpl_json_number(json, parts[part],
                            mpl_cost_seconds(model, charge->clocks[model].of[part]));
        mpl_json_close(json, '}');
    }
    mpl_json_close(json, '}');
}

static void write_model(MplJson *json, const MplBill *bill, MplModel model)
{
    static const char *const standings[] = {"published", "derived", "estimated"};
    mpl_json_open(json, NULL, '{');
    mpl_json_text(json, "id", mpl_models[model].id);
    mpl_json_text(json, "name", mpl_models[model].name);
    mpl_json_integer(json, "layers", mpl_cost_layers(model, bill->record->shape));
    mpl_json_integer(json, "bytes_needed", mpl_bill_memory(bill, model));
    mpl_json_number(json, "bytes_available", mpl_figure(model, MPL_PE_BYTES));
    mpl_json_open(json, "figures", '[');
    for (const MplFigureRow *row = mpl_figures; row < mpl_figures + MPL_FIGURE_COUNT; row++) {
        mpl_json_open(json, NULL, '{');
        mpl_json_text(json, "name", row->name);
        mpl_json_number(json, "value", row->of[model].value);
        mpl_json_text(json, "unit", row->unit);
        mpl_json_text(json, "standing", standings[row->of[model].standing]);
        mpl_json_close(json, '}');
    }
    mpl_json_close(json, ']');
    mpl_json_close(json, '}');
}

static void write_tally(MplJson *json, const MplTally *tally)
{
    static const char *const names[] = {
#define X(constant, name) name,
        MPL_OPERATIONS(X)
#undef X
    };
    MplWork work = tally->work;
    mpl_json_open(json, NULL, '{');
    mpl_json_text(json, "operation", names[work.operation]);
    mpl_json_bool(json, "plural", work.is_plural);
    mpl_json_bool(json, "floating", work.is_floating);
    mpl_json_integer(json, "bytes", work.bytes);
    mpl_json_integer(json, "count", tally->counts.runs);
    if (work.is_plural)
        mpl_json_integer(json, "active", tally->counts.active);
    if (work.operation >= MPL_OP_XNET && work.operation <= MPL_OP_NEWS_XNET) {
        mpl_json_integer(json, "distance", work.distance);
        mpl_json_bool(json, "diagonal", work.is_diagonal);
    }
    if (work.operation == MPL_OP_ROUTER || work.operation == MPL_OP_TABLE) {
        mpl_json_integer(json, "rounds", tally->counts.rounds);
        mpl_json_integer(json, "jammed", tally->counts.jammed);
    }
    mpl_json_close(json, '}');
}

static void write_line(MplJson *json, const MplLine *line)
{
    mpl_json_open(json, NULL, '{');
    mpl_json_integer(json, "line", line->tallies->line);
    write_charge(json, &line->charge);
    mpl_json_open(json, "operations", '[');
    for (int64_t i = 0; i < line->tally_count; i++)
        write_tally(json, &line->tallies[i]);
    mpl_json_close(json, ']');
    mpl_json_close(json, '}');
}

static void write_files(MplJson *json, const MplBill *bill)
{
    const MplLine *line = bill->lines, *end = line + bill->line_count;
    mpl_json_open(json, "files", '[');
    for (int64_t file = 0; line < end; file++) {
        mpl_json_open(json, NULL, '{');
        mpl_json_text(json, "path", line->tallies->source->path);
        mpl_json_text(json, "text", line->tallies->source->text);
        mpl_json_open(json, "lines", '[');
        for (; line < end && line->file == file; line++)
            write_line(json, line);
        mpl_json_close(json, ']');
        mpl_json_close(json, '}');
    }
    mpl_json_close(json, ']');
}

typedef double Reading(const MplRecord *record, int32_t place);

static double share_active(const MplRecord *record, int32_t pe)
{
    return mpl_activity_of(&record->activity, pe);
}

static double messages_received(const MplRecord *record, int32_t cluster)
{
    return (double)mpl_ports_received(record->ports)[cluster];
}

static double rounds_queued(const MplRecord *record, int32_t cluster)
{
    return (double)mpl_ports_queueing(record->ports)[cluster];
}

static void write_numbers(MplJson *json, const char *key, const double *numbers, int64_t count)
{
    mpl_json_open(json, key, '[');
    for (int64_t i = 0; i < count; i++)
        mpl_json_number(json, NULL, numbers[i]);
    mpl_json_close(json, ']');
}

/* A cell that stands for a area has its mean and its extremes. */
static void write_map(MplJson *json, const char *key, const MplRecord *record, MplShape whole,
                      Reading *read)
{
    MplPicture *picture = mpl_picture_new(whole);
    int64_t cells = mpl_shape_pes(picture->cells);
    double *means = MPL_ZEROED(double, 4 * cells), *counts = means + cells;
    double *lows = counts + cells, *highs = lows + cells;

    for (int32_t place = 0; place < mpl_shape_pes(whole); place++) {
        int64_t cell = mpl_picture_cell(picture, place);
        double value = read(record, place);
        lows[cell] = counts[cell] && lows[cell] < value ? lows[cell] : value;
        highs[cell] = highs[cell] > value ? highs[cell] : value;
        means[cell] += value;
        counts[cell]++;
    }
    for (int64_t cell = 0; cell < cells; cell++)
        means[cell] /= counts[cell];
    mpl_json_open(json, key, '{');
    write_shape(json, picture->cells);
    write_numbers(json, "cells", means, cells);
    if (cells < mpl_shape_pes(whole)) {
        write_numbers(json, "lows", lows, cells);
        write_numbers(json, "highs", highs, cells);
    }
    mpl_json_close(json, '}');
    free(means);
    free(picture);
}

/* Time passes only on lines that were counted, so the bill has the source. */
static int64_t file_number(const MplBill *bill, const MplSource *source)
{
    const MplLine *line = bill->lines;
    while (mpl_source_compare(line->tallies->source, source) != 0)
        for (int64_t file = line->file; line->file == file;)
            line++;
    return line->file;
}

static void write_samples(MplJson *json, const MplPicture *picture)
{
    int64_t cells = mpl_shape_pes(picture->cells);
    if (cells == mpl_shape_pes(picture->whole))
        return;
    mpl_json_open(json, "samples", '[');
    for (int64_t cell = 0; cell < cells; cell++)
        mpl_json_integer(json, NULL, picture->samples[cell]);
    mpl_json_close(json, ']');
}

static void write_timeline(MplJson *json, const MplBill *bill)
{
    const MplTimeline *timeline = &bill->record->timeline;
    const MplPicture *picture = timeline->picture;
    mpl_json_open(json, "timeline", '{');
    write_shape(json, picture->cells);
    write_samples(json, picture);
    mpl_json_number(json, "slice_seconds", mpl_cost_seconds(MPL_WEIGHING_MODEL, timeline->span));
    mpl_json_open(json, "slices", '[');
    for (int64_t i = 0; i < timeline->count; i++) {
        const MplSlice *slice = &timeline->slices[i];
        int64_t clocks = mpl_min(timeline->span, timeline->now - i * timeline->span);
        mpl_json_open(json, NULL, '{');
        mpl_json_number(json, "utilisation", slice->busy / clocks / mpl_shape_pes(picture->whole));
        mpl_json_integer(json, "file", file_number(bill, slice->source));
        mpl_json_integer(json, "line", slice->line);
        mpl_json_integer(json, "active", slice->active);
        mpl_json_base64(json, "set", slice->set, mpl_pieces(mpl_shape_pes(picture->cells), 8));
        mpl_json_close(json, '}');
    }
    mpl_json_close(json, ']');
    mpl_json_close(json, '}');
}

static void write_frame(MplJson *json, const char *key, const MplFrame *frame, MplShape cells)
{
    mpl_json_open(json, key, '{');
    mpl_json_number(json, "low", frame->low);
    mpl_json_number(json, "high", frame->high);
    mpl_json_bool(json, "whole", frame->is_whole);
    mpl_json_base64(json, "cells", frame->cells, mpl_shape_pes(cells));
    mpl_json_close(json, '}');
}

static void write_film(MplJson *json, const MplFilm *film, const MplPicture *picture)
{
    mpl_json_open(json, NULL, '{');
    mpl_json_text(json, "name", film->name);
    write_shape(json, picture->cells);
    mpl_json_integer(json, "calls", film->calls);
    mpl_json_integer(json, "every", film->every);
    mpl_json_open(json, "frames", '[');
    for (int64_t i = 0; i < film->count; i++)
        write_frame(json, NULL, &film->frames[i], picture->cells);
    mpl_json_close(json, ']');
    if ((film->calls - 1) % film->every) {
        MplFrame last;
        mpl_film_draw(film, picture, &last);
        write_frame(json, "last", &last, picture->cells);
    }
    mpl_json_close(json, '}');
}

static void write_pictures(MplJson *json, const MplBill *bill)
{
    const MplRecord *record = bill->record;
    MplShape clusters = {mpl_pieces(record->shape.width, MPL_CLUSTER_SIDE),
                         mpl_pieces(record->shape.height, MPL_CLUSTER_SIDE)};
    write_map(json, "activity", record, record->shape, share_active);
    if (record->ports) {
        write_map(json, "router", record, clusters, messages_received);
        write_map(json, "queueing", record, clusters, rounds_queued);
    }
    write_timeline(json, bill);
    mpl_json_open(json, "films", '[');
    for (int64_t i = 0; i < record->films.count; i++)
        write_film(json, &record->films.items[i], record->timeline.picture);
    mpl_json_close(json, ']');
}

void mpl_document_write(FILE *out, const MplBill *bill)
{
    MplJson json = {.out = out};
    mpl_json_open(&json, NULL, '{');
    mpl_json_text(&json, "format", "mplc-profile");
    mpl_json_integer(&json, "version", FORMAT_VERSION);
    mpl_json_text(&json, "program", bill->program);
    write_shape(&json, bill->record->shape);
    mpl_json_bool(&json, "reshaped", bill->record->was_reshaped);
    mpl_json_bool(&json, "other_arrays", bill->record->has_other_arrays);
    mpl_json_integer(&json, "peak_bytes", bill->record->peak_bytes);
    write_charge(&json, &bill->total);
    mpl_json_open(&json, "models", '[');
    for (MplModel model = 0; model < MPL_MODEL_COUNT; model++)
        write_model(&json, bill, model);
    mpl_json_close(&json, ']');
    write_files(&json, bill);
    write_pictures(&json, bill);
    mpl_json_close(&json, '}');
    putc('\n', out);
}
