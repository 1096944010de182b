/* --format json. Scripts depend on it: keys may be added, never removed (docs/output.md). */
#include "cli/output/formats.h"
#include "cli/output/helm_command.h"
#include "syntax/json/tree.h"

enum { JSON_REPORT_VERSION = 1 };

static void add_place(JsonTree object, const Place *place)
{
    json_tree_string(object, "file", place->file);
    json_tree_count(object, "line", MAX(place->line, 1));
    json_tree_count(object, "column", MAX(place->column, 1));
}

static JsonTree add_setting(JsonTree finding, const char *key, const Setting *setting)
{
    JsonTree object = json_tree_object(finding, key);
    json_tree_raw(object, "values", str_or(setting->values_json, S("{}")));
    json_tree_strings(object, "flags", &setting->flags);
    return object;
}

static void add_finding(JsonTree findings, const Finding *f)
{
    JsonTree object = json_tree_object(findings, NULL);
    json_tree_string(object, "rule", str_from(f->rule));
    json_tree_string(object, "severity", str_from(severity_name(f->severity)));
    json_tree_string(object, "message", f->message);
    json_tree_string(object, "help", f->help);
    add_place(object, &f->at);

    JsonTree related = json_tree_array(object, "related");
    VEC_EACH (place, &f->related) {
        JsonTree entry = json_tree_object(related, NULL);
        add_place(entry, place);
        json_tree_string(entry, "message", place->message);
    }
    json_tree_strings(object, "notes", &f->notes);
    if (f->subject.len > 0)
        json_tree_string(object, "object", f->subject);
    if (f->edits.len > 0)
        json_tree_bool(object, "fixable", true);
    if (setting_is_present(&f->witness)) {
        JsonTree witness = add_setting(object, "witness", &f->witness);
        if (f->witness.chart.len > 0)
            json_tree_string(witness, "command", helm_command_witness(object.arena, f));
    }
    if (setting_is_present(&f->remedy))
        add_setting(object, "remedy", &f->remedy);
}

static void add_unchecked(JsonTree array, const Unchecked *entry)
{
    JsonTree object = json_tree_object(array, NULL);
    json_tree_string(object, "what", entry->what);
    json_tree_string(object, "why", entry->why);
}

static void add_placement(JsonTree array, const Placement *placement)
{
    JsonTree object = json_tree_object(array, NULL);
    json_tree_string(object, "kind", placement->kind);
    json_tree_string(object, "namespace", placement->namespace);
    json_tree_string(object, "name", placement->name);
    json_tree_strings(object, "nodes", &placement->nodes);
}

static void add_coverage(JsonTree root, const Coverage *coverage, bool with_missed)
{
    JsonTree object = json_tree_object(root, "coverage");
    json_tree_count(object, "arms", coverage->arms);
    json_tree_count(object, "taken", coverage->taken);
    if (!with_missed)
        return;
    JsonTree missed = json_tree_array(object, "missed");
    VEC_EACH (arm, &coverage->missed) {
        JsonTree entry = json_tree_object(missed, NULL);
        add_place(entry, &(Place){.file = arm->file, .line = arm->line, .column = arm->column});
        json_tree_string(entry, "arm", arm->arm);
        json_tree_string(entry, "why", arm->why);
    }
}

static void add_summary(JsonTree root, const ReportView *view)
{
    const Checked *checked = &view->report->checked;
    JsonTree object = json_tree_object(root, "summary");
    json_tree_count(object, "charts", checked->charts);
    json_tree_count(object, "files", checked->files);
    json_tree_count(object, "operatorTemplates", checked->operator_templates);
    json_tree_count(object, "dockerfiles", checked->dockerfiles);
    json_tree_count(object, "images", checked->images);
    json_tree_count(object, "objects", checked->objects);
    json_tree_count(object, "fixed", view->fixed);
    json_tree_count(object, "baselined", view->baselined);
    json_tree_count(object, "suppressed", view->suppressed);
}

Str format_json(Arena *a, const ReportView *view)
{
    const Report *report = view->report;
    JsonTree root = json_tree_new_object(a);
    json_tree_count(root, "version", JSON_REPORT_VERSION);

    JsonTree findings = json_tree_array(root, "findings");
    VEC_EACH (f, &report->findings)
        add_finding(findings, *f);

    JsonTree unchecked = json_tree_array(root, "unchecked");
    JsonTree failures = json_tree_array(root, "failures");
    VEC_EACH (failure, &report->failures) {
        add_unchecked(unchecked, failure);
        add_unchecked(failures, failure);
    }
    VEC_EACH (entry, &report->unchecked)
        add_unchecked(unchecked, entry);

    if (report->has_placement) {
        JsonTree placements = json_tree_array(root, "placement");
        VEC_EACH (placement, &report->placements)
            add_placement(placements, placement);
    }
    if (report->coverage.measured)
        add_coverage(root, &report->coverage, view->options->coverage);
    add_summary(root, view);
    return json_tree_print(root);
}
