/* --format sarif: SARIF 2.1.0, within what GitHub's code scanning requires and reads. */
#include "base/core/buf.h"
#include "base/core/encoding.h"
#include "cli/output/formats.h"
#include "diag/fingerprint.h"
#include "lint/engine.h"
#include "syntax/json/tree.h"

enum { DESCRIPTION_LIMIT = 1000 }; /* GitHub refuses more than 1,024 characters */

static void add_text(JsonTree parent, const char *key, Str text)
{
    json_tree_string(json_tree_object(parent, key), "text", text);
}

/* In a message `{0}` is a placeholder and `[text](target)` a link (SARIF 3.11.5 and 3.11.6). */
static Str as_plain_text(Arena *a, Str text)
{
    text = str_replace(a, text, S("{"), S("{{"));
    text = str_replace(a, text, S("}"), S("}}"));
    return str_replace(a, text, S("]("), S("\\]("));
}

static void add_message(JsonTree parent, Str text)
{
    add_text(parent, "message", as_plain_text(parent.arena, text));
}

static void add_rule(JsonTree rules, const Check *check)
{
    JsonTree rule = json_tree_object(rules, NULL);
    Str why = str_from(check->why ? check->why : check->summary);
    json_tree_string(rule, "id", str_from(check->id));
    add_text(rule, "shortDescription", str_from(check->summary));
    add_text(rule, "fullDescription", str_excerpt(rules.arena, why, DESCRIPTION_LIMIT));
    add_text(rule, "help", why);
    json_tree_string(json_tree_object(rule, "defaultConfiguration"), "level",
                     str_from(severity_name(check->severity)));
}

static Str uri_from_path(Arena *a, Str path)
{
    return str_concat(a, str_starts(path, S("/")) ? S("file://") : S(""),
                      percent_encode(a, path, "/"));
}

static JsonTree add_location(JsonTree locations, const ReportView *view, const Place *place)
{
    Arena *a = locations.arena;
    JsonTree location = json_tree_object(locations, NULL);
    JsonTree physical = json_tree_object(location, "physicalLocation");
    json_tree_string(json_tree_object(physical, "artifactLocation"), "uri",
                     uri_from_path(a, format_repository_path(a, view, place->file)));

    JsonTree region = json_tree_object(physical, "region");
    uint32_t line = MAX(place->line, 1), column = MAX(place->column, 1);
    json_tree_count(region, "startLine", line);
    json_tree_count(region, "startColumn", column);
    json_tree_count(region, "endLine", line);
    json_tree_count(region, "endColumn", MAX(place->end_column, column + 1));
    return location;
}

/* GitHub shows a related place only if the message links to it. */
static Str message_with_links(Arena *a, const Finding *f)
{
    Buf text = {.arena = a};
    buf_add(&text, as_plain_text(a, format_description(a, f)));
    for (size_t i = 1; i <= f->related.len; i++)
        buf_printf(&text, "%s[related place %zu](%zu)", i == 1 ? "\nsee: " : ", ", i, i);
    return buf_str(&text);
}

static void add_result(JsonTree results, const ReportView *view, const Finding *f, Map *seen)
{
    Arena *a = results.arena;
    JsonTree result = json_tree_object(results, NULL);
    json_tree_string(result, "ruleId", str_from(f->rule));
    json_tree_string(result, "level", str_from(severity_name(f->severity)));
    add_text(result, "message", message_with_links(a, f));
    add_location(json_tree_array(result, "locations"), view, &f->at);

    JsonTree related = json_tree_array(result, "relatedLocations");
    for (size_t i = 0; i < f->related.len; i++) {
        JsonTree location = add_location(related, view, &f->related.items[i]);
        json_tree_count(location, "id", i + 1);
        add_message(location, f->related.items[i].message);
    }
    Str file = format_repository_path(a, view, f->at.file);
    /* Not `primaryLocationLineHash`: GitHub's upload computes that, and warns of any other. */
    json_tree_string(json_tree_object(result, "partialFingerprints"), "preflight/v1",
                     fingerprint_unique(a, seen, f, file));
}

static void add_notification(JsonTree notifications, const char *level, const Unchecked *entry)
{
    JsonTree notification = json_tree_object(notifications, NULL);
    json_tree_string(notification, "level", str_from(level));
    add_message(notification, str_format(notifications.arena, "not checked: %.*s: %.*s",
                                         STR_ARG(entry->what), STR_ARG(entry->why)));
}

static void add_invocation(JsonTree run, const Report *report)
{
    JsonTree invocation = json_tree_object(json_tree_array(run, "invocations"), NULL);
    json_tree_bool(invocation, "executionSuccessful", report->failures.len == 0);
    JsonTree notifications = json_tree_array(invocation, "toolExecutionNotifications");
    VEC_EACH (failure, &report->failures)
        add_notification(notifications, "error", failure);
    VEC_EACH (entry, &report->unchecked)
        add_notification(notifications, "note", entry);
    if (report->findings.len > SARIF_RESULTS_LIMIT) {
        JsonTree notification = json_tree_object(notifications, NULL);
        json_tree_string(notification, "level", S("warning"));
        add_message(notification,
                    str_format(run.arena, "these are the %d most severe of %zu findings",
                               SARIF_RESULTS_LIMIT, report->findings.len));
    }
}

/* In the report's order. Past the limit, notes are left out first, then warnings. */
static void add_results(JsonTree results, const ReportView *view)
{
    size_t room[SEVERITY_ERROR + 1] = {0}, left = SARIF_RESULTS_LIMIT;
    VEC_EACH (f, &view->report->findings)
        room[(*f)->severity]++;
    for (int severity = SEVERITY_ERROR; severity >= SEVERITY_NOTE; severity--) {
        room[severity] = MIN(room[severity], left);
        left -= room[severity];
    }
    Map seen = {0};
    VEC_EACH (f, &view->report->findings) {
        if (room[(*f)->severity] == 0)
            continue;
        room[(*f)->severity]--;
        add_result(results, view, *f, &seen);
    }
}

Str format_sarif(Arena *a, const ReportView *view)
{
    JsonTree log = json_tree_new_object(a);
    json_tree_string(log, "$schema", S("https://json.schemastore.org/sarif-2.1.0.json"));
    json_tree_string(log, "version", S("2.1.0"));
    JsonTree run = json_tree_object(json_tree_array(log, "runs"), NULL);

    JsonTree driver = json_tree_object(json_tree_object(run, "tool"), "driver");
    json_tree_string(driver, "name", S("preflight"));
    json_tree_string(driver, "semanticVersion", S(PREFLIGHT_VERSION));
    JsonTree rules = json_tree_array(driver, "rules");
    for (size_t i = 0; i < lint_check_count; i++)
        add_rule(rules, lint_checks[i]);

    add_invocation(run, view->report);
    json_tree_string(run, "columnKind", S("unicodeCodePoints"));
    add_results(json_tree_array(run, "results"), view);
    return json_tree_print(log);
}
