/* What stops Helm before it runs a template, or when it sorts what they wrote. */
#include "base/core/utf8.h"
#include "lint/chart/charts.h"

Diag *invalid_chart_report(Diags *diags, const HelmError *error)
{
    return diag_add(diags, check_invalid_chart.id, SEVERITY_ERROR, error->at, "%.*s",
                    STR_ARG(error->message));
}

/* A warning: a helper that defines nothing does no harm until it is called. */
void invalid_chart_check_encoding(Diags *diags, const Source *source)
{
    if (text_is_wide(source->text))
        diag_help(diag_add(diags, check_invalid_chart.id, SEVERITY_WARNING, span_of(source, 0, 1),
                           "this file is saved as UTF-16 or UTF-32, so Helm sees no `{{` in it"),
                  "save it as UTF-8");
}

void invalid_chart_check_passed_over(Diags *diags, const Chart *chart)
{
    Arena *a = diags->arena;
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
            diag_add(diags, check_invalid_chart.id, SEVERITY_WARNING,
                     source_span(source_new(a, file->path, S(""))), "%s", complaint);
    }
}

const Check check_invalid_chart = {
    .id = "invalid-chart",
    .severity = SEVERITY_ERROR,
    .summary = "Helm refuses to load the chart",
    .why = "Helm installs nothing from a chart whose Chart.yaml lacks a name or a semantic "
           "version, whose dependencies share a name, whose values are not a map, or whose "
           "lock file, .helmignore or values.schema.json it cannot read. Correct the line that is "
           "shown.",
    .bad = "apiVersion: v2\nname: agent\nversion: latest",
    .good = "apiVersion: v2\nname: agent\nversion: 1.4.0",
};
