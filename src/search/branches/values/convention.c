/* The tables of conventional names, and values made from a Kubernetes schema. */
#include "search/branches/values/convention.h"

#include "template/marshal/codec.h"

typedef struct {
    const char *endings; /* of a name in lower case, between spaces; `=` marks a whole name */
    const char *field;
    const char *json; /* `'` stands for a quote, `@` for the tag */
} Convention;

#define STRING_MAP "{'@-1':'one','@-2':'two'}"
#define CONTAINERS "[{'name':'@-1','image':'busybox'},{'name':'@-2','image':'busybox'}]"
#define NAMES "[{'name':'@-1'},{'name':'@-2'}]"
#define SELECTOR "{'matchLabels':{'@-1':'one','@-2':'two'}}"
#define POD_TERMS                                                                                 \
    "{'requiredDuringSchedulingIgnoredDuringExecution':[{'topologyKey':'kubernetes.io/hostname'," \
    "'labelSelector':" SELECTOR "}]}"
#define NODE_TERMS                                                                                 \
    "{'requiredDuringSchedulingIgnoredDuringExecution':{'nodeSelectorTerms':[{'matchExpressions':" \
    "[{'key':'kubernetes.io/os','operator':'Exists'}]}]}}"

/* The first match counts. */
static const Convention collections[] = {
    {"matchlabels", "matchLabels", STRING_MAP},
    {"podtargetlabels targetlabels", "targetLabels", "['@-1','@-2']"},
    {"labels", "labels", STRING_MAP},
    {"annotations", "annotations", STRING_MAP},
    {"nodeselector", "nodeSelector", STRING_MAP},
    {"labelselector podselector objectselector", "labelSelector", SELECTOR},
    {"matchexpressions", "matchExpressions",
     "[{'key':'@-1','operator':'Exists'},{'key':'@-2','operator':'Exists'}]"},
    {"tolerations", "tolerations",
     "[{'key':'@-1','operator':'Exists'},{'key':'@-2','operator':'Exists'}]"},
    {"nodeaffinity", "nodeAffinity", NODE_TERMS},
    {"podantiaffinity", "podAntiAffinity", POD_TERMS},
    {"podaffinity", "podAffinity", POD_TERMS},
    {"=affinity", "affinity", "{'nodeAffinity':" NODE_TERMS "}"},
    {"topologyspreadconstraints", "topologySpreadConstraints",
     "[{'maxSkew':1,'topologyKey':'kubernetes.io/hostname','whenUnsatisfiable':'DoNotSchedule'},"
     "{'maxSkew':1,'topologyKey':'topology.kubernetes.io/zone','whenUnsatisfiable':"
     "'DoNotSchedule'}]"},
    {"envfrom envsfrom", "envFrom",
     "[{'configMapRef':{'name':'@-1'}},{'secretRef':{'name':'@-2'}}]"},
    {"=env extraenv envs envvars additionalenv environmentvariables", "env",
     "[{'name':'@-1','value':'one'},{'name':'@-2','value':'two'}]"},
    {"volumemounts", "volumeMounts",
     "[{'name':'@-1','mountPath':'/@-1'},{'name':'@-2','mountPath':'/@-2'}]"},
    {"volumeclaimtemplates", "volumeClaimTemplates",
     "[{'metadata':{'name':'@-1'},'spec':{'accessModes':['ReadWriteOnce'],'resources':"
     "{'requests':{'storage':'1Gi'}}}}]"},
    {"volumes", "volumes", "[{'name':'@-1','emptyDir':{}},{'name':'@-2','emptyDir':{}}]"},
    {"initcontainers", "initContainers", CONTAINERS},
    {"containers sidecars", "containers", CONTAINERS},
    {"pullsecrets", "imagePullSecrets", NAMES},
    {"hostaliases", "hostAliases",
     "[{'ip':'192.0.2.1','hostnames':['one.example']},{'ip':'192.0.2.2','hostnames':"
     "['two.example']}]"},
    {"dnsconfig", "dnsConfig", "{'nameservers':['192.0.2.1'],'searches':['one.example']}"},
    {"securitycontext", "securityContext", "{'runAsGroup':1000,'runAsUser':1000}"},
    {"=resources", "resources", "{'limits':{'memory':'128Mi'},'requests':{'memory':'128Mi'}}"},
    {"=limits =requests", "limits", "{'cpu':'100m','memory':'128Mi'}"},
    {"livenessprobe", "livenessProbe", "{'exec':{'command':['true']},'periodSeconds':10}"},
    {"readinessprobe", "readinessProbe", "{'exec':{'command':['true']},'periodSeconds':10}"},
    {"startupprobe", "startupProbe", "{'exec':{'command':['true']},'periodSeconds':10}"},
    {"lifecycle lifecyclehooks", "lifecycle", "{'preStop':{'exec':{'command':['true']}}}"},
    {"containerports", "ports",
     "[{'containerPort':18081,'name':'extra-1'},"
     "{'containerPort':18082,'name':'extra-2'}]"},
    {"sysctls", "sysctls", "[{'name':'net.core.somaxconn','value':'1024'}]"},
    {"args arguments flags", "args", "['--@-1','--@-2']"},
    {"command", "command", "['/bin/@','run']"},
    {"accessmodes", "accessModes", "['ReadWriteOnce','ReadOnlyMany']"},
    {"ipfamilies", "ipFamilies", "['IPv4','IPv6']"},
    {"sourceranges cidrs", "loadBalancerSourceRanges", "['192.0.2.0/24','198.51.100.0/24']"},
    {"externalips", "externalIPs", "['192.0.2.1','192.0.2.2']"},
    {"relabelings relabelconfigs", "relabelings",
     "[{'action':'labeldrop','regex':'one'},{'action':'labeldrop','regex':'two'}]"},
    {"=groups rulegroups", "groups",
     "[{'name':'@-1','rules':[{'alert':'Down','expr':'up == 0'}]},"
     "{'name':'@-2','rules':[{'alert':'Down','expr':'up == 0'}]}]"},
    {"rules", "rules",
     "[{'apiGroups':[''],'resources':['pods'],'verbs':['get']},"
     "{'apiGroups':[''],'resources':['nodes'],'verbs':['get']}]"},
    {"=tls", "tls",
     "[{'hosts':['one.example'],'secretName':'@-1'},{'hosts':['two.example'],'secretName':'@-2'}]"},
    {"extraobjects extramanifests extradeploy extraresources", "",
     "[{'apiVersion':'v1','kind':'ConfigMap','metadata':{'name':'@-1'}},"
     "{'apiVersion':'v1','kind':'ConfigMap','metadata':{'name':'@-2'}}]"},
};

static const Convention scalars[] = {
    {"enabled enable create disabled readonly", "", "true"},
    {"nodeport", "", "30080"},
    {"port", "", "18080"},
    {"replicas replicacount count seconds threshold limit percentage available unavailable surge "
     "weight priority runasuser runasgroup fsgroup",
     "", "2"},
    {"interval timeout duration period", "", "'30s'"},
    {"memory size storage", "", "'1Gi'"},
    {"cpu", "", "'100m'"},
    {"path dir directory", "", "'/@'"},
    {"url endpoint", "", "'https://@.example'"},
    {"host hostname hosts domain registry", "", "'@.example'"},
    {"clusterip loadbalancerip =ip", "", "'192.0.2.1'"},
    {"cidr", "", "'192.0.2.0/24'"},
    {"version =tag", "", "'v1.2.3'"},
    {"pullpolicy", "", "'Always'"},
    {"digest", "", "'sha256:0000000000000000000000000000000000000000000000000000000000000000'"},
    {"name", "", "'@'"},
    {"=schedule", "", "'0 0 * * *'"},
};

/* `port` ends `httpPort` and `http_port`, but not `support`. */
static bool ends_in_words(Str name, Str ending)
{
    if (name.len < ending.len || !str_eq_nocase(str_drop(name, name.len - ending.len), ending))
        return false;
    const char *start = name.ptr + name.len - ending.len;
    return start == name.ptr || *start != char_lower(*start) || !char_is_alpha(start[-1]);
}

static const Convention *find(const Convention *table, size_t count, Str name)
{
    for (size_t row = 0; row < count; row++) {
        Str endings = str_from(table[row].endings);
        for (Str ending; str_next(&endings, ' ', &ending);)
            if (ending.ptr[0] == '=' ? str_eq_nocase(name, str_drop(ending, 1))
                                     : ends_in_words(name, ending))
                return &table[row];
    }
    return NULL;
}

static Value instantiate(Arena *a, const Convention *convention, Str tag)
{
    Value value;
    Str error;
    if (!convention)
        return value_nil();
    Str json = str_replace(a, str_from(convention->json), S("'"), S("\""));
    return codec_from_json(a, str_replace(a, json, S("@"), tag), &value, &error) ? value
                                                                                 : value_nil();
}

Value convention_collection(Arena *a, Str name, Str tag, Str *field)
{
    const Convention *convention = find(collections, COUNT(collections), name);
    *field = str_from(convention ? convention->field : "");
    return instantiate(a, convention, tag);
}

Value convention_scalar(Arena *a, Str name, Str tag)
{
    return instantiate(a, find(scalars, COUNT(scalars), name), tag);
}

bool convention_is_document(Str name)
{
    static const Convention documents = {
        .endings = "ca cert crt certificate pem privatekey script config"};
    return find(&documents, 1, name) != NULL;
}

static Value text_for_schema(Arena *a, Schema schema, Str name, Str tag)
{
    if (schema_choice_count(schema))
        return value_string(schema_choice_at(schema, schema_choice_at(schema, 0).len == 0 &&
                                                         schema_choice_count(schema) > 1));
    Value named = convention_scalar(a, name, tag);
    const Str texts[] = {named.kind == VALUE_STRING ? value_str(named) : tag,
                         S("example"),
                         S("/example"),
                         S("192.0.2.1"),
                         S("192.0.2.0/24"),
                         S("ZXhhbXBsZQ=="),
                         S("one.two.example")};
    for (size_t i = 0; i < COUNT(texts); i++)
        if (format_holds(schema_format(schema), texts[i]))
            return value_string(texts[i]);
    return value_string(tag);
}

static Value number_for_schema(Arena *a, Schema schema, Str name, int variant)
{
    int64_t least, most;
    Value named = convention_scalar(a, name, S(""));
    int64_t number = (named.kind == VALUE_FLOAT ? (int64_t)named.as.f : 1) + variant;
    schema_bounds(schema, &least, &most);
    return value_float((double)MAX(least, MIN(most, number)));
}

static Value for_schema(Arena *a, Schema schema, Str name, Str tag, int variant, int depth);

/* The required fields, and then others until there are two. */
static Value struct_for_schema(Arena *a, Schema schema, Str tag, int variant, int depth)
{
    ValueMap *map = value_map_new(a, 4);
    bool chosen = false;
    for (int pass = 0; pass < 3; pass++) {
        for (size_t i = 0; i < schema_field_count(schema); i++) {
            SchemaField field = schema_field_at(schema, i);
            bool exclusive = field.flags & (FIELD_ONE_OF | FIELD_AT_MOST_ONE);
            bool wanted = (field.flags & FIELD_REQUIRED) ||
                          ((field.flags & FIELD_ONE_OF) && !chosen) || str_is(field.name, "name");
            if (pass > 0)
                wanted = map->len < (depth < 2 ? 2u : 1u) && !(exclusive && chosen) &&
                         (pass == 2 || schema_type(field.schema) < SCHEMA_LIST);
            if (!wanted || value_map_get(map, field.name))
                continue;
            Value value = for_schema(a, field.schema, field.name, tag, variant, depth + 1);
            if (value.kind != VALUE_NIL)
                value_map_put(a, map, field.name, value);
            chosen |= exclusive;
        }
    }
    return value_map(&go_map, map);
}

static Value collection_for_schema(Arena *a, Schema schema, Str name, Str tag, int depth)
{
    ListBuilder list = {0};
    ValueMap *map = value_map_new(a, 2);
    for (int i = 0; i < (depth ? 1 : 2); i++) {
        Str numbered = depth ? tag : str_format(a, "%.*s-%d", STR_ARG(tag), i + 1);
        Value element = for_schema(a, schema_element(schema), name, numbered, i, depth + 1);
        if (element.kind == VALUE_NIL)
            element = value_string(numbered);
        list_push(a, &list, element);
        value_map_put(a, map, numbered, element);
    }
    return schema_type(schema) == SCHEMA_LIST ? list_finish(&go_list, &list)
                                              : value_map(&go_map, map);
}

static Value for_schema(Arena *a, Schema schema, Str name, Str tag, int variant, int depth)
{
    if (depth > 8)
        return value_nil();
    switch (schema_type(schema)) {
    case SCHEMA_BOOLEAN:
        return value_bool(true);
    case SCHEMA_INTEGER:
    case SCHEMA_NUMBER:
    case SCHEMA_INT_OR_STRING:
        return number_for_schema(a, schema, name, variant);
    case SCHEMA_STRING:
        return text_for_schema(a, schema, name, tag);
    case SCHEMA_QUANTITY:
        return value_string(str_is(name, "cpu") ? S("100m") : S("128Mi"));
    case SCHEMA_LIST:
    case SCHEMA_MAP:
        return collection_for_schema(a, schema, name, tag, depth);
    case SCHEMA_STRUCT:
        return struct_for_schema(a, schema, tag, variant, depth);
    default:
        return value_nil();
    }
}

Value convention_for_schema(Arena *a, Schema schema, Str name, Str tag)
{
    return for_schema(a, schema, name, tag, 0, 0);
}

bool convention_fits(Schema schema, Value value)
{
    SchemaType type = schema_type(schema);
    SchemaField field;
    if (type == SCHEMA_ANY)
        return true;
    if (value.kind == VALUE_LIST)
        return type == SCHEMA_LIST && convention_fits(schema_element(schema), value.as.items[0]);
    if (value.kind != VALUE_MAP || type < SCHEMA_MAP)
        return value.kind != VALUE_MAP && type < SCHEMA_LIST;
    for (size_t i = 0; i < value.as.map->len; i++) {
        const ValueEntry *entry = &value.as.map->entries[i];
        if ((type == SCHEMA_STRUCT && !schema_field(schema, entry->key, &field)) ||
            !convention_fits(schema_child(schema, entry->key), entry->value))
            return false;
    }
    return true;
}
