/* .Capabilities: the Kubernetes version, the APIs that are served and Helm's own version. */
#include "helm/chart/metadata.h"
#include "helm/chart/objects.h"

/* What `helm template` reports without a cluster, in its order. */
static const struct {
    const char *name;
    int only; /* the one major version of Helm that has it, or 0 */
} builtin_apis[] = {
    {"v1", 0},
    {"admissionregistration.k8s.io/v1", 0},
    {"admissionregistration.k8s.io/v1alpha1", 0},
    {"admissionregistration.k8s.io/v1beta1", 0},
    {"internal.apiserver.k8s.io/v1alpha1", 0},
    {"apps/v1", 0},
    {"apps/v1beta1", 0},
    {"apps/v1beta2", 0},
    {"authentication.k8s.io/v1", 0},
    {"authentication.k8s.io/v1alpha1", 0},
    {"authentication.k8s.io/v1beta1", 0},
    {"authorization.k8s.io/v1", 0},
    {"authorization.k8s.io/v1beta1", 0},
    {"autoscaling/v1", 0},
    {"autoscaling/v2", 0},
    {"autoscaling/v2beta1", 3},
    {"autoscaling/v2beta2", 3},
    {"batch/v1", 0},
    {"batch/v1beta1", 0},
    {"certificates.k8s.io/v1", 0},
    {"certificates.k8s.io/v1beta1", 0},
    {"certificates.k8s.io/v1alpha1", 0},
    {"coordination.k8s.io/v1alpha2", 0},
    {"coordination.k8s.io/v1beta1", 0},
    {"coordination.k8s.io/v1", 0},
    {"discovery.k8s.io/v1", 0},
    {"discovery.k8s.io/v1beta1", 0},
    {"events.k8s.io/v1", 0},
    {"events.k8s.io/v1beta1", 0},
    {"extensions/v1beta1", 0},
    {"flowcontrol.apiserver.k8s.io/v1", 0},
    {"flowcontrol.apiserver.k8s.io/v1beta1", 0},
    {"flowcontrol.apiserver.k8s.io/v1beta2", 0},
    {"flowcontrol.apiserver.k8s.io/v1beta3", 0},
    {"networking.k8s.io/v1", 0},
    {"networking.k8s.io/v1beta1", 0},
    {"node.k8s.io/v1", 0},
    {"node.k8s.io/v1alpha1", 0},
    {"node.k8s.io/v1beta1", 0},
    {"policy/v1", 0},
    {"policy/v1beta1", 0},
    {"rbac.authorization.k8s.io/v1", 0},
    {"rbac.authorization.k8s.io/v1beta1", 0},
    {"rbac.authorization.k8s.io/v1alpha1", 0},
    {"resource.k8s.io/v1", 0},
    {"resource.k8s.io/v1beta2", 0},
    {"resource.k8s.io/v1beta1", 0},
    {"resource.k8s.io/v1alpha3", 0},
    {"scheduling.k8s.io/v1alpha1", 3},
    {"scheduling.k8s.io/v1alpha2", 4},
    {"scheduling.k8s.io/v1beta1", 0},
    {"scheduling.k8s.io/v1", 0},
    {"storage.k8s.io/v1beta1", 0},
    {"storage.k8s.io/v1", 0},
    {"storage.k8s.io/v1alpha1", 0},
    {"storagemigration.k8s.io/v1alpha1", 3},
    {"storagemigration.k8s.io/v1beta1", 4},
    {"apiextensions.k8s.io/v1beta1", 0},
    {"apiextensions.k8s.io/v1", 0},
};

/* The APIs that `helm template` believes in. */
static StrVec default_apis(Arena *a, int helm_version)
{
    StrVec apis = {0};
    for (size_t i = 0; i < COUNT(builtin_apis); i++)
        if (builtin_apis[i].only == 0 || builtin_apis[i].only == helm_version)
            VEC_PUSH(a, &apis, str_from(builtin_apis[i].name));
    return apis;
}

static Value apis_has(Call *call)
{
    for (size_t i = 0; i < call->receiver.len; i++)
        if (str_eq(value_str(call->receiver.as.items[i]), value_str(call->args[0])))
            return value_bool(true);
    return value_bool(false);
}

/* The length of the numbers and dots that start a version. */
static size_t numbers_length(Str text)
{
    size_t n = 0;
    while (n < text.len && (char_is_digit(text.ptr[n]) || (text.ptr[n] == '.' && n + 1 < text.len &&
                                                           char_is_digit(text.ptr[n + 1]))))
        n++;
    return n;
}

/* "v1.31.3" of "v1.31.3-eks-1". */
static Str without_suffix(Str version)
{
    return str_slice(version, 0, 1 + numbers_length(str_drop(version, 1)));
}

static Value version_field(Call *call)
{
    return call->receiver.as.object->fields[0];
}

static Str version_string(Arena *a, Value version)
{
    (void)a;
    return *(const Str *)version.as.object->data;
}

static Value version_string_method(Call *call)
{
    return value_string(version_string(call->arena, call->receiver));
}

static Value capabilities_copy(Call *call)
{
    return call->receiver;
}

static const Function apis_methods[] = {FUNCTION("Has", apis_has, &go_string)};
static const Function version_methods[] = {FUNCTION("GitVersion", version_field, NULL),
                                           FUNCTION("String", version_string_method, NULL)};
static const Function capabilities_methods[] = {FUNCTION("Copy", capabilities_copy, NULL)};

static const GoField version_fields[] = {{.name = "Version"}, {.name = "Major"}, {.name = "Minor"}};
static const GoField capabilities_fields[] = {
    {.name = "KubeVersion"}, {.name = "APIVersions"}, {.name = "HelmVersion"}};
static const GoField build_fields[] = {{"Version", "version", true},
                                       {"GitCommit", "git_commit", true},
                                       {"GitTreeState", "git_tree_state", true},
                                       {"GoVersion", "go_version", true},
                                       {"KubeClientVersion", "kube_client_version", false}};

/* What differs between the two Helms. */
typedef struct {
    GoType capabilities, version, apis, build;
    const char *default_kube_version;
    const char *build_texts[COUNT(build_fields)];
} Edition;

#define EDITION_TYPES(package, build_field_count)                  \
    .capabilities = {.name = "*" package ".Capabilities",          \
                     .kind_name = "ptr",                           \
                     .kind = VALUE_OBJECT,                         \
                     .fields = capabilities_fields,                \
                     .field_count = COUNT(capabilities_fields),    \
                     .methods = capabilities_methods,              \
                     .method_count = COUNT(capabilities_methods)}, \
    .version = {.name = package ".KubeVersion",                    \
                .kind_name = "struct",                             \
                .kind = VALUE_OBJECT,                              \
                .fields = version_fields,                          \
                .field_count = COUNT(version_fields),              \
                .methods = version_methods,                        \
                .method_count = COUNT(version_methods),            \
                .string = version_string},                         \
    .apis = {.name = package ".VersionSet",                        \
             .kind_name = "slice",                                 \
             .kind = VALUE_LIST,                                   \
             .element = &go_string,                                \
             .underlying = &go_string_list,                        \
             .methods = apis_methods,                              \
             .method_count = COUNT(apis_methods)},                 \
    .build = {.name = "version.BuildInfo",                         \
              .kind_name = "struct",                               \
              .kind = VALUE_OBJECT,                                \
              .fields = build_fields,                              \
              .field_count = (build_field_count)}

static const Edition *edition_of(int helm_version)
{
    static const Edition editions[] = {
        {EDITION_TYPES("chartutil", 4), .default_kube_version = "v1.34.0",
         .build_texts = {"v3.19.0", "", "clean", "go1.25.1"}},
        {EDITION_TYPES("common", 5), .default_kube_version = "v1.36.0",
         .build_texts = {"v4.2.0", "", "clean", "go1.26.3", "v1.36"}},
    };
    return &editions[helm_version >= 4];
}

static Str full_version(Arena *a, const HelmTarget *target, int helm_version)
{
    if (target->kube_version.len == 0)
        return str_from(edition_of(helm_version)->default_kube_version);
    Str text = str_concat(a, S("v"), str_strip_prefix(str_trim(target->kube_version), S("v")));
    /* A cluster reports its vendor's suffix; Helm 3 takes it off the flag. */
    return target->served.len == 0 && helm_version < 4 ? without_suffix(text) : text;
}

/* Helm 4 keeps the flag's suffix in .Version, but neither prints nor compares it. */
static Str compared_version(Str full, const HelmTarget *target)
{
    return target->served.len ? full : without_suffix(full);
}

Str helm_kube_version(Arena *a, const HelmTarget *target, int helm_version)
{
    return compared_version(full_version(a, target, helm_version), target);
}

bool helm_supports_kube_version(Arena *a, const HelmEngine *engine, Str kube_version)
{
    Str constraint = engine->units.items[0]->chart->metadata.kube_version;
    return constraint.len == 0 || metadata_version_fits(a, constraint, kube_version);
}

static Value place_struct(Arena *a, const GoType *type, Value *fields, const Lineage *place)
{
    for (size_t i = 0; i < type->field_count; i++)
        if (!fields[i].lineage)
            fields[i].lineage = object_place(a, place, type->fields[i].name);
    Value value = object_struct(a, type, fields);
    value.lineage = place;
    return value;
}

static Value api_list(Arena *a, const HelmTarget *target, int helm_version)
{
    StrVec served = target->served.len ? target->served : default_apis(a, helm_version);
    size_t count = served.len + target->api_versions.len;
    Value *items = arena_bytes(a, count * sizeof(Value));
    for (size_t i = 0; i < count; i++)
        items[i] = value_string(i < served.len ? served.items[i]
                                               : target->api_versions.items[i - served.len]);
    return value_list(&edition_of(helm_version)->apis, items, count);
}

bool object_capabilities(Arena *a, const HelmTarget *target, int helm_version, Value *out,
                         HelmError *error)
{
    const Edition *edition = edition_of(helm_version);
    Str text = full_version(a, target, helm_version), major, minor;
    Str numbers = str_drop(without_suffix(text), 1);
    if (!str_next(&numbers, '.', &major) || !str_next(&numbers, '.', &minor) || major.len == 0)
        return helm_unreadable(a, error, S("--kube-version"),
                               "`%.*s` is not a version such as 1.31.0",
                               STR_ARG(target->kube_version));
    const Lineage *place = object_place(a, NULL, "Capabilities");
    Value version[] = {value_string(text), value_string(major),
                       value_string(str_or(target->kube_minor, minor))};
    Value build[COUNT(build_fields)];
    for (size_t i = 0; i < COUNT(build); i++)
        build[i] = value_string(str_from(edition->build_texts[i]));
    Value fields[] = {
        place_struct(a, &edition->version, version, object_place(a, place, "KubeVersion")),
        api_list(a, target, helm_version), object_struct(a, &edition->build, build)};
    Str compared = compared_version(text, target);
    GoObject printable = {fields[0].as.object->fields, arena_copy(a, &compared, sizeof compared)};
    fields[0].as.object = arena_copy(a, &printable, sizeof printable);
    *out = place_struct(a, &edition->capabilities, fields, place);
    return true;
}
