/* Drops one key after another, for as long as the fault still shows. */
#include "search/ci/ci_witness.h"

#include "base/core/effort.h"
#include "template/marshal/codec.h"

enum { STEPS_PER_DIAG = 400 }; /* each is traced to its cause */

typedef struct {
    const ChartRun *run;
    Arena *arena, *scratch;
    const CiFault *fault;
    Str page; /* the only one that is rendered; empty for all */
    Value values;
    CiBudget left;
} Shrinker;

static Str cause_key(Arena *a, const char *rule, Str file, uint32_t line)
{
    return str_format(a, "%s %u %.*s", rule, line, STR_ARG(file));
}

Str ci_cause_of_finding(Arena *a, const Finding *f)
{
    return cause_key(a, f->rule, f->at.file, f->at.line);
}

Str ci_cause_of_diag(Arena *a, const Diag *d)
{
    Span at = diag_blamed_span(d, a);
    if (!at.source)
        return str_from(d->rule);
    return cause_key(a, d->rule, at.source->path, source_position(at.source, at.start).line);
}

uint64_t ci_steps_of(const Evaluation *e)
{
    return (e->prepared ? *e->helm.steps : 0) + STEPS_PER_DIAG * e->diags.list.len;
}

static bool still_shows(Shrinker *s)
{
    Arena *a = s->scratch;
    const Evaluation *e = s->page.len ? chart_evaluate_file(s->run, a, s->values, s->page)
                                      : chart_evaluate(s->run, a, s->values, EVALUATE_STRUCTURE);
    s->left.renders -= s->left.renders > 0;
    s->left.steps -= MIN(s->left.steps, ci_steps_of(e));
    bool shows = false;
    VEC_EACH (d, &e->diags.list)
        shows = shows || (str_starts(s->fault->cause, str_from((*d)->rule)) &&
                          str_eq(ci_cause_of_diag(a, *d), s->fault->cause));
    shows &=
        e->refusals.len == 0 || str_starts(s->fault->cause, str_from(e->refusals.items[0]->rule));
    arena_reset(a);
    return shows;
}

static bool has_budget(const Shrinker *s)
{
    return s->left.renders && s->left.steps >= s->fault->steps;
}

/* Takes out of `map`, a part of the values, each of `entries` without which the fault still
 * shows. Most are not needed, so they are tried by halves. */
static void shrink(Shrinker *s, ValueMap *map, const ValueEntry *entries, size_t count)
{
    if (!count || !has_budget(s))
        return;
    for (size_t i = 0; i < count; i++)
        value_map_remove(map, entries[i].key);
    if (still_shows(s))
        return;
    for (size_t i = 0; i < count; i++)
        value_map_put(s->arena, map, entries[i].key, entries[i].value);
    if (count > 1) {
        shrink(s, map, entries, count / 2);
        shrink(s, map, entries + count / 2, count - count / 2);
    } else if (entries->value.kind == VALUE_MAP) {
        ValueMap *inner = entries->value.as.map;
        shrink(s, inner, value_map_sorted(s->arena, inner), inner->len);
    }
}

static void shrink_from(Shrinker *s, Value values)
{
    s->values = value_deep_copy(s->arena, values);
    ValueMap *map = s->values.as.map;
    shrink(s, map, value_map_sorted(s->arena, map), map->len);
}

/* One page renders in a fraction of the time, but only the whole chart can confirm the result. */
static bool shrink_by_page(Shrinker *s)
{
    const CiFault *fault = s->fault;
    s->page = fault->page;
    s->values = fault->values;
    bool shows = s->page.len && has_budget(s) && still_shows(s);
    if (shows)
        shrink_from(s, fault->values);
    s->page = S("");
    return shows && still_shows(s);
}

enum { WITNESS_EFFORT_PER_BYTE = 20 };

Str ci_witness(const ChartRun *run, Arena *a, const CiFault *fault, CiBudget budget)
{
    Shrinker s = {
        .run = run, .arena = a, .scratch = arena_child(a), .fault = fault, .left = budget};
    Str json = {0}, why;
    if (!shrink_by_page(&s))
        shrink_from(&s, fault->values);
    arena_release(s.scratch);
    codec_to_json(a, s.values, CODEC_JSON_RAW, &json, &why);
    effort_spend(WITNESS_EFFORT_PER_BYTE * json.len, "writing the witnesses of its test values");
    return json;
}
