/* The fields that Kustomize 5.7 changes without being told, gaps and slips included. */
#include "kube/kustomize/fields.h"
#include "kube/references.h"

typedef struct {
    const char *kinds; /* words, each `Kind` or `group/Kind`; `*` is any */
    const char *path;
    bool creates;
} Row;

#define TEMPLATE "spec/template/"
#define JOB "spec/jobTemplate/"
#define PREFERRED "/preferredDuringSchedulingIgnoredDuringExecution/podAffinityTerm"
#define REQUIRED "/requiredDuringSchedulingIgnoredDuringExecution"
#define MATCH "/labelSelector/matchLabels"
#define SPREAD "apps/Deployment apps/StatefulSet"
#define POLICY "networking.k8s.io/NetworkPolicy"

static const Row names[] = {{"*", "metadata/name"}, {0}};

static const Row namespaces[] = {
    {"Namespace", "metadata/name", true},
    {"apiregistration.k8s.io/APIService", "spec/service/namespace", true},
    {"apiextensions.k8s.io/CustomResourceDefinition",
     "spec/conversion/webhook/clientConfig/service/namespace"},
    {0}};

static const Row selectors[] = {
    {"/Service /ReplicationController", "spec/selector", true},
    {"Deployment ReplicaSet DaemonSet apps/StatefulSet", "spec/selector/matchLabels", true},
    {"batch/Job policy/PodDisruptionBudget", "spec/selector/matchLabels"},
    {"batch/CronJob", JOB "spec/selector/matchLabels"},
    {SPREAD, TEMPLATE "spec/affinity/podAffinity" PREFERRED MATCH},
    {SPREAD, TEMPLATE "spec/affinity/podAffinity" REQUIRED MATCH},
    {SPREAD, TEMPLATE "spec/affinity/podAntiAffinity" PREFERRED MATCH},
    {SPREAD, TEMPLATE "spec/affinity/podAntiAffinity" REQUIRED MATCH},
    {SPREAD, TEMPLATE "spec/topologySpreadConstraints" MATCH},
    {POLICY, "spec/podSelector/matchLabels"},
    {POLICY, "spec/ingress/from/podSelector/matchLabels"},
    {POLICY, "spec/egress/to/podSelector/matchLabels"},
    {0}};

static const Row labels[] = {
    {"*", "metadata/labels", true},
    {"/ReplicationController Deployment ReplicaSet DaemonSet apps/StatefulSet batch/Job",
     TEMPLATE "metadata/labels", true},
    {"apps/StatefulSet", "spec/volumeClaimTemplates[]/metadata/labels", true},
    {"batch/CronJob", JOB "metadata/labels", true},
    {"batch/CronJob", JOB TEMPLATE "metadata/labels", true},
    {0}};

static const Row annotations[] = {
    {"*", "metadata/annotations", true},
    {"/ReplicationController Deployment ReplicaSet DaemonSet StatefulSet batch/Job",
     TEMPLATE "metadata/annotations", true},
    {"batch/CronJob", JOB "metadata/annotations", true},
    {"batch/CronJob", JOB TEMPLATE "metadata/annotations", true},
    {0}};

static const Row images[] = {{"*", "spec/containers[]/image", true},
                             {"*", "spec/initContainers[]/image", true},
                             {"*", "spec/volumes[]/image/reference", true},
                             {"*", TEMPLATE "spec/containers[]/image", true},
                             {"*", TEMPLATE "spec/initContainers[]/image", true},
                             {"*", TEMPLATE "spec/volumes[]/image/reference", true},
                             {0}};

static const Row replicas[] = {
    {"Deployment ReplicationController ReplicaSet StatefulSet", "spec/replicas", true}, {0}};

/* Besides those of containers, which add_container_variables lists. */
static const Row variables[] = {
    {"DaemonSet Deployment Job ReplicaSet", TEMPLATE "spec/volumes/nfs/server"},
    {"Pod", "spec/volumes/nfs/server"},
    {"PersistentVolume", "spec/nfs/server"},
    {"StatefulSet", "spec/volumeClaimTemplates/spec/nfs/server"},
    {"Deployment", TEMPLATE "metadata/annotations"},
    {"Ingress", "spec/rules/host"},
    {"Ingress", "spec/tls/hosts"},
    {"Ingress", "spec/tls/secretName"},
    {"Service", "spec/ports/port"},
    {"Service", "spec/ports/targetPort"},
    {"*", "metadata/labels"},
    {"*", "metadata/annotations"},
    {0}};

static const struct {
    const char *kinds, *spec;
    PodHolders bit;
} pods[] = {
    {"Pod", "spec", IN_POD},
    {"Deployment DaemonSet StatefulSet Job", TEMPLATE "spec", IN_WORKLOADS},
    {"CronJob", JOB TEMPLATE "spec", IN_WORKLOADS},
    {"ReplicaSet", TEMPLATE "spec", IN_REPLICA_SET},
    {"ReplicationController", TEMPLATE "spec", IN_REPLICATION_CONTROLLER},
    {"PodTemplate", "template/spec", IN_POD_TEMPLATE},
};

/* A spec cannot ask for the core group, since an empty group means any. It asks for `v1`. */
static ResourceId selector_for(Str group, Str kind)
{
    return (ResourceId){group, group.len ? S("") : S("v1"), kind};
}

static void add(Arena *a, FieldSpecs *specs, const char *kinds, FieldSpec spec)
{
    for (Str rest = str_from(kinds), word, group, kind; str_next_word(&rest, &word);) {
        if (str_cut(word, '/', &group, &kind))
            spec.of = selector_for(group, kind);
        else
            spec.of = (ResourceId){.kind = str_strip_prefix(word, S("*"))};
        VEC_PUSH(a, specs, spec);
    }
}

static void add_rows(Arena *a, FieldSpecs *specs, const Row *rows)
{
    for (const Row *row = rows; row && row->path; row++)
        add(a, specs, row->kinds,
            (FieldSpec){.path = str_from(row->path), .creates = row->creates});
}

static void add_container_variables(Arena *a, FieldSpecs *specs)
{
    static const char *const lists[] = {"containers", "initContainers"};
    static const char *const fields[] = {"args", "command", "env/value", "volumeMounts/mountPath"};
    for (size_t p = 0; p < COUNT(pods); p++) {
        if (pods[p].bit & (IN_REPLICATION_CONTROLLER | IN_POD_TEMPLATE))
            continue;
        for (size_t i = 0; i < COUNT(lists) * COUNT(fields); i++) {
            Str path = str_format(a, "%s/%s/%s", pods[p].spec, lists[i / COUNT(fields)],
                                  fields[i % COUNT(fields)]);
            add(a, specs, pods[p].kinds, (FieldSpec){.path = path});
        }
    }
}

/* Where the namespace follows the name, the spec leads to the map that has both. */
static Str reference_path(Arena *a, const char *start, const ReferenceRow *row)
{
    Str parts[3];
    size_t count = 0;
    if (*start)
        parts[count++] = str_from(start);
    if (*row->holder)
        parts[count++] = str_from(row->holder);
    if (row->renaming != RENAMED_WITH_NAMESPACE)
        parts[count++] = str_replace(a, str_from(row->field), S("/"), S("\\/"));
    return str_join(a, parts, count, S("/"));
}

/* Kustomize goes by the kind alone for most groups, so that `extensions/v1beta1` matches too. */
static ResourceId loose_selector(GroupKind of)
{
    bool ignores_group = STR_IN(str_from(of.group), "", "apps", "autoscaling", "networking.k8s.io");
    return (ResourceId){.group = ignores_group ? S("") : str_from(of.group),
                        .kind = str_from(of.kind)};
}

static void add_reference(Arena *a, FieldSpecs *specs, const ReferenceRow *row)
{
    FieldSpec spec = {.target = *row->to.group ? loose_selector(row->to)
                                               : selector_for(S(""), str_from(row->to.kind))};
    if (row->from.kind) {
        spec.of = loose_selector(row->from);
        spec.path = reference_path(a, "", row);
        VEC_PUSH(a, specs, spec);
        return;
    }
    for (size_t p = 0; p < COUNT(pods); p++) {
        if (!(row->renamed_in & pods[p].bit))
            continue;
        spec.path = reference_path(a, pods[p].spec, row);
        add(a, specs, pods[p].kinds, spec);
    }
}

FieldSpecs fields_built_in(Arena *a, SpecList list)
{
    static const Row *const rows[SPEC_LIST_COUNT] = {
        [SPECS_PREFIX] = names,           [SPECS_SUFFIX] = names,
        [SPECS_NAMESPACE] = namespaces,   [SPECS_COMMON_LABELS] = selectors,
        [SPECS_TEMPLATE_LABELS] = labels, [SPECS_ANNOTATIONS] = annotations,
        [SPECS_VARIABLES] = variables,    [SPECS_IMAGES] = images,
        [SPECS_REPLICAS] = replicas};
    FieldSpecs specs = {0};
    add_rows(a, &specs, rows[list]);
    if (list == SPECS_COMMON_LABELS)
        add_rows(a, &specs, labels);
    if (list == SPECS_VARIABLES)
        add_container_variables(a, &specs);
    for (size_t i = 0; list == SPECS_REFERENCES && i < reference_row_count; i++)
        if (reference_rows[i].renaming != NOT_RENAMED)
            add_reference(a, &specs, &reference_rows[i]);
    return specs;
}
