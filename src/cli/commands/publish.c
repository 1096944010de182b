/* Stdout holds one format and nothing else; failures and asides go to stderr. */
#include "cli/commands/publish.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "cli/output/unchecked.h"
#include "input/run.h"

typedef struct {
    const char *name;
    const char *extension; /* that chooses it for --output; may be NULL */
    Formatter *write;
    bool needs_aside; /* it has no place for what was not checked */
} OutputFormat;

static const OutputFormat formats[] = {
    {.name = "text", .write = format_text},
    {.name = "short", .write = format_short, .needs_aside = true},
    {.name = "json", .write = format_json, .extension = ".json"},
    {.name = "sarif", .write = format_sarif, .extension = ".sarif"},
    {.name = "github", .write = format_github, .needs_aside = true},
    {.name = "gitlab", .write = format_gitlab, .needs_aside = true},
    {.name = "junit", .write = format_junit, .extension = ".xml"},
};
static const OutputFormat *const text_format = &formats[0];

static const OutputFormat *chosen_format(const Arguments *arguments)
{
    for (const OutputFormat *format = formats; format < formats + COUNT(formats); format++)
        if (arguments->format.len > 0
                ? str_is(arguments->format, format->name)
                : format->extension && path_has_extension(arguments->output, format->extension))
            return format;
    return text_format;
}

static void say_unchecked(Arena *a, const ReportView *view)
{
    StrVec lines = unchecked_lines(a, view);
    VEC_EACH (line, &lines)
        output_error("not checked: %.*s", STR_ARG(*line));
}

bool publish_report(Arena *a, const Arguments *arguments, ReportView *view, Report *report)
{
    const OutputFormat *format = chosen_format(arguments);
    if (arguments->output.len > 0 && !str_is(arguments->output, "-")) {
        /* A stranger's commit may have put a link where the report goes. */
        Str why = S("a link leads out of the tree, nowhere, or in a loop; name its target");
        if (run_leaves_working_tree(a, arguments->output) ||
            !file_write_atomic(a, arguments->output, format->write(a, view), &why))
            report_failure(report, arguments->output, "cannot write the report: %.*s",
                           STR_ARG(why));
        format = text_format;
    }

    /* The diff is for `patch`, so it has stdout to itself. */
    bool diff = view->options->diff && format == text_format;
    ColorChoice color = arguments_color(arguments);
    view->color = diff ? output_stderr_has_color(color) : output_stdout_has_color(color);
    if (diff)
        output_print_error(format_text(a, view));
    bool printed = output_print(diff ? format_diff(a, view) : format->write(a, view));

    if (format->needs_aside)
        say_unchecked(a, view);
    if (chosen_format(arguments)->write == format_sarif &&
        report->findings.len > SARIF_RESULTS_LIMIT)
        output_error(
            "the SARIF report has the %d most severe of %zu findings: GitHub takes no more",
            SARIF_RESULTS_LIMIT, report->findings.len);
    output_failures(report);
    return printed;
}
