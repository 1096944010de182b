/* --format gitlab: a Code Quality report. */
#include "cli/output/formats.h"
#include "diag/fingerprint.h"
#include "syntax/json/tree.h"

Str format_gitlab(Arena *a, const ReportView *view)
{
    static const char *const severities[] = {
        [SEVERITY_NOTE] = "info", [SEVERITY_WARNING] = "minor", [SEVERITY_ERROR] = "critical"};

    JsonTree issues = json_tree_new_array(a);
    Map seen = {0};
    VEC_EACH (each, &view->report->findings) {
        const Finding *f = *each;
        Str file = format_repository_path(a, view, f->at.file);
        JsonTree issue = json_tree_object(issues, NULL);
        json_tree_string(issue, "description", format_description(a, f));
        json_tree_string(issue, "check_name", str_from(f->rule));
        json_tree_string(issue, "fingerprint", fingerprint_unique(a, &seen, f, file));
        json_tree_string(issue, "severity", str_from(severities[f->severity]));
        JsonTree location = json_tree_object(issue, "location");
        json_tree_string(location, "path", file);
        json_tree_count(json_tree_object(location, "lines"), "begin", MAX(f->at.line, 1));
    }
    return json_tree_print(issues);
}
