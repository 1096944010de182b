/* Places a fault against values.schema.json at the line or flag that sets the value. */
#include "base/core/suggest.h"
#include "helm/chart/values.h"
#include "lint/chart/charts.h"

static Span start_of(Arena *a, const ChartFile *file)
{
    const Source *source;
    HelmError error;
    if (!chart_file_load(a, file, &source, &error))
        source = source_new(a, file->path, S(""));
    return span_of(source, 0, 0);
}

void values_schema_report_unusable(Diags *diags, const HelmRelease *release)
{
    Arena *a = diags->arena;
    VEC_EACH (each, &release->engine->units) {
        const HelmUnit *unit = *each;
        const ChartFile *file = unit->chart->schema;
        if (!file || !release->enabled[unit->index])
            continue;
        if (!unit->schema) {
            diag_add(diags, check_invalid_chart.id, SEVERITY_ERROR, start_of(a, file),
                     "Helm cannot use this schema: %.*s", STR_ARG(unit->schema_error));
            continue;
        }
        VEC_EACH (uri, json_schema_remote_refs(unit->schema))
            diags_unchecked(diags,
                            str_format(a, "values that %.*s describes with %.*s",
                                       STR_ARG(file->path), STR_ARG(*uri)),
                            S("a remote `$ref` is not fetched; copy its schema into `$defs`"));
    }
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

Diag *values_schema_report(Diags *diags, const HelmSchemaFault *found)
{
    Arena *a = diags->arena;
    const JsonFault *fault = &found->fault;
    const Chart *chart = found->unit->chart;
    const Value *unwanted =
        fault->key.len ? value_map_get(fault->instance.as.map, fault->key) : NULL;
    Span at = unwanted ? place_of(*unwanted, true) : place_of(fault->instance, false);
    if (!at.source)
        at =
            chart->values_source ? span_of(chart->values_source, 0, 0) : start_of(a, chart->schema);

    StrVec path = {0};
    VEC_APPEND(a, &path, &found->unit->prefix);
    VEC_APPEND(a, &path, &fault->path);
    Str name = str_join(a, path.items, path.len, S("."));
    name = path.len ? str_format(a, "`%.*s`", STR_ARG(name)) : S("the values");
    Diag *d = diag_add(diags, check_values_schema.id, SEVERITY_ERROR, at, "%.*s %.*s",
                       STR_ARG(name), STR_ARG(fault->message));
    diag_note(d, "%.*s says so, and Helm refuses values that break it",
              STR_ARG(chart->schema->path));
    if (unwanted)
        suggest_key(d, fault);
    return d;
}

const Check check_values_schema = {
    .id = "values-schema",
    .severity = SEVERITY_ERROR,
    .summary = "the values break the chart's values.schema.json",
    .why = "Helm holds the merged values against the schema of the chart and of each subchart that "
           "is switched on, and installs nothing if they break one. When `lint` is given no "
           "values, a value that the chart leaves for its user to fill in is only a note.",
    .bad = "replicas: three   # the schema says \"type\": \"integer\"",
    .good = "replicas: 3",
};
