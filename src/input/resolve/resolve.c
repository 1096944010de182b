/* The charts of one tree share one index of it. */
#include "input/resolve/resolve.h"

#include "base/core/map.h"
#include "input/resolve/chart_source.h"
#include "input/resolve/kustomizations.h"
#include "input/resolve/named.h"
#include "input/resolve/repository.h"

static bool may_name_charts(const Input *input)
{
    return input->kind == INPUT_CHART || input->kind == INPUT_KUSTOMIZATION ||
           input->kind == INPUT_MANIFESTS;
}

static void give_chart_sources(Arena *a, const Options *options, Inputs *inputs)
{
    Map indexes = {0};
    ChartStore *store = chart_store_new(a, options);
    VEC_EACH (input, inputs) {
        if (!may_name_charts(input))
            continue;
        MapEntry *index = map_entry(a, &indexes, input->tree);
        if (!index->value && input->tree.len)
            index->value = chart_index_new(a, input->tree);
        input->charts = chart_source_new(a, input->path, input->tree, index->value, store);
    }
}

/* `lint -f app.yaml`, typed as for kubectl, would check the working directory and not that file. */
static void refuse_unused_values(const Options *options, const Inputs *inputs, Report *report)
{
    const ValuesOptions *values = &options->values;
    VEC_EACH (input, inputs)
        if (input->kind == INPUT_CHART)
            return;
    if (values->files.len)
        report_failure(report, S("-f"),
                       "it gives values to a chart, and there is no chart here; to check `%.*s` "
                       "as a manifest, name it without -f",
                       STR_ARG(values->files.items[0]));
}

Inputs resolve_inputs(Arena *a, const Options *options, const Inputs *found, Report *report)
{
    Inputs inputs = named_apply_values(a, options, found, report);
    inputs = kustomizations_find_roots(a, options, &inputs);
    inputs = named_join_manifests(a, options, &inputs);
    give_chart_sources(a, options, &inputs);
    repository_attach(a, &inputs);
    /* A hook has the same flags for every commit, and a path that failed may be the chart. */
    if (!options->changed_files && report->failures.len == 0)
        refuse_unused_values(options, &inputs, report);
    return inputs;
}
