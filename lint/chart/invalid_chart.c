/* What stops Helm before it runs a template, or when it sorts what they wrote. */
#include "base/core/utf8.h"
#include "lint/chart/chart_run.h"

static void report_error(Lint *lint, const HelmError *error)
{
    lint_report(lint, error->at, "%.*s", STR_ARG(error->message));
}

/* A warning: a helper that defines nothing does no harm until it is called. */
static void check_encoding(Lint *lint, const Source *source)
{
    if (!text_is_wide(source->text))
        return;
    Diag *d = lint_report(lint, span_of(source, 0, 1),
                          "this file is saved as UTF-16 or UTF-32, so Helm sees no `{{` in it");
    d->severity = SEVERITY_WARNING;
    diag_help(d, "save it as UTF-8");
}

/* Helm passes over these without a word: a `Values.yaml`, or a .helmignore saved as UTF-16. */
static void check_passed_over(Lint *lint, const Chart *chart)
{
    Arena *a = lint->arena;
    VEC_EACH (file, &chart->files) {
        Str bytes;
        HelmError error;
        const char *complaint = NULL;
        if (!chart->values_source && str_eq_nocase(file->name, S("values.yaml")))
            complaint = "Helm reads a chart's values only from a file spelt `values.yaml`";
        else if (str_is(file->name, ".helmignore") && !chart->unpacked &&
                 chart_file_read(a, file, &bytes, &error) && text_is_wide(bytes))
            complaint =
                "Helm sees no pattern in a file saved as UTF-16 or UTF-32; save it as UTF-8";
        if (complaint)
            lint_report(lint, source_span(source_new(a, file->path, S(""))), "%s", complaint)
                ->severity = SEVERITY_WARNING;
    }
}

static void check_files(Lint *lint, const ChartRun *chart)
{
    VEC_EACH (template, &chart->engine->templates)
        if (template->source) /* `render` does not read a subchart that is off */
            check_encoding(lint, template->source);
    check_passed_over(lint, chart->engine->units.items[0]->chart);
}

static void check_schemas(Lint *lint, const HelmRelease *release)
{
    if (lint->context->options->skip_schema_validation)
        return;
    VEC_EACH (each, &release->engine->units) {
        const HelmUnit *unit = *each;
        bool is_unusable = unit->chart->schema && !unit->schema;
        if (is_unusable && release->enabled[unit->index])
            lint_report(lint, chart_file_start(lint->arena, unit->chart->schema),
                        "Helm cannot use this schema: %.*s", STR_ARG(unit->schema_error));
    }
}

const Check check_invalid_chart = {
    .id = "invalid-chart",
    .severity = SEVERITY_ERROR,
    .help = "change it to meet that rule, or remove it",
    .summary = "Helm refuses to load the chart",
    .why = "Helm installs nothing from a chart whose Chart.yaml lacks a name or a semantic "
           "version, whose dependencies share a name, whose values are not a map, or whose "
           "lock file, .helmignore or values.schema.json it cannot read. Correct the line that is "
           "shown.",
    .bad = "apiVersion: v2\nname: agent\nversion: latest",
    .good = "apiVersion: v2\nname: agent\nversion: 1.4.0",
    .on_chart_error = report_error,
    .on_chart = check_files,
    .on_values = check_schemas,
};
