/* A block that tests one value and writes out its namesake: what copying a block leaves behind. */
#include "base/core/suggest.h"
#include "helm/chart/values.h"
#include "lint/template/static.h"

static Str last_key(const FieldRead *read)
{
    return read->keys.items[read->keys.len - 1];
}

static Str path_of(Arena *a, const FieldRead *read)
{
    return str_join(a, read->keys.items, read->keys.len, S("."));
}

static Str place_key(Arena *a, Span span)
{
    return str_format(a, "%u:%.*s", span.start, STR_ARG(span.source->path));
}

static bool are_namesakes(Str a, Str b)
{
    return str_eq_nocase(a, b) || (a.len >= 6 && edit_distance(a, b) == 1);
}

/* `if .nodeSelector` around `.gpuNodeSelector`, where values.yaml fills in only the second. */
static bool hides_a_default(Lint *lint, const FieldRead *read, const FieldRead *guard)
{
    Arena *a = lint->arena;
    Value defaults = lint->chart->engine->units.items[0]->defaults;
    if (!str_ends(str_lower(a, last_key(read)), str_lower(a, last_key(guard))))
        return false;
    const Value *written = values_at(defaults, path_of(a, read));
    return written && value_truth(*written) && !values_at(defaults, path_of(a, guard));
}

/* Both are empty, of one type, and in one map of values.yaml. */
static bool are_blank_siblings(Lint *lint, const FieldRead *read, const FieldRead *guard)
{
    const Value *written = reads_preset(lint, read), *tested = reads_preset(lint, guard);
    if (!written || !tested || written->kind != tested->kind || value_truth(*written) ||
        value_truth(*tested) || read->keys.len != guard->keys.len)
        return false;
    for (size_t i = 0; i + 1 < read->keys.len; i++)
        if (!str_eq(read->keys.items[i], guard->keys.items[i]))
            return false;
    return written->kind == VALUE_STRING || written->kind == VALUE_LIST ||
           written->kind == VALUE_MAP;
}

/* `if .contactEmail` around `.reportEmail`, which has a condition of its own somewhere. */
static bool repeats_a_sibling(Lint *lint, const FieldRead *read, const FieldRead *guard)
{
    return are_blank_siblings(lint, read, guard) &&
           reads_preset(lint, read)->kind == VALUE_STRING &&
           (static_value_uses(lint, &read->keys) & USE_OPTIONAL);
}

static bool is_never_set(Lint *lint, const FieldRead *read, Str path)
{
    return !values_at(lint->chart->engine->units.items[0]->defaults, path) &&
           !(static_value_uses(lint, &read->keys) & (USE_TESTED | USE_OPTIONAL));
}

/* Where undefined-value speaks, it knows more: which key of values.yaml was meant. */
static Map undefined_places(const Lint *lint, const FieldReads *reads)
{
    extern const Check check_undefined_value;
    Diags diags = static_diags_of(lint, &check_undefined_value, reads);
    Map places = {0};
    VEC_EACH (d, &diags.list)
        map_add(lint->arena, &places, place_key(lint->arena, (*d)->at));
    return places;
}

/* `if .Values.finalizers` around `finalizers:` and nothing else: the line with the value is lost.
 */
static void check_bare_key(Lint *lint, const FieldReads *reads, const Statement *branch)
{
    const Statement *text = branch->as.branch.body;
    if (!text || text->kind != STATEMENT_TEXT || text->next ||
        !str_ends(str_trim(text->as.text), S(":")))
        return;
    const FieldRead *read = reads_find_value(lint, reads, branch->expr);
    if (!read || !str_eq(str_strip_suffix(str_trim(text->as.text), S(":")), last_key(read)))
        return;
    const Value *preset = reads_preset(lint, read);
    if ((preset && preset->kind == VALUE_BOOL) || !static_value_is_idle(lint, &read->keys, true))
        return;
    Diag *d =
        lint_report(lint, branch->span,
                    "this tests `%.*s` and writes its key, but no template writes what it holds",
                    STR_ARG(path_of(lint->arena, read)));
    diag_help(d, "write the value after the key, with `toYaml`");
}

/* `if .annotations` around nothing but `.podAnnotations`, which no condition tests: that list or
 * map is lost unless its neighbour is set too. */
static bool waits_for_a_sibling(Lint *lint, const FieldRead *read, const FieldRead *guard)
{
    if (!are_blank_siblings(lint, read, guard) || reads_preset(lint, read)->kind == VALUE_STRING ||
        (static_value_uses(lint, &read->keys) & USE_OPTIONAL))
        return false;
    const Statement *branch = guard->tested_by;
    Str block = str_slice(branch->span.source->text, branch->span.end, branch->as.branch.end_start);
    return branch->kind == STATEMENT_IF && !str_contains(block, span_text(guard->expr->span)) &&
           !str_contains(block, S("include ")) && !str_contains(block, S("template "));
}

static void visit(Lint *lint, const FieldReads *reads)
{
    Arena *a = lint->arena;
    Map reported_guards = {0}, undefined = {0};
    bool knows_undefined = false;
    VEC_EACH (branch, &reads->branches)
        check_bare_key(lint, reads, *branch);
    VEC_EACH (read, &reads->list) {
        const FieldRead *guard = read->guard;
        if (!guard || !read->is_value || !read->keys.len)
            continue;
        bool waits = waits_for_a_sibling(lint, read, guard);
        if (!waits && !are_namesakes(last_key(read), last_key(guard)) &&
            !hides_a_default(lint, read, guard) && !repeats_a_sibling(lint, read, guard))
            continue;
        Str tested = path_of(a, guard), written = path_of(a, read);
        const Value *preset = values_at(lint->chart->engine->units.items[0]->defaults, tested);
        if (str_eq(tested, written) || (preset && preset->kind == VALUE_BOOL) ||
            str_starts(written, str_concat(a, tested, S("."))) ||
            str_starts(tested, str_concat(a, written, S("."))))
            continue;
        bool is_idle = static_value_is_idle(lint, &guard->keys, true);
        if (!waits && !is_idle && !is_never_set(lint, read, written))
            continue;
        if (!knows_undefined)
            undefined = undefined_places(lint, reads);
        knows_undefined = true;
        Str guard_place = place_key(a, guard->expr->span);
        bool is_explained =
            map_has(&undefined, place_key(a, read->expr->span)) || map_has(&undefined, guard_place);
        if (is_explained || !map_add(a, &reported_guards, guard_place))
            continue;
        Diag *d = lint_report(lint, read->expr->span,
                              "this writes `%.*s`, but its condition tests `%.*s`",
                              STR_ARG(written), STR_ARG(tested));
        diag_label(d, guard->expr->span,
                   is_idle ? "no template uses what this holds" : "only this one is ever tested");
        diag_help(d, "name the same value in both places");
    }
}

const Check check_mismatched_guard = {
    .id = "mismatched-guard",
    .severity = SEVERITY_WARNING,
    .summary = "a block tests one value and writes another that is like it, or only its key",
    .why = "The block was most likely copied from another component. Setting the value that it "
           "tests switches on the other component's content, or `null`; setting the value that it "
           "writes does nothing here.",
    .bad = "{{- if .Values.agent.tolerations }}\ntolerations: {{ toJson .Values.server.tolerations "
           "}}\n{{- end }}",
    .good = "{{- with .Values.agent.tolerations }}\ntolerations: {{ toJson . }}\n{{- end }}",
    .on_reads = visit,
};
