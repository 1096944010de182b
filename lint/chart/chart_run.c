/* What rules and the explorer both work out about a chart. */
#include "lint/chart/chart_run.h"

#include "helm/chart/values.h"

KeyPath unit_prefix(Arena *a, const HelmUnit *unit)
{
    KeyPath prefix = {0};
    VEC_EACH (key, &unit->prefix)
        prefix = keypath_key(a, prefix, *key);
    return prefix;
}

/* The first condition that has a value decides; with none, a tag does. */
KeyPath unit_switch(Arena *a, const HelmUnit *unit)
{
    const ChartDependency *dependency = unit->dependency;
    Str first, others;
    if (!dependency || !unit->parent)
        return (KeyPath){0};
    str_cut(dependency->condition, ',', &first, &others);
    if (str_trim(first).len)
        return keypath_dotted(a, unit_prefix(a, unit->parent), str_trim(first));
    if (dependency->tags.len)
        return keypath_key(a, S("tags\0"), dependency->tags.items[0]);
    return (KeyPath){0};
}

Usage *release_usage(Arena *a, const HelmRelease *release)
{
    Usage *usage = usage_new(a, release->set, true);
    VEC_EACH (template, &release->engine->templates) {
        if (!template->parsed)
            usage->complete = false;
        else if (helm_renders(release, template))
            usage_add(usage, template->parsed->root, unit_prefix(a, template->unit));
    }
    return usage;
}

/* `redis.enabled` gives {redis: {enabled: true}}. */
static Value switched_on(Arena *a, KeyPath path)
{
    Value value = value_bool(true);
    for (; path.len; path = keypath_parent(path)) {
        Value map = values_empty(a);
        value_map_put(a, map.as.map, keypath_name(path), value);
        value = map;
    }
    return value;
}

const Usage *chart_usage(const ChartRun *run, Arena *a)
{
    if (run->usage)
        return run->usage;
    HelmSession *session = helm_session_new(a, run->engine);
    HelmRelease release;
    HelmError error;
    if (!helm_prepare(session, a, run->given, &run->target, &release, &error))
        return NULL;
    Value values = run->given;
    bool switched = false;
    VEC_EACH (unit, &run->engine->units) {
        KeyPath path = unit_switch(a, *unit);
        if (!release.enabled[(*unit)->index] && path.len) {
            values = values_merge(a, values, switched_on(a, path));
            switched = true;
        }
    }
    if (switched && !helm_prepare(session, a, values, &run->target, &release, &error))
        return NULL;
    return release_usage(a, &release);
}

static void *build_usage(Lint *lint, Arena *a)
{
    return (void *)chart_usage(lint->chart, a);
}

const Usage *lint_chart_usage(Lint *lint)
{
    return lint_shared(lint, "usage", build_usage);
}

Span chart_file_start(Arena *a, const ChartFile *file)
{
    const Source *source;
    HelmError error;
    if (!chart_file_load(a, file, &source, &error))
        source = source_new(a, file->path, S(""));
    return span_of(source, 0, 0);
}
