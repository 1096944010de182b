/* `keys` and `values` give a new order in each render. In text that is hashed into an annotation,
 * that restarts the pods on every upgrade. */
#include "lint/template/static.h"

enum { MOST_DEPTH = 32 };

typedef struct {
    Lint *lint;
    const TemplateSet *set;
    const Expr *checksum;
    Map visited; /* helpers and files, by name */
    int depth;
} Hashed;

static void read_statements(Hashed *h, const Statement *s);

/* NULL unless it is a list in a map's order. */
static const Expr *unsorted_list(const Expr *e)
{
    while (e->kind == EXPR_GROUP)
        e = e->as.group.inner;
    if (e->kind != EXPR_CALL || !e->arg_count)
        return NULL;
    if (STR_IN(e->as.call.name, "uniq", "compact"))
        return unsorted_list(e->args[0]);
    return STR_IN(e->as.call.name, "keys", "values") ? e : NULL;
}

static void check_order(Hashed *h, const Expr *list)
{
    const Expr *call = unsorted_list(list);
    if (!call)
        return;
    Diag *d = lint_report(
        h->lint, call->span,
        "`%.*s` gives another order in each render, so a checksum changes when nothing has",
        STR_ARG(call->as.call.name));
    diag_label(d, h->checksum->span, "this checksum");
}

/* A helper's name, or `print $.Template.BasePath "/config.yaml"`. */
static const Template *included(const Hashed *h, const Expr *name, Str *text)
{
    name = static_ungrouped(name);
    bool is_file =
        name->kind == EXPR_CALL && name->arg_count == 2 && str_is(name->as.call.name, "print");
    const Expr *constant = is_file ? name->args[1] : name;
    if (constant->kind != EXPR_CONSTANT || constant->as.constant.kind != VALUE_STRING)
        return NULL;
    *text = value_str(constant->as.constant);
    if (is_file)
        *text =
            str_format(h->lint->arena, "%.*s/templates%.*s",
                       STR_ARG(h->lint->chart->engine->units.items[0]->full_path), STR_ARG(*text));
    return template_set_find(h->set, *text);
}

static void read_template(Hashed *h, const Template *template, Str name)
{
    if (!template || h->depth == MOST_DEPTH || !map_add(h->lint->arena, &h->visited, name))
        return;
    h->depth++;
    read_statements(h, template->body);
    h->depth--;
}

static void read_expr(Hashed *h, const Expr *e)
{
    if (e->kind == EXPR_GROUP)
        read_expr(h, e->as.group.inner);
    for (size_t i = 0; i < e->arg_count; i++)
        read_expr(h, e->args[i]);
    if (e->kind != EXPR_CALL || !e->arg_count)
        return;
    Str name = {0};
    if (str_is(e->as.call.name, "include")) {
        const Template *template = included(h, e->args[0], &name);
        read_template(h, template, name);
    } else if (str_is(e->as.call.name, "join") || function_has(e->as.call.function, TRAIT_DUMPS)) {
        check_order(h, e->args[e->arg_count - 1]);
    }
}

/* A loop that only sets or tests things may take them in any order. */
static bool writes_text(const Statement *s)
{
    for (; s; s = s->next)
        if (s->kind == STATEMENT_TEXT && str_trim(s->as.text).len)
            return true;
    return false;
}

static void read_statements(Hashed *h, const Statement *s)
{
    for (; s; s = s->next) {
        if (s->expr)
            read_expr(h, s->expr);
        if (s->kind == STATEMENT_TEMPLATE)
            read_template(h, template_set_find(h->set, s->as.callee.name), s->as.callee.name);
        if (s->kind == STATEMENT_RANGE && writes_text(s->as.branch.body))
            check_order(h, s->expr);
        if (s->kind == STATEMENT_IF || s->kind == STATEMENT_WITH || s->kind == STATEMENT_RANGE) {
            read_statements(h, s->as.branch.body);
            read_statements(h, s->as.branch.otherwise);
        }
    }
}

static void visit(Lint *lint, const FieldReads *reads)
{
    bool lists_a_map = false;
    VEC_EACH (call, &reads->calls)
        lists_a_map |=
            str_is((*call)->as.call.name, "keys") || str_is((*call)->as.call.name, "values");
    const Usage *usage = lists_a_map ? lint_chart_usage(lint) : NULL;
    if (!usage)
        return;
    Hashed hashed = {lint, usage->set};
    VEC_EACH (call, &reads->calls) {
        hashed.checksum = *call;
        if (STR_IN((*call)->as.call.name, "sha256sum", "sha1sum", "sha512sum", "adler32sum"))
            read_expr(&hashed, *call);
    }
}

const Check check_unsorted_keys = {
    .id = "unsorted-keys",
    .severity = SEVERITY_WARNING,
    .summary = "the unsorted keys of a map go into a checksum",
    .why = "Go gives the keys of a map in random order. With two or more, the checksum differs "
           "between two renders of the same values, so pods restart on every upgrade and GitOps "
           "tools see a change that never ends.",
    .bad = "checksum/env: {{ keys .Values.env | join \",\" | sha256sum }}",
    .good = "checksum/env: {{ keys .Values.env | sortAlpha | join \",\" | sha256sum }}",
    .help = "pipe it to `sortAlpha`, or `range` over the map itself, which is sorted",
    .on_reads = visit,
};
