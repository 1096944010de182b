/* Gathers what the explorer needs to know about a chart. */
#include "search/branches/values/subject.h"

#include "helm/chart/values.h"
#include "search/branches/values/examples.h"

static Scenario unit_switches(Arena *a, const HelmUnit *unit, const bool *enabled)
{
    Scenario switches = {0};
    for (; unit && !enabled[unit->index]; unit = unit->parent) {
        Choice on = {.path = unit_switch(a, unit), .value = value_bool(true)};
        if (on.path.len)
            switches = scenario_join(a, switches, scenario_of(a, on));
    }
    return switches;
}

static void add_templates(Arena *a, Subject *subject, const HelmRelease *release,
                          const Scenario *switches)
{
    Map seen = {0};
    VEC_EACH (template, &subject->chart->engine->templates) {
        if (!template->parsed)
            continue;
        if (map_add(a, &seen, template->source->path))
            VEC_PUSH(a, &subject->files, template->parsed);
        if (!helm_renders(release, template))
            continue;
        VEC_PUSH(a, &subject->pages,
                 (Page){.template = template->parsed->root,
                        .helm = template,
                        .switches = switches[template->unit->index],
                        .is_notes = template->role == HELM_NOTES});
    }
    subject->usage = release_usage(a, release);
}

static void add_scopes(Arena *a, Subject *subject)
{
    VEC_EACH (each, &subject->chart->engine->units) {
        const HelmUnit *unit = *each;
        ValuesDocs scope = {.prefix = unit_prefix(a, unit),
                            .schema = unit->schema,
                            .source = unit->chart->values_source};
        examples_index(a, &scope);
        if (!unit->parent)
            examples_load_samples(a, &scope, unit->chart, subject->chart->input->tree);
        VEC_PUSH(a, &subject->scopes, scope);
    }
}

static void find_nullable(Arena *a, Subject *subject, const Slot *slot, Value map, KeyPath path)
{
    MAP_EACH (child, &slot->children) {
        const Value *value = value_map_get(map.as.map, child->key);
        if (!value || value->kind != VALUE_MAP)
            continue;
        Choice null = {.path = keypath_key(a, path, child->key), .basis = BASIS_NULLED};
        if (value->as.map->len)
            find_nullable(a, subject, child->value, *value, null.path);
        else if (slot_has(child->value, USE_NIL_GUARDED) && !str_is(child->key, "global"))
            subject->nullable = scenario_join(a, subject->nullable, scenario_of(a, null));
    }
}

Subject *subject_of_chart(const ChartRun *run, Arena *a)
{
    HelmSession *session = helm_session_new(a, run->engine);
    HelmRelease release;
    HelmError error;
    if (!helm_prepare(session, a, run->given, &run->target, &release, &error))
        return NULL;

    Scenario *switches = NEW_ARRAY(a, Scenario, run->engine->units.len), all = {0};
    VEC_EACH (unit, &run->engine->units) {
        switches[(*unit)->index] = unit_switches(a, *unit, release.enabled);
        all = scenario_join(a, all, switches[(*unit)->index]);
    }
    if (all.len) {
        Value on = scenario_overlay(a, all, release.values, values_empty(a).lineage, NULL);
        if (!helm_prepare(session, a, values_merge(a, run->given, on), &run->target, &release,
                          &error))
            return NULL;
    }

    Subject *subject = NEW(a, Subject);
    *subject = (Subject){.context = run->context,
                         .chart = run,
                         .marker = {.text = S("")},
                         .set = release.set,
                         .effort = NEW(a, _Atomic uint64_t),
                         .values = release.values,
                         .root = values_empty(a).lineage,
                         .branch_count = run->engine->branch_count};
    add_templates(a, subject, &release, switches);
    find_nullable(a, subject, &subject->usage->root, subject->values, (KeyPath){0});
    add_scopes(a, subject);
    return subject;
}

void subject_add_crds(Subject *subject, Arena *a)
{
    const ChartRun *run = subject->chart;
    VEC_APPEND(a, &subject->crds, &run->rendered_crds);
    for (size_t i = 0; i < run->engine->units.len; i++)
        VEC_APPEND(a, &subject->crds, &run->crds[i]);
}

Value subject_default(const Subject *subject, KeyPath path)
{
    const Value *value = subject->chart ? keypath_find(&subject->values, path) : NULL;
    return value ? *value : value_nil();
}

const ValuesDocs *subject_scope(const Subject *subject, KeyPath path)
{
    for (size_t i = subject->scopes.len; i-- > 0;)
        if (str_starts(path, subject->scopes.items[i].prefix))
            return &subject->scopes.items[i];
    return NULL;
}
