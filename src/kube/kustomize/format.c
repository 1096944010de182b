/* The fields of a kustomization and their types. Kustomize decodes the file as JSON into Go
 * structs: a key may be in any case, and a number is not taken for a string. */
#include "base/core/suggest.h"
#include "kube/kustomize/builder.h"

typedef enum { TEXT, FLAG, NUMBER, TEXTS, TEXT_MAP, FLAG_MAP, ANY_MAP, RECORD, RECORDS } Type;

typedef struct Field {
    const char *name;
    Type type;
    const struct Field *of; /* up to one with no name */
} Field;

// clang-format off
#define GVK {"group"}, {"version"}, {"kind"}
#define IDENTITY GVK, {"name"}, {"namespace"}
#define DATA_SOURCES {"name"}, {"namespace"}, {"behavior"}, {"literals", TEXTS}, {"files", TEXTS}, \
    {"envs", TEXTS}, {"env"}, {"options", RECORD, generator_options}
#define CHART {"name"}, {"version"}, {"repo"}, {"releaseName"}, {"namespace"}, \
    {"additionalValuesFiles", TEXTS}, {"valuesFile"}, {"valuesInline", ANY_MAP}, {"valuesMerge"}, \
    {"includeCRDs", FLAG}, {"skipHooks", FLAG}, {"apiVersions", TEXTS}, {"kubeVersion"}, \
    {"nameTemplate"}, {"skipTests", FLAG}, {"debug", FLAG}, {"devel", FLAG}

static const Field metadata[] = {
    {"name"}, {"namespace"}, {"labels", TEXT_MAP}, {"annotations", TEXT_MAP}, {0}};
static const Field selector[] = {IDENTITY, {"annotationSelector"}, {"labelSelector"}, {0}};
static const Field field_spec[] = {GVK, {"path"}, {"create", FLAG}, {0}};
static const Field label[] = {
    {"pairs", TEXT_MAP}, {"includeSelectors", FLAG}, {"includeTemplates", FLAG},
    {"fields", RECORDS, field_spec}, {0}};
static const Field patch[] = {
    {"path"}, {"patch"}, {"target", RECORD, selector}, {"options", FLAG_MAP}, {0}};
static const Field image[] = {{"name"}, {"newName"}, {"tagSuffix"}, {"newTag"}, {"digest"}, {0}};
static const Field replica[] = {{"name"}, {"count", NUMBER}, {0}};

static const Field field_options[] = {
    {"delimiter"}, {"index", NUMBER}, {"encoding"}, {"create", FLAG}, {0}};
static const Field source[] = {IDENTITY, {"fieldPath"}, {"options", RECORD, field_options}, {0}};
static const Field target[] = {
    {"select", RECORD, selector}, {"reject", RECORDS, selector}, {"fieldPaths", TEXTS},
    {"options", RECORD, field_options}, {0}};
static const Field replacement[] = {
    {"source", RECORD, source}, {"targets", RECORDS, target}, {"sourceValue"}, {"path"}, {0}};

static const Field object_reference[] = {IDENTITY, {"apiVersion"}, {0}};
static const Field field_reference[] = {{"fieldPath"}, {0}};
static const Field variable[] = {
    {"name"}, {"objref", RECORD, object_reference}, {"fieldref", RECORD, field_reference}, {0}};

static const Field legacy_order[] = {{"orderFirst", TEXTS}, {"orderLast", TEXTS}, {0}};
static const Field sort_options[] = {{"order"}, {"legacySortOptions", RECORD, legacy_order}, {0}};

static const Field generator_options[] = {
    {"labels", TEXT_MAP}, {"annotations", TEXT_MAP}, {"disableNameSuffixHash", FLAG},
    {"immutable", FLAG}, {0}};
static const Field config_map[] = {DATA_SOURCES, {0}};
static const Field secret[] = {DATA_SOURCES, {"type"}, {0}};

static const Field chart[] = {CHART, {0}};
static const Field chart_globals[] = {{"chartHome"}, {"configHome"}, {0}};
static const Field old_chart[] = {
    {"chartName"}, {"chartVersion"}, {"chartRepoUrl"}, {"chartHome"}, {"chartRepoName"},
    {"helmBin"}, {"helmHome"}, {"values"}, {"valuesLocal", ANY_MAP}, {"valuesMerge"},
    {"releaseName"}, {"releaseNamespace"}, {"extraArgs", TEXTS}, {0}};

static const Field kustomization[] = {
    {"apiVersion"}, {"kind"}, {"metadata", RECORD, metadata}, {"openapi", TEXT_MAP},
    {"resources", TEXTS}, {"bases", TEXTS}, {"components", TEXTS}, {"crds", TEXTS},
    {"namespace"}, {"namePrefix"}, {"nameSuffix"},
    {"labels", RECORDS, label}, {"commonLabels", TEXT_MAP}, {"commonAnnotations", TEXT_MAP},
    {"patches", RECORDS, patch}, {"patchesStrategicMerge", TEXTS},
    {"patchesJson6902", RECORDS, patch},
    {"images", RECORDS, image}, {"imageTags", RECORDS, image}, {"replicas", RECORDS, replica},
    {"replacements", RECORDS, replacement}, {"vars", RECORDS, variable},
    {"configMapGenerator", RECORDS, config_map}, {"secretGenerator", RECORDS, secret},
    {"generatorOptions", RECORD, generator_options},
    {"helmCharts", RECORDS, chart}, {"helmGlobals", RECORD, chart_globals},
    {"helmChartInflationGenerator", RECORDS, old_chart},
    {"configurations", TEXTS}, {"generators", TEXTS}, {"transformers", TEXTS},
    {"validators", TEXTS}, {"buildMetadata", TEXTS}, {"sortOptions", RECORD, sort_options}, {0}};

/* The settings of all built-in plugins together. */
static const Field plugin[] = {
    {"fieldSpecs", RECORDS, field_spec}, {"prefix"}, {"suffix"}, {"labels", TEXT_MAP},
    {"annotations", TEXT_MAP}, {"unsetOnly", FLAG}, {"setRoleBindingSubjects"},
    {"imageTag", RECORD, image}, {"replica", RECORD, replica}, {"path"}, {"patch"}, {"jsonOp"},
    {"target", RECORD, selector}, {"paths", TEXTS}, {"patches"},
    {"replacements", RECORDS, replacement}, DATA_SOURCES, {"type"}, CHART, {"chartHome"}, {0}};

static const Field name_reference[] = {GVK, {"fieldSpecs", RECORDS, field_spec}, {0}};
static const Field configuration[] = {
    {"namePrefix", RECORDS, field_spec}, {"nameSuffix", RECORDS, field_spec},
    {"namespace", RECORDS, field_spec}, {"commonLabels", RECORDS, field_spec},
    {"labels", RECORDS, field_spec}, {"templateLabels", RECORDS, field_spec},
    {"commonAnnotations", RECORDS, field_spec}, {"varReference", RECORDS, field_spec},
    {"images", RECORDS, field_spec}, {"replicas", RECORDS, field_spec},
    {"nameReference", RECORDS, name_reference}, {0}};
// clang-format on

typedef struct {
    Layer *layer;
    bool is_strict, ok;
} Reader;

static void read_record(Reader *r, Node *map, const Field *fields);

/* A value of the wrong kind is made null, so that no later step meets it. */
static bool expect(Reader *r, Node *value, NodeKind kind, Str name)
{
    if (node_is_null(value) || value->kind == kind)
        return value->kind == kind;
    if (!r->is_strict)
        return false;
    KustomizeFault *fault = fault_add(
        r->layer, KUSTOMIZE_REFUSED, value->span, "`%.*s` takes %s here, and this is %s",
        STR_ARG(name), node_kind_name(&(Node){.kind = (uint8_t)kind}), node_kind_name(value));
    if (kind == NODE_STRING && node_is_scalar(value))
        fault->help = S("put it in quotes");
    *value = tree_empty(NODE_NULL, value->span);
    return r->ok = false;
}

static void read_value(Reader *r, Node *value, const Field *field)
{
    static const NodeKind kinds[] = {
        [TEXT] = NODE_STRING, [FLAG] = NODE_BOOL,    [NUMBER] = NODE_INT,
        [TEXTS] = NODE_LIST,  [TEXT_MAP] = NODE_MAP, [FLAG_MAP] = NODE_MAP,
        [ANY_MAP] = NODE_MAP, [RECORD] = NODE_MAP,   [RECORDS] = NODE_LIST};
    Str name = str_from(field->name);
    if (!expect(r, value, kinds[field->type], name) || field->type == ANY_MAP)
        return;
    if (field->type == RECORD) {
        read_record(r, value, field->of);
        return;
    }
    TREE_EACH_ITEM (item, value)
        if (expect(r, item, field->of ? NODE_MAP : NODE_STRING, name) && field->of)
            read_record(r, item, field->of);
    TREE_EACH_PAIR (pair, value)
        expect(r, &pair->value, field->type == FLAG_MAP ? NODE_BOOL : NODE_STRING, name);
}

static void refuse_key(Reader *r, const Node *key, const Field *fields)
{
    Suggestion near = {.wanted = node_text(key)};
    for (const Field *field = fields; field->name; field++)
        suggest_offer(&near, str_from(field->name));
    Arena *a = r->layer->arena;
    KustomizeFault *fault =
        fault_add(r->layer, KUSTOMIZE_REFUSED, key->span, "Kustomize knows no field `%.*s` here",
                  STR_ARG(str_excerpt(a, node_text(key), 60)));
    if (near.best.len)
        fault->help = str_format(a, "did you mean `%.*s`?", STR_ARG(near.best));
    r->ok = false;
}

static void read_record(Reader *r, Node *map, const Field *fields)
{
    TREE_EACH_PAIR (pair, map) {
        const Field *field = fields;
        while (field->name && !str_eq_nocase(node_text(&pair->key), str_from(field->name)))
            field++;
        if (field->name) {
            pair->key = tree_string(str_from(field->name), pair->key.span);
            read_value(r, &pair->value, field);
        } else if (r->is_strict) {
            refuse_key(r, &pair->key, fields);
        }
    }
}

static bool has_right_type(Layer *l, const Node *root)
{
    const Node *kind = node_get(root, "kind"), *version = node_get(root, "apiVersion");
    if (!STR_IN(node_text(kind), "", "Kustomization", "Component"))
        return refuse(l, kind->span, "the `kind` must be Kustomization or Component");
    const char *wanted = str_is(node_text(kind), "Component") ? "kustomize.config.k8s.io/v1alpha1"
                                                              : "kustomize.config.k8s.io/v1beta1";
    if (!STR_IN(node_text(version), "", wanted))
        return refuse(l, version->span, "the `apiVersion` of this kind is %s", wanted);
    return true;
}

/* `resources: []` counts as a setting, and `resources:` does not. */
static bool sets_anything(const Node *root)
{
    NODE_EACH_PAIR (pair, root) {
        bool is_blank =
            node_is_null(&pair->value) || (node_is_string(&pair->value) && pair->value.len == 0);
        if (!is_blank && !STR_IN(node_text(&pair->key), "apiVersion", "kind"))
            return true;
    }
    return false;
}

bool format_kustomization(Layer *l, Node *root)
{
    Reader reader = {l, .is_strict = true, .ok = true};
    if (!node_is_map(root) && !node_is_null(root))
        return refuse(l, root->span, "a kustomization is a map, and this is %s",
                      node_kind_name(root));
    /* Before a literal of the wrong type is made null, and under a mistyped key too. */
    const Node *generators = node_get(root, "secretGenerator");
    NODE_EACH_ITEM (generator, generators)
        NODE_EACH_PAIR (pair, generator)
            if (!STR_IN(node_text(&pair->key), "name", "namespace", "type", "behavior", "files",
                        "envs", "env", "options"))
                note_secrets(l, &pair->value);
    read_record(&reader, root, kustomization);
    if (reader.ok && !sets_anything(root)) {
        fault_add(l, KUSTOMIZE_REFUSED,
                  root->len && node_is_map(root) ? root->pairs[0].key.span : root->span,
                  "this kustomization is empty, which Kustomize refuses")
            ->help = S("write `resources: []` if it is meant to build nothing");
        return false;
    }
    return has_right_type(l, root) && reader.ok;
}

void format_plugin(Layer *l, Node *root)
{
    read_record(&(Reader){l}, root, plugin);
}

void format_replacement(Layer *l, Node *root)
{
    read_record(&(Reader){l}, root, replacement);
}

void format_configuration(Layer *l, Node *root)
{
    read_record(&(Reader){l}, root, configuration);
}
