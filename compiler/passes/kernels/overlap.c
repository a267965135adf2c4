#include "passes/kernels/overlap.h"

#include "analysis/address.h"

/* Accesses further apart than this are tested, and copied, separately. */
enum { WIDEST_GAP = 64 };

/* Accesses with one root, from byte `low` up to byte `high`. */
typedef struct Span {
    const IrAccess *sample;
    int64_t low, high;
    VEC(const Access *) members;
} Span;

typedef VEC(Span) SpanList;

static void add_to_spans(Arena *arena, SpanList *spans, const Access *access)
{
    int64_t low = access->effect.address.from_root, high = low + access->effect.bytes;
    VEC_EACH (span, *spans) {
        if (address_same_root(&span->sample->address, &access->effect.address) &&
            low <= span->high + WIDEST_GAP && span->low <= high + WIDEST_GAP) {
            span->low = low < span->low ? low : span->low;
            span->high = high > span->high ? high : span->high;
            VEC_PUSH(arena, span->members, access);
            return;
        }
    }
    Span span = {&access->effect, low, high, {0}};
    VEC_PUSH(arena, span.members, access);
    VEC_PUSH(arena, *spans, span);
}

static IrValue *bound(IrBuilder *builder, const Span *span, int64_t offset)
{
    return ir_binary_constant(builder, IR_ADD, span->sample->address.root, offset);
}

static IrValue *spans_overlap(IrBuilder *builder, const Span *a, const Span *b)
{
    if (address_same_root(&a->sample->address, &b->sample->address))
        return ir_integer(builder, IR_I1, a->low < b->high && b->low < a->high);
    if (!effects_may_alias(a->sample, b->sample))
        return ir_zero(builder, IR_I1);
    return ir_binary(
        builder, IR_AND,
        ir_binary(builder, IR_SLT, bound(builder, a, a->low), bound(builder, b, b->high)),
        ir_binary(builder, IR_SLT, bound(builder, b, b->low), bound(builder, a, a->high)));
}

/* Copies whole words, which suits both layouts; returns the root's counterpart in the copy. */
static IrValue *copy_span(IrBuilder *builder, const Span *span, IrObject *copy)
{
    int64_t size = (span->high - span->low + 6) / 4 * 4;
    copy->size = size > copy->size ? size : copy->size;
    IrValue *start = ir_binary_constant(builder, IR_AND, bound(builder, span, span->low), -4);
    IrValue *end = ir_binary_constant(builder, IR_AND, bound(builder, span, span->high + 3), -4);
    IrValue *address = ir_address(builder, copy);
    IrBulk bulk = {address, start, ir_binary(builder, IR_SUB, end, start), .on_pe = true};
    ir_emit(builder, (IrInst){.op = IR_COPY, .bulk = bulk});
    return ir_binary(builder, IR_ADD, address,
                     ir_binary(builder, IR_SUB, span->sample->address.root, start));
}

static void redirect(IrBuilder *builder, const Span *span, IrValue *overlaps, IrObject *copy)
{
    IrValue *source = ir_variable(builder, IR_I64, false, "source");
    ir_write(builder, source, span->sample->address.root);
    IrBuilder inside =
        ir_builder_inside(builder, &ir_emit(builder, (IrInst){.op = IR_IF, .a = overlaps})->body);
    ir_write(&inside, source, copy_span(&inside, span, copy));

    IrValue *root = ir_read(builder, source);
    VEC_EACH (member, span->members) {
        IrInst *load = (*member)->effect.inst;
        IrBuilder at_load =
            ir_builder_before(builder->module, builder->function, (*member)->list, load);
        load->memory.address =
            ir_binary_constant(&at_load, IR_OFFSET, root, (*member)->effect.address.from_root);
    }
}

void overlap_protect(Pass *pass, IrBuilder *builder, const Access *accesses, size_t count,
                     IrObjectList *copies)
{
    SpanList loads = {0}, stores = {0};
    for (size_t i = 0; i < count; i++)
        if (accesses[i].is_overwritten || accesses[i].overwrites)
            add_to_spans(&pass->scratch, accesses[i].overwrites ? &stores : &loads, &accesses[i]);

    size_t used = 0;
    VEC_EACH (load, loads) {
        IrValue *overlaps = ir_zero(builder, IR_I1);
        VEC_EACH (store, stores)
            overlaps = ir_binary(builder, IR_OR, overlaps, spans_overlap(builder, load, store));
        if (ir_is_constant(overlaps, 0))
            continue;
        if (used == copies->count)
            VEC_PUSH(&pass->scratch, *copies, ir_local(builder, "copy", 0, 4, true));
        redirect(builder, load, overlaps, copies->items[used++]);
    }
}
