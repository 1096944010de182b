/* Pairs findings with the entries of a baseline. Each entry accepts one finding. The surest
 * likeness is tried on all findings before the next, so that of two alike the new one is shown. */
#include "cli/filter/baseline.h"

#include "base/core/buf.h"
#include "base/os/file.h"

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

static Str same_rule(Arena *a, const BaselineEntry *entry)
{
    return pair(a, entry->rule, entry->file);
}

typedef enum { FOR_ALL, FOR_CHARTS, FOR_MASKED } Scope;

/* Where the finding may have been shown when the entry was written. */
typedef enum {
    AT_ITS_LINE,
    AT_RELATED, /* then at the template, now at the values line with the template beside it */
    AT_NEARBY,  /* of two lines that do not line up, then at one and now at the other */
} Where;

enum { NEARBY_LINES = 10 };

typedef struct {
    Likeness *key;
    Scope scope;
    Where where;
    /* Only for entries with no shape. The release that wrote them placed, worded and masked its
     * findings otherwise, so they get a doubt that newer ones do not need. */
    bool for_old_entries;
} Pass;

static const Pass passes[] = {
    {same_line_and_message},
    {same_line},
    {same_but_for_versions},
    {same_but_for_name, FOR_CHARTS},
    {same_line, .where = AT_RELATED},
    {same_but_for_versions, .where = AT_RELATED},
    {same_message, FOR_MASKED},
    {same_line, .where = AT_NEARBY, .for_old_entries = true},
    {same_rule, FOR_MASKED, .for_old_entries = true},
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
    Map lines;  /* a StrVec for each file that was read */
} Matcher;

static void index_entries(Matcher *m, const Pass *pass)
{
    Arena *a = m->baseline->arena;
    m->alike = (Map){0};
    for (size_t i = 0; i < m->baseline->entries.len; i++) {
        const BaselineEntry *entry = &m->baseline->entries.items[i];
        if (m->used[i] || (pass->for_old_entries && entry->shape.len > 0))
            continue;
        Str key = pass->key(a, entry);
        if (key.len == 0)
            continue;
        Alike *alike = MAP_ENSURE(a, &m->alike, key, Alike);
        VEC_PUSH(a, &alike->entries[entry->severity][entry->needs_other_values], i);
        /* The first release graded other branches otherwise: its warning may be today's error. */
        if (entry->shape.len == 0 && entry->severity == SEVERITY_WARNING)
            VEC_PUSH(a, &alike->entries[SEVERITY_ERROR][true], i);
    }
}

/* Uses up the mildest entry that is as bad as `own`. */
static bool take(Matcher *m, Str key, const BaselineEntry *own)
{
    Alike *alike = map_get(&m->alike, key);
    for (int severity = own->severity; alike && severity <= SEVERITY_ERROR; severity++)
        for (int other_values = own->needs_other_values; other_values >= 0; other_values--) {
            size_t *left = &alike->entries[severity][other_values].len;
            const size_t *entries = alike->entries[severity][other_values].items;
            while (*left > 0 && m->used[entries[*left - 1]])
                --*left;
            if (*left == 0)
                continue;
            m->used[entries[--*left]] = true;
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
    return take(m, pass->key(m->baseline->arena, &own), &own);
}

static const StrVec *lines_of(Matcher *m, Str file)
{
    Arena *a = m->baseline->arena;
    StrVec *lines = map_get(&m->lines, file);
    if (lines)
        return lines;
    lines = MAP_ENSURE(a, &m->lines, file, StrVec);
    Str why;
    const Source *source = file_load(a, file, &why);
    for (Str rest = source ? source->text : S(""), line; str_next_line(&rest, &line);)
        VEC_PUSH(a, lines, line);
    return lines;
}

static bool take_nearby(Matcher *m, const Pass *pass, const Finding *f)
{
    const StrVec *lines = lines_of(m, f->at.file);
    size_t first = f->at.line - MIN(f->at.line, NEARBY_LINES + 1),
           end = MIN(f->at.line + NEARBY_LINES, lines->len);
    for (size_t i = first; i < end; i++)
        if (take_at(m, pass, f, &(Place){.file = f->at.file, .text = lines->items[i]}))
            return true;
    return false;
}

static bool is_accepted(Matcher *m, const Pass *pass, const Finding *f)
{
    if (m->alike.len == 0 || !applies(m, pass, f))
        return false;
    if (pass->where == AT_ITS_LINE)
        return take_at(m, pass, f, &f->at);
    if (pass->where == AT_NEARBY)
        return take_nearby(m, pass, f);
    VEC_EACH (place, &f->related)
        if (take_at(m, pass, f, place))
            return true;
    return false;
}

/* Its line was not edited, so a reader would wonder why it is new. */
static void explain_newly_reached(Matcher *m, Report *report)
{
    index_entries(m, &(Pass){same_line});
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
        index_entries(&m, pass);
        size_t kept = 0;
        VEC_EACH (f, &report->findings)
            if (!is_accepted(&m, pass, *f))
                report->findings.items[kept++] = *f;
        report->findings.len = kept;
    }
    explain_newly_reached(&m, report);
    return count - report->findings.len;
}
