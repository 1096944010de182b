/* Puts the keys of the file, at every depth, to the bisection. */
#include "search/ci/ci_witness.h"

#include "base/core/effort.h"
#include "search/trial/bisect.h"
#include "template/marshal/codec.h"

enum { STEPS_PER_DIAG = 400 }; /* each is traced to its cause */

typedef struct {
    const ValueEntry *entry;
    size_t end; /* the keys inside it come next, up to this one */
} CiKey;

typedef struct {
    const ChartRun *run;
    Arena *arena, *scratch;
    const CiFault *fault;
    Str page; /* the only one that is rendered; empty for all */
    VEC(CiKey) keys;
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

static void list_keys(Shrinker *s, const ValueMap *map)
{
    const ValueEntry *entries = value_map_sorted(s->arena, map);
    for (size_t i = 0; i < map->len; i++) {
        size_t own = s->keys.len;
        VEC_PUSH(s->arena, &s->keys, (CiKey){&entries[i]});
        if (entries[i].value.kind == VALUE_MAP)
            list_keys(s, entries[i].value.as.map);
        s->keys.items[own].end = s->keys.len;
    }
}

/* `value` with only the kept keys, if it is a map. Its own are those from `first` up to `end`. */
static Value kept_part(const Shrinker *s, Arena *a, Value value, const bool *keep, size_t first,
                       size_t end)
{
    if (value.kind != VALUE_MAP)
        return value;
    value.as.map = value_map_new(a, 0);
    for (size_t i = first; i < end; i = s->keys.items[i].end) {
        const CiKey *key = &s->keys.items[i];
        if (keep[i])
            value_map_put(a, value.as.map, key->entry->key,
                          kept_part(s, a, key->entry->value, keep, i + 1, key->end));
    }
    return value;
}

static bool still_shows(Shrinker *s, Value values)
{
    Arena *a = s->scratch;
    const Evaluation *e = s->page.len ? chart_evaluate_file(s->run, a, values, s->page)
                                      : chart_evaluate(s->run, a, values, EVALUATE_STRUCTURE);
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

static bool has_budget(void *shrinker)
{
    const Shrinker *s = shrinker;
    return s->left.renders && s->left.steps >= s->fault->steps;
}

static bool shows_with(void *shrinker, const bool *keep)
{
    Shrinker *s = shrinker;
    return still_shows(s, kept_part(s, s->scratch, s->fault->values, keep, 0, s->keys.len));
}

static bool holds(void *shrinker, size_t outer, size_t inner)
{
    return inner < ((Shrinker *)shrinker)->keys.items[outer].end;
}

static Value shrink_values(Shrinker *s)
{
    const bool *keep =
        bisect(s->arena, &(Bisection){s->keys.len, s, shows_with, holds, has_budget});
    return kept_part(s, s->arena, s->fault->values, keep, 0, s->keys.len);
}

/* One page renders in a fraction of the time, but only the whole chart can confirm the result. */
static Value shrink_by_page_first(Shrinker *s)
{
    s->page = s->fault->page;
    bool shows = s->page.len && has_budget(s) && still_shows(s, s->fault->values);
    Value values = shows ? shrink_values(s) : value_nil();
    s->page = S("");
    return shows && still_shows(s, values) ? values : shrink_values(s);
}

enum { WITNESS_EFFORT_PER_BYTE = 20 };

Str ci_witness(const ChartRun *run, Arena *a, const CiFault *fault, CiBudget budget)
{
    Shrinker s = {
        .run = run, .arena = a, .scratch = arena_child(a), .fault = fault, .left = budget};
    Str json = {0}, why;
    list_keys(&s, fault->values.as.map);
    Value values = shrink_by_page_first(&s);
    arena_release(s.scratch);
    codec_to_json(a, values, CODEC_JSON_RAW, &json, &why);
    effort_spend(WITNESS_EFFORT_PER_BYTE * json.len, "writing the witnesses of its test values");
    return json;
}
