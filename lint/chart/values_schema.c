/* Places a fault against values.schema.json at the line or flag that sets the value. */
#include "base/core/suggest.h"
#include "helm/chart/values.h"
#include "lint/chart/chart_run.h"

static void note_remote_refs(Lint *lint, const HelmUnit *unit)
{
    VEC_EACH (uri, json_schema_remote_refs(unit->schema))
        lint_unchecked(lint,
                       str_format(lint->arena, "values that %.*s describes with %.*s",
                                  STR_ARG(unit->chart->schema->path), STR_ARG(*uri)),
                       "a remote `$ref` is not fetched; copy its schema into `$defs`");
}

/* Whether a fault is the schema's way to ask for a value that the defaults leave open:
 *   required: [token]   with no `token`, or   minLength: 1   with `token: ""` */
static bool asks_for_value(const JsonFault *fault)
{
    Value v = fault->instance;
    if (v.kind == VALUE_MAP)
        return !fault->key.len || !value_map_get(v.as.map, fault->key);
    bool is_empty = (v.kind == VALUE_STRING || v.kind == VALUE_LIST) && v.len == 0;
    return v.kind == VALUE_NIL || is_empty;
}

/* The key that sets a map or a list, and the value itself otherwise. */
static Span place_of(Value value, bool key)
{
    const Lineage *path = value.lineage ? lineage_path(value.lineage) : NULL;
    if (!path)
        return (Span){0};
    key = key || value.kind == VALUE_MAP || value.kind == VALUE_LIST || value.kind == VALUE_NIL;
    return key && path->as.step.key_span.source ? path->as.step.key_span : path->as.step.span;
}

static void suggest_key(Diag *d, const JsonFault *fault)
{
    const Value *properties = values_at(fault->schema, S("properties"));
    Suggestion nearest = {.wanted = fault->key};
    for (size_t i = 0; properties && i < properties->as.map->len; i++)
        suggest_offer(&nearest, properties->as.map->entries[i].key);
    if (nearest.best.len && !str_eq(nearest.best, fault->key))
        diag_help(d, "did you mean `%.*s`?", STR_ARG(nearest.best));
}

static void report(Lint *lint, const HelmSchemaFault *found)
{
    Arena *a = lint->arena;
    const JsonFault *fault = &found->fault;
    const Chart *chart = found->unit->chart;
    const Value *unwanted =
        fault->key.len ? value_map_get(fault->instance.as.map, fault->key) : NULL;
    Span at = unwanted ? place_of(*unwanted, true) : place_of(fault->instance, false);
    if (!at.source)
        at = chart->values_source ? span_of(chart->values_source, 0, 0)
                                  : chart_file_start(a, chart->schema);

    StrVec path = {0};
    VEC_APPEND(a, &path, &found->unit->prefix);
    VEC_APPEND(a, &path, &fault->path);
    Str name = str_join(a, path.items, path.len, S("."));
    name = path.len ? str_format(a, "`%.*s`", STR_ARG(name)) : S("the values");
    Diag *d = lint_report(lint, at, "%.*s %.*s", STR_ARG(name), STR_ARG(fault->message));
    diag_note(d, "%.*s says so, and Helm refuses values that break it",
              STR_ARG(chart->schema->path));
    if (unwanted)
        suggest_key(d, fault);
    d->asks_for_values = asks_for_value(fault);
}

static void visit(Lint *lint, const HelmRelease *release)
{
    if (lint->context->options->skip_schema_validation)
        return;
    VEC_EACH (unit, &release->engine->units)
        if ((*unit)->schema && release->enabled[(*unit)->index])
            note_remote_refs(lint, *unit);
    HelmSchemaFaults faults = helm_validate(release, lint->arena);
    VEC_EACH (found, &faults) {
        /* A dependency that is not downloaded may be what supplies the key. */
        bool lacks_key = found->fault.key.len && asks_for_value(&found->fault);
        if (!lacks_key || !lint->chart->incomplete)
            report(lint, found);
    }
}

const Check check_values_schema = {
    .id = "values-schema",
    .severity = SEVERITY_ERROR,
    .help = "give a value that the schema allows, or change the schema",
    .summary = "the values break the chart's values.schema.json",
    .why = "Helm holds the merged values against the schema of the chart and of each subchart that "
           "is switched on, and installs nothing if they break one. When `lint` is given no "
           "values, a value that the chart leaves for its user to fill in is only a note.",
    .bad = "replicas: three   # the schema says \"type\": \"integer\"",
    .good = "replicas: 3",
    .on_values = visit,
};
