/* Reads a chart's metadata and applies the rules by which Helm refuses to load it. */
#include "helm/chart/metadata.h"

#include "base/core/map.h"
#include "helm/chart/fields.h"
#include "syntax/semver/semver.h"

/* Helm turns white space into blanks and drops what cannot be printed. */
static Str sanitize(Arena *a, Str text)
{
    char *out = arena_bytes(a, text.len + 1);
    size_t len = 0;
    for (size_t i = 0; i < text.len; i++) {
        unsigned char c = (unsigned char)text.ptr[i];
        if (char_is_space(c))
            out[len++] = ' ';
        else if (c >= ' ' && c != 0x7f)
            out[len++] = (char)c;
    }
    return (Str){out, len};
}

static Str clean_string(Fields *f, const Node *map, const char *key)
{
    return sanitize(f->arena, fields_string(f, map, key));
}

static StrVec clean_strings(Fields *f, const Node *map, const char *key)
{
    StrVec items = fields_strings(f, map, key);
    VEC_EACH (item, &items)
        *item = sanitize(f->arena, *item);
    return items;
}

/* The list under `key`, whose items must all be maps. */
static const Node *list_of_maps(Fields *f, const Node *map, const char *key)
{
    const Node *list =
        fields_expect(f, fields_find(map, key), NODE_LIST, str_format(f->arena, "`%s`", key).ptr);
    NODE_EACH_ITEM (item, list) {
        if (node_is_map(item) || f->failed)
            continue;
        helm_invalid(f->arena, f->error, item->span,
                     "an item of `%s` is %s, where Helm needs a map", key, node_kind_name(item));
        f->failed = true;
    }
    return list;
}

/* An item of `dependencies`, which is the same in Chart.yaml and in its lock file. */
static ChartDependency read_dependency(Fields *f, const Node *item)
{
    const Node *name = fields_find(item, "name");
    return (ChartDependency){
        .name = clean_string(f, item, "name"),
        .version = clean_string(f, item, "version"),
        .repository = clean_string(f, item, "repository"),
        .condition = clean_string(f, item, "condition"),
        .alias = fields_string(f, item, "alias"),
        .tags = clean_strings(f, item, "tags"),
        .enabled = fields_bool(f, item, "enabled"),
        .import_values =
            fields_expect(f, fields_find(item, "import-values"), NODE_LIST, "`import-values`"),
        .at = name ? name->span : item->span,
    };
}

static void read_dependencies(Fields *f, const Node *root, ChartMetadata *m)
{
    const Node *list = list_of_maps(f, root, "dependencies");
    if (!list)
        return;
    m->lists_dependencies = true;
    m->dependencies.len = 0;
    NODE_EACH_ITEM (item, list)
        VEC_PUSH(f->arena, &m->dependencies, read_dependency(f, item));
}

static void read_fields(Fields *f, const Node *root, ChartMetadata *m)
{
    m->api_version = fields_string(f, root, "apiVersion");
    m->name = clean_string(f, root, "name");
    m->version = fields_string(f, root, "version");
    m->app_version = clean_string(f, root, "appVersion");
    m->kube_version = clean_string(f, root, "kubeVersion");
    m->type = fields_string(f, root, "type");
    m->description = clean_string(f, root, "description");
    m->home = clean_string(f, root, "home");
    m->icon = clean_string(f, root, "icon");
    m->condition = clean_string(f, root, "condition");
    m->tags = clean_string(f, root, "tags");
    m->sources = clean_strings(f, root, "sources");
    m->keywords = clean_strings(f, root, "keywords");
    m->deprecated = fields_bool(f, root, "deprecated");
    m->annotations = fields_string_map(f, root, "annotations");
    const Node *maintainers = list_of_maps(f, root, "maintainers");
    NODE_EACH_ITEM (item, maintainers)
        VEC_PUSH(f->arena, &m->maintainers,
                 (ChartMaintainer){clean_string(f, item, "name"), clean_string(f, item, "email"),
                                   clean_string(f, item, "url")});
    read_dependencies(f, root, m);
    if (m->api_version.len == 0)
        m->api_version = S("v1");
}

static bool validate_dependencies(Arena *a, const ChartMetadata *m, HelmError *error)
{
    Map seen = {0};
    VEC_EACH (d, &m->dependencies) {
        if (!str_is_alnum_or(d->alias, "_-"))
            return helm_invalid(a, error, d->at,
                                "the alias `%.*s` may hold only letters, digits, `-` and `_`",
                                STR_ARG(d->alias));
        if (!map_add(a, &seen, dependency_key(d)))
            return helm_invalid(a, error, d->at,
                                "more than one dependency has the name or alias `%.*s`",
                                STR_ARG(dependency_key(d)));
    }
    return true;
}

static Span field_span(const Source *source, const ChartMetadata *m, const char *key)
{
    const Node *node = fields_find(m->root, key);
    return node ? node->span : span_of(source, 0, 0);
}

static bool validate(Arena *a, const Source *source, const ChartMetadata *m, HelmError *error)
{
    Semver version;
    if (m->name.len == 0)
        return helm_invalid(a, error, field_span(source, m, "name"), "the chart has no `name`");
    if (str_contains(m->name, S("/")))
        return helm_invalid(a, error, field_span(source, m, "name"),
                            "a chart's name cannot hold a `/`");
    if (m->version.len == 0)
        return helm_invalid(a, error, field_span(source, m, "version"),
                            "the chart has no `version`");
    if (!semver_parse(m->version, &version, NULL))
        return helm_invalid(a, error, field_span(source, m, "version"),
                            "the chart's version `%.*s` is not a semantic version such as 1.2.3",
                            STR_ARG(m->version));
    if (!STR_IN(m->type, "", "application", "library"))
        return helm_invalid(a, error, field_span(source, m, "type"),
                            "a chart's type is `application` or `library`, not `%.*s`",
                            STR_ARG(m->type));
    return validate_dependencies(a, m, error);
}

static const Node *load_map(Fields *f, const Source *source)
{
    YamlError yaml;
    const Node *root = yaml_load(f->arena, source, &yaml);
    if (!root && !f->failed)
        f->failed = !helm_syntax_error(f->error, &yaml);
    return fields_expect(f, root, NODE_MAP, "this file");
}

bool metadata_read(Arena *a, const Source *chart_yaml, const Source *requirements,
                   ChartMetadata *out, HelmError *error)
{
    Fields f = {.arena = a, .error = error};
    *out = (ChartMetadata){.root = load_map(&f, chart_yaml)};
    read_fields(&f, out->root, out);
    if (requirements)
        read_dependencies(&f, load_map(&f, requirements), out);
    return !f.failed && validate(a, chart_yaml, out, error);
}

/* Helm writes the lock in the order of Chart.yaml, where one chart may stand twice under aliases.
 */
static void lock_versions(Arena *a, const Node *list, ChartMetadata *metadata)
{
    Map by_name = {0};
    NODE_EACH_ITEM (item, list) {
        StrVec *versions = MAP_ENSURE(a, &by_name, node_text_at(item, "name"), StrVec);
        VEC_PUSH(a, versions, node_text_at(item, "version"));
    }
    VEC_EACH (dependency, &metadata->dependencies) {
        StrVec *versions = map_get(&by_name, dependency->name);
        if (!versions || !versions->len)
            continue;
        if (metadata_version_fits(a, str_or(dependency->version, S("*")), versions->items[0]))
            dependency->locked = versions->items[0];
        versions->items++;
        versions->len--;
    }
}

bool metadata_read_lock(Arena *a, const Source *lock, ChartMetadata *metadata, HelmError *error)
{
    Fields f = {.arena = a, .error = error};
    const Node *root = load_map(&f, lock), *generated = fields_find(root, "generated");
    fields_string(&f, root, "digest");
    const Node *list =
        fields_expect(&f, fields_find(root, "dependencies"), NODE_LIST, "`dependencies`");
    NODE_EACH_ITEM (item, list)
        if (fields_expect(&f, item, NODE_MAP, "an item of `dependencies`"))
            read_dependency(&f, item);
    if (!f.failed && generated && !node_is_null(generated) &&
        !str_starts(str_drop(node_text(generated), strlen("2006-01-02")), S("T")))
        return helm_invalid(a, error, generated->span,
                            "`generated` must be a time such as \"2024-01-31T12:00:00Z\"");
    lock_versions(a, list, metadata);
    return !f.failed;
}

bool metadata_version_fits(Arena *a, Str constraint, Str version)
{
    Semver parsed;
    SemverConstraint range = {0};
    Str why;
    return semver_constraint_parse(a, constraint, &range, &why) &&
           semver_parse(version, &parsed, NULL) && semver_satisfies(&parsed, &range);
}
