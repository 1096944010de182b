/* Turns a loaded chart into units and templates. */
#include "helm/chart/engine.h"

#include "base/core/map.h"
#include "base/os/path.h"
#include "helm/chart/metadata.h"
#include "helm/chart/session.h"
#include "helm/chart/values.h"

typedef struct {
    HelmEngine *engine;
    bool provenance;
    HelmError *error;
} Builder;

static bool dependency_selects(Arena *a, const ChartDependency *dependency, const Chart *chart)
{
    return str_eq(dependency->name, chart->metadata.name) &&
           metadata_version_fits(a, dependency->version, chart->metadata.version);
}

static bool is_declared(Arena *a, const Chart *parent, const Chart *subchart)
{
    VEC_EACH (dependency, &parent->metadata.dependencies)
        if (dependency_selects(a, dependency, subchart))
            return true;
    return false;
}

static const Chart *selected_chart(Arena *a, const Chart *parent, const ChartDependency *dependency)
{
    VEC_EACH (subchart, &parent->subcharts)
        if (dependency_selects(a, dependency, *subchart))
            return *subchart;
    return NULL;
}

static void link_to_parent(Arena *a, HelmUnit *unit, HelmUnit *parent)
{
    unit->parent = parent;
    unit->full_path =
        str_format(a, "%.*s/charts/%.*s", STR_ARG(parent->full_path), STR_ARG(unit->name));
    VEC_EACH (key, &parent->prefix)
        VEC_PUSH(a, &unit->prefix, *key);
    VEC_PUSH(a, &unit->prefix, unit->name);
    VEC_EACH (sibling, &parent->children)
        unit->repeat = unit->repeat || (*sibling)->chart == unit->chart;
    VEC_PUSH(a, &parent->children, unit);
    if (!parent->resolved)
        return;
    /* By name alone: a condition also holds for a subchart whose version does not fit. */
    VEC_EACH (dependency, &parent->chart->metadata.dependencies)
        if (str_eq(dependency_key(dependency), unit->name))
            unit->dependency = dependency;
}

static bool add_unit(Builder *b, HelmUnit *parent, const Chart *chart, Str name);

/* Helm's order: the subcharts that no dependency selects, then one for each dependency. */
static bool add_children(Builder *b, HelmUnit *unit)
{
    Arena *a = b->engine->arena;
    const Chart *chart = unit->chart;
    VEC_EACH (subchart, &chart->subcharts)
        if (!(unit->resolved && is_declared(a, chart, *subchart)) &&
            !add_unit(b, unit, *subchart, (*subchart)->metadata.name))
            return false;
    if (!unit->resolved)
        return true;
    VEC_EACH (dependency, &chart->metadata.dependencies) {
        const Chart *selected = selected_chart(a, chart, dependency);
        if (selected && !add_unit(b, unit, selected, dependency_key(dependency)))
            return false;
    }
    return true;
}

static bool add_unit(Builder *b, HelmUnit *parent, const Chart *chart, Str name)
{
    HelmEngine *engine = b->engine;
    Arena *a = engine->arena;
    if (engine->units.len == HELM_UNIT_LIMIT || chart->metadata.dependencies.len > HELM_UNIT_LIMIT)
        return helm_unreadable(a, b->error, chart->path, "the chart has more than %d subcharts",
                               HELM_UNIT_LIMIT);
    HelmUnit *unit = NEW(a, HelmUnit);
    *unit = (HelmUnit){.index = engine->units.len, .chart = chart, .name = name, .full_path = name};
    unit->resolved = chart->metadata.lists_dependencies && (!parent || parent->resolved);
    VEC_PUSH(a, &engine->units, unit);
    if (parent)
        link_to_parent(a, unit, parent);
    if (b->provenance)
        unit->place = lineage_key(a, parent ? parent->place : NULL, parent ? name : S("Values"),
                                  (Span){0}, (Span){0});
    return values_from_documents(a, &chart->values, unit->place, &unit->defaults, b->error) &&
           add_children(b, unit);
}

/* The deepest first, so that a parent's defines replace its subcharts'. */
static int compare_templates(const void *left, const void *right)
{
    const HelmTemplate *l = left, *r = right;
    size_t l_depth = str_count_char(l->name, '/'), r_depth = str_count_char(r->name, '/');
    if (l_depth != r_depth)
        return l_depth > r_depth ? -1 : 1;
    return str_cmp(r->name, l->name);
}

static HelmRole role_of(const ChartFile *file)
{
    if (str_starts(path_base(file->name), S("_")))
        return HELM_PARTIAL;
    return str_ends(file->name, S("NOTES.txt")) ? HELM_NOTES : HELM_MANIFEST;
}

static void add_templates(HelmEngine *engine)
{
    Arena *a = engine->arena;
    Map seen = {0}; /* two subcharts of one name: the later one's files stand */
    for (size_t i = engine->units.len; i-- > 0;) {
        const HelmUnit *unit = engine->units.items[i];
        VEC_EACH (file, &unit->chart->templates) {
            HelmTemplate template = {.unit = unit, .file = file, .role = role_of(file)};
            template.name = str_join(a, (Str[]){unit->full_path, file->name}, 2, S("/"));
            if ((template.role == HELM_PARTIAL || !chart_is_library(unit->chart)) &&
                map_add(a, &seen, template.name))
                VEC_PUSH(a, &engine->templates, template);
        }
    }
    sort_items(engine->templates.items, engine->templates.len, sizeof(HelmTemplate),
               compare_templates);
    for (size_t i = 0; i < engine->templates.len; i++)
        engine->templates.items[i].index = i;
}

HelmEngine *helm_engine_new(Arena *a, const Chart *chart, int helm_version, bool provenance,
                            HelmError *error)
{
    HelmEngine *engine = NEW(a, HelmEngine);
    engine->arena = a;
    engine->helm_version = helm_version;
    engine->parse.functions = helm_functions(a, helm_version);
    Builder b = {.engine = engine, .provenance = provenance, .error = error};
    if (!add_unit(&b, NULL, chart, chart->metadata.name))
        return NULL;
    add_templates(engine);
    return engine;
}
