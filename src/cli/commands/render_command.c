/* `preflight render`: the manifests go to stdout, and whatever stops them to stderr. */
#include "cli/commands/commands.h"
#include "cli/output/formats.h"
#include "input/drivers/chart.h"
#include "input/drivers/kustomization.h"

int command_render(Arena *a, const Arguments *arguments)
{
    Options options = arguments_options(arguments);
    Report report = {.arena = arena_child(a)}; /* so that it has room when `a` is full */
    Str path = options.paths.items[0], manifests;
    bool is_kustomization = kustomization_is_at(a, path);
    if ((is_kustomization ? kustomization_render : chart_render)(a, &options, path, &manifests,
                                                                 &report))
        return command_print(manifests);

    report_finish(&report);
    ReportView view = {
        .report = &report,
        .options = &options,
        .color = output_stderr_has_color(arguments_color(arguments)),
    };
    output_print_error(format_text_findings(a, &view));
    output_failures(&report);
    return report.failures.len > 0 ? STATUS_NOT_CHECKED : STATUS_FINDINGS;
}
