/* Ways to tell that findings, in one chart or file, have the same cause. */
#include "cli/filter/causes.h"

#include "lint/check.h"
#include "search/branches/judge/table.h"

/* Empty for a finding that stands alone. */
typedef Str CauseOf(Arena *a, const Finding *f);

static Str witness_of(Arena *a, const Finding *f)
{
    const StrVec *flags = &f->witness.flags;
    return str_concat(a, f->witness.values_json, str_join(a, flags->items, flags->len, S(" ")));
}

/* One switch takes a volume away from five containers, or makes twenty objects twice. */
static Str same_settings(Arena *a, const Finding *f)
{
    bool is_between_parts = table_row(check_of(f->rule)->finds) == ROW_BETWEEN_PARTS;
    return is_between_parts ? witness_of(a, f) : S("");
}

/* Every file that reads a missing value, or includes a missing helper, has that for its cause.
 * Other failures are the same if their words and settings are. */
static Str same_failure(Arena *a, const Finding *f)
{
    if (check_of(f->rule)->finds != FINDS_CRASH)
        return S("");
    if (f->cause)
        return str_format(a, "%llx", (unsigned long long)f->cause);
    return str_join(a, (Str[]){f->message, f->help, witness_of(a, f)}, 3, S("\n"));
}

static Str as_the_rule_says(Arena *a, const Finding *f)
{
    if (!f->cause || !f->subject.len)
        return S("");
    Str subject = f->cause_spans_objects ? S("") : f->subject;
    return str_format(a, "%llx %.*s", (unsigned long long)f->cause, STR_ARG(subject));
}

/* One action in a loop or a helper writes the same fault into several objects. */
static Str same_action(Arena *a, const Finding *f)
{
    Finds finds = check_of(f->rule)->finds;
    if (!f->rendered.len || !str_contains(f->at.text, S("{{")) ||
        (finds != FINDS_BAD_VALUE && finds != FINDS_REPEATED_NAME))
        return S("");
    return str_format(a, "%u %u %.*s", f->at.line, f->at.column, STR_ARG(f->at.file));
}

/* One `nindent` that is too wide clashes with each of the blocks that can follow it. */
static Str same_edit(Arena *a, const Finding *f)
{
    if (f->edits.len != 1)
        return S("");
    const Edit *edit = f->edits.items;
    return str_format(a, "%u %u %.*s\n%.*s", edit->start, edit->end, STR_ARG(edit->file),
                      STR_ARG(edit->replacement));
}

static bool tells_more(const Finding *f, const Finding *other)
{
    if (f->severity != other->severity)
        return f->severity > other->severity;
    return f->witness.values_json.len < other->witness.values_json.len;
}

static void add_place(Arena *a, Finding *first, const Finding *f)
{
    Place place = f->at;
    place.message = str_eq(f->message, first->message) ? S("here too") : f->message;
    if (!str_eq(f->witness.values_json, first->witness.values_json))
        place.message = str_concat(a, place.message, S(", with other values"));
    VEC_PUSH(a, &first->related, place);
}

/* The findings of one cause. */
typedef struct Group {
    Finding *first;
    VEC(Finding *) all;
    struct Group *joined; /* the group that it has become part of */
} Group;

static void absorb(Arena *a, Group *into, Group *group)
{
    VEC_APPEND(a, &into->all, &group->all);
    if (tells_more(group->first, into->first))
        into->first = group->first;
    group->joined = into;
}

/* Two runs of one chart with different options are kept apart. So is a finding with a fix, since
 * its edits are shown with it, unless another has the very same. */
static void join_by(Arena *a, Group *groups, size_t count, const Scopes *scopes, CauseOf *cause_of)
{
    Map by_cause = {0};
    for (Group *group = groups; group < groups + count; group++) {
        const Finding *f = group->first;
        bool keeps_its_edits = !f->edits.len || cause_of == same_edit;
        Str cause = !group->joined && keeps_its_edits ? cause_of(a, f) : S("");
        if (!cause.len)
            continue;
        Str key = str_format(a, "%s %p %.*s\n%.*s", f->rule, (const void *)f->options,
                             STR_ARG(scopes_scope_of(scopes, f->at.file)), STR_ARG(cause));
        MapEntry *entry = map_entry(a, &by_cause, key);
        Group *earlier = entry->value;
        if (earlier && earlier->all.len + group->all.len <= CAUSE_MAX_PLACES)
            absorb(a, earlier, group);
        else
            entry->value = group;
    }
}

/* The one case of two rules: what a pod's status shows, another rule has foreseen in its spec. */
static void join_foreseen(Arena *a, Group *groups, size_t count)
{
    Map observed = {0};
    for (Group *group = groups; group < groups + count; group++) {
        bool is_observed = !group->joined && check_of(group->first->rule)->on_evidence;
        Str cause = is_observed ? as_the_rule_says(a, group->first) : S("");
        if (cause.len)
            map_put(a, &observed, cause, group);
    }
    for (Group *group = groups; observed.len && group < groups + count; group++) {
        Group *seen = group->joined ? NULL : map_get(&observed, as_the_rule_says(a, group->first));
        if (seen && seen != group)
            absorb(a, seen, group);
    }
}

void causes_join(Report *report, const Scopes *scopes)
{
    Arena *a = arena_child(report->arena);
    size_t count = report->findings.len;
    Group *groups = NEW_ARRAY(a, Group, count);
    for (size_t i = 0; i < count; i++) {
        groups[i].first = report->findings.items[i];
        VEC_PUSH(a, &groups[i].all, groups[i].first);
    }
    join_by(a, groups, count, scopes, same_settings);
    join_by(a, groups, count, scopes, same_failure);
    join_by(a, groups, count, scopes, as_the_rule_says);
    join_by(a, groups, count, scopes, same_action);
    join_by(a, groups, count, scopes, same_edit);
    join_foreseen(a, groups, count);

    report->findings.len = 0;
    for (Group *group = groups; group < groups + count; group++) {
        if (group->joined)
            continue;
        VEC_EACH (f, &group->all)
            if (*f != group->first)
                add_place(report->arena, group->first, *f);
        VEC_PUSH(report->arena, &report->findings, group->first);
    }
    arena_release(a);
    report_finish(report);
}
