/* Splitting and ordering rendered documents by Helm's rules. */
#include "helm/chart/manifest.h"

#include <math.h>

#include "helm/chart/fields.h"

static void skip_space(Span *span)
{
    span->start = span->end - (uint32_t)str_trim_left(span_text(*span)).len;
}

bool manifest_next(Span *rest, int helm_version, Span *document)
{
    if (rest->start == 0) {
        skip_space(rest);
        if (str_starts(span_text(*rest), S("---")))
            rest->start += 3;
    }
    skip_space(rest);
    if (rest->start == rest->end)
        return false;
    Str text = span_text(*rest);
    size_t cut = str_find(text, S("\n---"));
    Str piece = str_slice(text, 0, cut);
    if (cut != STR_NONE || helm_version < 4)
        piece = str_trim_right(piece);
    *document = span_of(rest->source, rest->start, rest->start + piece.len);
    rest->start = cut == STR_NONE ? rest->end : rest->start + (uint32_t)cut + 4;
    return true;
}

const char *const manifest_hook_events[] = {
    "pre-install",  "post-install",  "pre-delete", "post-delete",  "pre-upgrade", "post-upgrade",
    "pre-rollback", "post-rollback", "test",       "test-success", NULL};

const Node *manifest_hook(const Node *root)
{
    return node_get(fields_find(fields_find(root, "metadata"), "annotations"), "helm.sh/hook");
}

static bool is_event(Str word)
{
    for (const char *const *event = manifest_hook_events; *event; event++)
        if (str_eq_nocase(word, str_from(*event)))
            return true;
    return false;
}

bool manifest_find_unknown_event(Str hook, Str *event)
{
    for (bool more = true; more;) {
        more = str_cut(hook, ',', event, &hook);
        *event = str_trim(*event);
        if (!is_event(*event))
            return true;
    }
    return false;
}

static ManifestRole manifest_role(const Node *root)
{
    const Node *hook = manifest_hook(root);
    Str rest = node_text(hook), event;
    if (!hook)
        return MANIFEST_PLAIN;
    if (manifest_find_unknown_event(rest, &event))
        return MANIFEST_DROPPED;
    while (str_next(&rest, ',', &event))
        if (str_eq_nocase(str_slice(str_trim(event), 0, 4), S("test")))
            return MANIFEST_TEST;
    return MANIFEST_HOOK;
}

/* The first `.inf` or `.nan`, which stops Helm wherever it turns YAML into JSON; else NULL. */
static const Node *manifest_find_non_finite(const Node *node)
{
    double real;
    if (node->kind == NODE_FLOAT)
        return node_float(node, &real) && !isfinite(real) ? node : NULL;
    for (size_t i = 0; i < node_count(node); i++) {
        const Node *child = node_is_map(node) ? &node->pairs[i].value : &node->items[i];
        const Node *found = child->kind == NODE_STRING ? NULL : manifest_find_non_finite(child);
        if (found)
            return found;
    }
    return NULL;
}

bool manifest_head_is_valid(Arena *a, const Node *root, HelmError *error)
{
    const Node *number = manifest_find_non_finite(root);
    if (number)
        return helm_invalid(a, error, number->span, "JSON has no such number: put it in quotes");
    Fields f = {.arena = a, .error = error};
    root = fields_expect(&f, root, NODE_MAP, "this document");
    fields_string(&f, root, "apiVersion");
    fields_string(&f, root, "kind");
    const Node *metadata = fields_expect(&f, fields_find(root, "metadata"), NODE_MAP, "`metadata`");
    fields_string(&f, metadata, "name");
    fields_string_map(&f, metadata, "annotations");
    return !f.failed;
}

static size_t manifest_rank(Str kind, int helm_version)
{
    static const char *const order[] = {"PriorityClass",
                                        "Namespace",
                                        "NetworkPolicy",
                                        "ResourceQuota",
                                        "LimitRange",
                                        "PodSecurityPolicy",
                                        "PodDisruptionBudget",
                                        "ServiceAccount",
                                        "Secret",
                                        "SecretList",
                                        "ConfigMap",
                                        "StorageClass",
                                        "PersistentVolume",
                                        "PersistentVolumeClaim",
                                        "CustomResourceDefinition",
                                        "ClusterRole",
                                        "ClusterRoleList",
                                        "ClusterRoleBinding",
                                        "ClusterRoleBindingList",
                                        "Role",
                                        "RoleList",
                                        "RoleBinding",
                                        "RoleBindingList",
                                        "Service",
                                        "DaemonSet",
                                        "Pod",
                                        "ReplicationController",
                                        "ReplicaSet",
                                        "Deployment",
                                        "HorizontalPodAutoscaler",
                                        "StatefulSet",
                                        "Job",
                                        "CronJob",
                                        "IngressClass",
                                        "Ingress",
                                        "APIService",
                                        "MutatingWebhookConfiguration",
                                        "ValidatingWebhookConfiguration"};
    size_t known = COUNT(order) - (helm_version < 4 ? 2 : 0); /* Helm 4 added the webhooks */
    for (size_t i = 0; i < known; i++)
        if (str_is(kind, order[i]))
            return i;
    return COUNT(order);
}

int manifest_compare_kinds(Str first, Str second, int helm_version)
{
    size_t left = manifest_rank(first, helm_version), right = manifest_rank(second, helm_version);
    if (left != right)
        return left < right ? -1 : 1;
    return str_cmp(first, second);
}

static int compare_manifests(const void *left, const void *right)
{
    const Manifest *l = left, *r = right;
    bool l_hook = l->role != MANIFEST_PLAIN, r_hook = r->role != MANIFEST_PLAIN;
    if (l_hook != r_hook)
        return l_hook ? 1 : -1;
    if (l->rank != r->rank)
        return l->rank < r->rank ? -1 : 1;
    int order = str_cmp(l->kind, r->kind);
    if (order == 0)
        order = str_cmp(l->template_name, r->template_name);
    return order ? order : (l->text.start > r->text.start) - (l->text.start < r->text.start);
}

Manifest manifest_new(Arena *a, Str template_name, Span text, const Node *root, int helm_version)
{
    Str kind = fields_scalar_text(a, fields_find(root, "kind"));
    return (Manifest){.template_name = template_name,
                      .text = text,
                      .kind = kind,
                      .role = manifest_role(root),
                      .rank = manifest_rank(kind, helm_version)};
}

void manifests_sort(Manifests *manifests)
{
    sort_items(manifests->items, manifests->len, sizeof(Manifest), compare_manifests);
}
