/* Lists a template's field chains, with the values path that each reads where that is certain. */
#include "lint/template/static.h"

#include "template/engine/function.h"

enum { MOST_KEYS = 32 };

typedef enum {
    HOLDS_UNKNOWN,
    HOLDS_TOP,   /* Helm's top level; taken for granted of a helper's argument */
    HOLDS_VALUE, /* the value at `keys` */
    HOLDS_PART,  /* something inside the values */
} Holding;

typedef struct {
    Holding holds;
    StrVec keys;
    const Statement *bound_by;
} Known;

typedef struct {
    Arena *arena;
    FieldReads *out;
    Known *slots;
    const FieldRead *guard;
    const Expr *failed_test;
    bool writes;       /* the statement being read prints, or ranges over, its value */
    bool changes_maps; /* a `set` or a merge has been seen, so a value may have any key */
} Reader;

static Known step_into(Reader *r, Known known, Str name)
{
    if (known.holds == HOLDS_TOP)
        return (Known){.holds = str_is(name, "Values") ? HOLDS_VALUE : HOLDS_UNKNOWN};
    if (known.holds != HOLDS_VALUE || known.keys.len == MOST_KEYS)
        return (Known){.holds = known.holds == HOLDS_UNKNOWN ? HOLDS_UNKNOWN : HOLDS_PART};
    Known below = {.holds = HOLDS_VALUE};
    VEC_APPEND(r->arena, &below.keys, &known.keys);
    VEC_PUSH(r->arena, &below.keys, name);
    return below;
}

static void bind(Reader *r, const Expr *group, uint32_t which, Known known)
{
    int slot = group->as.group.variables[which].slot;
    if (slot != SLOT_UNDEFINED)
        r->slots[slot] = group->as.group.assigns ? (Known){0} : known;
}

static Known read_expr(Reader *r, const Expr *e, const Known *dot);

static Known read_field(Reader *r, const Expr *e, const Known *dot)
{
    Known known = e->as.field.base ? read_expr(r, e->as.field.base, dot) : *dot;
    FieldRead read = {
        .expr = e, .guard = r->writes ? r->guard : NULL, .failed_test = r->failed_test};
    if (!e->as.field.base && known.holds >= HOLDS_VALUE && !r->changes_maps)
        read.rebound_by = known.bound_by;
    if (!e->as.field.base && known.holds == HOLDS_VALUE)
        read.with = known.bound_by;
    for (uint32_t i = 0; i < e->as.field.count; i++)
        known = step_into(r, known, e->as.field.names[i].name);
    read.is_value = known.holds == HOLDS_VALUE && !r->changes_maps;
    read.keys = known.keys;
    VEC_PUSH(r->arena, &r->out->list, read);
    return known;
}

static bool takes_only_text(const Expr *call, uint32_t argument)
{
    if (call->kind != EXPR_CALL)
        return false;
    if (str_is(call->as.call.name, "tpl"))
        return argument == 0;
    bool wants_text = function_has(call->as.call.function, TRAIT_INDENTS | TRAIT_TRIMS) ||
                      str_is(call->as.call.name, "b64enc");
    return wants_text && argument + 1 == call->arg_count;
}

static void read_argument(Reader *r, const Expr *call, uint32_t index, const Known *dot)
{
    const Expr *e = call->args[index];
    Known known = read_expr(r, e, dot);
    if (known.holds == HOLDS_VALUE && !r->changes_maps && takes_only_text(call, index))
        VEC_PUSH(r->arena, &r->out->list,
                 (FieldRead){.expr = e, .keys = known.keys, .text_function = call->as.call.name});
}

static Known read_expr(Reader *r, const Expr *e, const Known *dot)
{
    for (uint32_t i = 0; i < e->arg_count; i++)
        read_argument(r, e, i, dot);
    switch ((ExprKind)e->kind) {
    case EXPR_DOT:
        return *dot;
    case EXPR_VARIABLE:
        return e->as.variable.slot == SLOT_UNDEFINED ? (Known){0} : r->slots[e->as.variable.slot];
    case EXPR_FIELD:
        return read_field(r, e, dot);
    case EXPR_GROUP: {
        Known known = read_expr(r, e->as.group.inner, dot);
        for (uint32_t i = 0; i < e->as.group.variable_count; i++)
            bind(r, e, i, known);
        return known;
    }
    case EXPR_CALL:
        VEC_PUSH(r->arena, &r->out->calls, e);
        r->changes_maps |= STR_IN(e->as.call.name, "set", "merge", "mustMerge", "mergeOverwrite",
                                  "mustMergeOverwrite");
        return (Known){0};
    default:
        return (Known){0};
    }
}

/* For a branch whose condition has just been read. */
static const FieldRead *guard_of(Reader *r, const Statement *s)
{
    if (s->expr->kind != EXPR_FIELD)
        return NULL;
    const FieldRead *last = &r->out->list.items[r->out->list.len - 1];
    if (!last->is_value || !last->keys.len)
        return NULL;
    FieldRead *guard = arena_copy(r->arena, last, sizeof *last);
    guard->tested_by = s;
    return guard;
}

static void read_list(Reader *r, const Statement *s, const Known *dot)
{
    for (; s; s = s->next) {
        r->writes = s->kind == STATEMENT_PRINT || s->kind == STATEMENT_RANGE;
        Known known = s->expr ? read_expr(r, s->expr, dot) : (Known){0};
        if (s->kind == STATEMENT_PRINT && known.holds == HOLDS_VALUE && !r->changes_maps)
            VEC_PUSH(r->arena, &r->out->list,
                     (FieldRead){.expr = s->expr, .keys = known.keys, .is_printed = true});
        if (s->kind != STATEMENT_IF && s->kind != STATEMENT_WITH && s->kind != STATEMENT_RANGE)
            continue;
        VEC_PUSH(r->arena, &r->out->branches, s);
        if (s->kind == STATEMENT_RANGE) {
            known = (Known){.holds = known.holds >= HOLDS_VALUE ? HOLDS_PART : HOLDS_UNKNOWN};
            for (uint32_t i = 0;
                 s->expr->kind == EXPR_GROUP && i < s->expr->as.group.variable_count; i++)
                bind(r, s->expr, i, known);
        }
        known.bound_by = s;
        const FieldRead *outer = r->guard;
        if (s->kind != STATEMENT_RANGE)
            r->guard = guard_of(r, s);
        read_list(r, s->as.branch.body, s->kind == STATEMENT_IF ? dot : &known);
        r->guard = outer;
        const Expr *outer_test = r->failed_test;
        r->failed_test = s->expr;
        read_list(r, s->as.branch.otherwise, dot);
        r->failed_test = outer_test;
    }
}

void reads_collect(Arena *a, const Template *template, FieldReads *out)
{
    Reader reader = {.arena = a, .out = out, .slots = NEW_ARRAY(a, Known, template->slot_count)};
    Known top = {.holds = HOLDS_TOP};
    reader.slots[0] = top;
    read_list(&reader, template->body, &top);
}

const Expr *static_ungrouped(const Expr *expr)
{
    while (expr->kind == EXPR_GROUP && !expr->as.group.variable_count)
        expr = expr->as.group.inner;
    return expr;
}

static void *new_index(Lint *lint, Arena *a)
{
    (void)lint;
    return NEW(a, Map);
}

const FieldRead *reads_find_value(Lint *lint, const FieldReads *reads, const Expr *expr)
{
    Map *index = lint_shared(lint, "reads by expression", new_index);
    if (!index->len)
        VEC_EACH (read, &reads->list)
            map_put(lint->shared_arena, index, (Str){(const char *)&read->expr, sizeof(void *)},
                    read);
    expr = static_ungrouped(expr);
    const FieldRead *read = map_get(index, (Str){(const char *)&expr, sizeof(void *)});
    return read && read->keys.len ? read : NULL;
}

const Value *reads_preset(Lint *lint, const FieldRead *read)
{
    const Value *at = &lint->chart->engine->units.items[0]->defaults;
    VEC_EACH (key, &read->keys)
        at = at && at->kind == VALUE_MAP ? value_map_get(at->as.map, *key) : NULL;
    return at;
}

Diags static_diags_of(const Lint *lint, const Check *other, const FieldReads *reads)
{
    Diags diags = {.arena = lint->arena};
    Lint aside = *lint;
    aside.diags = &diags;
    other->on_reads(&aside, reads);
    return diags;
}
