/* The same bytes as a baseline, as a file with suppressions, and as the text of a finding in
 * every report format, none of which may pass on an escape character. */
#include "cli/filter/baseline.h"
#include "cli/filter/suppress.h"
#include "cli/output/formats.h"
#include "tests/fuzz/harness.h"

static void add_finding(Report *report, const Source *source, const Options *options)
{
    Diags diags = {.arena = report->arena};
    size_t middle = source->text.len / 2;
    Diag *d = diag_add(&diags, "wrong-type", SEVERITY_ERROR,
                       span_of(source, middle, source->text.len), "%.*s", STR_ARG(source->text));
    diag_label(d, span_of(source, 0, middle), "%.*s", STR_ARG(source->text));
    Finding *f = report_add_diag(report, d);
    f->witness = f->remedy = (Setting){.values_json = source->text, .chart = source->text};
    f->options = options;
}

static void fuzz(Arena *a, Str input)
{
    const Source *source = source_new(a, S("fuzz.yaml"), input);
    Options options = {0};
    Report report = {.arena = a};
    report_add_source(&report, source);
    add_finding(&report, source, &options);

    Scopes scopes = scopes_new(a, &(Inputs){0});
    Baseline baseline;
    suppress_findings(&report, &scopes, &options);
    if (baseline_parse(a, source, &baseline, &report))
        baseline_apply(&baseline, &scopes, &report);

    ReportView view = {
        .report = &report, .options = &options, .working_dir = S("/"), .repository = S("/")};
    Formatter *formats[] = {format_text, format_short, format_github, format_gitlab, format_junit};
    for (size_t i = 0; i < COUNT(formats); i++)
        require(str_find_char(formats[i](a, &view), '\033') == STR_NONE);
}
