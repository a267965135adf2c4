/* The block at which a loop starts gets another in front, which takes its phis and the jumps to it:

       front:  if (*mpl_alarm) mpl_interrupted();

   At the loop's end, the test would draw the work that only the next turn uses down past itself. */
#include "llvm/acu/polls.h"

#include "llvm/helpers.h"
#include "llvm/kernel/kernel.h"

#include <llvm-c/DebugInfo.h>
#include <stdlib.h>

static const char mark[] = "mpl-polls";

typedef enum Progress { UNSEEN, OPEN, CLOSED } Progress;

typedef struct Node {
    LLVMBasicBlockRef block;
    struct Node *parent;
    unsigned next; /* the successor to look at */
    Progress progress;
    int back_jumps; /* that lead to it */
} Node;

typedef VEC(Node) Graph;
typedef VEC(LLVMBasicBlockRef) Blocks;

static int compare_nodes(const void *a, const void *b)
{
    uintptr_t left = (uintptr_t)((const Node *)a)->block,
              right = (uintptr_t)((const Node *)b)->block;
    return (left > right) - (left < right);
}

static Node *node_of(Graph graph, LLVMBasicBlockRef block)
{
    return bsearch(&(Node){.block = block}, graph.items, graph.count, sizeof(Node), compare_nodes);
}

/* Depth first. Every cycle has a jump to a block that is still open. */
static void search(Graph graph, Node *node)
{
    while (node) {
        LLVMValueRef jump = LLVMGetBasicBlockTerminator(node->block);
        node->progress = node->next < LLVMGetNumSuccessors(jump) ? OPEN : CLOSED;
        if (node->progress == CLOSED) {
            node = node->parent;
            continue;
        }
        Node *successor = node_of(graph, LLVMGetSuccessor(jump, node->next++));
        successor->back_jumps += successor->progress == OPEN;
        if (successor->progress == UNSEEN) {
            successor->parent = node;
            node = successor;
        }
    }
}

static bool is_small(LLVMValueRef value)
{
    enum { SMALL = 1 << 16 };
    return LLVMIsAConstantInt(value) && LLVMGetIntTypeWidth(LLVMTypeOf(value)) <= 64 &&
           LLVMConstIntGetSExtValue(value) >= 0 && LLVMConstIntGetSExtValue(value) <= SMALL;
}

/* Whether the value is, or is next to be, a counter of this block's that goes up by 1 from 0. */
static bool is_counter(LLVMValueRef value, LLVMBasicBlockRef block)
{
    LLVMValueRef phi = LLVMIsABinaryOperator(value) ? LLVMGetOperand(value, 0) : value;
    if (!LLVMIsAPHINode(phi) || LLVMGetInstructionParent(phi) != block ||
        LLVMCountIncoming(phi) != 2)
        return false;
    unsigned back = LLVMGetIncomingBlock(phi, 1) == block;
    LLVMValueRef next = LLVMGetIncomingValue(phi, back);
    return LLVMIsNull(LLVMGetIncomingValue(phi, !back)) && (value == phi || value == next) &&
           LLVMGetInstructionOpcode(next) == LLVMAdd && LLVMGetOperand(next, 0) == phi &&
           LLVMGetOperand(next, 1) == LLVMConstInt(LLVMTypeOf(phi), 1, false);
}

/* A block that repeats itself a small, fixed number of times is over soon enough. */
static bool is_brief(Graph graph, LLVMBasicBlockRef block)
{
    LLVMValueRef jump = LLVMGetBasicBlockTerminator(block);
    if (!LLVMIsABranchInst(jump) || !LLVMIsConditional(jump))
        return false;
    LLVMValueRef test = LLVMIsAICmpInst(LLVMGetCondition(jump));
    if (!test || !is_small(LLVMGetOperand(test, 1)) || !is_counter(LLVMGetOperand(test, 0), block))
        return false;
    LLVMIntPredicate predicate = LLVMGetICmpPredicate(test);
    bool stays_if_true = predicate == LLVMIntULT || predicate == LLVMIntSLT;
    if (!stays_if_true && (predicate != LLVMIntEQ || LLVMIsNull(LLVMGetOperand(test, 1))))
        return false;
    return LLVMGetSuccessor(jump, !stays_if_true) == block &&
           node_of(graph, block)->back_jumps == 1;
}

static Blocks find_heads(Arena *arena, LLVMValueRef function)
{
    Graph graph = {0};
    Blocks heads = {0};
    LLVMBasicBlockRef entry = LLVMGetFirstBasicBlock(function);
    for (LLVMBasicBlockRef block = entry; block; block = LLVMGetNextBasicBlock(block))
        VEC_PUSH(arena, graph, (Node){.block = block});
    if (!graph.count)
        return heads;
    qsort(graph.items, graph.count, sizeof(Node), compare_nodes);
    search(graph, node_of(graph, entry));
    for (LLVMBasicBlockRef block = entry; block; block = LLVMGetNextBasicBlock(block))
        if (node_of(graph, block)->back_jumps && !is_brief(graph, block))
            VEC_PUSH(arena, heads, block);
    return heads;
}

/* Leaves the builder at the end of the new block. */
static void put_in_front(const Code *code, LLVMBasicBlockRef head)
{
    LLVMBasicBlockRef front = LLVMInsertBasicBlockInContext(code->emitter->context, head, "");
    LLVMValueRef old = LLVMBasicBlockAsValue(head);
    for (LLVMUseRef use; (use = LLVMGetFirstUse(old));) {
        LLVMValueRef jump = LLVMGetUser(use);
        for (int i = 0; i < LLVMGetNumOperands(jump); i++)
            if (LLVMGetOperand(jump, i) == old)
                LLVMSetOperand(jump, i, LLVMBasicBlockAsValue(front));
    }
    LLVMPositionBuilderAtEnd(code->builder, front);
    LLVMSetCurrentDebugLocation2(code->builder, NULL);
    LLVMValueRef first;
    while (LLVMIsAPHINode(first = LLVMGetFirstInstruction(head))) {
        LLVMInstructionRemoveFromParent(first);
        LLVMInsertIntoBuilder(code->builder, first);
    }
    LLVMSetCurrentDebugLocation2(code->builder, LLVMInstructionGetDebugLoc(first));
}

static LLVMValueRef load_alarm(const Code *code)
{
    const Emitter *emitter = code->emitter;
    LLVMValueRef alarm = LLVMGetNamedGlobal(emitter->module, "mpl_alarm");
    if (!alarm) {
        alarm = LLVMAddGlobal(emitter->module, emitter->ptr, "mpl_alarm");
        LLVMSetThreadLocalMode(alarm, LLVMInitialExecTLSModel);
    }
    LLVMPositionBuilderBefore(code->builder,
                              LLVMGetBasicBlockTerminator(LLVMGetFirstBasicBlock(code->function)));
    return LLVMBuildLoad2(code->builder, emitter->ptr, alarm, "");
}

static void poll_at(Code *code, Blocks heads)
{
    LLVMBuilderRef builder = code->builder;
    LLVMValueRef alarm = load_alarm(code);
    LLVMBasicBlockRef way_out = emit_block(code);
    LLVMPositionBuilderAtEnd(builder, way_out);
    emit_external_call(code, "mpl_interrupted", code->emitter->void_type, NULL, 0);
    LLVMBuildUnreachable(builder);

    VEC_EACH (head, heads) {
        put_in_front(code, *head);
        LLVMValueRef state = LLVMBuildLoad2(builder, code->emitter->i8, alarm, "");
        LLVMSetVolatile(state, true);
        emit_rarely_taken(
            code, LLVMBuildCondBr(builder, LLVMBuildIsNotNull(builder, state, ""), way_out, *head));
    }
}

void polls_ask_for(LLVMValueRef kernel)
{
    emit_mark(kernel, mark);
}

/* Plain C does not come to need the runtime for this. */
static bool uses_runtime(const Emitter *emitter)
{
    return emitter->ir->uses_machine || LLVMGetNamedFunction(emitter->module, "mpl_enter");
}

void polls_insert(Emitter *emitter)
{
    if (!uses_runtime(emitter))
        return;
    for (LLVMValueRef function = LLVMGetFirstFunction(emitter->module); function;
         function = LLVMGetNextFunction(function)) {
        if (emit_is_kernel(function) && !emit_has_mark(function, mark))
            continue;
        Arena scratch = {0};
        Blocks heads = find_heads(&scratch, function);
        if (heads.count) {
            Code code = {.emitter = emitter,
                         .function = function,
                         .builder = LLVMCreateBuilderInContext(emitter->context)};
            poll_at(&code, heads);
            LLVMDisposeBuilder(code.builder);
        }
        arena_free(&scratch);
    }
}
