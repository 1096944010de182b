/* To `if`, `with` and `default`, a 0 or a false is the same as a value that is not set. */
#include "cluster/packs/pack.h"
#include "lint/template/static.h"
#include "syntax/yaml/line.h"

/* By the last `kind:` above it. In a helper there may be none, and a condition may choose it. */
static bool may_be_in_kind(Span action, const StrVec *kinds)
{
    Str above = str_slice(action.source->text, 0, action.start), kind = {0};
    for (size_t at; kinds->len && (at = str_find(above, S("\nkind: "))) != STR_NONE;) {
        above = str_drop(above, at + strlen("\nkind: "));
        kind = str_trim(str_slice(above, 0, str_find_char(above, '\n')));
    }
    return !kind.len || str_contains(kind, S("{{")) || strvec_has(kinds, kind);
}

/* "0" or "false", if the line is `key: {{ ... }}` for a field where that differs from no value. */
static Str zero_of_field(Lint *lint, Span action)
{
    YamlLine line = yaml_line_read(span_text(source_line_at(action.source, action.start)));
    if (!line.key.len || !str_starts(line.value, S("{{")) || str_count_char(line.value, '}') != 2)
        return S("");
    PackList packs = packs_with(lint->arena, lint->context->packs, "conventions");
    VEC_EACH (pack, &packs)
        VEC_EACH (convention, &(*pack)->conventions)
            if (str_eq(convention->field, line.key) && STR_IN(convention->value, "0", "false"))
                return may_be_in_kind(action, &convention->kinds) ? convention->value : S("");
    return S("");
}

static bool is_zero(const Value *value)
{
    return value && (value->kind == VALUE_INT || value->kind == VALUE_FLOAT) &&
           !value_truth(*value);
}

/* A chart that asks for the value's type deals with the 0 elsewhere, and one whose own default is 0
 * uses that for "not set". In `replicas: {{ .Values.hpa.minReplicas | default 1 }}` the value is an
 * autoscaler's floor, for which the API server refuses 0. */
static bool is_meant(Lint *lint, const FieldRead *read)
{
    bool is_floor = read->keys.len && str_is(read->keys.items[read->keys.len - 1], "minReplicas");
    return is_floor || slot_has(static_value_slot(lint, &read->keys), USE_KIND_TESTED) ||
           is_zero(reads_preset(lint, read));
}

static Str name_of(Lint *lint, const FieldRead *read, const Expr *expr)
{
    return read ? str_join(lint->arena, read->keys.items, read->keys.len, S("."))
                : expr->as.field.names[expr->as.field.count - 1].name;
}

/* `hasKey . "x" | ternary .x (.y | default true)` and the like know what they do. */
static bool line_tests_presence(Span at)
{
    Str line = span_text(source_line_at(at.source, at.start));
    return str_contains(line, S("hasKey")) || str_contains(line, S("kindIs")) ||
           str_contains(line, S("false"));
}

static Str dropped_by_default(Lint *lint, const Expr *call, const FieldRead *read)
{
    Value fallback = call->args[0]->as.constant;
    const Value *preset = read ? reads_preset(lint, read) : NULL;
    bool is_switch = preset && preset->kind == VALUE_BOOL;
    if (!value_truth(fallback) || line_tests_presence(call->span))
        return S("");
    if (fallback.kind == VALUE_BOOL)
        return is_switch || !preset || preset->kind == VALUE_NIL ? S("false") : S("");
    if (fallback.kind == VALUE_STRING && str_is(value_str(fallback), "true"))
        return is_switch ? S("false") : S("");
    bool is_number = fallback.kind == VALUE_INT || fallback.kind == VALUE_FLOAT;
    return is_number ? zero_of_field(lint, call->span) : S("");
}

static void check_default(Lint *lint, const FieldReads *reads, const Expr *call, Map *reported)
{
    if (!str_is(call->as.call.name, "default") || call->arg_count != 2)
        return;
    const Expr *value = static_ungrouped(call->args[1]);
    if (call->args[0]->kind != EXPR_CONSTANT || value->kind != EXPR_FIELD)
        return;
    const FieldRead *read = reads_find_value(lint, reads, value);
    Str zero = dropped_by_default(lint, call, read), name = name_of(lint, read, value);
    if (!zero.len || (read && is_meant(lint, read)))
        return;
    Diag *d = map_get(reported, name);
    if (d) {
        diag_label(d, call->span, "here too");
        return;
    }
    d = lint_report(lint, call->span, "`%.*s: %.*s` is lost: `default` replaces it with %.*s",
                    STR_ARG(name), STR_ARG(zero), STR_ARG(span_text(call->args[0]->span)));
    diag_help(d, "put the default in values.yaml and drop `default`, or test the value with "
                 "`kindIs \"invalid\"`");
    map_put(lint->arena, reported, name, d);
}

/* The action of a block that is one line: `key: {{ ... }}`. */
static const Statement *only_print(const Statement *branch)
{
    const Statement *text = branch->as.branch.body, *print = text ? text->next : NULL;
    if (!print || text->kind != STATEMENT_TEXT || print->kind != STATEMENT_PRINT)
        return NULL;
    return str_has_char(str_trim(text->as.text), '\n') ? NULL : print;
}

static void check_guard(Lint *lint, const FieldReads *reads, const Statement *branch, Map *reported)
{
    if (branch->kind == STATEMENT_RANGE || branch->as.branch.otherwise)
        return;
    const FieldRead *read = reads_find_value(lint, reads, branch->expr);
    const Statement *print = read ? only_print(branch) : NULL;
    if (!print)
        return;
    const Expr *printed = print->expr;
    while (printed->kind == EXPR_CALL && printed->arg_count == 1)
        printed = printed->args[0];
    bool prints_it = branch->kind == STATEMENT_WITH
                         ? printed->kind == EXPR_DOT
                         : str_eq(span_text(printed->span), span_text(read->expr->span));
    Str zero = prints_it ? zero_of_field(lint, print->span) : S("");
    if (!zero.len || is_meant(lint, read))
        return;
    Str name = name_of(lint, read, read->expr);
    Diag *d = map_get(reported, name);
    if (d) {
        diag_label(d, branch->span, "here too");
        return;
    }
    d = lint_report(lint, branch->span,
                    "`%.*s: %.*s` is lost: this leaves the field out, and its default is not %.*s",
                    STR_ARG(name), STR_ARG(zero), STR_ARG(zero));
    diag_help(d, "test it with `if not (kindIs \"invalid\" .Values.%.*s)`", STR_ARG(name));
    map_put(lint->arena, reported, name, d);
}

static void visit(Lint *lint, const FieldReads *reads)
{
    Map reported = {0};
    VEC_EACH (call, &reads->calls)
        check_default(lint, reads, *call, &reported);
    VEC_EACH (branch, &reads->branches)
        check_guard(lint, reads, *branch, &reported);
}

const Check check_dropped_zero = {
    .id = "dropped-zero",
    .severity = SEVERITY_WARNING,
    .finds = FINDS_LOST_SETTING,
    .summary = "a template takes `0` or `false` for a value that is not set",
    .why = "`default true` can never give false, so the switch cannot be turned off. And `if` or "
           "`with` around a field such as `replicas` leaves out a 0, so Kubernetes fills in its "
           "own default.",
    .bad = "enableServiceLinks: {{ .Values.serviceLinks | default true }}",
    .good = "enableServiceLinks: {{ .Values.serviceLinks }}  # true in values.yaml",
    .on_reads = visit,
};
