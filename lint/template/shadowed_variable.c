/* `$x := ...` inside a block, where `$x = ...` was meant. */
#include "lint/template/static.h"

typedef struct Declared {
    Variable variable;
    const Statement *by;
    const struct Declared *hides; /* the one of this name that was in scope before it */
    int depth;                    /* of blocks around it */
} Declared;

typedef struct {
    Arena *arena;
    Map in_scope;        /* by name: the innermost Declared */
    uint32_t *last_read; /* by slot: an offset, or 0 for none */
    VEC(const Declared *) hiding;
} Walk;

static void note_reads(Walk *w, const Expr *e)
{
    for (uint32_t i = 0; i < e->arg_count; i++)
        note_reads(w, e->args[i]);
    if (e->kind == EXPR_VARIABLE && e->as.variable.slot != SLOT_UNDEFINED)
        w->last_read[e->as.variable.slot] = e->span.start;
    else if (e->kind == EXPR_FIELD && e->as.field.base)
        note_reads(w, e->as.field.base);
    else if (e->kind == EXPR_GROUP)
        note_reads(w, e->as.group.inner);
}

/* `$labels := merge $labels .extra` changes the map itself, so the outer variable sees it. */
static bool changes_a_map(const Expr *e)
{
    e = static_ungrouped(e);
    bool changes =
        e->kind == EXPR_CALL && STR_IN(e->as.call.name, "set", "unset", "merge", "mustMerge",
                                       "mergeOverwrite", "mustMergeOverwrite");
    for (uint32_t i = 0; i < e->arg_count && !changes; i++)
        changes = changes_a_map(e->args[i]);
    return changes;
}

static const Declared *declare(Walk *w, const Statement *s, int depth)
{
    Variable variable = s->expr->as.group.variables[0];
    Declared *declared = NEW(w->arena, Declared);
    *declared = (Declared){variable, s, map_get(&w->in_scope, variable.name), depth};
    map_put(w->arena, &w->in_scope, variable.name, declared);
    if (declared->hides && declared->hides->depth < depth)
        VEC_PUSH(w->arena, &w->hiding, declared);
    return declared;
}

static void walk(Walk *w, const Statement *s, int depth)
{
    VEC(const Declared *) own = {0};
    for (; s; s = s->next) {
        if (s->expr)
            note_reads(w, s->expr);
        if (s->kind == STATEMENT_SET && !s->expr->as.group.assigns)
            VEC_PUSH(w->arena, &own, declare(w, s, depth));
        if (s->kind == STATEMENT_IF || s->kind == STATEMENT_WITH || s->kind == STATEMENT_RANGE) {
            walk(w, s->as.branch.body, depth + 1);
            walk(w, s->as.branch.otherwise, depth + 1);
        }
    }
    for (size_t i = own.len; i > 0; i--)
        map_put(w->arena, &w->in_scope, own.items[i - 1]->variable.name, own.items[i - 1]->hides);
}

/* Nothing reads the new variable, while the old one is read further on. */
static bool is_lost(const Walk *w, const Declared *inner)
{
    const Expr *value = inner->by->expr->as.group.inner;
    const Expr *old_value = inner->hides->by->expr->as.group.inner;
    return !w->last_read[inner->variable.slot] &&
           w->last_read[inner->hides->variable.slot] > inner->by->span.end &&
           !changes_a_map(value) && !str_eq(span_text(value->span), span_text(old_value->span));
}

static void visit(Lint *lint, const Template *template)
{
    Walk w = {lint->arena, .last_read = NEW_ARRAY(lint->arena, uint32_t, template->slot_count)};
    Map reported = {0};
    walk(&w, template->body, 0);
    VEC_EACH (each, &w.hiding) {
        const Declared *inner = *each;
        if (!is_lost(&w, inner))
            continue;
        Str key = str_format(lint->arena, "%d", inner->hides->variable.slot);
        Diag *d = map_get(&reported, key);
        if (d) {
            diag_label(d, inner->by->span, "here too");
            continue;
        }
        d = lint_report(lint, inner->by->span,
                        "this value is lost: `:=` makes a second `%.*s`, which ends with the block",
                        STR_ARG(inner->variable.name));
        diag_label(d, inner->hides->by->span, "this one is read afterwards");
        diag_help(d, "write `=` instead of `:=`");
        map_put(lint->arena, &reported, key, d);
    }
}

const Check check_shadowed_variable = {
    .id = "shadowed-variable",
    .severity = SEVERITY_WARNING,
    .finds = FINDS_LOST_SETTING,
    .summary = "a block declares a variable again where it should assign to it",
    .why = "`:=` inside `if`, `with` or `range` makes a new variable, and the outer one keeps its "
           "value. It is reported only if nothing reads the new one, and the outer one is read "
           "after it.",
    .bad = "{{- $scheme := \"http\" }}\n{{- if .Values.tls }}{{ $scheme := \"https\" }}{{ end }}",
    .good = "{{- $scheme := \"http\" }}\n{{- if .Values.tls }}{{ $scheme = \"https\" }}{{ end }}",
    .on_template = visit,
};
