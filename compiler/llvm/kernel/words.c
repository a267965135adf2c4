/* Byte-exact PE memory. Word k of every PE forms a plane, so a smaller scalar is part of a word, a
   larger one is in several planes, and a misaligned one straddles one more. */
#include "llvm/kernel/kernel.h"
#include "llvm/kernel/planes.h"

enum { MOST_WORDS = 4 };

typedef struct Words {
    const Plane *place;
    LLVMValueRef first; /* the offset of the first word */
    LLVMValueRef shift; /* how many bits into it the scalar starts */
    int64_t size;
    int count;
    bool is_plural;
} Words;

static Words locate(Code *code, const Plane *place, IrType type)
{
    Words words = {place,
                   place->offset,
                   NULL,
                   ir_type_size(type),
                   (int)(ir_type_size(type) + 3) / 4,
                   place->remote->network != IR_PROC};
    if (place->is_aligned && words.size >= 4)
        return words;
    LLVMValueRef bytes = LLVMBuildTrunc(code->builder, place->offset,
                                        emit_type_like(place->offset, code->emitter->i32), "");
    words.first = emit_binary_constant(code, LLVMAnd, place->offset, -4);
    words.shift =
        emit_binary_constant(code, LLVMShl, emit_binary_constant(code, LLVMAnd, bytes, 3), 3);
    return words;
}

static LLVMValueRef widened(const Code *code, const Words *words, LLVMValueRef value)
{
    return words->is_plural ? emit_splat(code, value) : value;
}

/* Where the scalar runs into one more word than its size needs. */
static LLVMValueRef straddles(const Code *code, const Words *words)
{
    int64_t spare_bits = 32 * words->count - 8 * words->size;
    return LLVMBuildICmp(code->builder, LLVMIntUGT, words->shift,
                         emit_integer(LLVMTypeOf(words->shift), spare_bits), "");
}

static Plane word_plane(const Code *code, const Words *words, int index)
{
    Plane plane = *words->place;
    plane.offset = emit_binary_constant(code, LLVMAdd, words->first, 4 * index);
    if (index == words->count && emit_is_vector(words->first))
        plane.only = straddles(code, words);
    return plane;
}

static LLVMValueRef load_word(Code *code, const Words *words, int index)
{
    Plane plane = word_plane(code, words, index);
    return emit_plane_load(code, &plane, IR_I32);
}

static LLVMValueRef funnel(const Code *code, const char *name, LLVMValueRef high, LLVMValueRef low,
                           LLVMValueRef count)
{
    LLVMTypeRef type = LLVMTypeOf(high);
    return emit_intrinsic(code, name, &type, 1, (LLVMValueRef[]){high, low, count}, 3);
}

static LLVMValueRef interleaving(const Code *code)
{
    int lanes = code->kernel->lanes;
    LLVMValueRef order[2 * MPL_GRAIN];
    for (int i = 0; i < 2 * lanes; i++)
        order[i] = emit_i32(code->emitter, i % 2 * lanes + i / 2);
    return LLVMConstVector(order, 2 * lanes);
}

static LLVMValueRef join_words(const Code *code, const LLVMValueRef *values, int count)
{
    if (count == 1)
        return values[0];
    LLVMBuilderRef builder = code->builder;
    LLVMValueRef low = join_words(code, values, count / 2),
                 high = join_words(code, values + count / 2, count / 2);
    LLVMTypeRef type =
        emit_type_like(low, LLVMIntTypeInContext(code->emitter->context, 32 * count));
    if (emit_is_vector(low) && count == 2)
        return LLVMBuildBitCast(
            builder, LLVMBuildShuffleVector(builder, low, high, interleaving(code), ""), type, "");
    high = emit_binary_constant(code, LLVMShl, LLVMBuildZExt(builder, high, type, ""), 16 * count);
    return LLVMBuildOr(builder, LLVMBuildZExt(builder, low, type, ""), high, "");
}

LLVMValueRef emit_words_load(Code *code, const Plane *place, IrType type)
{
    if (emit_can_realign(code, place))
        return emit_realigned_load(code, place, type);
    Words words = locate(code, place, type);
    LLVMValueRef raw[MOST_WORDS + 1] = {0}, values[MOST_WORDS] = {0};
    for (int i = 0; i < words.count; i++)
        values[i] = raw[i] = load_word(code, &words, i);
    if (words.size < 4)
        values[0] = LLVMBuildLShr(code->builder, raw[0], widened(code, &words, words.shift), "");

    if (!place->is_aligned) {
        LLVMValueRef realigned[MOST_WORDS] = {0};
        Detour detour = emit_detour(code, emit_any(code, straddles(code, &words)));
        raw[words.count] = load_word(code, &words, words.count);
        for (int i = 0; i < words.count; i++)
            realigned[i] =
                funnel(code, "llvm.fshr", raw[i + 1], raw[i], widened(code, &words, words.shift));
        emit_detour_end(code, &detour);
        for (int i = 0; i < words.count; i++)
            values[i] = emit_detour_value(code, &detour, values[i], realigned[i]);
    }
    LLVMValueRef bits = join_words(code, values, words.count);
    if (words.size < 4)
        bits = LLVMBuildTrunc(code->builder, bits, emit_type(code, type, words.is_plural), "");
    return emit_from_bits(code, bits, type);
}

static void store_word(Code *code, const Words *words, int index, LLVMValueRef value)
{
    Plane plane = word_plane(code, words, index);
    emit_plane_store(code, &plane, IR_I32, value);
}

/* Stores the first `count` words of the shifted scalar, keeping the bytes around it. `values` has a
   zero word at each end. */
static void merge_words(Code *code, const Words *words, const LLVMValueRef *values, int count)
{
    LLVMBuilderRef builder = code->builder;
    LLVMValueRef shift = widened(code, words, words->shift), zero = values[0];
    LLVMValueRef ones =
        emit_integer(LLVMTypeOf(zero), words->size < 4 ? (1 << 8 * words->size) - 1 : -1);
    for (int i = 0; i < count; i++) {
        LLVMValueRef own =
            funnel(code, "llvm.fshl", i < words->count ? ones : zero, i ? ones : zero, shift);
        LLVMValueRef rest =
            LLVMBuildAnd(builder, load_word(code, words, i), LLVMBuildNot(builder, own, ""), "");
        store_word(code, words, i,
                   LLVMBuildOr(builder, rest,
                               funnel(code, "llvm.fshl", values[i + 1], values[i], shift), ""));
    }
}

static void store_unstraddled(Code *code, const Words *words, const LLVMValueRef *values)
{
    if (words->size < 4)
        merge_words(code, words, values, 1);
    else
        for (int i = 0; i < words->count; i++)
            store_word(code, words, i, values[i + 1]);
}

void emit_words_store(Code *code, const Plane *place, IrType type, LLVMValueRef value)
{
    if (emit_can_realign(code, place)) {
        emit_realigned_store(code, place, type, value);
        return;
    }
    Words words = locate(code, place, type);
    LLVMTypeRef word_type = emit_type(code, IR_I32, words.is_plural);
    LLVMValueRef bits = emit_to_bits(code, widened(code, &words, value), type);
    LLVMValueRef values[MOST_WORDS + 2];
    for (int i = 0; i < MOST_WORDS + 2; i++)
        values[i] = LLVMConstNull(word_type);
    for (int i = 0; i < words.count; i++)
        values[i + 1] =
            LLVMBuildIntCast2(code->builder, emit_binary_constant(code, LLVMLShr, bits, 32 * i),
                              word_type, false, "");
    if (place->is_aligned) {
        store_unstraddled(code, &words, values);
        return;
    }

    Detour detour = emit_detour(code, emit_any(code, straddles(code, &words)));
    merge_words(code, &words, values, words.count + 1);
    emit_detour_otherwise(code, &detour);
    store_unstraddled(code, &words, values);
    emit_detour_rejoin(code, &detour);
}
