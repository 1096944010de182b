/* As Kubernetes 1.34 has them. They are spelt out as objects, so that one code reads all roles. */
#include "cluster/access/builtin.h"

#include "base/core/buf.h"

#define READ "get list watch"
#define WRITE "create delete deletecollection patch update"
#define AUTHENTICATION_READER "extension-apiserver-authentication-reader"

/* Each list is words. The rules of one role stand together. */
static const struct {
    const char *role, *verbs, *groups, *resources, *names;
} rules[] = {
    {"cluster-admin", "*", "*", "*"},
    {"system:aggregate-to-admin", "create", "authorization.k8s.io", "localsubjectaccessreviews"},
    {"system:aggregate-to-admin", "create delete deletecollection get list patch update watch",
     "rbac.authorization.k8s.io", "rolebindings roles"},
    {"system:aggregate-to-edit", READ, "''",
     "pods/attach pods/exec pods/portforward pods/proxy secrets services/proxy"},
    {"system:aggregate-to-edit", "impersonate", "''", "serviceaccounts"},
    {"system:aggregate-to-edit", WRITE, "''",
     "pods pods/attach pods/exec pods/portforward pods/proxy"},
    {"system:aggregate-to-edit", "create", "''", "pods/eviction"},
    {"system:aggregate-to-edit", WRITE, "''",
     "configmaps events persistentvolumeclaims replicationcontrollers replicationcontrollers/scale "
     "secrets serviceaccounts services services/proxy"},
    {"system:aggregate-to-edit", "create", "''", "serviceaccounts/token"},
    {"system:aggregate-to-edit", WRITE, "apps",
     "daemonsets deployments deployments/rollback deployments/scale replicasets replicasets/scale "
     "statefulsets statefulsets/scale"},
    {"system:aggregate-to-edit", WRITE, "autoscaling", "horizontalpodautoscalers"},
    {"system:aggregate-to-edit", WRITE, "batch", "cronjobs jobs"},
    {"system:aggregate-to-edit", WRITE, "extensions",
     "daemonsets deployments deployments/rollback deployments/scale ingresses networkpolicies "
     "replicasets replicasets/scale replicationcontrollers/scale"},
    {"system:aggregate-to-edit", WRITE, "policy", "poddisruptionbudgets"},
    {"system:aggregate-to-edit", WRITE, "networking.k8s.io", "ingresses networkpolicies"},
    {"system:aggregate-to-edit", "create delete deletecollection get list patch update watch",
     "coordination.k8s.io", "leases"},
    {"system:aggregate-to-edit", WRITE, "resource.k8s.io", "resourceclaims resourceclaimtemplates"},
    {"system:aggregate-to-view", READ, "''",
     "configmaps endpoints persistentvolumeclaims persistentvolumeclaims/status pods "
     "replicationcontrollers replicationcontrollers/scale serviceaccounts services "
     "services/status"},
    {"system:aggregate-to-view", READ, "''",
     "bindings events limitranges namespaces/status pods/log pods/status "
     "replicationcontrollers/status resourcequotas resourcequotas/status"},
    {"system:aggregate-to-view", READ, "''", "namespaces"},
    {"system:aggregate-to-view", READ, "discovery.k8s.io", "endpointslices"},
    {"system:aggregate-to-view", READ, "apps",
     "controllerrevisions daemonsets daemonsets/status deployments deployments/scale "
     "deployments/status replicasets replicasets/scale replicasets/status statefulsets "
     "statefulsets/scale statefulsets/status"},
    {"system:aggregate-to-view", READ, "autoscaling",
     "horizontalpodautoscalers horizontalpodautoscalers/status"},
    {"system:aggregate-to-view", READ, "batch", "cronjobs cronjobs/status jobs jobs/status"},
    {"system:aggregate-to-view", READ, "extensions",
     "daemonsets daemonsets/status deployments deployments/scale deployments/status ingresses "
     "ingresses/status networkpolicies replicasets replicasets/scale replicasets/status "
     "replicationcontrollers/scale"},
    {"system:aggregate-to-view", READ, "policy",
     "poddisruptionbudgets poddisruptionbudgets/status"},
    {"system:aggregate-to-view", READ, "networking.k8s.io",
     "ingresses ingresses/status networkpolicies"},
    {"system:aggregate-to-view", READ, "resource.k8s.io",
     "resourceclaims resourceclaims/status resourceclaimtemplates"},
    {"system:auth-delegator", "create", "authentication.k8s.io", "tokenreviews"},
    {"system:auth-delegator", "create", "authorization.k8s.io", "subjectaccessreviews"},
    {"system:basic-user", "create", "authorization.k8s.io",
     "selfsubjectaccessreviews selfsubjectrulesreviews"},
    {"system:basic-user", "create", "authentication.k8s.io", "selfsubjectreviews"},
    {AUTHENTICATION_READER, READ, "''", "configmaps", "extension-apiserver-authentication"},
};

/* `view` is part of `edit`, and `edit` of `admin`. */
static const struct {
    const char *name, *part_of;
    bool aggregates;
} roles[] = {
    {"cluster-admin"},
    {"admin", NULL, true},
    {"edit", "admin", true},
    {"view", "edit", true},
    {"system:aggregate-to-admin", "admin"},
    {"system:aggregate-to-edit", "edit"},
    {"system:aggregate-to-view", "view"},
    {"system:auth-delegator"},
    {"system:basic-user"},
    {AUTHENTICATION_READER},
};

static void write_list(Buf *out, const char *key, const char *words)
{
    buf_printf(out, "%s: [", key);
    for (Str rest = str_from(words), word; str_next_word(&rest, &word);)
        buf_printf(out, "'%.*s', ", STR_ARG(str_strip_prefix(word, S("''"))));
    buf_add(out, S("], "));
}

static void write_rules(Buf *out, const char *role)
{
    buf_add(out, S("rules:\n"));
    for (size_t i = 0; i < COUNT(rules); i++) {
        if (strcmp(rules[i].role, role) != 0)
            continue;
        buf_add(out, S("- {"));
        write_list(out, "verbs", rules[i].verbs);
        write_list(out, "apiGroups", rules[i].groups);
        write_list(out, "resources", rules[i].resources);
        write_list(out, "resourceNames", rules[i].names);
        buf_add(out, S("}\n"));
    }
}

#define HEAD "---\napiVersion: rbac.authorization.k8s.io/v1\n"
#define LABEL "{rbac.authorization.k8s.io/aggregate-to-%s: 'true'}"

BuiltinSet builtin_set_of(Str role)
{
    for (size_t i = 0; i < COUNT(roles); i++)
        if (str_is(role, roles[i].name) && (roles[i].part_of || roles[i].aggregates))
            return BUILTIN_AGGREGATED;
    return BUILTIN_BASICS;
}

static void write_roles(Buf *out, BuiltinSet set)
{
    for (size_t i = 0; i < COUNT(roles); i++) {
        const char *name = roles[i].name;
        if (builtin_set_of(str_from(name)) != set)
            continue;
        bool is_namespaced = builtin_role_exists(S("Role"), str_from(name));
        buf_printf(out, HEAD "kind: %s\nmetadata:\n  name: '%s'\n",
                   is_namespaced ? "Role" : "ClusterRole", name);
        if (is_namespaced)
            buf_add(out, S("  namespace: kube-system\n"));
        if (roles[i].part_of)
            buf_printf(out, "  labels: " LABEL "\n", roles[i].part_of);
        if (roles[i].aggregates)
            buf_printf(out, "aggregationRule: {clusterRoleSelectors: [{matchLabels: " LABEL "}]}\n",
                       name);
        write_rules(out, name);
    }
}

Objects builtin_access(Arena *a, BuiltinSet set)
{
    Buf text = {.arena = a};
    write_roles(&text, set);
    if (set == BUILTIN_BASICS)
        buf_add(&text, S(HEAD "kind: ClusterRoleBinding\nmetadata: {name: 'system:basic-user'}\n"
                              "roleRef: {kind: ClusterRole, name: 'system:basic-user'}\n"
                              "subjects: [{kind: Group, name: 'system:authenticated'}]\n"));
    YamlDocuments documents = {0};
    YamlError error;
    Objects objects = {0};
    yaml_load_all(a, source_span(source_new(a, S(""), buf_str(&text))), &documents, &error);
    VEC_EACH (document, &documents)
        objects_from_document(a, document, &objects);
    return objects;
}

bool builtin_role_exists(Str kind, Str name)
{
    if (str_is(kind, "Role"))
        return str_is(name, AUTHENTICATION_READER) || str_starts(name, S("system::"));
    return str_is(kind, "ClusterRole") && (STR_IN(name, "cluster-admin", "admin", "edit", "view") ||
                                           str_starts(name, S("system:")));
}
