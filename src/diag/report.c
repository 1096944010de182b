/* Putting a report together. */
#include "diag/report.h"

#include "base/core/map.h"

#define APPEND_ALL(a, into, from) \
    VEC_EACH (item, (from))       \
    VEC_PUSH((a), (into), *item)

static Finding *keep(Report *r, Finding *f)
{
    VEC_PUSH(r->arena, &r->findings, f);
    return f;
}

Finding *report_add_diag(Report *r, const Diag *d)
{
    return keep(r, finding_from_diag(r->arena, d));
}

Finding *report_add_finding(Report *r, const Finding *f)
{
    return keep(r, finding_copy(r->arena, f));
}

void report_add_diags(Report *r, const Diags *diags)
{
    VEC_EACH (d, &diags->list)
        report_add_diag(r, *d);
    VEC_EACH (entry, &diags->unchecked)
        report_unchecked(r, entry->what, "%.*s", STR_ARG(entry->why));
}

static StrVec borrow_names(Arena *a, const StrVec *names)
{
    Str *items = names->len ? arena_copy(a, names->items, names->len * sizeof(Str)) : NULL;
    return (StrVec){items, names->len, names->len};
}

void report_add_placement(Report *r, const Placement *p)
{
    Arena *a = r->arena;
    Placement copy = {str_copy(a, p->kind), str_copy(a, p->namespace), str_copy(a, p->name),
                      borrow_names(a, &p->nodes)};
    VEC_EACH (group, &p->groups)
        VEC_PUSH(a, &copy.groups,
                 (PlacementGroup){borrow_names(a, &group->nodes), str_copy(a, group->reason)});
    r->has_placement = true;
    VEC_PUSH(a, &r->placements, copy);
}

void report_limit(Report *r, Str input, const GuardFailure *failure)
{
    bool elsewhere = failure->file[0] && !str_is(input, failure->file);
    report_failure(r, input, "%s%s%s", failure->message, elsewhere ? ", in " : "",
                   elsewhere ? failure->file : "");
}

void report_add_source(Report *r, const Source *source)
{
    Arena *a = r->arena;
    Str rest = str_drop(source->text, str_find(source->text, S("preflight")));
    if (str_contains(rest, S("preflight:")) || str_contains(rest, S("preflight/ignore")))
        VEC_PUSH(a, &r->sources,
                 source_new(a, str_copy(a, source->path), str_copy(a, source->text)));
}

void report_unchecked(Report *r, Str what, const char *why_format, ...)
{
    Arena *a = r->arena;
    VEC_PUSH(a, &r->unchecked, (Unchecked){str_copy(a, what), STR_FORMAT_REST(a, why_format)});
}

void report_failure(Report *r, Str what, const char *why_format, ...)
{
    Arena *a = r->arena;
    VEC_PUSH(a, &r->failures, (Unchecked){str_copy(a, what), STR_FORMAT_REST(a, why_format)});
}

void report_add_report(Report *r, const Report *from)
{
    VEC_EACH (finding, &from->findings)
        report_add_finding(r, *finding);
    VEC_EACH (item, &from->unchecked)
        report_unchecked(r, item->what, "%.*s", STR_ARG(item->why));
    VEC_EACH (item, &from->failures)
        report_failure(r, item->what, "%.*s", STR_ARG(item->why));
    VEC_EACH (placement, &from->placements)
        report_add_placement(r, placement);
    r->has_placement |= from->has_placement;
}

void report_merge(Report *into, const Report *from)
{
    Arena *a = into->arena;
    APPEND_ALL(a, &into->findings, &from->findings);
    APPEND_ALL(a, &into->unchecked, &from->unchecked);
    APPEND_ALL(a, &into->failures, &from->failures);
    APPEND_ALL(a, &into->placements, &from->placements);
    APPEND_ALL(a, &into->coverage.missed, &from->coverage.missed);
    APPEND_ALL(a, &into->changes, &from->changes);
    APPEND_ALL(a, &into->sources, &from->sources);
    APPEND_ALL(a, &into->host_paths, &from->host_paths);
    APPEND_ALL(a, &into->schemaless, &from->schemaless);
    into->has_placement |= from->has_placement;
    into->coverage.measured |= from->coverage.measured;
    into->coverage.arms += from->coverage.arms;
    into->coverage.taken += from->coverage.taken;
    into->checked.charts += from->checked.charts;
    into->checked.files += from->checked.files;
    into->checked.objects += from->checked.objects;
    into->checked.dockerfiles += from->checked.dockerfiles;
    into->checked.images += from->checked.images;
    into->checked.operator_templates += from->checked.operator_templates;
}

static int order_of(size_t a, size_t b)
{
    return (a > b) - (a < b);
}

static size_t witness_size(const Finding *f)
{
    return f->witness.values_json.len + 64 * f->witness.flags.len;
}

static int compare_causes(const Finding *a, const Finding *b)
{
    int order = str_cmp(a->at.file, b->at.file);
    order = order ? order : order_of(a->at.line, b->at.line);
    order = order ? order : order_of(a->at.column, b->at.column);
    order = order ? order : strcmp(a->rule, b->rule);
    order = order ? order : order_of(a->gist, b->gist);
    return order || a->gist ? order : str_cmp(a->message, b->message);
}

/* Of one cause, the gravest finding that needs the fewest settings comes first. */
static int compare_findings(const void *left, const void *right)
{
    const Finding *a = *(Finding *const *)left, *b = *(Finding *const *)right;
    int order = compare_causes(a, b);
    order = order ? order : order_of(b->severity, a->severity);
    order = order ? order : order_of(witness_size(a), witness_size(b));
    order = order ? order : str_cmp(a->witness.values_json, b->witness.values_json);
    order = order ? order : str_cmp(a->build, b->build);
    order = order ? order : str_cmp(a->subject, b->subject);
    return order ? order : str_cmp(a->message, b->message);
}

static size_t drop_repeats(Arena *scratch, Unchecked *entries, size_t count)
{
    Map seen = {0};
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        Str key = str_join(scratch, (Str[]){entries[i].what, entries[i].why}, 2, S("\n"));
        if (map_add(scratch, &seen, key))
            entries[kept++] = entries[i];
    }
    return kept;
}

/* One entry for the whole run, however many releases share the kinds. */
static void count_schemaless(Report *r)
{
    enum { KINDS_SHOWN = 5 };
    Arena *a = r->arena;
    Map seen = {0};
    StrVec kinds = {0};
    size_t count = r->schemaless.len;
    VEC_EACH (kind, &r->schemaless)
        if (map_add(a, &seen, *kind) && kinds.len < KINDS_SHOWN)
            VEC_PUSH(a, &kinds, *kind);
    if (seen.len > kinds.len)
        VEC_PUSH(a, &kinds, str_format(a, "%zu more", (size_t)(seen.len - kinds.len)));
    if (count)
        report_unchecked(r,
                         str_format(a, "the fields of %zu custom resource%s (%.*s)", count,
                                    count == 1 ? "" : "s", STR_ARG(strvec_list(a, &kinds))),
                         "no schema is known; give one with --crds or --schemas");
    r->schemaless.len = 0;
}

/* The first of these findings stands for them all. */
static void note_builds(Arena *a, Finding **same, size_t count)
{
    enum { BUILDS_SHOWN = 4 };
    Map seen = {0};
    StrVec builds = {0};
    for (size_t i = 0; i < count; i++)
        if (same[i]->build.len && map_add(a, &seen, same[i]->build))
            VEC_PUSH(a, &builds, str_format(a, "`%.*s`", STR_ARG(same[i]->build)));
    if (builds.len)
        VEC_PUSH(a, &same[0]->notes,
                 str_format(a, "in the build%s of %.*s", builds.len > 1 ? "s" : "",
                            STR_ARG(strvec_list_some(a, &builds, BUILDS_SHOWN))));
    same[0]->build = (Str){0};
}

void report_finish(Report *r)
{
    count_schemaless(r);
    Finding **findings = r->findings.items;
    size_t kept = 0;
    sort_items(findings, r->findings.len, sizeof *findings, compare_findings);
    for (size_t i = 0, end = 0; i < r->findings.len; i = end) {
        while (end < r->findings.len && compare_causes(findings[i], findings[end]) == 0)
            end++;
        note_builds(r->arena, findings + i, end - i);
        findings[kept++] = findings[i];
    }
    r->findings.len = kept;

    Scratch scratch;
    Arena *a = scratch_open(&scratch);
    r->unchecked.len = drop_repeats(a, r->unchecked.items, r->unchecked.len);
    r->failures.len = drop_repeats(a, r->failures.items, r->failures.len);
    scratch_close(&scratch);
}

int report_exit_status(const Report *r, Severity fail_on)
{
    if (r->failures.len)
        return 2;
    VEC_EACH (f, &r->findings)
        if ((*f)->severity >= fail_on)
            return 1;
    return 0;
}
