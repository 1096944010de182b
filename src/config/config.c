/* Reads the config by tables of keys, and reports every fault rather than the first. */
#include "config/config.h"

#include "base/buf.h"
#include "base/suggest.h"
#include "kube/version.h"
#include "lint/engine.h"
#include "lint/rule_names.h"
#include "os/file.h"
#include "os/path.h"
#include "yaml/load.h"

enum { FAULTS_SHOWN = 20, QUOTE_BYTES = 80 };

typedef struct {
    Arena *arena;
    Config *config;
    Str working_dir;
    Report *report;
    size_t faults;
} Reader;

/* Reads one key's value into `field`. */
typedef void ReadValue(Reader *r, const Node *value, void *field);

typedef struct {
    const char *name;
    ReadValue *read;
    size_t offset;
} Key;

__attribute__((format(printf, 3, 4))) static void fault(Reader *r, Span at, const char *format, ...)
{
    if (r->faults++ >= FAULTS_SHOWN)
        return;
    Str message = STR_FORMAT_REST(r->arena, format);

    Position position = at.source ? source_position(at.source, at.start) : (Position){1, 1};
    Str place = str_format(r->arena, "%.*s:%u:%u", STR_ARG(r->config->file), position.line,
                           position.column);
    report_failure(r->report, place, "%.*s", STR_ARG(message));
}

static const char *quoted(Reader *r, const Node *node)
{
    return str_format(r->arena, "`%s`",
                      str_cstr(r->arena, str_excerpt(r->arena, node_text(node), QUOTE_BYTES)))
        .ptr;
}

static void fault_unknown(Reader *r, const char *what, const Node *name, const Suggestion *nearest)
{
    if (nearest->best.len > 0)
        fault(r, name->span, "unknown %s %s; did you mean `%.*s`?", what, quoted(r, name),
              STR_ARG(nearest->best));
    else
        fault(r, name->span, "unknown %s %s", what, quoted(r, name));
}

static bool expect(Reader *r, const Node *node, NodeKind kind)
{
    if (node->kind != kind)
        fault(r, node->span, "expected %s, found %s", kind == NODE_MAP ? "a map" : "a list",
              node_kind_name(node));
    else if (node_count(node) > CONFIG_LIST_LIMIT)
        fault(r, node->span, "more items than the limit of %d", CONFIG_LIST_LIMIT);
    else
        return true;
    return false;
}

/* The text as written, so that version 1.30 does not become 1.3. */
static void read_text(Reader *r, const Node *value, void *field)
{
    Str text = node_text(value);
    if (text.len == 0)
        fault(r, value->span, "expected a string, found %s",
              node_is_string(value) ? "an empty one" : node_kind_name(value));
    else if (str_find_char(text, '\0') != STR_NONE)
        fault(r, value->span, "the string holds a NUL character");
    else
        *(Str *)field = text;
}

static void read_choice(Reader *r, const Node *value, Str *field, const char *const *choices)
{
    if (str_in(node_text(value), choices)) {
        *field = node_text(value);
        return;
    }
    Buf listed = {.arena = r->arena};
    for (const char *const *choice = choices; *choice; choice++)
        buf_printf(&listed, "%s%s", choice == choices ? "" : choice[1] ? ", " : " or ", *choice);
    fault(r, value->span, "expected %s, found %s", buf_cstr(&listed),
          node_is_scalar(value) ? quoted(r, value) : node_kind_name(value));
}

static void read_fail_on(Reader *r, const Node *value, void *field)
{
    read_choice(r, value, field, (const char *const[]){"error", "warning", "note", "never", NULL});
}

static void read_assume(Reader *r, const Node *value, void *field)
{
    read_choice(r, value, field, (const char *const[]){"vm", "bare-metal", NULL});
}

static void read_helm_version(Reader *r, const Node *value, void *field)
{
    read_choice(r, value, field, (const char *const[]){"3", "4", NULL});
}

static void read_kube_version(Reader *r, const Node *value, void *field)
{
    int minor;
    if (node_is_scalar(value) && !kube_version_minor(node_text(value), &minor))
        fault(r, value->span, "%s is not a Kubernetes version such as 1.31", quoted(r, value));
    else
        read_text(r, value, field);
}

/* Whether the path, or the nearest folder above it that exists, is in the config's folder once
 * links are resolved. */
static bool stays_inside(Reader *r, Str absolute)
{
    if (!path_within(absolute, r->config->dir))
        return false;
    while (absolute.len > 1 && file_link_info(absolute).kind == FILE_MISSING)
        absolute = path_dir(absolute);
    return file_is_inside(r->arena, absolute, r->config->dir);
}

static Str checked_path(Reader *r, const Node *value, Str written)
{
    Str absolute = path_resolve(r->arena, r->config->dir, written);
    if (str_contains(written, S("://"))) {
        fault(r, value->span, "a config cannot name anything on the network; give %s as a flag",
              quoted(r, value));
        return (Str){0};
    }
    if (!stays_inside(r, absolute)) {
        fault(r, value->span, "%s leads outside the config's folder; give it as a flag",
              quoted(r, value));
        return (Str){0};
    }
    /* "-" would be stdin, and a colon could make a file's name read as an image's. */
    Str path = path_relative(r->arena, r->working_dir, absolute);
    bool ambiguous = str_is(path, "-") || str_find_char(path, ':') != STR_NONE;
    return ambiguous ? str_concat(r->arena, S("./"), path) : path;
}

/* A file that need not be there yet. */
static void read_output_path(Reader *r, const Node *value, void *field)
{
    Str written = {0};
    read_text(r, value, &written);
    if (written.len > 0)
        *(Str *)field = checked_path(r, value, written);
}

static void read_path(Reader *r, const Node *value, void *field)
{
    read_output_path(r, value, field);
    Str path = *(Str *)field;
    FileKind kind = path.len > 0 ? file_info(path).kind : FILE_REGULAR;
    if (kind != FILE_REGULAR && kind != FILE_DIRECTORY)
        fault(r, value->span, "%s %s", quoted(r, value),
              kind == FILE_MISSING ? "does not exist" : "is not a regular file");
}

/* A path, or oci:DIR[:TAG]. */
static void read_image_source(Reader *r, const Node *value, void *field)
{
    Str written = node_text(value), dir, tag;
    if (!str_starts(written, S("oci:")) || str_contains(written, S("://"))) {
        read_path(r, value, field);
        return;
    }
    str_cut(str_strip_prefix(written, S("oci:")), ':', &dir, &tag);
    Str path = checked_path(r, value, dir);
    if (str_find_char(path, ':') != STR_NONE || str_find_char(tag, ':') != STR_NONE ||
        str_find_char(tag, '/') != STR_NONE)
        fault(r, value->span, "expected oci:DIR or oci:DIR:TAG, with no other colon");
    *(Str *)field =
        str_format(r->arena, "oci:%.*s%s%.*s", STR_ARG(path), tag.len ? ":" : "", STR_ARG(tag));
}

/* The pattern below the config's folder, whose own name must match only itself. */
static Str absolute_glob(Reader *r, Str pattern)
{
    Buf dir = {.arena = r->arena};
    for (size_t i = 0; i < r->config->dir.len; i++) {
        if (str_find_char(S("*?[\\"), r->config->dir.ptr[i]) != STR_NONE)
            buf_add_char(&dir, '\\');
        buf_add_char(&dir, r->config->dir.ptr[i]);
    }
    return path_join(r->arena, buf_str(&dir), pattern);
}

static void read_chart_glob(Reader *r, const Node *value, void *field)
{
    Str pattern = {0};
    read_text(r, value, &pattern);
    bool literal = pattern.len > 0 && !strpbrk(str_cstr(r->arena, pattern), "*?[");
    if (literal)
        read_path(r, value, &(Str){0});
    *(Str *)field = absolute_glob(r, pattern);
}

/* As in .gitignore, a pattern with no slash before its end matches at any depth. */
static void read_exclusion(Reader *r, const Node *value, void *field)
{
    Str pattern = {0};
    read_text(r, value, &pattern);
    pattern = str_strip_suffix(pattern, S("/"));
    if (str_starts(pattern, S("!")))
        fault(r, value->span, "`!` patterns are not supported; exclude less instead");
    if (str_find_char(pattern, '/') == STR_NONE)
        pattern = str_concat(r->arena, S("**/"), pattern);
    *(Str *)field = absolute_glob(r, pattern);
}

/* One item may stand for a list of it. */
static void read_list(Reader *r, const Node *value, StrVec *list, ReadValue *read_item)
{
    bool single = node_is_scalar(value);
    if (!single && !expect(r, value, NODE_LIST))
        return;
    for (size_t i = 0; i < (single ? 1 : node_count(value)); i++) {
        Str item = {0};
        read_item(r, single ? value : node_item(value, i), &item);
        VEC_PUSH(r->arena, list, item);
    }
}

static void read_texts(Reader *r, const Node *value, void *field)
{
    read_list(r, value, field, read_text);
}

static void read_paths(Reader *r, const Node *value, void *field)
{
    read_list(r, value, field, read_path);
}

static void read_exclusions(Reader *r, const Node *value, void *field)
{
    read_list(r, value, field, read_exclusion);
}

static void read_kube_versions(Reader *r, const Node *value, void *field)
{
    if (node_count(value) > CONFIG_VERSIONS_LIMIT)
        fault(r, value->span, "more versions than the limit of %d", CONFIG_VERSIONS_LIMIT);
    else
        read_list(r, value, field, read_kube_version);
}

static void read_pairs(Reader *r, const Node *map, StrVec *pairs, ReadValue *read_value)
{
    if (!expect(r, map, NODE_MAP))
        return;
    NODE_EACH_PAIR (pair, map) {
        Str key = {0}, value = {0};
        read_text(r, &pair->key, &key);
        /* It would move the rest of the key into the value, past the checks on values. */
        if (str_find_char(key, '=') != STR_NONE)
            fault(r, pair->key.span, "the name %s cannot hold `=`", quoted(r, &pair->key));
        read_value(r, &pair->value, &value);
        VEC_PUSH(r->arena, pairs, str_format(r->arena, "%.*s=%.*s", STR_ARG(key), STR_ARG(value)));
    }
}

static void read_images(Reader *r, const Node *value, void *field)
{
    read_pairs(r, value, field, read_image_source);
}

static void read_functions(Reader *r, const Node *value, void *field)
{
    read_pairs(r, value, field, read_text);
}

static void read_severity(Reader *r, const Pair *pair, Config *config)
{
    Str id = node_text(&pair->key), level = {0};
    const Check *check = lint_find_check(id);
    if (!check) {
        fault_unknown(r, "rule", &pair->key, &(Suggestion){.best = lint_nearest_rule(id)});
        return;
    }
    /* Tools that rewrite YAML 1.1 turn `off` into `false`. */
    if (!str_is(node_text(&pair->value), "false"))
        read_choice(r, &pair->value, &level,
                    (const char *const[]){"error", "warning", "note", "off", NULL});
    SeverityOverride override = {.rule = check->id};
    override.off = !severity_parse(level, &override.severity);
    VEC_PUSH(r->arena, &config->severities, override);
    if (!override.off)
        VEC_PUSH(r->arena, &config->enabled_rules, id);
}

static void read_severities(Reader *r, const Node *value, void *config)
{
    if (expect(r, value, NODE_MAP))
        NODE_EACH_PAIR (pair, value)
            read_severity(r, pair, config);
}

/* `keys` ends with an empty one. A key with no reader is known and left alone. */
static void read_keys(Reader *r, const Node *map, const Key *keys, void *into)
{
    NODE_EACH_PAIR (pair, map) {
        Suggestion nearest = {.wanted = node_text(&pair->key)};
        const Key *key = keys;
        for (; key->name && !str_is(nearest.wanted, key->name); key++)
            suggest_offer(&nearest, str_from(key->name));
        if (!key->name)
            fault_unknown(r, "key", &pair->key, &nearest);
        else if (key->read && !node_is_null(&pair->value))
            key->read(r, &pair->value, (char *)into + key->offset);
    }
}

static void read_charts(Reader *r, const Node *list, void *config)
{
    static const Key keys[] = {
        {"path", read_chart_glob, offsetof(ChartConfig, glob)},
        {"values", read_paths, offsetof(ChartConfig, values)},
        {"release", read_text, offsetof(ChartConfig, release)},
        {"namespace", read_text, offsetof(ChartConfig, namespace)},
        {"kube-versions", read_kube_versions, offsetof(ChartConfig, kube_versions)},
        {"api-versions", read_texts, offsetof(ChartConfig, api_versions)},
        {"helm-version", read_helm_version, offsetof(ChartConfig, helm_version)},
        {0},
    };
    if (!expect(r, list, NODE_LIST))
        return;
    NODE_EACH_ITEM (item, list) {
        ChartConfig chart = {0};
        if (!expect(r, item, NODE_MAP))
            continue;
        read_keys(r, item, keys, &chart);
        if (chart.glob.len == 0)
            fault(r, item->span, "this entry needs the chart's `path`");
        VEC_PUSH(r->arena, &((Config *)config)->charts, chart);
    }
}

static const Key config_keys[] = {
    {"version", NULL, 0},
    {"exclude", read_exclusions, offsetof(Config, exclude)},
    {"fail-on", read_fail_on, offsetof(Config, fail_on)},
    {"severity", read_severities, 0},
    {"baseline", read_output_path, offsetof(Config, baseline)},
    {"rules", read_paths, offsetof(Config, rule_dirs)},
    {"facts", read_paths, offsetof(Config, facts)},
    {"crds", read_paths, offsetof(Config, crds)},
    {"assume", read_assume, offsetof(Config, assume)},
    {"images", read_images, offsetof(Config, images)},
    {"operator-functions", read_functions, offsetof(Config, operator_functions)},
    {"kube-version", read_kube_version, offsetof(Config, kube_version)},
    {"api-versions", read_texts, offsetof(Config, api_versions)},
    {"helm-version", read_helm_version, offsetof(Config, helm_version)},
    {"namespace", read_text, offsetof(Config, namespace)},
    {"charts", read_charts, 0},
    {0},
};

static void read_document(Reader *r, const YamlDocument *document)
{
    const Node *root = document->root, *version = node_get(root, "version");
    uint64_t number = 0;
    if (!expect(r, root, NODE_MAP))
        return;
    /* A newer format's keys would only give noise. */
    if (str_to_u64(node_text(version), &number) && number > CONFIG_VERSION) {
        fault(r, version->span,
              "this config is version %s, and this preflight reads version %d; upgrade preflight",
              str_cstr(r->arena, node_text(version)), CONFIG_VERSION);
        return;
    }
    if (number != CONFIG_VERSION)
        fault(r, version ? version->span : root->span, "the config needs the line `version: %d`",
              CONFIG_VERSION);
    for (size_t i = 0; i < document->duplicate_count; i++) {
        const Node *key = &document->duplicates[i].kept.key;
        fault(r, key->span, "the key %s is written twice", quoted(r, key));
    }
    read_keys(r, root, config_keys, r->config);
}

bool config_parse(Arena *a, const Source *source, Config *out, Report *report)
{
    Config config = {.file = source->path};
    Reader reader = {
        .arena = a, .config = &config, .working_dir = dir_current(a), .report = report};
    if (!file_real_path(a, path_dir(path_clean(a, source->path)), &config.dir))
        config.dir = reader.working_dir;

    YamlDocuments documents = {0};
    YamlError error;
    if (!yaml_load_all(a, source_span(source), &documents, &error))
        fault(&reader, error.at, "%.*s", STR_ARG(error.problem));
    else if (documents.len > 1)
        fault(&reader, documents.items[1].root->span,
              "a config is one YAML document, and this is a second");
    else if (documents.len == 1)
        read_document(&reader, &documents.items[0]);

    if (reader.faults == 0)
        *out = config;
    return reader.faults == 0;
}

bool config_load(Arena *a, Str path, Config *out, Report *report)
{
    Str why;
    const Source *source = file_load(a, path, &why);
    if (!source)
        report_failure(report, path, "%.*s", STR_ARG(why));
    return source && config_parse(a, source, out, report);
}
