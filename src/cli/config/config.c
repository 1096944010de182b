/* Two passes: the tables check the config's shape, then each text is checked for its meaning. */
#include "cli/config/config.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "cli/config/paths.h"
#include "kube/version.h"
#include "lint/engine.h"
#include "lint/rule_names.h"
#include "syntax/yaml/load.h"

#define CHART_FIELD(...) RECORD_FIELD(ChartConfig, __VA_ARGS__)
#define CONFIG_FIELD(...) RECORD_FIELD(Config, __VA_ARGS__)

static const RecordField chart_fields[] = {
    CHART_FIELD("path", glob, RECORD_TEXT, .required = true),
    CHART_FIELD("values", values, RECORD_TEXTS),
    CHART_FIELD("release", release, RECORD_TEXT),
    CHART_FIELD("namespace", namespace, RECORD_TEXT),
    CHART_FIELD("kube-versions", kube_versions, RECORD_TEXTS),
    CHART_FIELD("api-versions", api_versions, RECORD_TEXTS),
    CHART_FIELD("helm-version", helm_version, RECORD_TEXT),
    {0},
};
static const RecordType chart_type = {"a chart's entry", sizeof(ChartConfig), chart_fields};

/* The fields of kind RECORD_SKIP are read below. */
static const RecordField config_fields[] = {
    CONFIG_FIELD("version", file, RECORD_SKIP),
    CONFIG_FIELD("exclude", exclude, RECORD_TEXTS),
    CONFIG_FIELD("fail-on", fail_on, RECORD_TEXT),
    CONFIG_FIELD("severity", severities, RECORD_SKIP),
    CONFIG_FIELD("baseline", baseline, RECORD_TEXT),
    CONFIG_FIELD("rules", rule_dirs, RECORD_TEXTS),
    CONFIG_FIELD("facts", facts, RECORD_TEXTS),
    CONFIG_FIELD("crds", crds, RECORD_TEXTS),
    CONFIG_FIELD("schemas", schemas, RECORD_TEXTS),
    CONFIG_FIELD("assume", assume, RECORD_TEXT),
    CONFIG_FIELD("images", images, RECORD_SKIP),
    CONFIG_FIELD("operator-functions", operator_functions, RECORD_SKIP),
    CONFIG_FIELD("kube-version", kube_version, RECORD_TEXT),
    CONFIG_FIELD("api-versions", api_versions, RECORD_TEXTS),
    CONFIG_FIELD("helm-version", helm_version, RECORD_TEXT),
    CONFIG_FIELD("namespace", namespace, RECORD_TEXT),
    CONFIG_FIELD("charts", charts, RECORD_SEVERAL, .of = &chart_type),
    {0},
};
static const RecordType config_type = {"the config", sizeof(Config), config_fields};

static bool check_fail_on(ConfigReader *r, const Node *written, Str *out)
{
    return STR_IN(*out, "error", "warning", "note", "never") ||
           config_refuse(r, written, "is not error, warning, note or never");
}

static bool check_assume(ConfigReader *r, const Node *written, Str *out)
{
    return STR_IN(*out, "vm", "bare-metal") || config_refuse(r, written, "is not vm or bare-metal");
}

static bool check_helm_version(ConfigReader *r, const Node *written, Str *out)
{
    return STR_IN(*out, "3", "4") || config_refuse(r, written, "is not 3 or 4");
}

/* The text is as written, so 1.30 has not become 1.3. */
static bool check_kube_version(ConfigReader *r, const Node *written, Str *out)
{
    int minor;
    return kube_version_minor(*out, &minor) ||
           config_refuse(r, written, "is not a Kubernetes version such as 1.31");
}

static bool check_name(ConfigReader *r, const Node *written, Str *out)
{
    /* In a witness's command, a dash would turn a stranger's text into a flag of Helm's. */
    return (out->len > 0 && out->ptr[0] != '-') || config_refuse(r, written, "is not a name");
}

/* `texts` holds what the first pass read from the key: its scalar, or the items of its list. */
static bool refine(ConfigReader *r, const Node *map, const char *key, Str *texts,
                   ConfigRefiner *refiner)
{
    const Node *value = node_get(map, key);
    if (node_is_scalar(value))
        return refiner(r, value, texts);
    NODE_EACH_ITEM (item, value)
        if (!refiner(r, item, texts++))
            return false;
    return true;
}

static bool check_count(ConfigReader *r, const Node *collection, size_t limit)
{
    return node_count(collection) <= limit ||
           record_fail(r->arena, &r->error, collection->span,
                       "this has more items than the limit of %zu", limit);
}

static bool check_map(ConfigReader *r, const Node *map, const char *key)
{
    return node_is_null(map) || node_is_map(map) ||
           record_fail(r->arena, &r->error, map->span, "`%s` takes a map, not %s", key,
                       node_kind_name(map));
}

static bool read_pairs(ConfigReader *r, const Node *root, const char *key, StrVec *pairs,
                       ConfigRefiner *refiner)
{
    const Node *map = node_get(root, key);
    NODE_EACH_PAIR (pair, map) {
        Str name = node_text(&pair->key), value = node_text(&pair->value);
        /* The rest of such a name would become part of the value, past the checks on values. */
        if (name.len == 0 || str_has_char(name, '='))
            return config_refuse(r, &pair->key, "is not a name: it is empty or holds `=`");
        if (!refiner(r, &pair->value, &value))
            return false;
        VEC_PUSH(r->arena, pairs, str_format(r->arena, "%.*s=%.*s", STR_ARG(name), STR_ARG(value)));
    }
    return check_map(r, map, key);
}

static bool refuse_rule(ConfigReader *r, const Node *id)
{
    Str nearest = lint_nearest_rule(node_text(id));
    return config_refuse(
        r, id,
        nearest.len ? str_format(r->arena, "is no rule; did you mean `%.*s`?", STR_ARG(nearest)).ptr
                    : "is no rule; `preflight rules` lists them");
}

static bool read_severities(ConfigReader *r, const Node *map, Config *config)
{
    NODE_EACH_PAIR (pair, map) {
        const Check *check = lint_find_check(node_text(&pair->key));
        if (!check)
            return refuse_rule(r, &pair->key);
        /* Tools that rewrite YAML 1.1 turn `off` into `false`. */
        SeverityOverride override = {.rule = check->id,
                                     .off = STR_IN(node_text(&pair->value), "off", "false")};
        if (!override.off && !severity_parse(node_text(&pair->value), &override.severity))
            return config_refuse(r, &pair->value, "is not error, warning, note or off");
        VEC_PUSH(r->arena, &config->severities, override);
        if (!override.off)
            VEC_PUSH(r->arena, &config->enabled_rules, str_from(check->id));
    }
    return check_map(r, map, "severity");
}

static bool refine_charts(ConfigReader *r, const Node *list, ChartConfig *chart)
{
    NODE_EACH_ITEM (entry, list) {
        if (!refine(r, entry, "path", &chart->glob, config_chart_glob) ||
            !refine(r, entry, "values", chart->values.items, config_input_path) ||
            !refine(r, entry, "release", &chart->release, check_name) ||
            !refine(r, entry, "helm-version", &chart->helm_version, check_helm_version) ||
            !refine(r, entry, "kube-versions", chart->kube_versions.items, check_kube_version) ||
            !check_count(r, node_get(entry, "kube-versions"), CONFIG_VERSIONS_LIMIT))
            return false;
        chart++;
    }
    return true;
}

static bool refine_config(ConfigReader *r, const Node *root, Config *config)
{
    NODE_EACH_PAIR (pair, root)
        if (!check_count(r, &pair->value, CONFIG_LIST_LIMIT))
            return false;
    return refine(r, root, "exclude", config->exclude.items, config_exclusion) &&
           refine(r, root, "fail-on", &config->fail_on, check_fail_on) &&
           refine(r, root, "baseline", &config->baseline, config_output_path) &&
           refine(r, root, "rules", config->rule_dirs.items, config_rules_path) &&
           refine(r, root, "facts", config->facts.items, config_input_path) &&
           refine(r, root, "crds", config->crds.items, config_input_path) &&
           refine(r, root, "schemas", config->schemas.items, config_input_path) &&
           refine(r, root, "assume", &config->assume, check_assume) &&
           refine(r, root, "kube-version", &config->kube_version, check_kube_version) &&
           refine(r, root, "helm-version", &config->helm_version, check_helm_version) &&
           read_severities(r, node_get(root, "severity"), config) &&
           read_pairs(r, root, "images", &config->images, config_image_source) &&
           read_pairs(r, root, "operator-functions", &config->operator_functions, check_name) &&
           refine_charts(r, node_get(root, "charts"), config->charts.items);
}

static bool read_document(ConfigReader *r, const YamlDocument *document, Config *config)
{
    const Node *root = document->root, *version = node_get(root, "version");
    uint64_t number = 0;
    /* First, since a newer format has keys that we do not know. */
    if (str_to_u64(node_text(version), &number) && number > CONFIG_VERSION)
        return config_refuse(r, version,
                             "is a newer version than this preflight reads; upgrade preflight");
    if (document->duplicate_count > 0)
        return config_refuse(r, &document->duplicates[0].kept.key, "is written twice");
    if (!record_read(r->arena, &config_type, root, config, &r->error))
        return false;
    if (number != CONFIG_VERSION)
        return record_fail(r->arena, &r->error, (version ? version : root)->span,
                           "the config needs the line `version: %d`", CONFIG_VERSION);
    return refine_config(r, root, config);
}

static bool read_source(ConfigReader *r, const Source *source, Config *config)
{
    YamlDocuments documents = {0};
    YamlError error;
    if (!yaml_load_all(r->arena, source_span(source), &documents, &error)) {
        Str cause = yaml_error_cause(&error);
        return record_fail(r->arena, &r->error, error.at, "%.*s", STR_ARG(cause));
    }
    if (documents.len > 1)
        return record_fail(r->arena, &r->error, documents.items[1].root->span,
                           "a config is one YAML document, and this is a second");
    return documents.len == 0 || read_document(r, &documents.items[0], config);
}

bool config_parse(Arena *a, const Source *source, Config *out, Report *report)
{
    ConfigReader reader = {.arena = a, .working_dir = dir_current(a)};
    if (!file_real_path(a, path_dir(path_clean(a, source->path)), &reader.dir))
        reader.dir = reader.working_dir;

    Config config = {.file = source->path, .dir = reader.dir};
    if (!read_source(&reader, source, &config)) {
        report_failure(report, record_error_place(a, &reader.error), "%.*s",
                       STR_ARG(reader.error.message));
        return false;
    }
    *out = config;
    return true;
}

bool config_load(Arena *a, Str path, Config *out, Report *report)
{
    Str why;
    const Source *source = file_load(a, path, &why);
    if (!source)
        report_failure(report, path, "%.*s", STR_ARG(why));
    return source && config_parse(a, source, out, report);
}
