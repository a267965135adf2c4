/* Flattens initialisers into pieces, each a value at an offset (C11 6.7.9). */
#include "sema/declare/declare.h"
#include "sema/expr/expr.h"
#include "sema/types/compatible.h"

#include <inttypes.h>
#include <stdlib.h>

/* A range designator multiplies pieces; this keeps a short program from exhausting memory. */
enum { MAX_RANGE_PIECES = 1 << 22 };

/* The part of the object that comes next. */
typedef struct Target {
    const Type *type;
    int64_t offset;
    const Member *bit_field;
} Target;

/* A position within an array, struct or union. Elided braces and designators open more levels. */
typedef struct Level {
    Target aggregate;
    int64_t index;
} Level;

typedef VEC(Level) Cursor;

/* A piece or, without a value, a range of bytes that starts afresh. */
typedef struct Entry {
    InitPiece piece;
    int64_t size;
    bool is_overridden;
} Entry;

/* `[first ... last]`: the last element's entries are repeated for the others. */
typedef struct Repeat {
    int64_t copies, stride;
} Repeat;

typedef VEC(Repeat) Repeats;

typedef struct Builder {
    Checker *c;
    bool is_static;
    VEC(Entry) entries;
    bool has_designators; /* so entries may override each other */
    Map union_members;    /* the member last designated in each union */
} Builder;

static int64_t initialize(Builder *builder, Target target, const AstInitializer *ast);

int64_t piece_size(const InitPiece *piece)
{
    const Member *field = piece->bit_field;
    return field ? (field->bit_offset + field->bit_width + 7) / 8 : type_size(piece->value->type);
}

static void add_piece(Builder *builder, Target target, Expr *value)
{
    InitPiece piece = {target.offset, target.bit_field, value};
    VEC_PUSH(builder->c->arena, builder->entries, (Entry){piece, piece_size(&piece), false});
}

static void start_afresh(Builder *builder, Target target)
{
    if (builder->has_designators)
        VEC_PUSH(builder->c->arena, builder->entries,
                 (Entry){{.offset = target.offset}, type_size(target.type), false});
}

static bool is_aggregate(const Type *type)
{
    return type->kind == TYPE_ARRAY || type_is_record(type);
}

static bool takes_string(const Type *type, const AstInitializer *ast)
{
    return ast->value && ast->value->kind == AST_STRING && type->kind == TYPE_ARRAY &&
           type_is_integer(type->base);
}

/* Returns the string's length. */
static int64_t place_string(Builder *builder, Target target, const AstExpr *ast)
{
    Checker *c = builder->c;
    String string = string_decode(c, ast->location, ast->strings);
    const Type *element = target.type->base;
    bool is_narrow = element->kind >= TYPE_CHAR && element->kind <= TYPE_UCHAR;
    if (string.element->kind == TYPE_CHAR ? !is_narrow
                                          : !type_compatible_unqualified(element, string.element)) {
        sema_error(c, ast->location, "a string of '%s' cannot initialise '%s'",
                   sema_spell(c, string.element), sema_spell(c, target.type));
        return 1;
    }
    int64_t room = target.type->length;
    if (room >= 0 && string.length - 1 > room)
        sema_warning(c, ast->location, "the string is too long for '%s'",
                     sema_spell(c, target.type));
    if (room >= 0 && string.length > room)
        string.length = room;

    start_afresh(builder, target);
    Symbol *symbol = string_symbol(c, ast->location, string);
    if (!builder->is_static)
        VEC_PUSH(c->arena, c->unit->globals, symbol);
    if (string.length)
        add_piece(builder, target, expr_symbol(c, ast->location, symbol));
    return string.length;
}

static void place_value(Builder *builder, Target target, Expr *value, Location location)
{
    Checker *c = builder->c;
    if (target.type->kind == TYPE_ARRAY) {
        if (!expr_is_poison(value))
            sema_error(c, location, "an array's initialiser must be a list in braces or a string");
        return;
    }
    /* One image serves all PEs. A plural value is left for image_build to refuse. */
    const Type *type = target.type;
    if (builder->is_static)
        type = type_with_plurality(c->arena, type, expr_is_plural(value));
    value = expr_convert_for(c, value, type, (Purpose){PURPOSE_INITIALIZE, .location = location});
    if (!expr_is_poison(value))
        add_piece(builder, target, value);
}

/* ---- The cursor ---- */

static Level *top(const Cursor *cursor)
{
    return &cursor->items[cursor->count - 1];
}

static int64_t member_count(const Level *level)
{
    return (int64_t)level->aggregate.type->record->members.count;
}

static void skip_padding(Level *level)
{
    const Type *type = level->aggregate.type;
    for (; type_is_record(type) && level->index < member_count(level); level->index++) {
        const Member *member = type->record->members.items[level->index];
        if (member->name || !member->is_bit_field)
            break;
    }
}

static void descend(Builder *builder, Cursor *cursor, Target aggregate)
{
    VEC_PUSH(builder->c->arena, *cursor, (Level){aggregate, 0});
    skip_padding(top(cursor));
}

static bool is_exhausted(const Level *level)
{
    const Type *type = level->aggregate.type;
    if (type->kind == TYPE_ARRAY)
        return type->length >= 0 && level->index >= type->length;
    return level->index >= member_count(level);
}

static void advance(Cursor *cursor)
{
    for (;; cursor->count--) {
        Level *level = top(cursor);
        bool is_union = level->aggregate.type->kind == TYPE_UNION;
        level->index = is_union ? member_count(level) : level->index + 1;
        skip_padding(level);
        if (cursor->count == 1 || !is_exhausted(level))
            return;
    }
}

static Target current(Builder *builder, const Cursor *cursor)
{
    const Level *level = top(cursor);
    const Type *type = level->aggregate.type;
    int64_t offset = level->aggregate.offset;
    if (type->kind == TYPE_ARRAY)
        return (Target){type->base, offset + level->index * type_size(type->base), NULL};
    const Member *member = type->record->members.items[level->index];
    return (Target){type_qualified(builder->c->arena, member->type, type->qualifiers),
                    offset + member->offset, member->is_bit_field ? member : NULL};
}

/* ---- Designators ---- */

/* Turning to another member of a union discards what the earlier one was given. */
static void choose_union_member(Builder *builder, Target target, const Member *member)
{
    Arena *arena = builder->c->arena;
    const char *key =
        arena_printf(arena, "%" PRId64 " %p", target.offset, (void *)target.type->record);
    const Member *earlier = map_get(&builder->union_members, key);
    if (member != (earlier ? earlier : target.type->record->members.items[0]))
        start_afresh(builder, target);
    map_put(arena, &builder->union_members, key, (void *)member);
}

static bool designate_member(Builder *builder, Cursor *cursor, AstName name)
{
    Target target = top(cursor)->aggregate;
    const Member *member = member_find(builder->c, target.type, name);
    if (!member)
        return false;
    if (target.type->kind == TYPE_UNION)
        choose_union_member(builder, target, member);
    top(cursor)->index = (int64_t)member->index;
    if (member->name)
        return true;
    descend(builder, cursor, current(builder, cursor));
    return designate_member(builder, cursor, name);
}

/* Returns -1 after an error. */
static int64_t check_index(Checker *c, const Type *array, const AstExpr *ast)
{
    const Expr *index = check_integer_constant(c, ast, "an index in an initialiser");
    if (expr_is_poison(index))
        return -1;
    int64_t size = type_size(array->base);
    int64_t limit = array->length >= 0 ? array->length : MAX_OBJECT_SIZE / (size ? size : 1);
    if (index->integer < (uint64_t)limit)
        return (int64_t)index->integer;
    sema_error(c, ast_expr_start(ast), "the index is outside '%s'", sema_spell(c, array));
    return -1;
}

static bool designate_element(Builder *builder, Level *level, const AstDesignator *ast,
                              Repeats *repeats)
{
    Checker *c = builder->c;
    const Type *array = level->aggregate.type;
    int64_t first = check_index(c, array, ast->index);
    int64_t last = ast->last ? check_index(c, array, ast->last) : first;
    if (first < 0 || last < 0)
        return false;
    if (last < first) {
        sema_error(c, ast->member.location, "the range of indices is empty");
        return false;
    }
    level->index = last;
    if (last > first)
        VEC_PUSH(c->arena, *repeats, (Repeat){last - first, type_size(array->base)});
    return true;
}

static bool designate(Builder *builder, Cursor *cursor, AstDesignators path, Repeats *repeats)
{
    builder->has_designators = true;
    cursor->count = 1;
    VEC_EACH (step, path) {
        bool is_first = step == path.items;
        Target target = is_first ? top(cursor)->aggregate : current(builder, cursor);
        if (step->index ? target.type->kind != TYPE_ARRAY : !type_is_record(target.type)) {
            if (target.type->kind != TYPE_ERROR)
                sema_error(builder->c, step->member.location, "'%s' has no %s to designate",
                           sema_spell(builder->c, target.type),
                           step->index ? "elements" : "members");
            return false;
        }
        if (!is_first)
            descend(builder, cursor, target);
        if (!(step->index ? designate_element(builder, top(cursor), step, repeats)
                          : designate_member(builder, cursor, step->member)))
            return false;
    }
    return true;
}

static bool is_repeatable(const Expr *value)
{
    Relocation address;
    while (value->kind == EXPR_CONVERT)
        value = value->operand;
    return expr_is_constant(value) || value->kind == EXPR_SYMBOL || value->kind == EXPR_MACHINE ||
           (value->kind == EXPR_ADDRESS && value->operand->kind == EXPR_SYMBOL) ||
           fold_address(value, &address);
}

static void repeat_entries(Builder *builder, size_t first, Repeat repeat, Location location)
{
    Checker *c = builder->c;
    size_t end = builder->entries.count;
    if (end == first)
        return;
    for (size_t i = first; i < end; i++) {
        Expr **value = &builder->entries.items[i].piece.value;
        if (*value && !builder->is_static && !is_repeatable(*value))
            *value = expr_once(c, &c->prelude, *value);
    }
    size_t room = end < MAX_RANGE_PIECES ? MAX_RANGE_PIECES - end : 0;
    if ((size_t)repeat.copies > room / (end - first)) {
        sema_error(c, location, "ranges cannot give one object more than %d values",
                   MAX_RANGE_PIECES);
        return;
    }
    for (int64_t copy = 1; copy <= repeat.copies; copy++) {
        for (size_t i = first; i < end; i++) {
            Entry entry = builder->entries.items[i];
            entry.piece.offset -= copy * repeat.stride;
            VEC_PUSH(c->arena, builder->entries, entry);
        }
    }
}

/* ---- Lists ---- */

static void warn_of_excess(Checker *c, const AstInitializer *item, const Type *type)
{
    sema_warning(c, item->location, "too many initialisers for '%s'", sema_spell(c, type));
}

static bool is_flexible_in_automatic(Builder *builder, Target target, Location location)
{
    bool is_wrong =
        !builder->is_static && target.type->kind == TYPE_ARRAY && target.type->length < 0;
    if (is_wrong)
        sema_error(builder->c, location, "only a static object can initialise a flexible array");
    return is_wrong;
}

/* A value without braces goes to the first part, however deep, that can take it. */
static void place_item(Builder *builder, Cursor *cursor, const AstInitializer *item)
{
    Expr *value = NULL;
    for (;;) {
        Target target = current(builder, cursor);
        if (is_flexible_in_automatic(builder, target, item->location))
            return;
        if (!item->value || takes_string(target.type, item)) {
            initialize(builder, target, item);
            return;
        }
        if (!value && (item->value->kind != AST_STRING || !is_aggregate(target.type)))
            value = check_value(builder->c, item->value);
        if (!is_aggregate(target.type) ||
            (value && type_is_record(target.type) &&
             (target.type->record == value->type->record || expr_is_poison(value)))) {
            place_value(builder, target, value, item->location);
            return;
        }
        descend(builder, cursor, target);
        if (is_exhausted(top(cursor))) {
            warn_of_excess(builder->c, item, target.type);
            cursor->count--;
            return;
        }
    }
}

/* Returns one more than the highest index that the list reaches. */
static int64_t place_list(Builder *builder, Target target, const AstInitializer *list)
{
    Cursor cursor = {0};
    descend(builder, &cursor, target);
    int64_t length = 0;
    bool has_warned = false;
    VEC_EACH (it, list->items) {
        const AstInitializer *item = *it;
        size_t first = builder->entries.count;
        Repeats repeats = {0};
        if (item->designators.count && !designate(builder, &cursor, item->designators, &repeats))
            return length + 1;
        if (is_exhausted(top(&cursor))) {
            if (!has_warned)
                warn_of_excess(builder->c, item, target.type);
            has_warned = true;
            continue;
        }
        place_item(builder, &cursor, item);
        for (size_t i = repeats.count; i-- > 0;)
            repeat_entries(builder, first, repeats.items[i], item->location);
        length = cursor.items[0].index >= length ? cursor.items[0].index + 1 : length;
        advance(&cursor);
    }
    return length;
}

static int64_t place_braced(Builder *builder, Target target, const AstInitializer *list)
{
    Checker *c = builder->c;
    const AstInitializer *first = list->items.count ? list->items.items[0] : NULL;
    if (!first && !is_aggregate(target.type)) {
        place_value(builder, target, expr_int(c, list->location, 0), list->location);
        return 0;
    }
    if (!first || (is_aggregate(target.type) &&
                   (first->designators.count || !takes_string(target.type, first)))) {
        start_afresh(builder, target);
        return place_list(builder, target, list);
    }
    if (first->designators.count)
        sema_error(c, first->location, "'%s' has no parts to designate",
                   sema_spell(c, target.type));
    if (list->items.count > 1)
        warn_of_excess(c, list->items.items[1], target.type);
    return initialize(builder, target, first);
}

/* Returns the length that this would give an array. */
static int64_t initialize(Builder *builder, Target target, const AstInitializer *ast)
{
    Checker *c = builder->c;
    if (takes_string(target.type, ast))
        return place_string(builder, target, ast->value);
    if (ast->value) {
        place_value(builder, target, check_value(c, ast->value), ast->location);
        return 1;
    }
    if (target.type->kind == TYPE_ERROR || !sema_enter(c, ast->location))
        return 1;
    int64_t length = place_braced(builder, target, ast);
    sema_leave(c);
    return length;
}

/* ---- Overriding ---- */

/* By offset, and later entries first. */
static int compare_entries(const void *left, const void *right)
{
    const Entry *a = *(const Entry *const *)left;
    const Entry *b = *(const Entry *const *)right;
    if (a->piece.offset != b->piece.offset)
        return a->piece.offset < b->piece.offset ? -1 : 1;
    if (a->size != b->size)
        return a->size > b->size ? -1 : 1;
    return (a < b) - (a > b);
}

/* Marks each entry that a later one covers. Entries nest as the object's parts do, so one sweep
   with a stack of the ranges that are open finds them. */
static void mark_overridden(Builder *builder)
{
    Arena *arena = builder->c->arena;
    size_t count = builder->entries.count;
    Entry **sorted = ARENA_ARRAY(arena, Entry *, count);
    for (size_t i = 0; i < count; i++)
        sorted[i] = &builder->entries.items[i];
    qsort((void *)sorted, count, sizeof *sorted, compare_entries);

    VEC(const Entry *) open = {0};
    for (size_t i = 0; i < count; i++) {
        Entry *entry = sorted[i];
        int64_t end = entry->piece.offset + entry->size;
        while (open.count &&
               open.items[open.count - 1]->piece.offset + open.items[open.count - 1]->size < end)
            open.count--;
        entry->is_overridden = open.count && open.items[open.count - 1] > entry;
        if (!entry->is_overridden && !entry->piece.bit_field)
            VEC_PUSH(arena, open, entry);
    }
}

static Initializer flatten(Checker *c, Symbol *symbol, const AstInitializer *ast, bool is_static)
{
    Builder builder = {c, .is_static = is_static};
    bool wanted_constant = c->wants_constant;
    c->wants_constant = is_static;
    const Type *type = symbol->type;
    int64_t length = initialize(&builder, (Target){.type = type}, ast);
    c->wants_constant = wanted_constant;
    if (type->kind == TYPE_ARRAY && !type_is_complete(type))
        symbol->type = type_array(c->arena, type->base, length);

    if (builder.has_designators)
        mark_overridden(&builder);
    Initializer pieces = {0};
    VEC_EACH (entry, builder.entries)
        if (entry->piece.value && !entry->is_overridden)
            VEC_PUSH(c->arena, pieces, entry->piece);
    return pieces;
}

static void remember_constant(Symbol *symbol, Initializer pieces)
{
    const Type *type = symbol->type;
    Relocation address;
    if (type_is_scalar(type) && type->qualifiers == QUALIFIER_CONST && pieces.count == 1 &&
        (expr_is_constant(pieces.items[0].value) || fold_address(pieces.items[0].value, &address)))
        symbol_entity(symbol)->constant = pieces.items[0].value;
}

Initializer check_automatic_initializer(Checker *c, Symbol *symbol, const AstInitializer *ast)
{
    Initializer pieces = flatten(c, symbol, ast, false);
    remember_constant(symbol, pieces);
    return image_share(c, symbol, pieces);
}

void check_static_initializer(Checker *c, Symbol *symbol, const AstInitializer *ast)
{
    Initializer pieces = flatten(c, symbol, ast, true);
    remember_constant(symbol, pieces);
    image_build(c, symbol, pieces);
}

Expr *check_compound_literal(Checker *c, const AstExpr *ast, const Type *type)
{
    AstName nameless = {NULL, ast->location};
    if (type->kind == TYPE_ERROR)
        return expr_poison(c, ast->location);
    if (type->size_variable || type_size(type) > MAX_OBJECT_SIZE ||
        (!type_is_complete(type) && type->kind != TYPE_ARRAY))
        return sema_fail(c, ast->location, "a compound literal cannot have the type '%s'",
                         sema_spell(c, type));
    if (c->wants_constant || (!c->function && !c->scope->is_prototype)) {
        Symbol *symbol = symbol_new_global(c, nameless, type);
        symbol->is_defined = true;
        check_static_initializer(c, symbol, ast->typed.initializer);
        return expr_symbol(c, ast->location, symbol);
    }
    Symbol *symbol = symbol_new_automatic(c, nameless, type);
    symbol->is_used = true;
    Initializer pieces = check_automatic_initializer(c, symbol, ast->typed.initializer);
    Expr *expr = expr_new(c, EXPR_LITERAL, symbol->type, ast->location);
    expr->literal.symbol = symbol;
    expr->literal.initializer = pieces;
    return expr;
}
