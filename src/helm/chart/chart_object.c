/* .Chart: a struct in Helm 3, a map with the same names in Helm 4. */
#include "helm/chart/dependencies.h"
#include "helm/chart/fields.h"
#include "helm/chart/metadata.h"
#include "helm/chart/objects.h"

static const GoField maintainer_fields[] = {
    {"Name", "name", true}, {"Email", "email", true}, {"URL", "url", true}};

static const GoField dependency_fields[] = {{"Name", "name", false},
                                            {"Version", "version", true},
                                            {"Repository", "repository", false},
                                            {"Condition", "condition", true},
                                            {"Tags", "tags", true},
                                            {"Enabled", "enabled", true},
                                            {"ImportValues", "import-values", true},
                                            {"Alias", "alias", true}};

static const GoField chart_fields[] = {{"Name", "name", true},
                                       {"Home", "home", true},
                                       {"Sources", "sources", true},
                                       {"Version", "version", true},
                                       {"Description", "description", true},
                                       {"Keywords", "keywords", true},
                                       {"Maintainers", "maintainers", true},
                                       {"Icon", "icon", true},
                                       {"APIVersion", "apiVersion", true},
                                       {"Condition", "condition", true},
                                       {"Tags", "tags", true},
                                       {"AppVersion", "appVersion", true},
                                       {"Deprecated", "deprecated", true},
                                       {"Annotations", "annotations", true},
                                       {"KubeVersion", "kubeVersion", true},
                                       {"Dependencies", "dependencies", true},
                                       {"Type", "type", true},
                                       {"IsRoot", NULL, false}};

#define STRUCT_TYPE(text, kind_text, array, count)                                     \
    .name = (text), .kind_name = (kind_text), .kind = VALUE_OBJECT, .fields = (array), \
    .field_count = (count)

static const GoType maintainer_type = {
    STRUCT_TYPE("*chart.Maintainer", "ptr", maintainer_fields, COUNT(maintainer_fields))};
static const GoType dependency_type = {
    STRUCT_TYPE("*chart.Dependency", "ptr", dependency_fields, COUNT(dependency_fields))};
static const GoType metadata_type = {
    STRUCT_TYPE("chart.Metadata", "struct", chart_fields, COUNT(chart_fields) - 1)};
static const GoType maintainers_type = {.name = "[]*chart.Maintainer",
                                        .kind_name = "slice",
                                        .kind = VALUE_LIST,
                                        .element = &maintainer_type};
static const GoType dependencies_type = {.name = "[]*chart.Dependency",
                                         .kind_name = "slice",
                                         .kind = VALUE_LIST,
                                         .element = &dependency_type};

/* The embedded struct, which a template may also name. */
static Value chart_metadata(Call *call)
{
    return value_object(&metadata_type, call->receiver.as.object);
}

static const Function chart_methods[] = {FUNCTION("Metadata", chart_metadata, NULL)};

static const GoType chart_type = {STRUCT_TYPE("struct { chart.Metadata; IsRoot bool }", "struct",
                                              chart_fields, COUNT(chart_fields)),
                                  .methods = chart_methods, .method_count = COUNT(chart_methods)};

typedef struct {
    Arena *arena;
    bool as_maps;
} Builder;

static Value record(const Builder *b, const GoType *type, const Value *fields)
{
    if (!b->as_maps)
        return object_struct(b->arena, type, fields);
    ValueMap *map = value_map_new(b->arena, type->field_count);
    for (size_t i = 0; i < type->field_count; i++)
        value_map_put(b->arena, map, str_from(type->fields[i].name), fields[i]);
    return value_map(&go_map, map);
}

static Value slice(const Builder *b, const GoType *type, const ListBuilder *items)
{
    Value list = list_finish(b->as_maps ? &go_list : type, items);
    list.is_nil = !b->as_maps && items->len == 0;
    return list;
}

static Value strings(const Builder *b, const StrVec *texts)
{
    ListBuilder items = {0};
    VEC_EACH (text, texts)
        list_push(b->arena, &items, value_string(*text));
    return slice(b, &go_string_list, &items);
}

static Value annotations(const Builder *b, const Node *node)
{
    Value map = value_map(&go_string_map, value_map_new(b->arena, node_count(node)));
    NODE_EACH_PAIR (pair, node)
        value_map_put(b->arena, map.as.map, node_text(&pair->key),
                      value_string(fields_scalar_text(b->arena, &pair->value)));
    map.is_nil = !node;
    return map;
}

static Value maintainers(const Builder *b, const ChartMetadata *metadata)
{
    ListBuilder items = {0};
    VEC_EACH (m, &metadata->maintainers) {
        Value fields[] = {value_string(m->name), value_string(m->email), value_string(m->url)};
        list_push(b->arena, &items, record(b, &maintainer_type, fields));
    }
    return slice(b, &maintainers_type, &items);
}

static Value imports(const Builder *b, const Node *list)
{
    ListBuilder items = {0};
    NODE_EACH_ITEM (item, list) {
        Import import;
        if (!dependencies_read_import(b->arena, item, &import))
            continue;
        ValueMap *map = value_map_new(b->arena, 2);
        value_map_put(b->arena, map, S("child"), value_string(import.child));
        value_map_put(b->arena, map, S("parent"), value_string(import.parent));
        list_push(b->arena, &items, value_map(&go_string_map, map));
    }
    return slice(b, &go_list, &items);
}

static Value dependencies(const Builder *b, const HelmUnit *unit, const bool *switched_on)
{
    const ChartMetadata *metadata = &unit->chart->metadata;
    ListBuilder items = {0};
    for (size_t i = 0; i < metadata->dependencies.len; i++) {
        const ChartDependency *d = &metadata->dependencies.items[i];
        if (unit->resolved && !switched_on[i])
            continue;
        Value fields[] = {value_string(unit->resolved ? dependency_key(d) : d->name),
                          value_string(d->version),
                          value_string(d->repository),
                          value_string(d->condition),
                          strings(b, &d->tags),
                          value_bool(unit->resolved || d->enabled),
                          imports(b, d->import_values),
                          value_string(d->alias)};
        list_push(b->arena, &items, record(b, &dependency_type, fields));
    }
    return slice(b, &dependencies_type, &items);
}

Value object_chart(Arena *a, const HelmUnit *unit, const bool *switched_on, int helm_version)
{
    const ChartMetadata *m = &unit->chart->metadata;
    Builder b = {.arena = a, .as_maps = helm_version >= 4};
    Value fields[] = {value_string(unit->name),
                      value_string(m->home),
                      strings(&b, &m->sources),
                      value_string(m->version),
                      value_string(m->description),
                      strings(&b, &m->keywords),
                      maintainers(&b, m),
                      value_string(m->icon),
                      value_string(m->api_version),
                      value_string(m->condition),
                      value_string(m->tags),
                      value_string(m->app_version),
                      value_bool(m->deprecated),
                      annotations(&b, m->annotations),
                      value_string(m->kube_version),
                      dependencies(&b, unit, switched_on),
                      value_string(m->type),
                      value_bool(!unit->parent)};
    const Lineage *place = object_place(a, NULL, "Chart");
    for (size_t i = 0; i < COUNT(fields); i++)
        fields[i].lineage = object_place(a, place, chart_fields[i].name);
    Value chart = record(&b, &chart_type, fields);
    chart.lineage = place;
    return chart;
}
