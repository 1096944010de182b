/* Conditions that go the same way whatever the user sets. */
#include "base/core/effort.h"
#include "lint/template/static.h"

/* The key of a section's switch, if values.yaml has it off: its first key, and its only boolean. */
static Str switch_that_is_off(const Value *section)
{
    const ValueEntry *first = NULL;
    size_t booleans = 0;
    for (size_t i = 0; section->kind == VALUE_MAP && i < section->as.map->len; i++) {
        const ValueEntry *entry = &section->as.map->entries[i];
        if (!entry->value.lineage)
            return S("");
        booleans += entry->value.kind == VALUE_BOOL;
        if (!first || entry->value.lineage->as.step.key_span.start <
                          first->value.lineage->as.step.key_span.start)
            first = entry;
    }
    bool is_off = booleans == 1 && first->value.kind == VALUE_BOOL && !first->value.as.b;
    return is_off ? first->key : S("");
}

/* Whether the block, or a condition around it, looks at the switch after all. In a helper we cannot
 * see what is around it, and a helper that the block calls may look. */
static bool may_heed(const Statement *branch, Str key)
{
    const TemplateFile *file = branch->as.branch.file;
    Str block = str_slice(file->source->text, branch->span.end, branch->as.branch.end_start);
    if (file->define_count || str_contains(block, key) || str_contains(block, S("include ")) ||
        str_contains(block, S("toYaml")) || str_contains(block, S("toJson")))
        return true;
    for (size_t i = 0; i < branch->as.branch.index; i++) {
        const Statement *outer = file->branches[i];
        if (outer->as.branch.end_start > branch->span.start &&
            str_contains(span_text(outer->span), key))
            return true;
    }
    return false;
}

/* The first statement of its block that is not white space, or NULL. */
static const Statement *first_in(const Statement *branch)
{
    const Statement *s = branch->as.branch.body;
    while (s && s->kind == STATEMENT_TEXT && !str_trim(s->as.text).len)
        s = s->next;
    return s;
}

/* `if .x` around `if .x.y` only keeps the second from failing on a null. */
static bool only_guards_another(const Statement *branch)
{
    const Statement *s = first_in(branch);
    return !s || s->kind == STATEMENT_IF || s->kind == STATEMENT_WITH || s->kind == STATEMENT_RANGE;
}

static void check_section(Lint *lint, const Statement *branch, const FieldRead *read, Str key)
{
    const Slot *section = static_value_slot(lint, &read->keys), *toggle = slot_child(section, key);
    bool is_switch = slot_has(toggle, USE_TESTED) && !slot_has(toggle, USE_PRINTED);
    /* Nothing looks inside it, so dead-value takes it to be read whole. */
    bool is_only_tested = section && !section->children.len && !section->element &&
                          !slot_has(section, ~(unsigned)(USE_TESTED | USE_OPTIONAL));
    if (!(is_switch || is_only_tested) || only_guards_another(branch) || may_heed(branch, key))
        return;
    Str path = str_join(lint->arena, read->keys.items, read->keys.len, S("."));
    Diag *d = lint_report(
        lint, branch->span,
        "this is true even while `%.*s.%.*s` is false: it tests the map, which is never empty",
        STR_ARG(path), STR_ARG(key));
    diag_help(d, "test `.Values.%.*s.%.*s`", STR_ARG(path), STR_ARG(key));
}

static void check_condition(Lint *lint, const FieldReads *reads, const Statement *branch)
{
    const FieldRead *read =
        branch->kind == STATEMENT_IF ? reads_find_value(lint, reads, branch->expr) : NULL;
    const Value *preset = read ? reads_preset(lint, read) : NULL;
    if (!preset)
        return;
    Str key = switch_that_is_off(preset);
    if (key.len)
        check_section(lint, branch, read, key);
    bool is_quoted_false = preset->kind == VALUE_STRING && str_is(value_str(*preset), "false");
    const Slot *slot = is_quoted_false ? static_value_slot(lint, &read->keys) : NULL;
    if (!slot || slot_has(slot, ~(unsigned)(USE_TESTED | USE_OPTIONAL)) || slot->literals.len)
        return;
    Str path = str_join(lint->arena, read->keys.items, read->keys.len, S("."));
    Diag *d = lint_report(
        lint, branch->span,
        "this is true although `%.*s` says \"false\": that is text, and not empty", STR_ARG(path));
    diag_help(d, "remove the quotes in values.yaml");
}

/* `if not .Values.hosts` right around `range .Values.hosts`, which then has nothing to go through.
 */
static void check_inverted(Lint *lint, const FieldReads *reads, const Statement *branch)
{
    const Expr *test = branch->kind == STATEMENT_IF ? static_ungrouped(branch->expr) : NULL;
    if (!test || test->kind != EXPR_CALL || test->arg_count != 1 ||
        !STR_IN(test->as.call.name, "not", "empty"))
        return;
    const Statement *inner = first_in(branch);
    if (!inner || (inner->kind != STATEMENT_RANGE && inner->kind != STATEMENT_WITH))
        return;
    const FieldRead *read = reads_find_value(lint, reads, inner->expr);
    Str tested = span_text(static_ungrouped(test->args[0])->span);
    if (!read || !str_eq(span_text(read->expr->span), tested))
        return;
    Diag *d = lint_report(lint, inner->span,
                          "this block is never rendered: it is reached only while `%.*s` is empty",
                          STR_ARG(str_join(lint->arena, read->keys.items, read->keys.len, S("."))));
    diag_label(d, branch->span, "this asks for the opposite");
    diag_help(d, "remove the `%.*s`", STR_ARG(test->as.call.name));
}

/* `toYaml .own | default .common` */
static void check_fallback(Lint *lint, const Expr *call)
{
    if (!str_is(call->as.call.name, "default") || call->arg_count != 2)
        return;
    const Expr *value = static_ungrouped(call->args[1]);
    bool is_dump = value->kind == EXPR_CALL && function_has(value->as.call.function, TRAIT_DUMPS);
    if (!is_dump || call->args[0]->kind != EXPR_FIELD)
        return;
    Diag *d = lint_report(lint, call->span,
                          "`%.*s` is never used here: `%.*s` gives `null` for a value that is not "
                          "set, and that is not empty",
                          STR_ARG(span_text(call->args[0]->span)), STR_ARG(value->as.call.name));
    diag_help(d, "put `default` before `%.*s`", STR_ARG(value->as.call.name));
}

/* Whether the innermost `range` or `with` around `at` is a `range`, whose item is then the dot. */
static bool dot_is_item(Span at, const FieldReads *reads)
{
    const Statement *inner = NULL;
    effort_spend(reads->branches.len / 64, "placing findings");
    VEC_EACH (each, &reads->branches) {
        const Statement *branch = *each;
        bool encloses = branch->span.source == at.source && branch->span.end <= at.start &&
                        at.start < branch->as.branch.end_start;
        if (encloses && branch->kind != STATEMENT_IF &&
            (!inner || inner->span.start < branch->span.start))
            inner = branch;
    }
    return inner && inner->kind == STATEMENT_RANGE;
}

/* `.port | toString | default "80"` for an item of a list. The `default` shows that an item may
 * lack the key, and values.yaml cannot give it a blank for the items that users write. */
static void check_item_fallback(Lint *lint, const FieldReads *reads, const Expr *call)
{
    if (!str_is(call->as.call.name, "default") || call->arg_count != 2)
        return;
    const Expr *text = static_ungrouped(call->args[1]);
    if (text->kind != EXPR_CALL || !str_is(text->as.call.name, "toString") || text->arg_count != 1)
        return;
    const Expr *key = static_ungrouped(text->args[0]);
    if (key->kind != EXPR_FIELD || key->as.field.count != 1 ||
        !str_starts(span_text(key->span), S(".")) || !dot_is_item(call->span, reads))
        return;
    Diag *d = lint_report(lint, call->span,
                          "an item without `%.*s` prints `<nil>`, not the default: that is what "
                          "`toString` gives for a value that is not set",
                          STR_ARG(key->as.field.names[0].name));
    diag_help(d, "put `default` before `toString`");
}

static void visit(Lint *lint, const FieldReads *reads)
{
    VEC_EACH (branch, &reads->branches) {
        check_condition(lint, reads, *branch);
        check_inverted(lint, reads, *branch);
    }
    VEC_EACH (call, &reads->calls) {
        check_fallback(lint, *call);
        check_item_fallback(lint, reads, *call);
    }
}

const Check check_constant_guard = {
    .id = "constant-guard",
    .severity = SEVERITY_WARNING,
    .finds = FINDS_LOST_SETTING,
    .summary = "a condition is true whatever its switch says",
    .why = "A map with a key in it is true, and so are the text \"false\" and all that `toYaml` "
           "gives, or `toString` for a key that a list's item lacks. The block is then rendered "
           "while its switch is off, or a fallback is never used.",
    .bad = "{{- if .Values.storage }}  # storage: {enabled: false}",
    .good = "{{- if .Values.storage.enabled }}",
    .on_reads = visit,
};
