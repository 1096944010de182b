/* Roles that name what has no namespace, which only a ClusterRole can grant. */
#include "base/core/effort.h"
#include "lint/object/resources.h"
#include "lint/release/joints.h"
#include "lint/schema/fields.h"

/* Other verbs, such as `use` and `bind`, are asked about within a namespace. */
static bool has_only_usual_verbs(const Node *rule)
{
    const Node *verbs = node_get(rule, "verbs");
    NODE_EACH_ITEM (verb, verbs)
        if (!STR_IN(node_text(verb), "get", "list", "watch", "create", "update", "patch", "delete",
                    "deletecollection", "*"))
            return false;
    return true;
}

/* A request for a Namespace counts as one within it, so a Role can grant that. */
static bool is_out_of_reach(Lint *lint, const Node *rule, const Node *written)
{
    const Node *groups = node_get(rule, "apiGroups");
    Str plural, part;
    str_cut(node_text(written), '/', &plural, &part);
    bool is_cluster_wide = false;
    effort_spend(node_count(groups), "checking its roles");
    NODE_EACH_ITEM (group, groups) {
        const Resource *resource = resources_find(lint, node_text(group), plural);
        if (resource ? resource->is_namespaced : !resources_of_group(lint, node_text(group)))
            return false;
        is_cluster_wide |= resource != NULL;
    }
    return is_cluster_wide && !str_is(plural, "namespaces");
}

/* `kind: {{ if .Values.namespaced }}Role{{ else }}ClusterRole{{ end }}` above one list of rules. */
static bool may_share_its_rules(Lint *lint, const Object *role, const Node *written)
{
    Origin kind, rule;
    if (!role->document.source->trace)
        return role->helm_source.len > 0;
    if (!span_trace(object_span(role), lint->arena, &kind) ||
        !span_trace(written->span, lint->arena, &rule))
        return true;
    return !kind.literal || rule.include_count || rule.value_path.len ||
           str_contains(kind.template.source->text, S("ClusterRole"));
}

typedef struct {
    VEC(const Node *) unreachable;
    size_t count; /* of all its resources */
} Tally;

static Tally tally_of(Lint *lint, const Object *object)
{
    Tally tally = {0};
    if (!object_is(object, RBAC_API_GROUP, "Role") || !object_is_new_and_whole(object))
        return tally;
    const Node *rules = node_get(object->root, "rules");
    NODE_EACH_ITEM (rule, rules) {
        const Node *resources = has_only_usual_verbs(rule) ? node_get(rule, "resources") : NULL;
        tally.count += node_count(node_get(rule, "resources"));
        NODE_EACH_ITEM (resource, resources)
            if (is_out_of_reach(lint, rule, resource))
                VEC_PUSH(lint->arena, &tally.unreachable, resource);
    }
    return tally;
}

static void report(Lint *lint, const Node *resource)
{
    Diag *d =
        lint_report(lint, resource->span, "a Role cannot grant `%.*s`, which have no namespace",
                    STR_ARG(node_text(resource)));
    diag_help(d, "grant them in a ClusterRole with a ClusterRoleBinding, or leave them out");
}

/* A Role that grants nothing at all. */
static void visit_object(Lint *lint, const Object *object)
{
    Tally tally = tally_of(lint, object);
    if (tally.count && tally.unreachable.len == tally.count)
        report(lint, tally.unreachable.items[0]);
}

static void *list_cluster_grants(Lint *lint, Arena *a)
{
    Map *granted = NEW(a, Map);
    Objects roles = joints_of_kind(lint_joints(lint), "ClusterRole");
    VEC_EACH (role, &roles) {
        const Node *rules = node_get((*role)->root, "rules");
        NODE_EACH_ITEM (rule, rules) {
            const Node *resources = node_get(rule, "resources");
            NODE_EACH_ITEM (resource, resources)
                map_add(a, granted, node_text(resource));
        }
    }
    return granted;
}

/* In a Role that is of other use, it does harm only if no ClusterRole makes up for it. */
static void check_mixed(Lint *lint, const Object *role)
{
    Tally tally = tally_of(lint, role);
    for (size_t i = 0; i < tally.unreachable.len && tally.unreachable.len < tally.count; i++) {
        const Node *resource = tally.unreachable.items[i];
        const Map *granted = lint_shared(lint, "cluster grants", list_cluster_grants);
        if (map_has(granted, node_text(resource)) || map_has(granted, S("*")))
            continue;
        if (!may_share_its_rules(lint, role, resource))
            report(lint, resource);
        return;
    }
}

static void visit_release(Lint *lint, const Release *release)
{
    Objects roles = joints_of_kind(lint_joints(lint), "Role");
    for (size_t i = 0; i < roles.len && !release->incomplete; i++) {
        lint_focus(lint, roles.items[i]);
        check_mixed(lint, roles.items[i]);
    }
}

const Check check_cluster_resource_in_role = {
    .id = "cluster-resource-in-role",
    .severity = SEVERITY_WARNING,
    .finds = FINDS_BROKEN_REFERENCE,
    .summary = "a Role names a resource that has no namespace",
    .why = "The API server accepts the rule, and it grants nothing: requests for nodes and their "
           "like are `forbidden`. Unless the Role grants nothing at all, it is not reported if a "
           "ClusterRole of the release has the resource too, or if one template writes the same "
           "rules for both kinds.",
    .bad = "kind: Role\nrules:\n  - {apiGroups: [\"\"], resources: [nodes], verbs: [get]}",
    .good = "kind: ClusterRole\nrules:\n  - {apiGroups: [\"\"], resources: [nodes], verbs: [get]}",
    .on_object = visit_object,
    .on_release = visit_release,
};
