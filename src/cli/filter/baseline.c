/* Entries hold no line numbers, and are sorted, so that the file changes only when findings do. */
#include "cli/filter/baseline.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "diag/fingerprint.h"
#include "syntax/json/tree.h"
#include "syntax/yaml/load.h"

#define REWRITE_HINT "mend it, or delete it and run `preflight lint --write-baseline`"

static Baseline baseline_new(Arena *a, Str path)
{
    Baseline baseline = {.arena = a, .file = path, .working_dir = dir_current(a)};
    Str dir = path_dir(path_resolve(a, baseline.working_dir, path));
    if (!file_real_path(a, dir, &baseline.dir))
        baseline.dir = dir;
    return baseline;
}

static bool read_entry(const Node *item, BaselineEntry *entry)
{
    entry->file = node_text_at(item, "file");
    entry->rule = node_text_at(item, "rule");
    entry->fingerprint = node_text_at(item, "fingerprint");
    entry->message = node_text_at(item, "message");
    entry->shape = node_text_at(item, "shape");
    entry->object = node_text_at(item, "object");
    entry->needs_other_values = str_is(node_text_at(item, "needsOtherValues"), "true");
    return entry->rule.len > 0 && entry->fingerprint.len > 0 &&
           severity_parse(node_text_at(item, "severity"), &entry->severity);
}

static bool fail_at(Report *report, const Source *source, Span at, Str why)
{
    Str place = str_format(report->arena, "%.*s:%u", STR_ARG(source->path),
                           source_position(source, at.start).line);
    report_failure(report, place, "%.*s", STR_ARG(why));
    return false;
}

bool baseline_parse(Arena *a, const Source *source, Baseline *out, Report *report)
{
    YamlError error;
    const Node *root = yaml_load(a, source, &error);
    if (!root)
        return fail_at(report, source, error.at,
                       str_format(a, "the baseline is damaged (%.*s); " REWRITE_HINT,
                                  STR_ARG(yaml_error_cause(&error))));

    const Node *findings = node_get(root, "findings");
    int64_t version = 0;
    if (node_int(node_get(root, "version"), &version) && version > BASELINE_VERSION)
        return fail_at(report, source, root->span,
                       str_format(a,
                                  "this baseline is version %lld, and this preflight reads version "
                                  "%d; upgrade preflight",
                                  (long long)version, BASELINE_VERSION));
    if (version != BASELINE_VERSION || !node_is_list(findings))
        return fail_at(report, source, root->span,
                       S("this is not a baseline: it needs `version` and `findings`"));

    Baseline baseline = baseline_new(a, source->path);
    NODE_EACH_ITEM (item, findings) {
        BaselineEntry entry;
        if (!read_entry(item, &entry))
            return fail_at(report, source, item->span,
                           S("this entry lacks its rule, severity or fingerprint; " REWRITE_HINT));
        VEC_PUSH(a, &baseline.entries, entry);
    }
    *out = baseline;
    return true;
}

bool baseline_load(Arena *a, Str path, bool for_writing, Baseline *out, Report *report)
{
    FileInfo info = file_info(path);
    if (for_writing &&
        (info.kind == FILE_MISSING || (info.kind == FILE_REGULAR && info.size == 0))) {
        *out = baseline_new(a, path);
        return true;
    }
    Str why;
    const Source *source = file_load(a, path, &why);
    if (!source)
        report_failure(report, path, "cannot read the baseline: %.*s%s", STR_ARG(why),
                       info.kind == FILE_MISSING ? "; --write-baseline makes it" : "");
    return source && baseline_parse(a, source, out, report);
}

BaselineEntry baseline_entry_for(const Baseline *baseline, const Finding *f)
{
    Arena *a = baseline->arena;
    Str file = f->at.file, absolute;
    if (file.len > 0 && !str_is(file, "-") && !str_contains(file, S("://"))) {
        if (!file_real_path(a, file, &absolute))
            absolute = path_resolve(a, baseline->working_dir, file);
        file = path_relative(a, baseline->dir, absolute);
    }
    return (BaselineEntry){.file = file,
                           .rule = str_from(f->rule),
                           .fingerprint = fingerprint_of(a, f, file),
                           .shape = fingerprint_shape(a, f, file),
                           .object = f->subject,
                           .message = f->message,
                           .needs_other_values =
                               f->witness.values_json.len > 0 || f->witness.flags.len > 0,
                           .severity = f->severity};
}

/* A file inside a packaged chart is there as long as the archive is. */
static bool still_exists(Str absolute)
{
    Str path = absolute;
    while (path.len > 1 && file_info(path).kind == FILE_MISSING)
        path = path_dir(path);
    return path.len == absolute.len || file_info(path).kind == FILE_REGULAR;
}

/* `settled` holds what the run has checked in full. */
static bool outlives_run(const Baseline *baseline, const Scopes *settled,
                         const BaselineEntry *entry)
{
    Arena *a = baseline->arena;
    if (str_is(entry->file, "-") || str_contains(entry->file, S("://")))
        return !scopes_cover(settled, entry->file);
    Str absolute = path_resolve(a, baseline->dir, entry->file);
    return still_exists(absolute) && !scopes_cover(settled, absolute) &&
           !scopes_cover(settled, path_relative(a, baseline->working_dir, absolute));
}

static int compare_entries(const void *left, const void *right)
{
    const BaselineEntry *a = left, *b = right;
    int order = str_cmp(a->file, b->file);
    order = order ? order : str_cmp(a->rule, b->rule);
    order = order ? order : str_cmp(a->fingerprint, b->fingerprint);
    order = order ? order : str_cmp(a->message, b->message);
    order = order ? order : (int)a->severity - (int)b->severity;
    return order ? order : a->needs_other_values - b->needs_other_values;
}

static Str baseline_text(const Baseline *baseline)
{
    JsonTree root = json_tree_new_object(baseline->arena);
    json_tree_count(root, "version", BASELINE_VERSION);
    JsonTree findings = json_tree_array(root, "findings");
    VEC_EACH (entry, &baseline->entries) {
        JsonTree object = json_tree_object(findings, NULL);
        json_tree_string(object, "file", entry->file);
        json_tree_string(object, "rule", entry->rule);
        json_tree_string(object, "severity", str_from(severity_name(entry->severity)));
        json_tree_string(object, "message", entry->message);
        json_tree_string(object, "fingerprint", entry->fingerprint);
        if (entry->shape.len > 0)
            json_tree_string(object, "shape", entry->shape);
        if (entry->object.len > 0)
            json_tree_string(object, "object", entry->object);
        if (entry->needs_other_values)
            json_tree_bool(object, "needsOtherValues", true);
    }
    return json_tree_print(root);
}

bool baseline_write(Baseline *baseline, const Scopes *scopes, Report *report)
{
    Arena *a = baseline->arena;
    Baseline next = *baseline;
    next.entries = (BaselineEntries){0};
    /* After a failure, a finding that did not come again may only have been missed. */
    Scopes settled = report->failures.len == 0 ? *scopes : (Scopes){.arena = a};
    Map reported = {0};
    VEC_EACH (f, &report->findings) {
        VEC_PUSH(a, &next.entries, baseline_entry_for(baseline, *f));
        map_add(a, &reported, next.entries.items[next.entries.len - 1].file);
    }
    VEC_EACH (entry, &baseline->entries)
        if (!map_has(&reported, entry->file) && outlives_run(baseline, &settled, entry))
            VEC_PUSH(a, &next.entries, *entry);
    sort_items(next.entries.items, next.entries.len, sizeof(BaselineEntry), compare_entries);

    Str why;
    if (!file_write_atomic(a, next.file, baseline_text(&next), &why)) {
        report_failure(report, next.file, "cannot write the baseline: %.*s", STR_ARG(why));
        return false;
    }
    *baseline = next;
    return true;
}
