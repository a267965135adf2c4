/* Type-based alias tags, used to tell objects apart. Within one kernel each plane has one owner.
   That is not so from kernel to kernel, so ACU code has one tag for all data, and kernels are never
   inlined. */
#include "llvm/kernel/planes.h"

#include <string.h>

static LLVMMetadataRef type_node(const Emitter *emitter, const char *name, LLVMMetadataRef parent)
{
    LLVMMetadataRef parts[] = {LLVMMDStringInContext2(emitter->context, name, strlen(name)), parent,
                               LLVMValueAsMetadata(emit_i64(emitter, 0))};
    return LLVMMDNodeInContext2(emitter->context, parts, parent ? 3 : 1);
}

static LLVMValueRef tag_for(const Emitter *emitter, LLVMMetadataRef node)
{
    LLVMMetadataRef parts[] = {node, node, LLVMValueAsMetadata(emit_i64(emitter, 0))};
    return LLVMMetadataAsValue(emitter->context, LLVMMDNodeInContext2(emitter->context, parts, 3));
}

static LLVMMetadataRef top_node(const Emitter *emitter, const char *name)
{
    return type_node(emitter, name, type_node(emitter, "mplc", NULL));
}

static LLVMValueRef access_tag(const Emitter *emitter, const char *name, const char *within)
{
    LLVMMetadataRef any = top_node(emitter, "any");
    return tag_for(emitter,
                   type_node(emitter, name, within ? type_node(emitter, within, any) : any));
}

LLVMValueRef emit_tag(const Code *code, const char *name)
{
    const Emitter *emitter = code->emitter;
    return code->kernel ? access_tag(emitter, name, NULL)
                        : tag_for(emitter, top_node(emitter, "any"));
}

/* A kernel reads these in its prologue anyway. */
LLVMValueRef emit_fixed_tag(const Code *code)
{
    return code->kernel ? NULL : tag_for(code->emitter, top_node(code->emitter, "fixed"));
}

LLVMValueRef emit_pe_tag(const Code *code, const IrObject *object)
{
    const Emitter *emitter = code->emitter;
    if (!code->kernel || !object || object->storage == IR_OUTGOING)
        return emit_tag(code, object ? "slots" : "pointed to");
    LLVMValueRef *tag = &emitter->alias_tags[object->id];
    if (!*tag)
        *tag = access_tag(emitter, arena_printf(emitter->arena, "object %d", object->id),
                          object->is_private ? NULL : "pointed to");
    return *tag;
}

static unsigned tag_kind(const Emitter *emitter)
{
    return LLVMGetMDKindIDInContext(emitter->context, "tbaa", strlen("tbaa"));
}

bool emit_is_tagged(const Emitter *emitter, LLVMValueRef inst)
{
    return LLVMGetMetadata(inst, tag_kind(emitter));
}

LLVMValueRef emit_tagged(const Code *code, LLVMValueRef access, LLVMValueRef tag)
{
    if (tag)
        LLVMSetMetadata(access, tag_kind(code->emitter), tag);
    return access;
}
