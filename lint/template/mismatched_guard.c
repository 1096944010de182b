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

static bool is_never_set(ChartRun *run, const FieldRead *read, Str path)
{
    return !values_at(run->engine->units.items[0]->defaults, path) &&
           !(static_value_uses(run, &read->keys) & (USE_TESTED | USE_OPTIONAL));
}

void mismatched_guard_check(Lint *lint, ChartRun *run, const FieldReads *reads)
{
    Arena *a = lint->arena;
    Map settled = {0}; /* places that undefined-value has reported, and guards that we have */
    VEC_EACH (d, &lint->diags->list)
        map_add(a, &settled, place_key(a, (*d)->at));
    VEC_EACH (read, reads) {
        const FieldRead *guard = read->guard;
        if (!guard || !read->is_value || !read->keys.len ||
            !are_namesakes(last_key(read), last_key(guard)))
            continue;
        Str tested = path_of(a, guard), written = path_of(a, read);
        const Value *preset = values_at(run->engine->units.items[0]->defaults, tested);
        if (str_eq(tested, written) || (preset && preset->kind == VALUE_BOOL) ||
            str_starts(written, str_concat(a, tested, S("."))) ||
            map_has(&settled, place_key(a, read->expr->span)) ||
            str_starts(tested, str_concat(a, written, S("."))))
            continue;
        bool is_idle = static_value_is_idle(a, run, &guard->keys, true);
        if (!(is_idle || is_never_set(run, read, written)) ||
            !map_add(a, &settled, place_key(a, guard->expr->span)))
            continue;
        Diag *d = lint_report_as(lint, &check_mismatched_guard, read->expr->span,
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
    .summary = "a block tests one value and writes another of the same name",
    .why = "The block was most likely copied from another component. Setting the value that it "
           "tests switches on the other component's content, or `null`; setting the value that it "
           "writes does nothing here.",
    .bad = "{{- if .Values.agent.tolerations }}\ntolerations: {{ toJson .Values.server.tolerations "
           "}}\n{{- end }}",
    .good = "{{- with .Values.agent.tolerations }}\ntolerations: {{ toJson . }}\n{{- end }}",
};
