/* Pairs findings with the entries of a baseline. Each entry accepts one finding. The surest
 * likeness is tried on all findings before the next, so that of two alike the new one is shown. */
#include "cli/filter/baseline.h"

#include "base/core/buf.h"

/* What an entry and a finding have in common if they are alike in one way. Empty if it cannot be
 * alike in that way. */
typedef Str Likeness(Arena *a, const BaselineEntry *entry);

static Str pair(Arena *a, Str first, Str second)
{
    return str_join(a, (Str[]){first, second}, 2, S("\n"));
}

static Str same_line_and_message(Arena *a, const BaselineEntry *entry)
{
    return pair(a, entry->fingerprint, entry->message);
}

/* Messages hold line numbers, and get reworded. */
static Str same_line(Arena *a, const BaselineEntry *entry)
{
    (void)a;
    return entry->fingerprint;
}

/* `Job/migrate-1-0-0` has become `Job/migrate-1-0-1`, or `image: app:1.2` has a new tag. */
static Str same_but_for_versions(Arena *a, const BaselineEntry *entry)
{
    if (entry->shape.len == 0)
        return entry->shape;
    Buf object = {.arena = a};
    for (size_t i = 0; i < entry->object.len; i++)
        if (!char_is_digit(entry->object.ptr[i]))
            buf_add_char(&object, entry->object.ptr[i]);
    return pair(a, entry->shape, buf_str(&object));
}

/* A template may make a name from anything, such as a digest of the chart's version. */
static Str same_but_for_name(Arena *a, const BaselineEntry *entry)
{
    (void)a;
    return entry->shape;
}

/* The line was hashed as it was masked, and another release may mask it otherwise. */
static Str same_message(Arena *a, const BaselineEntry *entry)
{
    return pair(a, pair(a, entry->rule, entry->file), entry->message);
}

/* Entries with no shape are from a release that also worded and masked its messages otherwise. */
static Str same_rule_without_shape(Arena *a, const BaselineEntry *entry)
{
    return entry->shape.len == 0 ? pair(a, entry->rule, entry->file) : (Str){0};
}

typedef enum { FOR_ALL, FOR_CHARTS, FOR_MASKED } Scope;

typedef struct {
    Likeness *key;
    Scope scope;
    /* A later release may point at the values line where an earlier one pointed at the template,
     * and show the other beside it. */
    bool at_related_places;
} Pass;

static const Pass passes[] = {
    {same_line_and_message, FOR_ALL}, {same_line, FOR_ALL},
    {same_but_for_versions, FOR_ALL}, {same_but_for_name, FOR_CHARTS},
    {same_line, FOR_ALL, true},       {same_but_for_versions, FOR_ALL, true},
    {same_message, FOR_MASKED},       {same_rule_without_shape, FOR_MASKED},
};

/* The numbers of entries that are alike, by severity and by `needs_other_values`. */
typedef struct {
    VEC(size_t) entries[SEVERITY_ERROR + 1][2];
} Alike;

typedef struct {
    const Baseline *baseline;
    const Scopes *scopes;
    bool *used; /* for each entry */
    Map alike;  /* by the key of the pass in hand */
} Matcher;

static void index_entries(Matcher *m, Likeness *key_of)
{
    Arena *a = m->baseline->arena;
    m->alike = (Map){0};
    for (size_t i = 0; i < m->baseline->entries.len; i++) {
        const BaselineEntry *entry = &m->baseline->entries.items[i];
        Str key = m->used[i] ? (Str){0} : key_of(a, entry);
        if (key.len == 0)
            continue;
        Alike *alike = MAP_ENSURE(a, &m->alike, key, Alike);
        VEC_PUSH(a, &alike->entries[entry->severity][entry->needs_other_values], i);
    }
}

/* Uses up the mildest entry that is as bad as `own`. */
static bool take(Matcher *m, Str key, const BaselineEntry *own)
{
    Alike *alike = map_get(&m->alike, key);
    for (int severity = own->severity; alike && severity <= SEVERITY_ERROR; severity++)
        for (int other_values = own->needs_other_values; other_values >= 0; other_values--) {
            size_t *left = &alike->entries[severity][other_values].len;
            if (*left == 0)
                continue;
            m->used[alike->entries[severity][other_values].items[--*left]] = true;
            return true;
        }
    return false;
}

static bool applies(const Matcher *m, const Pass *pass, const Finding *f)
{
    if (pass->scope == FOR_CHARTS)
        return scopes_chart_of(m->scopes, f->at.file).len > 0;
    if (pass->scope == FOR_MASKED)
        return f->near_secret || str_has_char(f->at.text, '*');
    return true;
}

static bool take_at(Matcher *m, const Pass *pass, const Finding *f, const Place *place)
{
    Finding moved = *f;
    moved.at = *place;
    BaselineEntry own = baseline_entry_for(m->baseline, &moved);
    if (pass->key == same_rule_without_shape)
        own.shape = (Str){0};
    return take(m, pass->key(m->baseline->arena, &own), &own);
}

static bool is_accepted(Matcher *m, const Pass *pass, const Finding *f)
{
    if (m->alike.len == 0 || !applies(m, pass, f))
        return false;
    if (!pass->at_related_places)
        return take_at(m, pass, f, &f->at);
    VEC_EACH (place, &f->related)
        if (take_at(m, pass, f, place))
            return true;
    return false;
}

/* Its line was not edited, so a reader would wonder why it is new. */
static void explain_newly_reached(Matcher *m, Report *report)
{
    index_entries(m, same_line);
    VEC_EACH (f, &report->findings) {
        BaselineEntry own = baseline_entry_for(m->baseline, *f);
        own.needs_other_values = true;
        if (take(m, own.fingerprint, &own))
            VEC_PUSH(report->arena, &(*f)->notes,
                     S("the baseline accepted this while only other values reached it"));
    }
}

size_t baseline_apply(const Baseline *baseline, const Scopes *scopes, Report *report)
{
    size_t count = report->findings.len;
    if (baseline->entries.len == 0)
        return 0;
    Matcher m = {baseline, scopes, NEW_ARRAY(baseline->arena, bool, baseline->entries.len)};
    for (const Pass *pass = passes; pass < passes + COUNT(passes); pass++) {
        index_entries(&m, pass->key);
        size_t kept = 0;
        VEC_EACH (f, &report->findings)
            if (!is_accepted(&m, pass, *f))
                report->findings.items[kept++] = *f;
        report->findings.len = kept;
    }
    explain_newly_reached(&m, report);
    return count - report->findings.len;
}
